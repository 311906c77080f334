// The viewport transform for a viewport that is not the whole image.
#pragma once

#include "render/uniforms.hpp"

namespace pixelstep {

/// The rectangle, in pixels, to which normalized device coordinates in [-1, 1] map.
struct ViewportRect {
  Point origin;
  Point size;

  bool operator==(const ViewportRect&) const = default;
};

/// Returns `view` changed so that rendering to the whole image draws into `viewport`. `y_up` tells
/// whether `viewport.origin` counts from the bottom row.
inline ViewSetup apply_viewport(ViewSetup view, ViewportRect viewport, Point image_size,
                                bool y_up) {
  if (viewport == ViewportRect{{}, image_size}) return view;
  const Point offset = viewport.origin * 2 + viewport.size - image_size;
  const Transform to_image_ndc =
      Transform::make_translation(
          {offset.x / image_size.x, (y_up ? offset.y : -offset.y) / image_size.y, 0}) *
      Transform::make_scale({viewport.size.x / image_size.x, viewport.size.y / image_size.y, 1});
  Camera& camera = view.camera;
  if (camera.projection == Projection::direct) {
    view.model_matrix = to_image_ndc * view.model_matrix;
  } else {
    camera.world_to_clip = to_image_ndc *
                           camera.get_projection_matrix(viewport.size.x / viewport.size.y) *
                           camera.get_view_matrix();
  }
  return view;
}

}  // namespace pixelstep
