#pragma once

#include "lessons/cube/wireframe.hpp"
#include "lessons/framework/explanation.hpp"

namespace pixelstep::cube {

/// A vertex's position in each space, and the step that computes it; the step is 0 for a skipped
/// space.
struct VertexTrace {
  std::array<Point4, 6> positions;
  std::array<int, 6> steps{};

  Point4 get_position(Space space) const { return positions[static_cast<size_t>(space)]; }
  int get_step(Space space) const { return steps[static_cast<size_t>(space)]; }
  Point3 get_view_position() const { return get_position(Space::view).xyz(); }
  Point get_screen_position() const {
    return {get_position(Space::screen).x, get_position(Space::screen).y};
  }
};

struct EdgeTrace {
  EdgeClipped clip_result;
  bool is_clipped = false;  ///< clipping removed part or all of the edge
  int first_step = 0;
  int last_step = 0;
  int pixel_count = 0;
};

/// The data recorded by a complete run, for views that show more than the current step.
struct CubeTrace {
  CubeTransforms transforms;
  int tracked_vertex = 0;
  std::array<Point3, camera_step_count> camera_values;  ///< indexed by `CameraStep`
  // The code and the variables that project `tracked_vertex`.
  SourceLocation projection_source;
  std::vector<WatchedVariable> projection_variables;
  std::array<VertexTrace, 8> vertices;
  std::array<EdgeTrace, cube_edges.size()> edges;

  double get_depth(int vertex) const {
    return transforms.eye_plane.signed_distance(vertices[vertex].get_view_position());
  }

  /// Returns whether `vertex` lies between the near and far planes.
  bool is_in_depth_range(int vertex) const {
    const Point3 view = vertices[vertex].get_view_position();
    return transforms.near_plane.signed_distance(view) >= 0 &&
           transforms.far_plane.signed_distance(view) >= 0;
  }
};

inline constexpr auto space_names =
    std::to_array<std::string_view>({"Model", "World", "View", "Clip", "NDC", "Screen"});

/// Returns the number of coordinates in `space`.
constexpr int get_component_count(Space space) {
  return space == Space::screen ? 2 : space == Space::ndc ? 3 : 4;
}

}  // namespace pixelstep::cube
