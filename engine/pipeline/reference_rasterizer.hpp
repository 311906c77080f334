// The reference rasterizer: one primitive at a time, one pixel at a
// time. The probe receives one event per pixel.
#pragma once

#include <climits>

#include "pipeline/binned_draw.hpp"
#include "pipeline/line_primitive.hpp"
#include "probe/probe.hpp"
#include "raster/triangle_bounding_box.hpp"
#include "raster/triangle_coverage.hpp"

namespace pixelstep {

/// Event: `depth` failed the test against `stored_depth`.
struct DepthTestFailed {
  Pixel pixel;
  float depth;
  float stored_depth;
};

/// Event: the fragment passed the depth test, but its alpha is 0.
struct FragmentDiscarded {
  Pixel pixel;
  float depth;
  float stored_depth;
};

/// Event: `color` was blended over `pixel`. If it is opaque, `depth`
/// was written too.
struct FragmentShaded {
  Pixel pixel;
  float depth;
  float stored_depth;
  Color color;
};

/// Base of the events that have no pixel.
struct PrimitiveEvent {
  std::optional<Pixel> pixel;
};

/// Event: face culling removed a triangle.
struct TriangleCulled : PrimitiveEvent {};

/// Event: all pixels of a primitive were visited.
struct PrimitiveFinished : PrimitiveEvent {};

/// Rasterizes one triangle. Returns true if `probe` stopped it.
bool rasterize_mesh_triangle(RenderTarget target,
                             const BinnedDraw& draw,
                             const RasterTriangle& raster_triangle,
                             auto&& probe) {
  const TriangleSetup& triangle = raster_triangle.setup;
  const Rect2i box = triangle.bounds.intersect(draw.bounds());
  for (const Pixel pixel : box) {
    const auto edges = RasterPolicy::evaluate_edges(triangle, pixel);
    WATCH(probe, pixel, edges);
    if (!RasterPolicy::is_covered(triangle, edges)) {
      if (probe(SampleOutside{pixel})) return true;
      continue;
    }
    // The z-buffer holds the nearest depth drawn so far.
    const float depth =
        raster_triangle.depth.evaluate(pixel.x, pixel.y);
    const float stored_depth = target.depth_buffer[pixel];
    WATCH(probe, depth, stored_depth);
    if (!draw.passes_depth_test(depth, stored_depth)) {
      if (probe(DepthTestFailed{pixel, depth, stored_depth}))
        return true;
      continue;
    }
    // Run the fragment shader on the visible surface point.
    const Color color =
        draw.shade_fragment(raster_triangle.screen_triangle, pixel);
    if (is_transparent(color)) {
      if (probe(FragmentDiscarded{pixel, depth, stored_depth}))
        return true;
      continue;
    }
    // Only an opaque fragment hides what is drawn behind it later.
    if (is_opaque(color)) target.depth_buffer[pixel] = depth;
    target.image[pixel] = blend_over(target.image[pixel], color);
    if (probe(FragmentShaded{pixel, depth, stored_depth, color}))
      return true;
  }
  return false;
}

/// Tests the depth of each sample in `coverage`, but shades the pixel
/// only once. Returns true if `probe` stopped it.
bool merge_fragment(RenderTarget target, const BinnedDraw& draw,
                    Pixel pixel, SampleMask coverage,
                    const SampleDepths& depths, auto shade,
                    auto&& probe) {
  DepthBuffer& z_buffer = target.depth_buffer;
  const int sample_count = target.get_sample_count();
  SampleMask passed = 0;
  for (int i = 0; i < sample_count; ++i) {
    if (draw.passes_depth_test(depths[i], z_buffer.at(pixel, i)))
      passed |= coverage & 1u << i;
  }
  const int first_sample = std::countr_zero(coverage);
  const float depth = depths[first_sample];
  const float stored_depth = z_buffer.at(pixel, first_sample);
  WATCH(probe, passed, depth, stored_depth);
  if (passed == 0) {
    return probe(DepthTestFailed{pixel, depth, stored_depth});
  }
  const Color color = shade();
  if (is_transparent(color)) {
    return probe(FragmentDiscarded{pixel, depth, stored_depth});
  }
  for (int i = 0; i < sample_count && is_opaque(color); ++i) {
    if (passed & 1u << i) z_buffer.at(pixel, i) = depths[i];
  }
  // The pixel becomes the average of its samples (the resolve).
  target.write_fragment(pixel, color, passed);
  return probe(FragmentShaded{pixel, depth, stored_depth, color});
}

/// Rasterizes one triangle with several samples per pixel. Returns true
/// if `probe` stopped it.
bool rasterize_multisampled(RenderTarget target, const BinnedDraw& draw,
                            const RasterTriangle& triangle,
                            auto&& probe) {
  const int sample_count = target.get_sample_count();
  const Rect2i box = triangle.setup.bounds.intersect(draw.bounds());
  for (const Pixel pixel : box) {
    // The coverage mask has one bit for each sample that is inside.
    const SampleMask coverage =
        compute_coverage(triangle.setup, pixel, sample_count);
    WATCH(probe, pixel, coverage);
    if (coverage == 0) {
      if (probe(SampleOutside{pixel})) return true;
      continue;
    }
    const SampleDepths depths =
        triangle.compute_sample_depths(pixel, sample_count);
    const auto shade = [&] {
      return draw.shade_fragment(triangle.screen_triangle, pixel);
    };
    if (merge_fragment(target, draw, pixel, coverage, depths, shade,
                       probe))
      return true;
  }
  return false;
}

/// Rasterizes a line segment or point, which covers all samples of its
/// pixels. Returns true if `probe` stopped it.
bool rasterize_mesh_line(RenderTarget target, const BinnedDraw& draw,
                         const LinePrimitive& line, auto&& probe) {
  const SampleMask coverage =
      get_full_sample_mask(target.get_sample_count());
  return line.for_each_pixel(draw.bounds(), [&](Pixel pixel) {
    SampleDepths depths;
    depths.fill(line.compute_depth(pixel));
    const auto shade = [&] {
      return draw.shade_line_fragment(
          line.compute_surface_points(pixel));
    };
    return merge_fragment(target, draw, pixel, coverage, depths, shade,
                          probe);
  });
}

/// Rasterizes the primitive at draw index `primitive`. A triangle is
/// limited to `scissor`. Returns true if `probe` stopped it.
bool rasterize_primitive(RenderTarget target, const BinnedDraw& draw,
                         uint32_t primitive, auto&& probe,
                         Rect2i scissor = {0, 0, INT_MAX, INT_MAX}) {
  bool stopped = false;
  if (primitive < draw.get_mesh().triangle_count) {
    // Clipping produces zero or more triangles.
    draw.for_each_screen_triangle(
        primitive, [&](const ScreenTriangle& screen_triangle) {
          if (stopped) return;
          RasterTriangle raster_triangle(screen_triangle,
                                         draw.get_state().conventions);
          Rect2i& bounds = raster_triangle.setup.bounds;
          bounds = bounds.intersect(scissor);
          if (draw.is_culled(raster_triangle.setup)) {
            stopped = probe(TriangleCulled{});
          } else if (target.get_sample_count() > 1) {
            stopped = rasterize_multisampled(target, draw,
                                             raster_triangle, probe);
          } else {
            stopped = rasterize_mesh_triangle(target, draw,
                                              raster_triangle, probe);
          }
        });
  } else if (const auto line = LinePrimitive::create(draw, primitive)) {
    stopped = rasterize_mesh_line(target, draw, *line, probe);
  }
  return stopped || probe(PrimitiveFinished{});
}

}  // namespace pixelstep
