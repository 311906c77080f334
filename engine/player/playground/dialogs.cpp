// The dialogs. The buttons of Share and Export name commands that web/element/commands.ts executes.
#include <array>

#include "core/text.hpp"
#include "player/playground/playground_screens.hpp"

namespace pixelstep {
namespace {

struct DialogAction {
  std::string_view name;
  std::string_view command;
  std::string_view description;
};

constexpr std::array share_actions = std::to_array<DialogAction>({
    {"Copy link", "link", "Opens the playground at this step."},
    {"Copy element", "element", "Two lines of HTML for a live figure."},
    {"Copy iframe", "iframe", "For sites that allow no scripts."},
    {"Copy Markdown", "markdown", "A linked GIF, for sites that allow neither."},
    {"Full screen", "present", "Large text for a class. Page Down steps."},
});

constexpr std::array export_actions = std::to_array<DialogAction>({
    {"Figure as PNG", "figure", "The viewport with its overlay and narration."},
    {"Steps as GIF", "gif", "That figure, animated through all steps."},
    {"Pixels as PNG", "png", "The framebuffer only."},
    {"Pixels as BMP", "bmp", "The framebuffer, uncompressed."},
    {"Steps as CSV", "csv", "A table of every step's variables."},
});

constexpr DialogAction bundle_action = {"Save bundle", "bundle",
                                        "The built program, to embed in a post."};

void draw_action(Ui& ui, Rect& column, const DialogAction& action) {
  Rect row = column.cut_top(min_touch_size);
  draw_button(ui, row.cut_left(140).translate({-2, 0}),
              {.name = action.name, .variant = ButtonVariant::filled, .command = action.command});
  row.cut_left(10);
  row.top = row.center().y - ui.measure_paragraph_height(row.width(), action.description) / 2;
  draw_accessible_paragraph(ui, row, action.command, action.description,
                            {.color_role = ColorRole::muted});
}

void draw_notice(Ui& ui, Rect& column, const Notice& notice) {
  const Rect text_rect =
      column.cut_top(notice.text.empty() ? 0
                                         : ui.draw_paragraph(column, notice.text,
                                                             {.color_role = ColorRole::accent}));
  ui.register_control({.role = "log", .rect = text_rect, .value = notice.text});
  if (notice.progress >= 0) {
    Rect row = column.cut_top(min_touch_size);
    const Rect cancel_rect = row.cut_right(90);
    draw_progress_bar(ui, row.cut_left(row.width() - 12), notice.progress);
    draw_button(ui, cancel_rect,
                {.name = "Cancel", .variant = ButtonVariant::filled, .command = "cancel"});
  }
  if (!notice.snippet.empty())
    draw_text_field(ui, column.cut_top(min_touch_size), {"Text to copy"}, notice.snippet);
}

}  // namespace

void draw_heading(Ui& ui, Rect& column, std::string_view text) {
  column.cut_top(12);
  draw_accessible_paragraph(ui, column, text, text, {.font_face = FontFace::bold});
  column.cut_top(2);
}

void PlaygroundScreens::draw_dialog(Rect rect) {
  Ui& ui = player_.ui;
  const Dialog dialog = dialog_;
  const std::string_view title = dialog == Dialog::share  ? "Share"
                                 : dialog == Dialog::help ? "Help"
                                                          : "Export";
  const bool has_theme_button = dialog == Dialog::help && ui.get_clip_rect().width() < 480;
  Rect title_bar = rect.cut_top(min_touch_size + 8).inset(4);
  title_bar.cut_left(panel_padding - 4);
  ui.draw_text(title_bar, title, {.font_face = FontFace::bold, .font_size = 16});
  const Rect close_rect = title_bar.cut_right(min_touch_size);
  if (has_theme_button) draw_theme_button(title_bar.cut_right(min_touch_size));
  if (draw_button(ui, close_rect, {.name = "Close", .icon = Icon::close, .icon_only = true}))
    show_dialog(Dialog::none);

  draw_scroll_area(ui, rect, title, [&](Rect& column) -> std::optional<Rect> {
    if (dialog == Dialog::help) {
      draw_help(player_, column);
      return {};
    }
    for (const DialogAction& action : dialog == Dialog::share ? share_actions : export_actions)
      draw_action(ui, column, action);
    if (dialog == Dialog::export_files &&
        player_.session.get_lesson_info().accepted_files == AcceptedFiles::program)
      draw_action(ui, column, bundle_action);
    const double notice_top = column.cut_top(4).bottom;
    draw_notice(ui, column, player_.notice);
    const Rect notice_rect = {column.left, notice_top, column.right, column.top};
    if (dialog == Dialog::share && player_.environment.mode == PlayerMode::playground)
      draw_embed_options(player_, column);
    return player_.notice.text.empty() ? std::optional<Rect>() : notice_rect;
  });
}

}  // namespace pixelstep
