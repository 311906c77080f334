#include "pipeline/step_index.hpp"

#include "pipeline/line_primitive.hpp"

namespace pixelstep {

int64_t count_primitive_steps(const BinnedDraw& binned_draw, uint32_t primitive) {
  if (primitive >= binned_draw.get_mesh().triangle_count) {
    const auto line_primitive = LinePrimitive::create(binned_draw, primitive);
    return line_primitive ? clip_line(line_primitive->get_line(), binned_draw.bounds()).count : 0;
  }
  int64_t step_count = 0;
  binned_draw.for_each_screen_triangle(primitive, [&](const ScreenTriangle& screen_triangle) {
    step_count += binned_draw
                      .get_raster_bounds(TriangleSetup(screen_triangle.get_positions(),
                                                       binned_draw.get_state().conventions))
                      .area();
  });
  return step_count;
}

StepIndex::StepIndex(const BinnedDraw& binned_draw) {
  const Mesh& mesh = binned_draw.get_mesh();
  first_steps_.reserve(mesh.get_primitive_count() + 1);
  const auto append_primitive = [&](int64_t step_count) {
    first_steps_.push_back(first_steps_.back() + step_count);
  };
  binned_draw.for_each_setup4(
      0, mesh.triangle_count, [&](uint32_t first, const TriangleSetup4& setup, Mask culled) {
        const Int4 step_counts = setup.get_box_area() & setup.has_pixels() & ~culled;
        for (uint32_t lane = 0; lane < lane_count && first + lane < mesh.triangle_count; ++lane) {
          append_primitive(setup.is_small[lane] != 0
                               ? step_counts[lane]
                               : count_primitive_steps(binned_draw, first + lane));
        }
      });
  for (uint32_t primitive = mesh.triangle_count; primitive < mesh.get_primitive_count();
       ++primitive) {
    append_primitive(count_primitive_steps(binned_draw, primitive));
  }
}

DrawCursor StepIndex::find_cursor(int64_t completed_steps) const {
  const uint32_t primitive =
      std::ranges::upper_bound(first_steps_, completed_steps) - first_steps_.begin() - 1;
  return {primitive, completed_steps - first_steps_[primitive]};
}

}  // namespace pixelstep
