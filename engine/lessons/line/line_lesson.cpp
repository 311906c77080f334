#include "lessons/line/line_lesson.hpp"

#include "lessons/common/author_style.hpp"
#include "lessons/framework/pixel_history_2d.hpp"

namespace pixelstep {
namespace {

/// Returns the pixels of `steps` that are not in `other_steps`.
std::vector<Pixel> find_pixel_difference(const std::vector<LineStep>& steps,
                                         const std::vector<LineStep>& other_steps) {
  const auto make_key = [](Pixel pixel) { return pixel.y << 16 | pixel.x; };
  std::vector<int> keys;
  keys.reserve(other_steps.size());
  for (const LineStep& step : other_steps) keys.push_back(make_key(step.pixel));
  std::ranges::make_heap(keys);
  std::ranges::sort_heap(keys);  // a tenth of the code size of std::sort
  std::vector<Pixel> pixels;
  for (const LineStep& step : steps) {
    const bool is_duplicate = !pixels.empty() && pixels.back() == step.pixel;
    if (!is_duplicate && !std::ranges::binary_search(keys, make_key(step.pixel)))
      pixels.push_back(step.pixel);
  }
  return pixels;
}

std::vector<LineStep> collect_steps(const LineConfig& config, ImageView scratch_image, Line line) {
  std::vector<LineStep> steps;
  StepController controller({});
  trace_line(config, scratch_image, line, controller, [&](const LineStep& step, SourceLocation) {
    steps.push_back(step);
    return false;
  });
  return steps;
}

}  // namespace

LineDeltas LineLesson::get_deltas() const {
  if (config_.mistake != LineMistake::first_octant) return line_.compute_deltas();
  return {line_.to.x - line_.from.x, line_.to.y - line_.from.y, 1, 1};
}

double LineLesson::get_error_threshold() const {
  return config_.method == LineMethod::floating ? 0.5 : XMajorLine(line_, grid_).dx;
}

bool LineLesson::is_tie(const LineStep& step) const {
  const LineDeltas deltas = line_.compute_deltas();
  return is_bresenham() && !has_mistake() && step.pixel != line_.to &&
         2 * step.value == static_cast<double>(is_steep() ? -deltas.dy : deltas.dx);
}

Point LineLesson::get_exact_position(const LineStep& step) const {
  const bool transposed = config_.method >= LineMethod::transposed && is_steep();
  Point position = step.exact;
  if (config_.method == LineMethod::slope) {
    position = {1.0 * (transposed ? step.pixel.y : step.pixel.x), step.value};
  }
  return transposed ? Point{position.y, position.x} : position;
}

int LineLesson::count_writes_through(int index) const {
  int first_index = index;
  while (first_index > 0 && steps_[first_index - 1].pixel == steps_[index].pixel) --first_index;
  return index - first_index + 1;
}

void LineLesson::configure(const ParameterState& state) {
  const Line unswapped_line = {state.get(line_keys::from), state.get(line_keys::to),
                               state.get(keys::ties)};
  swapped_ = state.get(line_keys::swap);
  line_ = swapped_ ? Line{unswapped_line.to, unswapped_line.from, unswapped_line.tie_break}
                   : unswapped_line;
  grid_ = get_grid_bounds(state);
  is_quiz_ = state.get(keys::quiz);
  labels_ = {get_point_label(state, 0, line_keys::from), get_point_label(state, 1, line_keys::to)};
  y_up_ = has_y_up_origin(state);
  config_ = {state.get(line_keys::method),
             {get_color_parameter(state, line_keys::color), state.get(line_keys::rounding),
              state.get(line_keys::dt)},
             static_cast<LineMistake>(state.get_choice_index(keys::mistake))};
  if (has_mistake()) config_.method = LineMethod::bresenham;
  show_differences_ = is_bresenham() || state.get(line_keys::differences);
  if (!state.get(line_keys::race)) {
    benchmark_.reset();
  } else if (!benchmark_) {
    benchmark_.emplace();
  }
}

void LineLesson::record_all_steps(ImageView scratch_image) {
  steps_ = collect_steps(config_, scratch_image, line_);
  plot_points_.clear();
  for (const LineStep& step : steps_) plot_points_.push_back({step.value, is_tie(step)});
  const bool compares_directions = swapped_ && is_bresenham() && !has_mistake();
  const std::vector<LineStep> reference_steps = collect_steps(
      {}, scratch_image, compares_directions ? Line{line_.to, line_.from, line_.tie_break} : line_);
  extra_pixels_ = find_pixel_difference(steps_, reference_steps);
  missing_pixels_ = find_pixel_difference(reference_steps, steps_);
}

void LineLesson::run(ImageView image, StepController& controller) {
  // The steps are counted after every `configure`, before any other run.
  if (controller.is_count_only()) {
    record_all_steps(image);
    return controller.skip_steps(static_cast<int>(steps_.size()));
  }
  if (controller.is_stopped()) return;
  std::string previous_narration;
  trace_line(config_, image, line_, controller, [&](const LineStep& step, SourceLocation source) {
    return controller.report_step(step.pixel, true, source, [&] {
      Explanation explanation = explain_step(controller);
      if (is_quiz_) convert_to_quiz(explanation, controller, previous_narration);
      return explanation;
    });
  });
}

std::optional<std::vector<Explanation>> LineLesson::get_pixel_history(Pixel pixel) {
  PixelHistory history;
  for (uint32_t i = 0; i < steps_.size(); ++i) {
    if (steps_[i].pixel == pixel) history.add({.command = i, .color = config_.options.color});
  }
  return explain_pixel_history(history, [](Explanation& explanation, const HistoryEntry& entry) {
    explanation.add_number("step", entry.command + 1).add_color("color", entry.color);
  });
}

}  // namespace pixelstep
