// The part of the Share dialog in which an author fits the embedded figure to a page.
#include <array>

#include "core/text.hpp"
#include "player/playground/playground_screens.hpp"

namespace pixelstep {
namespace {

/// Draws a checkbox for each of `names`, and sets the parameter `key`, a comma-separated list, to
/// those that are checked or, with `is_inverted`, unchecked.
void draw_name_checkboxes(Ui& ui, Rect& column, ParameterState& state, Key<std::string_view> key,
                          const LabelList& names, bool is_inverted = false) {
  const std::vector<std::string> listed_names = parse_control_names(state.get(key));
  ui.begin_group(
      {.role = "fieldset", .name = std::string(key.name), .rect = Rect(column).cut_top(0)});
  const double top = column.top;
  Rect row;
  std::string list;
  bool has_changed = false;
  for (const std::string_view name : names) {
    if (row.width() < 106) row = column.cut_top(ui.is_touch_input() ? min_touch_size : 32);
    const bool was_listed = std::ranges::contains(listed_names, name);
    const bool is_toggled = draw_checkbox(ui, row.cut_left(std::min(row.width(), 124.0)), {name},
                                          was_listed != is_inverted);
    if (was_listed != is_toggled) list += format_text(list.empty() ? "{}" : ",{}", name);
    has_changed |= is_toggled;
  }
  Rect& group_rect = ui.end_group().rect;
  group_rect.bottom = group_rect.top + column.top - top;
  if (has_changed) state.set(key, list.empty() ? state.find_parameter(key)->default_text : list);
}

void draw_color_pickers(Player& player, Rect& column) {
  Ui& ui = player.ui;
  ParameterState& state = player.session.get_state();
  constexpr std::array<std::pair<std::string_view, ColorRole>, 4> entries = {
      {{"Background", ColorRole::page},
       {"Text", ColorRole::text},
       {"Accent", ColorRole::accent},
       {"Border", ColorRole::border}}};
  const Theme theme = player.get_theme(PlayerMode::embed);
  const ThemeOverrides overrides =
      parse_palette(state.get(keys::palette)).value_or(ThemeOverrides{});
  std::string palette;
  bool has_changed = false;
  Rect row;
  const auto allocate_cell = [&] {
    if (row.width() < 120) row = column.cut_top(min_touch_size);
    return row.cut_left(124);
  };
  for (size_t i = 0; const auto& [name, role] : entries) {
    Rect cell = allocate_cell();
    const Color color = overrides[i].value_or(theme[role]);
    const Interaction interaction =
        ui.add_control({.role = "color",
                        .name = format_text("{} color", name),
                        .rect = cell,
                        .value = to_lowercase(format_hex_color(color))});
    const Rect swatch = Rect::from_center(cell.cut_left(24).center(), 12);
    ui.fill_rect(swatch, color, 5);
    ui.stroke_rect(swatch, ui.get_color(ColorRole::muted), 1, 5);
    draw_focus_ring(ui, interaction, swatch);
    ui.draw_text(cell.inset(8, 0), name);
    palette += (i > 0 ? "," : "") +
               interaction.native_value.value_or(overrides[i] ? format_hex_color(color) : "auto");
    has_changed |= interaction.native_value.has_value();
    ++i;
  }
  if (has_changed && parse_palette(palette)) state.set(keys::palette, palette);
  if (overrides != ThemeOverrides{} &&
      draw_button(ui, allocate_cell(), {.name = "Reset colors", .variant = ButtonVariant::filled}))
    state.set(keys::palette, "");
}

}  // namespace

void draw_embed_options(Player& player, Rect& column) {
  Ui& ui = player.ui;
  ParameterState& state = player.session.get_state();
  draw_heading(ui, column, "Caption");
  if (const auto text =
          draw_text_field(ui, column.cut_top(min_touch_size), {"Caption"}, state.get(keys::caption),
                          "Replaces the narration. {x} inserts the variable x."))
    player.error_message = state.set_from_text(keys::caption, *text).error_or("");
  draw_heading(ui, column, "Colors");
  draw_color_pickers(player, column);
  draw_heading(ui, column, "Parts");
  draw_name_checkboxes(ui, column, state, keys::hide, split_text(keys::hide.choices, "|"), true);
  draw_heading(ui, column, "Panels");
  draw_name_checkboxes(ui, column, state, keys::panels, split_text(keys::panels.choices, "|"));

  const LessonInfo& lesson = player.session.get_lesson_info();
  LabelList control_names = {"preset"};
  for (const Parameter& parameter : lesson.parameters) {
    if (!parameter.label.empty()) control_names.push_back(parameter.name);
  }
  if (!lesson.mistakes.empty()) control_names.append_range(LabelList{keys::mistake, keys::show});
  draw_heading(ui, column, "Controls");
  draw_name_checkboxes(ui, column, state, keys::controls, control_names);
}

}  // namespace pixelstep
