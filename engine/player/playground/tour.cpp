// The tour: the presets of a lesson that have a text, in order, and then the next lesson.
#include "core/text.hpp"
#include "player/playground/playground_screens.hpp"

namespace pixelstep {

bool PlaygroundScreens::draw_tour_bar(Rect row, const std::function<void(Rect)>& draw_presets) {
  Ui& ui = player_.ui;
  const LessonInfo& lesson = player_.session.get_lesson_info();
  std::vector<const Preset*> stops;
  for (const Preset& preset : lesson.presets) {
    if (!preset.tour_text.empty()) stops.push_back(&preset);
  }
  if (stops.empty()) return false;

  const Preset* current = player_.parameters_panel.find_current_preset();
  const bool is_at_stop = std::ranges::contains(stops, current);
  if (is_at_stop) last_tour_stop_ = current;
  // The stops are numbered from 1; 0 is before the first.
  const auto match = std::ranges::find(stops, last_tour_stop_);
  const size_t number = match == stops.end() ? 0 : match - stops.begin() + 1;
  const auto next_lesson = std::ranges::find(get_all_lessons(), &lesson) + 1;
  const bool is_at_end = number == stops.size();
  const bool has_next_lesson = is_at_end && has_menu() && next_lesson != get_all_lessons().end();

  const bool is_narrow = row.width() < 420;
  const Rect label_rect = row.cut_left(is_narrow ? 38 : 72);
  const std::string position =
      format_text(is_narrow ? "{}/{}" : "Tour {}/{}", number, stops.size());
  ui.draw_text(label_rect, is_at_stop ? position : "Tour", {.color_role = ColorRole::muted});
  ui.register_control(
      {.role = "text",
       .rect = label_rect,
       .value = is_at_stop ? format_text("Tour, {} of {}", number, stops.size()) : "Tour",
       .id = "tour"});

  const std::string lesson_label =
      has_next_lesson ? format_text("Next lesson: {}", (*next_lesson)->title) : "";
  const ButtonOptions next_button = {
      .name = !has_next_lesson ? "Next"
              : is_narrow      ? (*next_lesson)->title
                               : lesson_label,
      .icon = has_next_lesson && is_narrow ? Icon::next : Icon::none,
      .variant = has_next_lesson ? ButtonVariant::primary : ButtonVariant::selected,
      .dimmed = is_at_end && !has_next_lesson,
      .id = "next stop",
      .accessible_name = has_next_lesson ? std::string_view(lesson_label) : "Next example"};
  row.right += 2;
  const Rect next_rect = row.cut_right(measure_button_width(ui, next_button));
  const Rect previous_rect = row.cut_right(min_touch_size);
  draw_presets(row);

  // After the user's own changes, Previous returns to the stop that they started from.
  const size_t previous_number = is_at_stop ? number - 1 : number;
  if (draw_button(ui, previous_rect,
                  {.name = "Previous example",
                   .icon = Icon::previous,
                   .icon_only = true,
                   .dimmed = previous_number == 0}) &&
      previous_number > 0)
    player_.parameters_panel.apply_preset(*stops[previous_number - 1]);
  if (!draw_button(ui, next_rect, next_button)) return true;
  if (has_next_lesson) open_lesson(*next_lesson);
  if (!is_at_end) player_.parameters_panel.apply_preset(*stops[number]);
  return true;
}

}  // namespace pixelstep
