// Wireframe drawing of boxes, primitives, rays and BVHs.
#pragma once

#include "bvh/bvh.hpp"
#include "lessons/common/panes.hpp"
#include "lessons/framework/lesson.hpp"

namespace pixelstep::rays {

/// Draws mesh-space geometry as wireframes.
class OverlayPainter3d {
 public:
  /// Draws over the image rendered with `uniforms`.
  OverlayPainter3d(const OverlayContext& overlay, const Uniforms& uniforms);
  /// Draws an orthographic view that fits `box` to `rect`. `horizontal_axis` points right (left if
  /// `is_mirrored`), and `vertical_axis` points up.
  OverlayPainter3d(Painter& painter, Rect rect, const Aabb& box, int horizontal_axis,
                   int vertical_axis, bool is_mirrored = false);

  /// Returns the screen position of `point`, or nullopt if it is behind the camera.
  std::optional<Point> project_point(Vec3 point) const;

  void draw_segment(Vec3 from, Vec3 to, Color color, double width = 1) const;
  void draw_aabb(const Aabb& box, Color color, double width = 1) const;
  void draw_primitive(const Geometry& geometry, int32_t index, Color color, double width = 1) const;
  /// Draws outlines for up to 600 `refs`; otherwise draws the centroids of a subsample.
  void draw_primitives(const Geometry& geometry, std::span<const PrimitiveRef> refs,
                       Color color) const;

 private:
  Vector4<double> to_screen(Vec3 point) const;

  Painter& painter_;
  Transform to_screen_;  ///< before the perspective divide
  int view_axis_ = -1;
  double min_w_ = 0;  ///< points with a smaller w are clipped
};

/// Returns `box` collapsed to the plane at `coordinate` on `axis`.
Aabb flatten_box(Aabb box, int axis, float coordinate);

/// Returns the longer axis of `box` among the two other than `axis`.
int get_longer_other_axis(const Aabb& box, int axis);

/// Formats `count` as "1 box" or "2 boxes".
std::string format_box_count(int count);

struct NodeMark {
  uint32_t node;
  Color color;
  bool is_current = false;
};

/// Draws the nodes in `marks`, which must form a connected subtree that contains the root. An
/// interior node with no marked children is drawn as a triangle.
void draw_bvh_diagram(Painter& painter, Rect rect, const Bvh& bvh, std::span<const NodeMark> marks);

}  // namespace pixelstep::rays
