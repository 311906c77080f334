#include <array>

#include "core/text.hpp"
#include "player/playground/playground_screens.hpp"

namespace pixelstep {
namespace {

constexpr std::array keyboard_shortcuts = std::to_array<GlossaryEntry>({
    {"← →", "Step backward and forward."},
    {"Home, End", "Go to the first or the last step."},
    {"Space", "Play or pause."},
    {"+, -, 0", "Zoom in, zoom out, fit the grid."},
    {"Shift + arrows", "Pan, or orbit a 3D view."},
    {"Tab", "Move the focus. The arrow keys then move a handle or a divider."},
    {"Escape", "Close a dialog or a message, or undo typing in a field."},
    {"?", "Open this help."},
});

void draw_definitions(Ui& ui, Rect& column, std::span<const GlossaryEntry> entries) {
  for (const auto& [term, definition] : entries) {
    Rect definition_rect = column;
    const double term_height =
        ui.draw_paragraph(definition_rect.cut_left(128), term, {.color_role = ColorRole::accent});
    definition_rect.cut_left(8);
    const Rect row =
        column.cut_top(std::max(term_height, ui.draw_paragraph(definition_rect, definition)) + 4);
    ui.register_control({.role = "text",
                         .rect = row,
                         .value = format_text("{}: {}", term, definition),
                         .id = format_text("term:{}", term)});
  }
}

}  // namespace

void draw_help(Player& player, Rect& column) {
  Ui& ui = player.ui;
  const LessonInfo& lesson = player.session.get_lesson_info();
  draw_accessible_paragraph(ui, column, "introduction", lesson.introduction);
  column.cut_top(6);
  FormLayout form(column);
  const auto draw_link = [&](std::string_view name, std::string_view url) {
    draw_button(ui, form.allocate_field(150).inset(-2, 0),
                {.name = name,
                 .icon = Icon::open,
                 .variant = ButtonVariant::filled,
                 .role = "link",
                 .value = url});
  };
  draw_link("About this lesson", format_text("manual/lessons/{}.html", lesson.name));
  draw_link("Manual", "manual/index.html");
  draw_heading(ui, column, "Keys");
  draw_definitions(ui, column, keyboard_shortcuts);
  if (lesson.glossary.empty()) return;
  draw_heading(ui, column, "Terms");
  draw_definitions(ui, column, lesson.glossary);
}

}  // namespace pixelstep
