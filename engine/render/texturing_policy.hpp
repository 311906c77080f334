// The replaceable parts of texture mapping.
#pragma once

#include "raster/triangle.hpp"
#include "scene/texture.hpp"

namespace pixelstep {

/// The sides of a pixel's footprint in the texture: the change of uv
/// over one pixel in x and in y.
struct Footprint {
  Point per_x;
  Point per_y;
};

struct TexturingPolicy {
  /// Interpolates `uv` with perspective correction: uv / w and 1 / w
  /// are linear on the screen, but uv is not.
  static Point interpolate_uv(Triple<Point> uv, Triple<double> w,
                              Triple<double> barycentrics) {
    const auto [alpha, beta, gamma] = barycentrics;
    const Point uv_over_w = uv.a * (alpha / w.a) + uv.b * (beta / w.b) +
                            uv.c * (gamma / w.c);
    const double one_over_w = alpha / w.a + beta / w.b + gamma / w.c;
    return uv_over_w / one_over_w;
  }

  /// Returns the coordinates for the sampler, in which texel centers
  /// are at half-integers.
  static Point get_lookup_uv(Point uv,
                             [[maybe_unused]] const Texture& texture) {
    return uv;
  }

  /// Returns the footprint of the pixel at `p`. `get_uv` maps a screen
  /// position to uv.
  static Footprint get_footprint(Point p, auto get_uv) {
    const Point dx = {0.5, 0};
    const Point dy = {0, 0.5};
    const Point per_x = get_uv(p + dx) - get_uv(p - dx);
    const Point per_y = get_uv(p + dy) - get_uv(p - dy);
    return {per_x, per_y};
  }
};

}  // namespace pixelstep
