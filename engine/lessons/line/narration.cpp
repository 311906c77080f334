#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/line/line_lesson.hpp"

namespace pixelstep {
namespace {

void add_deltas(Explanation& explanation, const LineDeltas& deltas) {
  explanation.add_row("Line, in pixels")
      .add_number("dx", static_cast<double>(deltas.dx))
      .add_number("dy", static_cast<double>(deltas.dy))
      .add_number("sx", deltas.sx)
      .add_number("sy", deltas.sy);
}

std::string format_axis_step(bool is_true, std::string_view axis) {
  return colorize(is_true ? ColorRole::accent : ColorRole::warning,
                  format_text("{} {}", axis, is_true ? "advances" : "stays"));
}

std::string format_pixel_count(const std::vector<Pixel>& pixels) {
  return format_count(static_cast<double>(pixels.size()), "pixel");
}

}  // namespace

std::string LineLesson::describe_empty_result() const {
  const bool is_right_to_left = line_.to.x < line_.from.x;
  if (is_right_to_left &&
      (config_.method == LineMethod::columns || config_.mistake == LineMistake::first_octant)) {
    return "runs right to left, so a loop that increments x never starts, and nothing is "
           "drawn.";
  }
  if (missing_pixels_.empty()) return "misses the grid, so there is nothing to draw.";
  return format_text("should have {} on the grid, but this loop draws none of them.",
                     format_pixel_count(missing_pixels_));
}

Explanation LineLesson::explain_initial_state(int step_count) const {
  const LineDeltas deltas = this->get_deltas();
  Explanation explanation;
  add_deltas(explanation, deltas);
  if (is_bresenham()) {
    explanation.add_row("Error").add_number("err", static_cast<double>(deltas.dx - deltas.dy));
  }
  const std::string subject =
      format_text("The line from {} to {}", format_pixel(line_.from), format_pixel(line_.to));
  if (step_count == 0) {
    explanation.narration = format_text("{} {}", subject, describe_empty_result());
  } else if (is_bresenham()) {
    explanation.narration = format_text(
        "{} has dx = {} and dy = {}, so err starts at dx - dy = {}. Step to draw its {}.", subject,
        deltas.dx, deltas.dy, deltas.dx - deltas.dy, format_count(step_count, "visible pixel"));
  } else {
    const MethodInfo& info = get_method_info(config_.method);
    explanation.narration = format_text("{} {} Step to see its {}.", info.summary, info.limitation,
                                        format_count(step_count, "write"));
  }
  return explanation;
}

/// Returns the comparison with the correct Bresenham line, for the narration of the last step.
std::string LineLesson::format_summary() const {
  const std::string_view reference_name = has_mistake() ? "the correct loop" : "Bresenham's line";
  if (extra_pixels_.empty() && missing_pixels_.empty())
    return format_text(" On this line, {} has the same pixels.", reference_name);
  return format_text(" Against {}: {} missing, {} extra.", reference_name,
                     colorize(ColorRole::keyword, format_pixel_count(missing_pixels_)),
                     extra_pixels_.size());
}

void LineLesson::explain_bresenham(Explanation& explanation,
                                   const StepController& controller) const {
  const int index = controller.get_step_count() - 1;
  const auto& [pixel, err, exact, step_x, step_y] = steps_[index];
  const double dx = controller.get_watched("dx").get_number();
  const double dy = controller.get_watched("dy").get_number();
  const bool strict = line_.tie_break == TieBreak::strict;
  const bool skips_x_test = ignores_slope();
  const bool recomputed = config_.mistake == LineMistake::e2_twice && step_x;
  const double e2 = controller.get_watched("e2").get_number();
  const double second_e2 = recomputed ? e2 - 2 * dy : e2;
  const std::string_view greater_operator = strict ? ">" : ">=";
  const std::string_view less_operator = strict ? "<" : "<=";

  explanation.add_row("Error").add_number("err", err).add_number("e2", e2);
  explanation.add_row("Step in x?")
      .add_condition("step_x", step_x,
                     skips_x_test ? "always" : format_text("e2 {} -dy", greater_operator),
                     format_text("{} {} {}", e2, greater_operator, -dy));
  explanation.add_row("Step in y?")
      .add_condition("step_y", step_y, format_text("e2 {} dx", less_operator),
                     format_text("{} {} {}", second_e2, less_operator, dx));

  std::string& text = explanation.narration;
  const bool is_last_step = index + 1 == std::ssize(steps_);
  if (index == 0 && pixel != line_.from)
    text = format_text("Clipping skips ahead to {}. ", format_pixel(pixel));
  if (is_last_step && has_mistake()) {
    text += pixel == line_.to ? format_text("{} is the end of the line.", format_pixel(pixel))
                              : format_text("The last pixel drawn is {}, and the end is {}.",
                                            format_pixel(pixel), format_pixel(line_.to));
    return;
  }
  if (pixel == line_.to) {
    text += format_text("{} is the end of the line: {} drawn, with no division and no fractions.",
                        format_pixel(pixel), format_count(index + 1, "pixel"));
    if (swapped_)
      text += format_text(" Swapping the endpoints moved {}.", format_pixel_count(extra_pixels_));
    return;
  }
  const auto format_relation = [&](bool is_true, std::string_view strict_text,
                                   std::string_view inclusive_text) {
    return format_text("{}{}", is_true ? "" : "not ", strict ? strict_text : inclusive_text);
  };
  if (skips_x_test) {
    text += format_text("Without a test, {}. e2 = {}", format_axis_step(true, "x"), e2);
  } else {
    text += format_text(
        "e2 = {} is {} -dy = {}, so {}. {}", e2, format_relation(step_x, "more than", "at least"),
        -dy, format_axis_step(step_x, "x"),
        recomputed ? format_text("Then e2 is {}, and {}",
                                 colorize(ColorRole::warning, "recomputed"), second_e2)
                   : "It");
  }
  text += format_text(" is {} dx = {}, so {}.", format_relation(step_y, "less than", "at most"), dx,
                      format_axis_step(step_y, "y"));
  if (is_tie(steps_[index])) text += " That is an exact tie: both candidates are equally near.";
  if (is_last_step) text += " The line leaves the grid here.";
}

void LineLesson::explain_rounding(Explanation& explanation,
                                  const StepController& controller) const {
  const int index = controller.get_step_count() - 1;
  const LineStep& step = steps_[index];
  const Point position = get_exact_position(step);
  const bool transposed = config_.method >= LineMethod::transposed && is_steep();
  const std::string_view verb =
      config_.options.rounding == Rounding::nearest ? "rounds" : "is truncated";
  const auto format_exact = [&](double value) {
    return format_consistent(value, 3,
                             [&](double x) { return config_.options.round_coordinate(x); });
  };
  const std::string minor_axis_text = format_text(
      "{} = {}, which {} to {}.", transposed ? "x" : "y",
      format_exact(transposed ? position.x : position.y), verb,
      colorize(ColorRole::accent, format_number(transposed ? step.pixel.x : step.pixel.y)));

  std::string& text = explanation.narration;
  if (transposed) text = "Steep, so x and y are exchanged. ";
  if (config_.method == LineMethod::slope) {
    const double slope = controller.get_watched("slope").get_number();
    explanation.add_row("Each step adds").add_number("slope", slope);
    text += index == 0 ? format_text("The sum starts with {}", minor_axis_text)
                       : format_text("Adding the slope, {}, gives {}", slope, minor_axis_text);
  } else {
    explanation.add_row("Along the line").add_number("t", step.value);
    text += config_.method == LineMethod::lerp
                ? format_text("At t = {} the line is at ({}, {}), which {} to {}.", step.value,
                              format_exact(position.x), format_exact(position.y), verb,
                              colorize(ColorRole::accent, format_pixel(step.pixel)))
                : format_text("At {} = {}, t is {} and the line has {}", transposed ? "y" : "x",
                              transposed ? position.y : position.x, step.value, minor_axis_text);
  }
  explanation.add_row("Exact, screen")
      .add_number("exact_x", position.x, "x")
      .add_number("exact_y", position.y, "y");

  const Pixel previous_pixel = steps_[std::max(index - 1, 0)].pixel;
  const int gap = std::max(std::abs(step.pixel.x - previous_pixel.x),
                           std::abs(step.pixel.y - previous_pixel.y)) -
                  1;
  explanation.add_row("This pixel").add_number("writes", count_writes_through(index));
  if (gap > 0)
    text += format_text(" That leaves {}.",
                        colorize(ColorRole::warning, "a gap of " + format_count(gap, "pixel")));
  if (count_writes_through(index) > 1)
    text += format_text(" It was {}.", colorize(ColorRole::warning, "drawn already"));
}

void LineLesson::explain_error(Explanation& explanation, const StepController& controller) const {
  const int index = controller.get_step_count() - 1;
  const bool is_floating_point = config_.method == LineMethod::floating;
  const double error = steps_[index].value;
  const bool exceeds_threshold = steps_[index].step_y;
  const double threshold = is_floating_point ? 0.5 : controller.get_watched("dx").get_number();
  const std::string error_text =
      format_consistent(error, 3, [&](double x) { return get_sign(x - threshold); });
  const std::string_view threshold_label = is_floating_point ? "0.5" : "dx";
  const double increment = is_floating_point ? controller.get_watched("slope").get_number()
                                             : 2 * controller.get_watched("dy").get_number();
  explanation.add_row("Error")
      .add_number("error", error)
      .add_number("gain", increment, is_floating_point ? "slope" : "2 dy");
  explanation.add_row("Minor-axis step?")
      .add_condition("over", exceeds_threshold, format_text("error > {}", threshold_label),
                     format_text("{} > {}", error_text, threshold));

  std::string& text = explanation.narration;
  if (is_steep()) text = "Steep, so dx and dy are exchanged. ";
  text += format_text("The error gains {} = {}, and {} is {}more than {}",
                      is_floating_point ? "dy / dx" : "2 dy", increment, error_text,
                      exceeds_threshold ? "" : "not ",
                      is_floating_point ? "0.5" : format_text("dx = {}", threshold));
  if (config_.method == LineMethod::branchless)
    text += format_text(": step_y is {}", exceeds_threshold ? 1 : 0);
  text +=
      format_text(", so {}{}.", format_axis_step(exceeds_threshold, is_steep() ? "x" : "y"),
                  exceeds_threshold ? format_text(" and the error loses {}", 2 * threshold) : "");
}

Explanation LineLesson::explain_step(const StepController& controller) const {
  const int index = controller.get_step_count() - 1;
  const Pixel pixel = steps_[index].pixel;
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  add_deltas(explanation, get_deltas());
  if (is_bresenham()) {
    explain_bresenham(explanation, controller);
  } else if (uses_rounding()) {
    explain_rounding(explanation, controller);
  } else {
    explain_error(explanation, controller);
  }
  if (index + 1 == std::ssize(steps_) && (has_mistake() || !is_bresenham())) {
    explanation.narration += format_summary();
  }
  return explanation;
}

void LineLesson::convert_to_quiz(Explanation& explanation, const StepController& controller,
                                 std::string& previous_narration) const {
  const int index = controller.get_step_count() - 1;
  const std::string narration = explanation.narration;
  // A method with an error term chooses a pixel one step before it draws it.
  std::string reason = uses_rounding() || index == 0 ? narration : previous_narration;
  previous_narration = narration;
  if (!uses_rounding() && index + 1 < std::ssize(steps_)) {
    const Variable& error = *explanation.find_variable(is_bresenham() ? "e2" : "error");
    const std::string error_text = format_text("Now {} = {}.", error.name, error.text);
    reason = index == 0 ? error_text : format_text("{} {}", reason, error_text);
    explanation.narration = format_text("{} is drawn. {} Click the pixel that comes next.",
                                        format_pixel(steps_[index].pixel), error_text);
    for (VariableRow& row : explanation.rows) {
      for (Variable& variable : row.variables) {
        if (variable.type == Variable::Type::boolean) variable.display_text = "?";
      }
    }
    explanation.watched = controller.get_all_watched();
    std::erase_if(explanation.watched, [](const WatchedVariable& variable) {
      return variable.name.starts_with("step_");
    });
  }
  const std::array candidates =
      index > 0 ? get_next_candidates(steps_[index - 1].pixel) : std::array{line_.from, line_.to};
  explanation.quiz_question = make_pixel_question(
      steps_[index].pixel, {candidates.begin(), candidates.end()}, std::move(reason));
}

std::string LineLesson::explain_unvisited_pixel(Pixel pixel) const {
  const Point from = get_pixel_center(line_.from);
  const Point direction = get_pixel_center(line_.to) - from;
  const Point offset = get_pixel_center(pixel) - from;
  const double t =
      std::clamp(dot(offset, direction) / std::max(dot(direction, direction), 1.0), 0.0, 1.0);
  return format_text("Its center's distance from the ideal line is {}.",
                     format_consistent(length(offset - direction * t), 2));
}

}  // namespace pixelstep
