// Descriptions of the methods that lead up to Bresenham's algorithm.
#include "core/text.hpp"
#include "lessons/line/line_lesson.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

const MethodInfo& get_method_info(LineMethod method) {
  static constexpr std::array<MethodInfo, LineBenchmark::method_count> methods = {{
      {listing("draw_line_lerp"), "Interpolate in fixed steps of t.",
       "Long lines get gaps, and short ones are written twice. The next method takes one step for "
       "each x."},
      {listing("draw_line_columns"), "One pixel for each x.",
       "From right to left, the loop never starts. The next method swaps the endpoints."},
      {listing("draw_line_columns"), "Swap the endpoints, so that x increases.",
       "A steep line has more rows than columns, so it is dotted. The next method transposes it."},
      {listing("draw_line_transposed"), "Transpose a steep line.",
       "No line has gaps now, but each pixel costs a division. The next method only adds."},
      {listing("draw_line_dda"), "DDA: add the slope to y.",
       "Each pixel still needs rounding, and the sum drifts. The next method keeps y an integer."},
      {listing("draw_line_float_error"), "An integer y, and a floating-point error.",
       "The error is inexact, so ties can fall either way. The next method scales it to an "
       "integer."},
      {listing("draw_line_integer_error"), "An integer error.",
       "It is exact, but the processor can mispredict its branch. The next method has no "
       "branch."},
      {listing("draw_line_branchless"), "The same, without a branch.",
       "It must still swap and transpose first. Bresenham's handles all eight octants directly."},
      {listing("draw_line"), "One loop for all octants.",
       "In 1965 multiplying, dividing and floating point were slow, or not built in at all; this "
       "only adds and compares."},
  }};
  return methods[static_cast<size_t>(method)];
}

ListingName LineLesson::get_entry_function_name() const {
  return get_method_info(config_.method).function_name;
}

std::vector<std::string_view> LineLesson::get_extra_listings() const {
  if (is_bresenham() && !has_mistake()) return {listing("BresenhamPolicy::choose_step")};
  if (config_.method != LineMethod::swapped) return {};
  return {listing("draw_line_swapped")};
}

void LineLesson::draw_custom_controls(WidgetContext& context, Rect& column) {
  if (has_mistake()) return;
  const MethodInfo& info = get_method_info(config_.method);
  column.cut_top(4);
  draw_accessible_paragraph(
      context.ui, column, "method",
      format_text("{} {}",
                  colorize(ColorRole::text,
                           format_text("{} of {}. {}", static_cast<int>(config_.method) + 1,
                                       LineBenchmark::method_count, info.summary)),
                  info.limitation),
      {.color_role = ColorRole::muted});
  column.cut_top(4);
}

}  // namespace pixelstep
