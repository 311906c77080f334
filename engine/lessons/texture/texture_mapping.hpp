// Texture mapping, one pixel at a time, with the pipeline's sampler.
#pragma once

#include "core/image.hpp"
#include "probe/probe.hpp"
#include "render/texturing_policy.hpp"
#include "scene/sampler.hpp"

namespace pixelstep {

struct TexturedTriangle {
  Triple<Point> positions;  ///< on the screen
  Triple<double> w;         ///< each vertex's distance from the camera
  Triple<Point> uv;
  const Texture* texture = nullptr;
  Sampler sampler;

  /// Returns the barycentric coordinates of `p` on the screen.
  Triple<double> compute_barycentrics(Point p) const {
    const auto [a, b, c] = positions;
    const double area = cross(b - a, c - a);
    return {cross(c - b, p - b) / area, cross(a - c, p - c) / area,
            cross(b - a, p - a) / area};
  }
};

/// Event: the texture was sampled for `pixel`.
struct PixelTextured {
  Pixel pixel;
  Point uv;
  Footprint footprint;
};

inline Vec2x4 broadcast_point(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Returns log2 of the longer side of `footprint`, in texels.
inline float select_mip_level(const Texture& texture,
                              Footprint footprint) {
  const UvDerivatives derivatives = {broadcast_point(footprint.per_x),
                                     broadcast_point(footprint.per_y)};
  return compute_mip_level(texture, derivatives).x;
}

/// Returns the filtered color of `texture` at `uv`, without its alpha.
inline Color filter_texels(const Texture& texture, Sampler sampler,
                           Point uv, float mip_level) {
  const Color4 colors =
      sample_texture(texture, sampler, broadcast_point(uv), mip_level);
  return colors.x | opaque_alpha;
}

/// Textures the pixels of `triangle` that are in `scissor`.
template <class Policy = TexturingPolicy>
void texture_triangle(ImageView image, const TexturedTriangle& triangle,
                      Rect2i scissor, auto&& probe) {
  const Texture& texture = *triangle.texture;
  const Sampler sampler = triangle.sampler;
  const TriangleSetup setup(
      triangle.positions.map(snap_to_subpixel<double>));
  const auto get_uv = [&](Point p) {
    return Policy::interpolate_uv(triangle.uv, triangle.w,
                                  triangle.compute_barycentrics(p));
  };
  for (const Pixel pixel : setup.bounds.intersect(scissor)) {
    const auto edges = RasterPolicy::evaluate_edges(setup, pixel);
    if (!RasterPolicy::is_covered(setup, edges)) continue;
    const Point center = {pixel.x + 0.5, pixel.y + 0.5};
    const Point uv = Policy::get_lookup_uv(get_uv(center), texture);
    // The more texels the pixel spans, the coarser the mip level.
    const auto [per_x, per_y] = Policy::get_footprint(center, get_uv);
    const float mip_level = select_mip_level(texture, {per_x, per_y});
    image[pixel] = filter_texels(texture, sampler, uv, mip_level);
    WATCH(probe, pixel, uv, per_x, per_y, mip_level);
    if (probe(PixelTextured{pixel, uv, {per_x, per_y}})) return;
  }
}

}  // namespace pixelstep
