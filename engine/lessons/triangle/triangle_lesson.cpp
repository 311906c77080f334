#include "lessons/triangle/triangle_lesson.hpp"

#include <cmath>

#include "lessons/common/author_style.hpp"

namespace pixelstep {

void TriangleLesson::configure(const ParameterState& state) {
  const auto make_vertex = [&](Key<Point> key, int index) {
    // Vertex d takes the place of a in the second triangle, and by default its color.
    const bool has_own_color = index < 3 || state.get(triangle_keys::colors).size() > 9;
    return TriangleVertex{
        state.get(key), key, get_point_label(state, index, key),
        get_color_parameter(state, triangle_keys::colors, has_own_color ? index : 0),
        get_vertex_color_role(index % 3)};
  };
  const TriangleVertex b = make_vertex(triangle_keys::b, 1);
  const TriangleVertex c = make_vertex(triangle_keys::c, 2);
  TriangleScene scene = {
      .triangles = {{make_vertex(triangle_keys::a, 0), b, c}},
      .grid = get_grid_bounds(state),
      .conventions = get_raster_conventions(state),
      .fill_config = {state.get(triangle_keys::method),
                      static_cast<TriangleMistake>(state.get_choice_index(keys::mistake))},
      .culls_clockwise = state.get(triangle_keys::cull),
      .is_quiz = state.get(keys::quiz)};
  if (state.get(triangle_keys::pair))
    scene.triangles.push_back({make_vertex(triangle_keys::d, 3), c, b});
  stepper_.configure(scene);
  snaps_drags_ = state.get(triangle_keys::snap);
}

void TriangleLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  const double subdivisions = snaps_drags_ ? 1 : subpixel_scale;
  state.set(Key<Point>{handle.name},
            Point{std::round(to.x * subdivisions), std::round(to.y * subdivisions)} / subdivisions);
}

}  // namespace pixelstep
