#include "lessons/vectors/vectors_lesson.hpp"
#include "lessons/common/axes.hpp"
#include "probe/probe.hpp"
#include "raster/line.hpp"

namespace pixelstep::vectors {
namespace {

Point3 evaluate_operation(const Calculation& calculation, auto&& probe) {
  const Point a = {calculation.a.x, calculation.a.y};
  const Point b = {calculation.b.x, calculation.b.y};
  Point result_2d;
  switch (calculation.operation) {
    case Operation::sum: result_2d = add_vectors(a, b, probe); break;
    case Operation::difference: result_2d = subtract_vectors(a, b, probe); break;
    case Operation::scale: result_2d = scale_vector(a, calculation.factor, probe); break;
    case Operation::length: compute_length(a, probe); break;
    case Operation::normalize: result_2d = normalize_vector(a, probe); break;
    case Operation::dot: result_2d = dot_and_project(a, b, probe); break;
    case Operation::cross: cross_2d(a, b, probe); break;
    case Operation::cross3d: return cross_3d(calculation.a, calculation.b, probe);
  }
  return {result_2d.x, result_2d.y, 0};
}

/// Replaces the rounding error of results that are mathematically exact, so that the explanations
/// can compare them with 0.
void remove_rounding_error(Calculation& calculation) {
  // Operands have 3 decimals, so a nonzero sum of their products is at least 1e-6.
  const auto snap_to_zero = [](double value) { return std::abs(value) < 1e-7 ? 0 : value; };
  const bool is_perpendicular = snap_to_zero(dot(calculation.a, calculation.b)) == 0;
  const bool is_parallel = snap_to_zero(length(cross(calculation.a, calculation.b))) == 0;
  for (auto& [name, value] : calculation.steps) {
    if (calculation.operation == Operation::dot) {
      if (is_perpendicular || (is_parallel && (name == "cosine" || name == "angle")))
        value = std::round(value);
    } else {
      value = name.starts_with("dot_") ? std::round(value) : snap_to_zero(value);
    }
  }
  auto& [x, y, z] = calculation.result;
  if (calculation.operation != Operation::dot || is_perpendicular)
    calculation.result = {snap_to_zero(x), snap_to_zero(y), snap_to_zero(z)};
}

}  // namespace

ListingName VectorsLesson::get_entry_function_name() const {
  constexpr auto names = std::to_array<ListingName>(
      {listing("add_vectors"), listing("subtract_vectors"), listing("scale_vector"),
       listing("compute_length"), listing("normalize_vector"), listing("dot_and_project"),
       listing("cross_2d"), listing("cross_3d")});
  return names[static_cast<size_t>(calculation_.operation)];
}

void VectorsLesson::configure(const ParameterState& state) {
  calculation_ = {.operation = state.get(vectors_keys::operation),
                  .factor = state.get(vectors_keys::factor),
                  .left_handed = state.get(keys::handedness) == Handedness::left};
  const auto read_vector = [&](Key<Point> xy_key, Key<double> z_key) {
    return Point3{state.get(xy_key).x, state.get(xy_key).y,
                  calculation_.is_3d() ? state.get(z_key) : 0};
  };
  calculation_.a = read_vector(vectors_keys::a, vectors_keys::az);
  calculation_.b = read_vector(vectors_keys::b, vectors_keys::bz);
  calculation_.result = evaluate_operation(calculation_, [&](const Computed& event) {
    calculation_.steps.push_back(event);
    return false;
  });
  remove_rounding_error(calculation_);

  const Point grid = get_grid_size(state);
  // The origin is at a pixel center, where line rasterization starts.
  const Pixel center = to_clamped_pixel(grid / 2);
  projection_ = {{center.x + 0.5, center.y + 0.5}, std::min(grid.x / 16, grid.y / 11)};
  if (!calculation_.is_3d()) return;
  using Matrix = Matrix4<double>;
  const Point orbit = state.get(keys::orbit);
  projection_.view_matrix = Matrix::make_rotation(0, to_radians(orbit.y)) *
                            Matrix::make_rotation(1, to_radians(-orbit.x)) *
                            Matrix::make_scale({1, 1, calculation_.left_handed ? -1.0 : 1.0});
}

void VectorsLesson::run(ImageView image, StepController& controller) {
  const auto draw_vector = [&](Point3 tip, int color_index) {
    if (tip == Point3{}) return;
    draw_line(image,
              {to_clamped_pixel(projection_.origin), to_clamped_pixel(projection_.to_grid(tip))},
              axis_colors[color_index], NoProbe{});
  };
  draw_vector(calculation_.a, 0);
  if (calculation_.uses_b()) draw_vector(calculation_.b, 1);
  if (controller.is_stopped()) return;
  const Point3 result = evaluate_operation(
      calculation_, StepProbe{controller, [&](const Computed&, SourceLocation source) {
                                return controller.report_step({}, false, source, [&] {
                                  return explain_step(controller.get_step_count());
                                });
                              }});
  draw_vector(result, 2);
}

}  // namespace pixelstep::vectors
