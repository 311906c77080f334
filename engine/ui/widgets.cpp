#include "ui/widgets.hpp"

#include <cmath>

#include "core/text.hpp"

namespace pixelstep {
namespace {

constexpr double corner_radius = 7;
constexpr TextStyle bold_style = {.font_face = FontFace::bold};

/// Returns the drawn part of the touch target `target`.
Rect get_visible_rect(Rect target) {
  return target.inset(0, std::max(0.0, (target.height() - 34) / 2));
}

Control make_control(std::string_view role, Caption caption, Rect rect,
                     std::string_view value = {}) {
  return {std::string(role), std::string(caption.name), rect, std::string(value),
          std::string(caption.help)};
}

void draw_field_background(Ui& ui, const Interaction& interaction, Rect visible_rect) {
  ui.fill_rect(visible_rect,
               ui.get_color(interaction.hovered ? ColorRole::border : ColorRole::field),
               corner_radius);
  draw_focus_ring(ui, interaction, visible_rect);
}

double measure_total_width(const Ui& ui, const LabelList& labels, TextStyle style, double padding) {
  double width = 0;
  for (const std::string_view name : labels) {
    width += std::max(min_touch_size, ui.measure_text_width(name, style) + padding);
  }
  return width;
}

/// Adds a select control. Sets `chosen_index` if the user has just chosen an option.
Interaction add_select(Ui& ui, Control control, const LabelList& choices,
                       std::optional<int>& chosen_index) {
  for (const std::string_view choice : choices)
    control.options += format_text(control.options.empty() ? "{}" : "\n{}", choice);
  Interaction interaction = ui.add_control(std::move(control));
  if (!interaction.native_value) return interaction;
  const auto match = std::ranges::find(choices, *interaction.native_value);
  if (match != choices.end()) chosen_index = static_cast<int>(match - choices.begin());
  return interaction;
}

}  // namespace

void draw_focus_ring(Ui& ui, const Interaction& interaction, Rect rect) {
  if (interaction.focused)
    ui.stroke_rect(rect.inset(-2), ui.get_color(ColorRole::text), 2, corner_radius + 1);
}

double measure_button_width(const Ui& ui, const ButtonOptions& options) {
  if (options.icon_only) return min_touch_size;
  return std::ceil(ui.measure_text_width(options.name)) + (options.icon == Icon::none ? 28 : 48);
}

bool draw_button(Ui& ui, Rect rect, const ButtonOptions& options) {
  Control control = make_control(options.role, {options.name}, rect, options.value);
  control.command = options.command;
  control.id = options.id;
  if (!options.accessible_name.empty()) control.name = options.accessible_name;
  const Interaction interaction = ui.add_control(control);

  Rect visible_rect = get_visible_rect(rect).inset(2, 0);
  ColorRole color_role = ColorRole::text;
  if (options.variant == ButtonVariant::primary) {
    ui.fill_rect(visible_rect, ui.get_color(ColorRole::accent, interaction.hovered ? 0.86 : 1),
                 corner_radius);
    color_role = ColorRole::on_accent;
  } else if (options.variant == ButtonVariant::selected) {
    ui.fill_rect(visible_rect, ui.get_color(ColorRole::highlight), corner_radius);
    color_role = ColorRole::accent;
  } else if (options.variant == ButtonVariant::filled) {
    draw_field_background(ui, interaction, visible_rect);
  } else if (interaction.hovered) {
    ui.fill_rect(visible_rect, ui.get_color(ColorRole::text, interaction.held ? 0.14 : 0.07),
                 corner_radius);
  }
  if (options.dimmed) color_role = ColorRole::muted;
  draw_focus_ring(ui, interaction, visible_rect);

  if (options.icon_only) {
    draw_icon(ui, options.icon, visible_rect.center(), ui.get_color(color_role));
  } else {
    if (options.icon != Icon::none) {
      draw_icon(ui, options.icon, visible_rect.cut_left(22).center() + Point{6, 0},
                ui.get_color(color_role));
    }
    ui.draw_text(visible_rect, options.name, {.color_role = color_role, .align = Align::center});
  }
  return interaction.is_activated();
}

void draw_copy_button(Ui& ui, Rect rect, std::string_view name, std::string_view text) {
  Control control = make_control("button", {name}, rect, text);
  control.command = "copy";
  const Interaction interaction = ui.add_control(control);
  // The host page sends the result of the clipboard operation as the native value.
  if (interaction.native_value) ui.open_popover_id = *interaction.native_value;
  const bool is_copied = ui.open_popover_id == "copied";
  if (is_copied || ui.open_popover_id == "denied")
    ui.popover = {rect, is_copied ? "Copied." : "The browser denied clipboard access."};
  draw_focus_ring(ui, interaction, rect.inset(6));
  draw_icon(ui, is_copied ? Icon::check : Icon::copy, rect.center(),
            ui.get_color(interaction.hovered ? ColorRole::text : ColorRole::muted));
}

bool draw_checkbox(Ui& ui, Rect rect, Caption caption, bool checked) {
  const Interaction interaction =
      ui.add_control(make_control("checkbox", caption, rect, checked ? "on" : ""));
  const Rect box = Rect::from_center(rect.cut_left(20).center(), 10);
  if (checked) {
    ui.fill_rect(box, ui.get_color(ColorRole::accent), 5);
    draw_icon(ui, Icon::check, box.center(), ui.get_color(ColorRole::on_accent));
  } else {
    ui.stroke_rect(box, ui.get_color(interaction.hovered ? ColorRole::text : ColorRole::muted), 1.5,
                   5);
  }
  draw_focus_ring(ui, interaction, box);
  rect.cut_left(8);
  ui.draw_truncated_text(rect, caption.name);
  return interaction.is_activated();
}

double measure_radio_group_width(const Ui& ui, const LabelList& choices) {
  return measure_total_width(ui, choices, {}, 16);
}

std::optional<int> draw_radio_group(Ui& ui, Rect rect, Caption caption, const LabelList& choices,
                                    int selected_index) {
  ui.begin_group(make_control("radiogroup", caption, rect));
  ui.fill_rect(get_visible_rect(rect), ui.get_color(ColorRole::field), corner_radius);
  const double extra_width =
      (rect.width() - measure_radio_group_width(ui, choices)) / static_cast<double>(choices.size());
  std::optional<int> activated_index;
  for (int i = 0; const std::string_view choice : choices) {
    const Rect segment_rect = rect.cut_left(measure_radio_group_width(ui, {choice}) + extra_width);
    const Interaction interaction = ui.add_control(
        make_control("radio", {choice}, segment_rect, i == selected_index ? "on" : ""));
    const Rect visible_rect = get_visible_rect(segment_rect).inset(2);
    if (i == selected_index) {
      ui.fill_rect(visible_rect, ui.get_color(ColorRole::highlight), corner_radius - 2);
      ui.stroke_rect(visible_rect, ui.get_color(ColorRole::accent), 1, corner_radius - 2);
    }
    draw_focus_ring(ui, interaction, visible_rect);
    const ColorRole unselected_role = interaction.hovered ? ColorRole::text : ColorRole::muted;
    ui.draw_text(segment_rect, choice,
                 {.color_role = i == selected_index ? ColorRole::accent : unselected_role,
                  .align = Align::center});
    if (interaction.is_activated()) activated_index = i;
    ++i;
  }
  ui.end_group();
  return activated_index;
}

double measure_tabs_width(const Ui& ui, const LabelList& titles) {
  return measure_total_width(ui, titles, bold_style, 24);
}

std::optional<int> draw_tabs(Ui& ui, Rect rect, std::string_view name, const LabelList& titles,
                             int selected_index) {
  rect.right = rect.left + measure_tabs_width(ui, titles);
  ui.begin_group(make_control("tablist", {name}, rect));
  std::optional<int> activated_index;
  for (int i = 0; const std::string_view title : titles) {
    Rect tab = rect.cut_left(measure_tabs_width(ui, {title}));
    const Interaction interaction =
        ui.add_control(make_control("tab", {title}, tab, i == selected_index ? "on" : ""));
    const ColorRole color_role =
        i == selected_index || interaction.hovered ? ColorRole::text : ColorRole::muted;
    ui.draw_text(tab, title,
                 {.color_role = color_role, .font_face = FontFace::bold, .align = Align::center});
    draw_focus_ring(ui, interaction, get_visible_rect(tab).inset(4, 2));
    if (i == selected_index)
      ui.fill_rect(tab.cut_bottom(2).inset(11, 0), ui.get_color(ColorRole::accent));
    if (interaction.is_activated()) activated_index = i;
    ++i;
  }
  ui.end_group();
  return activated_index;
}

std::optional<int> draw_dropdown(Ui& ui, Rect rect, Caption caption, const LabelList& choices,
                                 int selected_index) {
  std::optional<int> chosen_index;
  const Interaction interaction = add_select(
      ui, make_control("select", caption, rect, choices[selected_index]), choices, chosen_index);
  Rect visible_rect = get_visible_rect(rect);
  draw_field_background(ui, interaction, visible_rect);
  draw_icon(ui, Icon::expand, visible_rect.cut_right(22).center() - Point{3, 0},
            ui.get_color(ColorRole::muted));
  visible_rect.cut_left(10);
  ui.draw_truncated_text(visible_rect, choices[selected_index]);
  return chosen_index;
}

std::optional<int> draw_menu_button(Ui& ui, Rect rect, std::string_view name,
                                    const LabelList& choices) {
  std::optional<int> chosen_index;
  const Interaction interaction =
      add_select(ui, make_control("select", {name}, rect), choices, chosen_index);
  const ColorRole color_role = interaction.hovered ? ColorRole::text : ColorRole::muted;
  draw_focus_ring(ui, interaction, get_visible_rect(rect).inset(4, 2));
  rect = rect.inset(12, 0);
  ui.draw_text(rect, name, {.color_role = color_role, .font_face = FontFace::bold});
  draw_icon(ui, Icon::expand, rect.cut_right(8).center(), ui.get_color(color_role));
  return chosen_index;
}

std::optional<std::string> draw_text_field(Ui& ui, Rect rect, Caption caption,
                                           std::string_view text, std::string_view placeholder) {
  Control control = make_control("textbox", caption, rect, text);
  control.options = placeholder;
  Interaction interaction = ui.add_control(control);
  interaction.focused = false;  // the native input is visible while it has focus
  draw_field_background(ui, interaction, get_visible_rect(rect));
  ui.draw_truncated_text(rect.inset(8, 0), text.empty() ? placeholder : text,
                         text.empty() ? TextStyle{.color_role = ColorRole::muted}
                                      : TextStyle{.font_face = FontFace::mono});
  return interaction.native_value;
}

void add_popover_button(Ui& ui, Rect rect, std::string_view name, std::string_view text) {
  const Interaction interaction =
      ui.add_control(make_control("term", {name, strip_color_codes(text)}, rect));
  const std::string& id = ui.get_controls().back().id;
  if (interaction.is_activated()) ui.open_popover_id = ui.open_popover_id == id ? "" : id;
  if (interaction.focused || ui.open_popover_id == id) ui.popover = {rect, std::string(text)};
  draw_focus_ring(ui, interaction, rect);
}

void draw_popover(Ui& ui, Rect screen) {
  const auto& [anchor, text] = ui.popover;
  if (text.empty()) return;
  constexpr double padding = 10;
  screen = screen.inset(6);
  const double text_width =
      std::min({ui.measure_text_width(text) + 1, 320.0, screen.width() - 2 * padding});
  const Point size = Point{text_width, ui.measure_paragraph_height(text_width, text)} +
                     Point{2 * padding, 2 * padding};
  const double top_above = anchor.top - 4 - size.y;
  const Point origin =
      Rect{screen.left, screen.top, screen.right - size.x, screen.bottom - size.y}.clamp_point(
          {anchor.center().x - size.x / 2, top_above < screen.top ? anchor.bottom + 4 : top_above});
  const Rect rect = Rect::from_corners(origin, origin + size);
  ui.fill_rect(rect.inset(-3), ui.get_color(ColorRole::text, 0.08), corner_radius + 3);
  ui.fill_rect(rect, ui.get_color(ColorRole::page), corner_radius);
  ui.stroke_rect(rect, ui.get_color(ColorRole::accent), 1, corner_radius);
  ui.draw_paragraph(rect.inset(padding), text);
  ui.register_control(make_control("log", {"Note"}, rect, strip_color_codes(text)));
}

void draw_progress_bar(Ui& ui, Rect rect, double fraction) {
  Rect track = rect.inset(0, rect.height() / 2 - 3);
  ui.register_control({.role = "progressbar",
                       .name = "Progress",
                       .rect = track,
                       .value = format_number(fraction * 100, 0)});
  ui.fill_rect(track, ui.get_color(ColorRole::border), 3);
  ui.fill_rect(track.cut_left(track.width() * fraction), ui.get_color(ColorRole::accent), 3);
}

void draw_accessible_paragraph(Ui& ui, Rect& column, std::string_view id, std::string_view text,
                               TextStyle style) {
  const Rect paragraph_rect = column.cut_top(ui.draw_paragraph(column, text, style));
  ui.register_control({.role = "text",
                       .rect = paragraph_rect,
                       .value = strip_color_codes(text),
                       .id = std::string(id)});
}

}  // namespace pixelstep
