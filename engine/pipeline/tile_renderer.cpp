#include "pipeline/tile_renderer.hpp"

#include <utility>

#include "pipeline/reference_rasterizer.hpp"
#include "probe/probe.hpp"

namespace pixelstep {

TileRenderer::TileRenderer(RenderTarget target, const BinnedDraw& binned_draw)
    : target_(target), binned_draw_(binned_draw), sample_count_(target.get_sample_count()) {
  PIXELSTEP_ASSERT(target.image.bounds() == binned_draw.bounds());
  PIXELSTEP_ASSERT(sample_count_ == binned_draw.get_state().conventions.sample_count);
  PIXELSTEP_ASSERT(sample_count_ == target.depth_buffer.get_sample_count());
}

void TileRenderer::shade_tile() {
  if (has_opaque_triangles_) sample_count_ > 1 ? shade_samples() : shade_quads();
  binned_draw_.for_each_bin(
      tile_coord_, first_blended_, end_blended_, [&](std::span<const uint32_t> triangles) {
        for (const uint32_t triangle : triangles) {
          binned_draw_.for_each_screen_triangle(
              triangle,
              [&](const ScreenTriangle& screen_triangle) { blend_triangle(screen_triangle); });
        }
      });
}

void render_tiled(RenderTarget target, const BinnedDraw& binned_draw, uint32_t end,
                  uint32_t first) {
  // Below this estimate of the work, in pixels, a dispatch to other threads costs more than it
  // saves.
  constexpr int min_parallel_work = 16384;
  const uint32_t triangle_count = binned_draw.get_mesh().triangle_count;
  const Rect2i covered_bounds = binned_draw.get_covered_bounds();
  const bool is_small = covered_bounds.area() + 16 * int64_t{triangle_count} < min_parallel_work;
  for_each_tile(find_overlapped_tiles(covered_bounds, bin_size),
                is_small ? 1 : binned_draw.get_thread_count(), [&](Pixel tile_coord) {
                  TileRenderer(target, binned_draw).render_tile(tile_coord, end, first);
                });
  render_reference(target, binned_draw, end, std::max(first, triangle_count));
}

void render_reference(RenderTarget target, const BinnedDraw& binned_draw, uint32_t end,
                      uint32_t first) {
  PIXELSTEP_ASSERT(target.get_sample_count() == binned_draw.get_state().conventions.sample_count);
  end = std::min(end, binned_draw.get_mesh().get_primitive_count());
  for (uint32_t index = first; index < end; ++index)
    rasterize_primitive(target, binned_draw, index, NoProbe{});
}

}  // namespace pixelstep
