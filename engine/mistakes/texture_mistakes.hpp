// Mistakes in texture mapping.
#pragma once

#include "mistakes/mistake.hpp"
#include "render/texturing_policy.hpp"

namespace pixelstep {

struct NoSecondDivide : TexturingPolicy {
  static constexpr Mistake mistake = {
      .name = "uv-over-w",
      .title = "uv / w used as uv",
      .symptoms = "distorted",
      .cause =
          "The vertices' uv are divided by w, but the result is not "
          "divided by the interpolated 1 / w, so the texture stretches "
          "with distance. Divide by it.",
      .faulty_listing = listing("NoSecondDivide::interpolate_uv"),
      .correct_listing = listing("TexturingPolicy::interpolate_uv"),
      .example_query = "image=checker"};

  /// Interpolates `uv` with perspective correction: uv / w and 1 / w
  /// are linear on the screen, but uv is not.
  static Point interpolate_uv(Triple<Point> uv, Triple<double> w,
                              Triple<double> barycentrics) {
    const auto [alpha, beta, gamma] = barycentrics;
    const Point uv_over_w = uv.a * (alpha / w.a) + uv.b * (beta / w.b) +
                            uv.c * (gamma / w.c);
    return uv_over_w;
  }
};

struct HalfTexelShift : TexturingPolicy {
  static constexpr Mistake mistake = {
      .name = "half-texel",
      .title = "Texel centers at whole numbers",
      .symptoms = "shifted",
      .cause =
          "Bilinear weights are measured from the corners of texels, "
          "so the texture shifts by half a texel. Subtract 0.5 from "
          "the position before taking its floor.",
      .faulty_listing = listing("HalfTexelShift::get_lookup_uv"),
      .correct_listing = listing("TexturingPolicy::get_lookup_uv"),
      .example_query =
          "image=small&filter=bilinear&w=1,1,1&uv-a=0.5,1&uv-b=0,0&uv-"
          "c=1,0"};

  /// Returns the coordinates for the sampler, in which texel centers
  /// are at half-integers.
  static Point get_lookup_uv(Point uv,
                             [[maybe_unused]] const Texture& texture) {
    return uv + Point{0.5 / texture.width(), -0.5 / texture.height()};
  }
};

struct HorizontalFootprint : TexturingPolicy {
  static constexpr Mistake mistake = {
      .name = "mip-from-x",
      .title = "The mip level from x alone",
      .symptoms = "speckles",
      .cause =
          "A floor shrinks most from row to row. A level chosen from "
          "the horizontal neighbor is too fine, and the distance still "
          "aliases. Use the longer side of the footprint.",
      .faulty_listing = listing("HorizontalFootprint::get_footprint"),
      .correct_listing = listing("TexturingPolicy::get_footprint"),
      .example_query = "image=checker&filter=trilinear"};

  /// Returns the footprint of the pixel at `p`. `get_uv` maps a screen
  /// position to uv.
  static Footprint get_footprint(Point p, auto get_uv) {
    const Point dx = {0.5, 0};
    const Point per_x = get_uv(p + dx) - get_uv(p - dx);
    return {per_x, per_x};
  }
};

using TextureMistakes =
    MistakeList<TexturingPolicy, NoSecondDivide, HalfTexelShift,
                HorizontalFootprint>;

}  // namespace pixelstep
