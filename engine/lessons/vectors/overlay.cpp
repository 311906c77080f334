// The geometric construction of each operation, drawn incrementally by step.
#include "core/text.hpp"
#include "lessons/vectors/vector_painter.hpp"

namespace pixelstep::vectors {
namespace {

/// Returns `v` rotated by 90° in the xy plane, away from `other`.
Point3 get_perpendicular_away(Point3 v, Point3 other) {
  const Point3 left = {-v.y, v.x, 0};
  return dot(left, other) > 0 ? -left : left;
}

/// Draws the first `component_count` components of `tip`: x, then y.
void draw_components(const VectorPainter& canvas, Point3 tip, int component_count) {
  const Point3 corner = {tip.x, 0, 0};
  if (component_count >= 1)
    canvas.painter.draw_line(canvas.to_screen({}), canvas.to_screen(corner),
                             canvas.painter.get_color(ColorRole::c, 0.45), 3);
  if (component_count >= 2) canvas.draw_dashed_line(corner, tip, ColorRole::c);
}

void draw_unit_circle(const VectorPainter& canvas) {
  for (const Point3 x : {Point3{1, 0, 0}, {-1, 0, 0}}) {
    for (const Point3 y : {Point3{0, 1, 0}, {0, -1, 0}})
      canvas.draw_arc(x, y, 1, ColorRole::muted, false);
  }
}

void draw_length(const VectorPainter& canvas, const Calculation& calculation, int step) {
  const Point3 a = calculation.a;
  const Point3 corner = {a.x, 0, 0};
  if (step == 0) return;
  canvas.fill_triangle({}, corner, a, ColorRole::a, 0.1);
  draw_components(canvas, a, 2);
  canvas.draw_right_angle(corner, -corner, a - corner);
  const Point3 label_direction = {0, a.y < 0 ? 1.0 : -1.0, 0};
  canvas.draw_label(corner / 2 + label_direction * (a.y < 0 ? 0 : 18 / canvas.get_unit_length()),
                    label_direction, format_text("x² = {}", format_scalar(a.x * a.x)),
                    ColorRole::c);
  canvas.draw_label(mix(corner, a, 0.5), {a.x < 0 ? -1.0 : 1.0, 0, 0},
                    format_text("y² = {}", format_scalar(a.y * a.y)), ColorRole::c);
  if (step == 2 && a != Point3{})
    canvas.draw_label(a / 2, get_perpendicular_away(a, corner), format_text("|a| = {}", length(a)),
                      ColorRole::a);
}

void draw_dot(const VectorPainter& canvas, const Calculation& calculation, int step) {
  const Point3 a = calculation.a;
  const Point3 b = calculation.b;
  const Point3 projected = calculation.result;
  if (step == 0 || calculation.steps.size() == 1) return;
  // Shade the half-plane in which the dot product with a is positive.
  const Point3 far_point = normalize(a) * 1e4;
  const Point3 perpendicular = get_perpendicular_away(far_point, b);
  canvas.painter.push_clip(canvas.view.get_screen_rect(canvas.view.get_grid()));
  canvas.fill_triangle(far_point, perpendicular - far_point, -perpendicular - far_point,
                       ColorRole::a, 0.05);
  canvas.painter.pop_clip();
  if (step < 2) return;
  const Point3 arc_midpoint = canvas.draw_arc(a, b, 1, ColorRole::text, false);
  canvas.draw_label(arc_midpoint, arc_midpoint,
                    step < 3 ? "θ" : format_angle(calculation.steps[2].value, 1) + "°",
                    ColorRole::text);
  if (step < 4) return;
  canvas.draw_dashed_line({}, projected, ColorRole::muted);
  canvas.draw_dashed_line(b, projected, ColorRole::muted);
  canvas.draw_right_angle(projected, b - projected, a);
}

void draw_parallelogram(const VectorPainter& canvas, const Calculation& calculation,
                        ColorRole color_role) {
  const Point3 a = calculation.a;
  const Point3 b = calculation.b;
  canvas.fill_triangle({}, a, b, color_role, 0.13);
  canvas.fill_triangle(a + b, -a, -b, color_role, 0.13);
  canvas.draw_dashed_line(a, a + b, ColorRole::b);
  canvas.draw_dashed_line(b, a + b, ColorRole::a);
  if (length(cross(a, b)) > 1e-9)
    canvas.draw_arc(a, b, std::min({1.2, length(a) * 0.7, length(b) * 0.7}), color_role, true);
}

void draw_cross_2d(const VectorPainter& canvas, const Calculation& calculation, int step) {
  const double area = calculation.steps[0].value;
  const ColorRole color_role = area < 0 ? ColorRole::warning : ColorRole::c;
  if (step == 0) return;
  draw_parallelogram(canvas, calculation, color_role);
  if (step == 2) canvas.fill_triangle({}, calculation.a, calculation.b, color_role, 0.16);
  canvas.draw_label((calculation.a + calculation.b) * 0.7, {},
                    format_text("a×b = {}", format_scalar(area)), color_role);
}

void draw_cross_3d(const VectorPainter& canvas, const Calculation& calculation, int step) {
  draw_parallelogram(canvas, calculation, ColorRole::c);
  for (const auto& [tip, color_role] :
       {std::pair{calculation.a, ColorRole::a}, {calculation.b, ColorRole::b}}) {
    canvas.draw_dashed_line(tip, {tip.x, 0, tip.z}, color_role);
  }
  const Point3 c = calculation.result;
  const std::array<Point3, 4> path = {{{}, {c.x, 0, 0}, {c.x, c.y, 0}, c}};
  for (int i = 0; i < std::min(step, 3); ++i)
    canvas.draw_dashed_line(path[i], path[i + 1], ColorRole::c);
  if (step >= 4) canvas.draw_right_angle({}, c, calculation.a);
  if (step >= 5) canvas.draw_right_angle({}, c, calculation.b);
}

/// Draws the construction, which is layered below the arrows of a and b.
void draw_construction(const VectorPainter& canvas, const Calculation& calculation, int step) {
  switch (calculation.operation) {
    case Operation::length: return draw_length(canvas, calculation, step);
    case Operation::dot: return draw_dot(canvas, calculation, step);
    case Operation::cross: return draw_cross_2d(canvas, calculation, step);
    case Operation::cross3d: return draw_cross_3d(canvas, calculation, step);
    case Operation::normalize:
      draw_unit_circle(canvas);
      return draw_components(canvas, calculation.result, step - 1);
    case Operation::sum:
      canvas.draw_arrow(calculation.a, calculation.result, ColorRole::b, 2, 0.5);
      canvas.draw_arrow(calculation.b, calculation.result, ColorRole::a, 2, 0.5);
      break;
    case Operation::difference:
      canvas.draw_arrow(calculation.b, calculation.a, ColorRole::c, 2, 0.5);
      break;
    case Operation::scale: break;
  }
  draw_components(canvas, calculation.result, step);
}

}  // namespace

void VectorsLesson::draw_overlay(const OverlayContext& overlay) const {
  const VectorPainter canvas = {overlay.painter, overlay.view, projection_};
  const Operation operation = calculation_.operation;
  calculation_.is_3d() ? canvas.draw_axes_3d() : canvas.draw_axes_2d();
  draw_construction(canvas, calculation_, overlay.step);

  // Shorten the arrow, so that the drag handle does not occlude its head.
  const auto draw_operand = [&](Point3 tip, ColorRole color_role) {
    const double screen_length = length(canvas.to_screen(tip) - canvas.to_screen({}));
    if (screen_length > 9) canvas.draw_arrow({}, tip * (1 - 8 / screen_length), color_role);
  };
  draw_operand(calculation_.a, ColorRole::a);
  if (calculation_.uses_b()) draw_operand(calculation_.b, ColorRole::b);

  constexpr auto names =
      std::to_array<std::string_view>({"a + b", "a - b", "k a", "", "a / |a|", "t a", "", "a×b"});
  const std::string_view name = names[static_cast<size_t>(operation)];
  const int result_step = calculation_.is_3d() ? 3 : static_cast<int>(calculation_.steps.size());
  if (name.empty() || overlay.step < result_step || result_step == 1) return;
  const Point3 result = calculation_.result;
  canvas.draw_arrow({}, result, ColorRole::c);
  if (operation <= Operation::difference || calculation_.is_3d()) {
    return canvas.draw_label(result, result,
                             format_text("{} = {}", name, format_vector(calculation_, result)),
                             ColorRole::c);
  }
  // The other results are collinear with a, so their labels have space only for the name.
  if (length(result) > length(calculation_.a)) draw_operand(calculation_.a, ColorRole::a);
  const Point3 other = operation == Operation::dot ? calculation_.b : Point3{0, -1, 0};
  const double label_scale = operation == Operation::normalize ? 1.8 : 1;
  canvas.draw_label(result * label_scale, get_perpendicular_away(calculation_.a, other), name,
                    ColorRole::c);
}

std::vector<std::string> VectorsLesson::get_legend() const {
  if (calculation_.is_3d()) {
    return {
        calculation_.left_handed ? "Left-handed: z points away" : "Right-handed: z points at you",
        "Drag to orbit"};
  }
  switch (calculation_.operation) {
    case Operation::dot:
      return {colorize(ColorRole::c, "→") + " projection of b",
              colorize(ColorRole::a, "■") + " side where a·b is positive"};
    case Operation::cross:
      return {colorize(ColorRole::c, "■") + " positive area",
              colorize(ColorRole::warning, "■") + " negative"};
    case Operation::normalize: return {colorize(ColorRole::c, "→") + " result", "○ unit circle"};
    case Operation::length: return {colorize(ColorRole::c, "—") + " the legs x and y"};
    default:
      return {colorize(ColorRole::c, "→") + " result",
              colorize(ColorRole::c, "—") + " its x and y"};
  }
}

std::vector<DragHandle> VectorsLesson::get_handles() const {
  const auto make_handle = [&](std::string_view name, Point3 tip, Point3 other,
                               ColorRole color_role) {
    // Offset the label outward and away from the other vector.
    const auto get_direction = [&](Point3 v) {
      return normalize(projection_.to_grid(v) - projection_.origin);
    };
    const Point label_direction = get_direction(tip) - get_direction(other) * 0.9;
    return DragHandle{name, projection_.to_grid(tip), color_role, projection_.scale / 2,
                      label_direction == Point{} ? Point{1, -1} : label_direction};
  };
  if (!calculation_.uses_b())
    return {make_handle(vectors_keys::a, calculation_.a,
                        get_perpendicular_away(calculation_.a, {0, -1, 0}), ColorRole::a)};
  return {make_handle(vectors_keys::a, calculation_.a, calculation_.b, ColorRole::a),
          make_handle(vectors_keys::b, calculation_.b, calculation_.a, ColorRole::b)};
}

void VectorsLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  // With z fixed, solve by Cramer's rule for the x and y that project to the pointer position.
  const Point start = projection_.to_grid(
      {0, 0, handle.name == vectors_keys::a.name ? calculation_.a.z : calculation_.b.z});
  const Point x_axis = projection_.to_grid({1, 0, 0}) - projection_.origin;
  const Point y_axis = projection_.to_grid({0, 1, 0}) - projection_.origin;
  // Snap to an integer within 0.15, or else to a multiple of 0.1.
  const auto snap_coordinate = [](double value) {
    return std::abs(value - std::round(value)) < 0.15 ? std::round(value)
                                                      : std::round(value * 10) / 10;
  };
  state.set_numbers(handle.name,
                    {snap_coordinate(cross(to - start, y_axis) / cross(x_axis, y_axis)),
                     snap_coordinate(cross(x_axis, to - start) / cross(x_axis, y_axis))});
}

void VectorsLesson::on_drag(Point from, Point to, bool /*shift*/, ParameterState& state) {
  const Point delta = (to - from) * (12 / projection_.scale);
  state.set(keys::orbit, {state.get(keys::orbit).x - delta.x, state.get(keys::orbit).y + delta.y});
}

}  // namespace pixelstep::vectors
