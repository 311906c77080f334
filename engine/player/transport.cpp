// The playback controls.
#include <cmath>

#include "core/text.hpp"
#include "player/player.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

void draw_speed_dropdown(Ui& ui, Rect rect, ParameterState& state) {
  std::vector<double> speeds = {1, 3, 10, 30, 100, 1000, 10000};
  const double speed = state.get(keys::speed);
  const auto position = std::ranges::lower_bound(speeds, speed);
  const int selected_index = static_cast<int>(position - speeds.begin());
  if (position == speeds.end() || *position != speed) speeds.insert(position, speed);
  std::vector<std::string> labels;
  labels.reserve(speeds.size());
  for (const double value : speeds) {
    labels.push_back(value < 1000 ? format_text("{}/s", value)
                                  : format_text("{}k/s", value / 1000));
  }
  if (const auto selected = draw_dropdown(ui, rect, {"Speed", "Steps per second"},
                                          {labels.begin(), labels.end()}, selected_index)) {
    state.set(keys::speed, speeds[*selected]);
  }
}

}  // namespace

void Player::draw_step_slider(Rect rect) {
  const int step = session.get_step();
  const int step_count = session.get_step_count();
  const TextStyle style = {.font_face = FontFace::mono, .align = Align::right};
  const double counter_width =
      ui.measure_text_width(format_text("{} / {}", step_count, step_count), style) + 12;
  const Rect counter_rect = rect.cut_right(rect.width() < counter_width + 50 ? 0 : counter_width);
  const SliderRange range = {.min = 0, .max = 1.0 * step_count, .step = 1, .snaps = false};
  if (const auto target_step = draw_slider(ui, rect, {"Step"}, range, step))
    seek_to_step(*target_step);
  if (counter_rect.empty()) return;

  ui.draw_text(
      counter_rect,
      format_text("{}{}", step, colorize(ColorRole::muted, format_text(" / {}", step_count))),
      style);
  const Interaction field = ui.add_control({.role = "textbox",
                                            .name = "Current step",
                                            .rect = counter_rect,
                                            .value = format_number(step)});
  if (!field.native_value) return;
  const auto value =
      parse_value(*session.get_state().find_parameter(keys::step), *field.native_value);
  error_message = value ? "" : value.error();
  if (value) seek_to_step(value->numbers[0]);
}

void Player::draw_transport(Rect rect, bool has_link) {
  const double width = rect.width();
  const int step = session.get_step();
  const int step_count = session.get_step_count();
  rect = rect.inset(get_horizontal_padding(width) - 4, 0);
  if (rect.height() > min_touch_size) rect.cut_bottom(6);
  Rect row = rect.cut_bottom(min_touch_size);
  // In a single narrow row, the slider takes the space of the less important buttons.
  const bool has_all_buttons = !rect.empty() || width >= 560;
  const Rect link_rect = row.cut_right(has_link ? min_touch_size : 0);
  const Rect speed_rect = row.cut_right(has_all_buttons ? 78 : 0).inset(2, 0);

  const auto draw_step_button = [&](std::string_view label, Icon icon, bool dimmed,
                                    std::string_view generic_name = {}) {
    ButtonOptions options = {
        .name = label, .icon = icon, .icon_only = width < 1100, .dimmed = dimmed};
    // The accessible name includes one that is the same in all lessons, for test tools.
    const std::string name = format_text("{} ({})", label, generic_name);
    if (!generic_name.empty() && generic_name != label) options.accessible_name = name;
    return draw_button(ui, row.cut_left(std::min(measure_button_width(ui, options), row.width())),
                       options);
  };
  const std::string_view unit = session.get_lesson().get_step_unit();
  if (has_all_buttons && draw_step_button("First", Icon::first, step == 0)) seek_to_step(0);
  if (draw_step_button(format_text("Previous {}", unit), Icon::previous, step == 0,
                       "Previous pixel"))
    seek_to_step(step - 1);
  // Play and Pause are one button with a constant width.
  if (draw_button(ui, row.cut_left(width < 1100 ? min_touch_size : 96),
                  {.name = playing_ ? "Pause" : "Play",
                   .icon = playing_ ? Icon::pause : Icon::play,
                   .variant = ButtonVariant::primary,
                   .icon_only = width < 1100,
                   .id = "play"}))
    set_playing(!playing_);
  if (draw_step_button(format_text("Next {}", unit), Icon::next, step == step_count, "Next pixel"))
    seek_to_step(step + 1);
  if (has_all_buttons && session.get_lesson_info().can_skip_unfilled &&
      draw_step_button("Next filled pixel", Icon::skip, step == step_count))
    seek_to_step(session.seek_to_pixel({}) ? session.get_step() : step_count);
  if (has_all_buttons && draw_step_button("Last", Icon::last, step == step_count))
    seek_to_step(step_count);

  draw_step_slider(rect.empty() ? row.inset(has_all_buttons ? 12 : 2, 0) : rect.inset(4, 0));
  if (has_all_buttons) draw_speed_dropdown(ui, speed_rect, session.get_state());
  if (has_link) draw_playground_link(ui, link_rect);
}

}  // namespace pixelstep
