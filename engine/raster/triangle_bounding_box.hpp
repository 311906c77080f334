// Bounding-box traversal, the textbook triangle rasterizer.
#pragma once

#include "probe/watch.hpp"
#include "raster/triangle.hpp"

namespace pixelstep {

/// Event: the sample of `pixel` is outside the triangle.
struct SampleOutside {
  Pixel pixel;
};

/// Event: `pixel` was written.
struct PixelFilled {
  Pixel pixel;
};

/// Rasterizes `triangle` by testing each pixel of its bounding box
/// (Pineda, 1988).
template <class Policy = RasterPolicy>
void rasterize_bounding_box(ImageView image,
                            const TriangleSetup& triangle, auto shade,
                            auto&& probe) {
  const Rect2i box =
      Policy::get_bounds(triangle).intersect(image.bounds());
  for (const Pixel pixel : box) {
    // Each edge function is twice the signed area of the triangle
    // formed by that edge and the sample.
    const auto edges = Policy::evaluate_edges(triangle, pixel);
    if (!Policy::is_covered(triangle, edges)) {
      WATCH(probe, pixel, edges);
      if (probe(SampleOutside{pixel})) return;
      continue;
    }
    // Divide by the total area: the barycentric coordinates.
    const auto [alpha, beta, gamma] =
        Policy::compute_barycentrics(triangle, pixel.x, pixel.y);
    image[pixel] = shade(Triple{alpha, beta, gamma});
    WATCH(probe, pixel, edges, alpha, beta, gamma);
    if (probe(PixelFilled{pixel})) return;
  }
}

}  // namespace pixelstep
