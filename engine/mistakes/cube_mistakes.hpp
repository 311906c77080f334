// Mistakes in transforming and clipping a wireframe.
#pragma once

#include "mistakes/mistake.hpp"
#include "pipeline/wireframe_policy.hpp"

namespace pixelstep {
namespace cube {

struct CubePolicy {
  static constexpr auto rotate_point = cube::rotate_point;
  static constexpr auto compose_transforms = cube::compose_transforms;
  static constexpr auto clip_edge = cube::clip_edge;
};

struct RotationWithoutMinus : CubePolicy {
  static constexpr Mistake mistake = {
      .name = "no-minus",
      .title = "A rotation without its minus sign",
      .symptoms = "sheared|distorted",
      .cause =
          "With two plus signs the axes shear toward each other "
          "instead of rotating together, and at 45° the cube is flat. "
          "One of the two sines must be subtracted.",
      .faulty_listing = listing("RotationWithoutMinus::rotate_point"),
      .correct_listing = listing("rotate_point"),
      .example_query = "rx=10&ry=25"};

  /// Rotates `p` counterclockwise about the origin by `angle` radians.
  static Point rotate_point(Point p, double angle) {
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    const double x = p.x * c + p.y * s;
    const double y = p.x * s + p.y * c;
    return {x, y};
  }
};

struct RotationInPlace : CubePolicy {
  static constexpr Mistake mistake = {
      .name = "overwritten-input",
      .title = "A rotation that overwrites its input",
      .symptoms = "distorted|sheared",
      .cause =
          "The second line uses the new x where it needs the old one, "
          "so the cube shrinks and shears as it rotates. Compute both "
          "results before storing either.",
      .faulty_listing = listing("RotationInPlace::rotate_point"),
      .correct_listing = listing("rotate_point"),
      .example_query = "rx=25&ry=60"};

  /// Rotates `p` counterclockwise about the origin by `angle` radians.
  static Point rotate_point(Point p, double angle) {
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    p.x = p.x * c - p.y * s;
    p.y = p.x * s + p.y * c;
    return p;
  }
};

struct WrongMatrixOrder : CubePolicy {
  static constexpr Mistake mistake = {
      .name = "wrong-order",
      .title = "Matrices in the wrong order",
      .symptoms = "wrong direction|sheared",
      .cause =
          "The matrices are multiplied in the order in which they "
          "should act, so they act in reverse: the cube circles the "
          "origin, and is stretched along the world's axes. Write the "
          "first one last.",
      .faulty_listing = listing("WrongMatrixOrder::compose_transforms"),
      .correct_listing = listing("compose_transforms"),
      .example_query = "tx=22&rz=40&sx=1.2&sy=0.5&sz=0.6"};

  /// Returns the matrix that applies `first`, then `second`, then
  /// `third`.
  static Transform compose_transforms(Transform first, Transform second,
                                      Transform third) {
    // In M * v, the rightmost matrix is applied first.
    return first * second * third;
  }
};

struct NoNearClipping : CubePolicy {
  static constexpr Mistake mistake = {
      .name = "no-near-clip",
      .title = "No near clipping",
      .symptoms = "stray shapes|wrong direction",
      .cause =
          "A vertex behind the eye is divided by a negative depth and "
          "lands on the opposite side, so its edges cross the image. "
          "Clip each edge to the near plane before the perspective "
          "divide.",
      .faulty_listing = listing("NoNearClipping::clip_edge"),
      .correct_listing = listing("clip_edge"),
      .example_query =
          "projection=perspective&fov=110&distance=12&near=2&rx=8&ry="
          "12"};

  /// Clips `edge` to `plane`. Returns nullopt if it is entirely
  /// outside.
  static std::optional<ViewEdge> clip_edge(ViewEdge edge,
                                           ClipPlane /*plane*/) {
    return edge;
  }
};

using CubeMistakes =
    MistakeList<CubePolicy, RotationWithoutMinus, RotationInPlace,
                WrongMatrixOrder, NoNearClipping>;

}  // namespace cube

inline constexpr const auto& cube_mistakes = cube::CubeMistakes::table;

/// Returns the policy of the `mistake` parameter's choice, as function
/// pointers.
inline cube::WireframePolicy get_cube_policy(int choice) {
  return cube::CubeMistakes::visit(choice, []<class Policy>(Policy) {
    return cube::WireframePolicy{Policy::rotate_point,
                                 Policy::compose_transforms,
                                 Policy::clip_edge};
  });
}

}  // namespace pixelstep
