// The widgets that are dragged along one axis: sliders and dividers.
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/text.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

double compute_slider_value(SliderRange range, double position, double length) {
  if (position <= 0 || range.max <= range.min) return range.min;
  if (position >= length) return range.max;
  const double pixel_size = (range.max - range.min) / length;
  const double value = range.min + position * pixel_size;
  const auto round_to_multiple = [&](double unit) { return std::round(value / unit) * unit; };
  const auto is_within = [&](double candidate, double pixel_count) {
    return std::abs(candidate - value) <= pixel_count * pixel_size && candidate >= range.min &&
           candidate <= range.max;
  };
  // Snapping applies only where one pixel spans more than one step, so that it hides no value.
  if (range.snaps && pixel_size > range.step / 2) {
    const double unit = std::copysign(1.0, value);
    if (is_within(unit, std::min(2.5, 0.5 / pixel_size))) return unit;
    if (is_within(round_to_multiple(90), std::min(2.5, 10 / pixel_size)))
      return round_to_multiple(90);
  }
  double power_of_ten = 1e9;
  while (power_of_ten > 1.5 * range.step) {
    for (const double unit : {power_of_ten, power_of_ten / 2}) {
      if (is_within(round_to_multiple(unit), 0.5)) return round_to_multiple(unit);
    }
    power_of_ten /= 10;
  }
  return range.min + std::round((value - range.min) / range.step) * range.step;
}

std::optional<double> draw_slider(Ui& ui, Rect rect, Caption caption, SliderRange range,
                                  double value) {
  Control control = {"slider", std::string(caption.name), rect, format_number(value, 6),
                     std::string(caption.help)};
  control.options = format_text("{}|{}|{}", format_number(range.min, 6),
                                format_number(range.max, 6), format_number(range.step, 6));
  const Interaction interaction = ui.add_control(control);

  const Rect track = rect.inset(9, rect.height() / 2 - 2);
  const double span = range.max - range.min;
  const Point thumb = {track.left + (span > 0 ? (value - range.min) / span * track.width() : 0),
                       track.center().y};
  ui.fill_rect(track, ui.get_color(ColorRole::border), 2);
  ui.fill_rect({track.left, track.top, thumb.x, track.bottom}, ui.get_color(ColorRole::accent), 2);
  ui.fill_circle(thumb, interaction.hovered || interaction.held ? 9 : 8,
                 ui.get_color(ColorRole::accent));
  if (interaction.focused) ui.stroke_circle(thumb, 11.5, ui.get_color(ColorRole::text), 2);

  if (interaction.native_value) return std::strtod(interaction.native_value->c_str(), nullptr);
  // A touch may be the start of a scroll gesture until it ends or moves along the track.
  float& is_dragging = ui.get_widget_state(ui.get_controls().back().id);
  const Point displacement = ui.get_pointer_position() - ui.get_press_position();
  is_dragging = static_cast<float>(
      interaction.held && (is_dragging != 0 || !ui.is_touch_input() ||
                           std::abs(displacement.x) > std::max(6.0, std::abs(displacement.y))));
  const bool is_tap = interaction.clicked && length(displacement) <= 6;
  if ((is_dragging == 0 && !is_tap) || track.empty()) return {};
  return compute_slider_value(range, ui.get_pointer_position().x - track.left, track.width());
}

std::optional<double> add_divider(Ui& ui, Rect edge, std::string_view name) {
  const bool is_vertical = edge.width() == 0;
  const auto get_coordinate = [&](Point point) { return is_vertical ? point.x : point.y; };
  const double position = get_coordinate(edge.top_left());
  const Rect screen = ui.get_clip_rect();
  const double half_thickness = ui.is_touch_input() ? 10 : 5;
  const Interaction interaction = ui.add_control(
      {.role = "divider",
       .name = std::string(name),
       .rect = is_vertical ? edge.inset(-half_thickness, 0) : edge.inset(0, -half_thickness),
       .value = format_number(100 * position / get_coordinate({screen.right, screen.bottom}), 0),
       .options = is_vertical ? "vertical" : "horizontal"});
  ui.get_widget_state(name) =
      static_cast<float>(interaction.hovered || interaction.held || interaction.focused);
  if (const auto& key = interaction.native_value)
    return position + (*key == "ArrowLeft" || *key == "ArrowUp" ? -24 : 24);
  const double pointer = get_coordinate(ui.get_pointer_position());
  if (!interaction.held || pointer == get_coordinate(ui.get_press_position())) return {};
  // One more frame applies a new position.
  float& previous_pointer = ui.get_widget_state("divider pointer");
  if (std::exchange(previous_pointer, static_cast<float>(pointer)) != static_cast<float>(pointer))
    ui.request_rebuild();
  return pointer;
}

void draw_divider(Ui& ui, Rect edge, std::string_view name) {
  const bool is_vertical = edge.width() == 0;
  const bool is_active = ui.get_widget_state(name) != 0;
  if (is_vertical) {
    ui.draw_left_border(edge, is_active ? ColorRole::accent : ColorRole::border);
  } else {
    ui.draw_top_border(edge, is_active ? ColorRole::accent : ColorRole::border);
  }
  const Rect grip = Rect::from_center(edge.center(), 2);
  ui.fill_rect(is_vertical ? grip.inset(0, -14) : grip.inset(-14, 0),
               is_active ? ui.get_color(ColorRole::accent) : ui.get_color(ColorRole::muted, 0.55),
               2);
}

}  // namespace pixelstep
