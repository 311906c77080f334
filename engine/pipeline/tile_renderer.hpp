// The tiled fast path. For each tile it resolves the nearest opaque triangle of every sample into a
// visibility buffer, shades what is visible once, and then blends the other triangles in order.
#pragma once

#include <memory>

#include "core/uninitialized_array.hpp"
#include "pipeline/binned_draw.hpp"
#include "raster/block_traversal.hpp"

namespace pixelstep {

inline constexpr uint32_t all_primitives = -1;

/// Renders the primitives at draw indices [`first`, `end`) into `target`, without clearing it.
void render_tiled(RenderTarget target, const BinnedDraw& binned_draw, uint32_t end = all_primitives,
                  uint32_t first = 0);

/// Produces the same image with the reference rasterizer, which lines and points always use.
void render_reference(RenderTarget target, const BinnedDraw& binned_draw,
                      uint32_t end = all_primitives, uint32_t first = 0);

/// The working memory for rendering one tile at a time. Tiles can be rendered in any order and
/// concurrently.
class TileRenderer {
 public:
  TileRenderer(RenderTarget target, const BinnedDraw& binned_draw);

  /// Determines which of the opaque triangles in [`first`, `end`) is visible at each sample of the
  /// tile at `tile_coord`. Returns false if no triangle of that range is binned to the tile.
  bool resolve_visibility(Pixel tile_coord, uint32_t end, uint32_t first = 0);

  /// Shades the samples resolved by the last `resolve_visibility` call, and blends the remaining
  /// triangles of its range over them.
  void shade_tile();

  /// Resolves visibility and then shades the tile at `tile_coord`.
  void render_tile(Pixel tile_coord, uint32_t end, uint32_t first = 0) {
    if (resolve_visibility(tile_coord, end, first)) shade_tile();
  }

 private:
  static constexpr int blocks_per_row = bin_size / block_size;
  /// A triangle ID is `no_triangle`, a draw index, or `first_clipped_id + i` for
  /// `clipped_triangles_[i]`.
  static constexpr int32_t no_triangle = -1;
  static constexpr int32_t first_clipped_id = 1 << 30;

  /// A triangle produced by clipping, stored until it is shaded.
  struct ClippedTriangle {
    uint32_t primitive;
    Triple<ScreenVertex> vertices;
    Triple<Vec3> clip_barycentrics;
  };

  // tile_visibility.cpp
  void begin_visibility();
  template <bool is_multisampled>
  void rasterize_opaque(std::span<const uint32_t> triangles);
  template <bool is_multisampled>
  void rasterize_hierarchical(const RasterTriangle& triangle, int32_t id, Rect2i box);
  void rasterize_large(uint32_t draw_index);
  void rasterize_with_hooks(const RasterTriangle& triangle, int32_t id, Rect2i box);

  // tile_shading.cpp
  class ShadingQueue;
  void shade_quads();
  void shade_samples();
  void blend_triangle(const ScreenTriangle& screen_triangle);
  template <bool is_multisampled, class DepthTest>
  void blend_box(const RasterTriangle& triangle, Rect2i box, DepthTest depth_test);

  RenderTarget target_;
  const BinnedDraw& binned_draw_;
  int sample_count_;
  Pixel tile_coord_;
  Rect2i tile_;
  /// The part of `tile_` that the draw may cover. The visibility buffer is valid only there.
  Rect2i active_rect_;
  bool has_opaque_triangles_ = false;
  // The draw indices of the triangles to blend.
  uint32_t first_blended_ = 0;
  uint32_t end_blended_ = 0;
  float* depths_ = nullptr;
  std::vector<ClippedTriangle> clipped_triangles_;
  /// A triangle ID per sample, with the layout of `depths_`.
  std::unique_ptr<int32_t[]> visibility_buffer_;
  /// Hierarchical z-buffer: an upper bound on the depths of each block.
  std::array<float, size_t{blocks_per_row} * blocks_per_row> hi_z_;
};

}  // namespace pixelstep
