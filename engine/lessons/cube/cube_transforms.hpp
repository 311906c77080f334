// The cube's geometry, and the matrices and clip planes derived from the parameters.
#pragma once

#include "lessons/cube/keys.hpp"
#include "lessons/cube/look_at.hpp"
#include "params/parameter_state.hpp"
#include "pipeline/wireframe_policy.hpp"

namespace pixelstep::cube {

using Point4 = Vector4<double>;

/// Bits 0, 1 and 2 of the index `vertex` are the signs of its x, y and z.
constexpr Point3 get_cube_vertex(int vertex) {
  const auto get_coordinate = [&](int bit) { return (vertex >> bit & 1) != 0 ? 20.0 : -20.0; };
  return {get_coordinate(0), get_coordinate(1), get_coordinate(2)};
}

struct EdgeIndices {
  int from;
  int to;

  /// Returns the model-space axis that the edge is parallel to.
  int get_axis() const { return (from ^ to) / 2; }
};

/// The edges of the +z face, then those of the -z face, then the four that connect them.
inline constexpr auto cube_edges = std::to_array<EdgeIndices>({{4, 5},
                                                               {5, 7},
                                                               {7, 6},
                                                               {6, 4},
                                                               {0, 1},
                                                               {1, 3},
                                                               {3, 2},
                                                               {2, 0},
                                                               {0, 4},
                                                               {1, 5},
                                                               {3, 7},
                                                               {2, 6}});

struct CubeProjection {
  ProjectionMethod method = ProjectionMethod::simple;
  /// The focal length in pixels. For the perspective method, it is derived from the field of view.
  double focal = 0;
  Transform matrix;  ///< view space to clip space; unused by the simple method
  Point half_size;   ///< half the viewport size, in pixels
};

struct CubeTransforms {
  WireframePolicy policy;
  std::array<Transform, 3> axis_rotations;  ///< about x, y and z
  std::string order;                        ///< such as "trs": one letter per factor
  std::array<Transform, 3> factors;         ///< from left to right in the matrix product
  Transform model;
  Transform view;
  std::optional<LookAtCamera> camera;  ///< the source of `view`, unless the camera is fixed
  bool target_adjusted = false;        ///< the target was at the eye
  bool view_up_adjusted = false;       ///< the up vector was zero or parallel to the view direction
  CubeProjection projection;
  double w = 1;
  bool left_handed = false;

  ClipPlane eye_plane{};  ///< a point's signed distance from it is the depth
  ClipPlane near_plane{};
  ClipPlane far_plane{};
  double near_depth = 0;
  double far_depth = 0;       ///< infinite in the simple method
  bool far_adjusted = false;  ///< the far plane was not beyond the near plane

  /// Returns the order in which the factors were multiplied, which the wrong-order mistake
  /// reverses.
  std::string get_effective_order() const {
    return policy.compose == compose_transforms ? order : std::string(order.rbegin(), order.rend());
  }
};

CubeTransforms parse_cube_transforms(const ParameterState& state);

}  // namespace pixelstep::cube
