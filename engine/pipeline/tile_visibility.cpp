// The visibility pass of a tile: finds the nearest opaque triangle at each sample.
#include <utility>

#include "pipeline/depth_test.hpp"
#include "pipeline/tile_renderer.hpp"
#include "raster/triangle_coverage.hpp"

namespace pixelstep {
namespace {

/// Up to this bounding box area, in pixels, block classification costs more than it saves.
constexpr int max_small_box_area = 600;

using DepthPlane4 = DepthPlane<Int4, Float4>;

DepthPlane4 broadcast(const DepthPlane<int32_t, float>& plane) {
  const auto& [origin, origin_depth, gradient] = plane;
  return {{origin.x, origin.y}, origin_depth, {gradient.x, gradient.y}};
}

float reduce_max(Float4 values) {
  values = max(values, shuffle_lanes<2, 3, 0, 1>(values, values));
  return max(values, shuffle_lanes<1, 0, 3, 2>(values, values)).x;
}

/// Returns true if `triangle` is, on average, narrower than a block.
bool is_thin(const TriangleSetup& triangle) {
  const int64_t length = std::max(triangle.bounds.width(), triangle.bounds.height());
  return std::abs(triangle.doubled_area) <
         2 * length * block_size * subpixel_scale * subpixel_scale;
}

/// Returns the index, in row-major order, of the block of `pixel` in its tile.
unsigned get_block_index(Pixel pixel) {
  const auto get_block = [](unsigned coordinate) { return coordinate % bin_size / block_size; };
  return get_block(pixel.y) * (bin_size / block_size) + get_block(pixel.x);
}

/// Loads one lane of `values` from memory.
template <class T>
T load_lane(const Lanes<T>& values, int lane) {
  return reinterpret_cast<const T*>(&values)[lane];
}

/// The buffers of a tile.
struct VisibilityTarget {
  float* depths;
  int32_t* ids;
  int origin_index;  ///< y × `bin_size` + x for the first pixel of the tile
  int sample_count;
};

/// Runs the depth test for one triangle, and writes the depth and ID of the samples that pass.
template <bool is_multisampled, class DepthTest>
class VisibilityWriter {
 public:
  [[gnu::always_inline]] VisibilityWriter(VisibilityTarget target, DepthTest depth_test,
                                          const EdgeLanes& edges, const DepthPlane4& plane, Int4 id)
      : target_(target), depth_test_(depth_test), plane_(plane), id_(id) {
    if constexpr (is_multisampled) {
      const auto step_x = edges.column_step.map([](Int4 step) { return step >> 2; });
      for (int i = 0; const FixedPoint2 offset : get_sample_pattern(target.sample_count)) {
        samples_.edge_offsets[i] = compute_edge_offsets(step_x, edges.row_step, offset);
        samples_.depth_deltas[i] = plane.compute_sample_delta(offset);
        min_depth_delta_ = min(min_depth_delta_, samples_.depth_deltas[i++]);
      }
    }
  }

  /// Returns a lower bound on the depths of the samples of pixels (x, y).
  Float4 compute_min_depth(Int4 x, Int4 y) const {
    return is_multisampled ? plane_.evaluate(x, y) + min_depth_delta_ : plane_.evaluate(x, y);
  }

  /// Tests the pixels of `group`, and returns the largest resulting depth of each.
  [[gnu::always_inline]] Float4 write(const PixelGroup& group,
                                      bool is_fully_covered = false) const {
    const auto& [first_pixel, pixels, values] = group;
    const int index = first_pixel.y * bin_size + (first_pixel.x - target_.origin_index);
    const Float4 depth = plane_.evaluate(pixels.x, pixels.y);
    if constexpr (!is_multisampled) {
      return write_sample(index, is_fully_covered ? -1 : are_inside(values), depth);
    } else {
      Float4 max_depth = -DepthBuffer::far_depth;
#pragma clang loop unroll(disable)
      for (int i = 0; i < target_.sample_count; ++i) {
        const Mask covered = is_fully_covered ? -1 : are_inside(values + samples_.edge_offsets[i]);
        max_depth = max(max_depth, write_sample(index + i * tile_plane_size, covered,
                                                depth + samples_.depth_deltas[i]));
      }
      return max_depth;
    }
  }

 private:
  [[gnu::always_inline]] Float4 write_sample(int index, Mask covered, Float4 depth) const {
    const Float4 stored_depth = load(target_.depths + index);
    const Mask passed = covered & depth_test_(depth, stored_depth);
    const Float4 result_depth = select(passed, depth, stored_depth);
    store(target_.depths + index, result_depth);
    store(target_.ids + index, select(passed, id_, load(target_.ids + index)));
    return result_depth;
  }

  /// The changes from the center of a pixel to each of its samples.
  struct SampleOffsets {
    std::array<Triple<Int4>, is_multisampled ? max_samples_per_pixel : 0> edge_offsets;
    std::array<Float4, is_multisampled ? max_samples_per_pixel : 0> depth_deltas;
  };

  VisibilityTarget target_;
  DepthTest depth_test_;
  DepthPlane4 plane_;
  Int4 id_;
  Float4 min_depth_delta_ = 0;
  SampleOffsets samples_;
};

/// The traversal state of four small triangles, one per lane.
struct SmallTriangle4 {
  Int4 left;  ///< a multiple of 4
  Int4 top;
  Int4 right;
  Int4 bottom;
  Mask is_small;               ///< inactive lanes hold unspecified values
  Triple<Int4> origin_values;  ///< with the bias subtracted
  Triple<Int4> step_x;
  Triple<Int4> step_y;
  DepthPlane4 depth;

  [[gnu::always_inline]] SmallTriangle4(const Triple<ScreenVertex4>& vertices,
                                        RasterConventions conventions, Rect2i tile) {
    const TriangleSetup4 setup(extract_positions(vertices), conventions, tile);
    left = setup.left & -lane_count;
    top = setup.top;
    right = setup.right;
    bottom = setup.bottom;
    is_small = setup.is_small & (setup.get_box_area() <= max_small_box_area);
    const Triple<EdgeFunction4> edges = setup.compute_edges({left, top}, conventions);
    origin_values =
        edges.map([](const EdgeFunction4& edge) { return edge.origin_value - edge.bias; });
    step_x = edges.map([](const EdgeFunction4& edge) { return edge.step_x; });
    step_y = edges.map([](const EdgeFunction4& edge) { return edge.step_y; });
    depth = DepthPlane4::create(vertices, to_float(setup.area), get_sample_offset(conventions));
  }

  template <bool is_multisampled>
  [[gnu::always_inline]] void rasterize_lane(int lane, int32_t id, VisibilityTarget target,
                                             DefaultDepthTest depth_test) const {
    const auto get_lane = [&]<class T>(const Lanes<T>& values) {
      return load_lane<T>(values, lane);
    };
    const DepthPlane4 plane = {{get_lane(depth.origin.x), get_lane(depth.origin.y)},
                               get_lane(depth.origin_depth),
                               {get_lane(depth.gradient.x), get_lane(depth.gradient.y)}};
    const Rect2i box = {get_lane(left), get_lane(top), get_lane(right), get_lane(bottom)};
    const auto broadcast_lane = [&](const Int4& values) { return Int4(get_lane(values)); };
    const auto lane_step_x = step_x.map(broadcast_lane);
    const EdgeLanes edges = {origin_values.map(broadcast_lane) +
                                 lane_step_x.map([](Int4 step) { return step * lane_index; }),
                             lane_step_x.map([](Int4 step) { return step * lane_count; }),
                             step_y.map(broadcast_lane)};
    const VisibilityWriter<is_multisampled, DefaultDepthTest> writer(target, depth_test, edges,
                                                                     plane, id);
    traverse_groups(edges, box, [&](const PixelGroup& group) {
      writer.write(group);
      return false;
    });
  }
};

}  // namespace

[[gnu::noinline]] void TileRenderer::rasterize_with_hooks(const RasterTriangle& triangle,
                                                          int32_t id, Rect2i box) {
  box.left &= -lane_count;
  const EdgeLanes edges = make_edge_lanes({triangle.setup, box.get_origin()}, box.get_origin());
  const VisibilityWriter<true, HookedDepthTest> writer(
      {depths_, visibility_buffer_.get(), tile_.top * bin_size + tile_.left, sample_count_},
      {binned_draw_}, edges, broadcast(triangle.depth), id);
  const CornerOffsets corners(triangle.setup, 1, 1, sample_count_);
  traverse_groups(edges, box, [&](const PixelGroup& group) {
    if (any(corners.may_cover_any(group.values))) writer.write(group);
    return false;
  });
}

template <bool is_multisampled>
[[gnu::noinline, gnu::flatten]] void TileRenderer::rasterize_hierarchical(
    const RasterTriangle& triangle, int32_t id, Rect2i box) {
  const Rect2i tile = tile_;
  const int sample_count = is_multisampled ? sample_count_ : 1;
  const DefaultDepthTest depth_test(binned_draw_);
  const BlockEdges edges(triangle.setup, tile.get_origin());
  const VisibilityWriter<is_multisampled, DefaultDepthTest> writer(
      {depths_, visibility_buffer_.get(), tile.top * bin_size + tile.left, sample_count},
      depth_test, make_edge_lanes(edges, tile.get_origin()), broadcast(triangle.depth), id);

  // Like the edge functions, depth is linear, so its minimum over a block is at a corner.
  constexpr int last_offset = block_size - 1;
  const CornerOffsets corners(triangle.setup, block_size, block_size, sample_count);
  const Vec2 gradient = triangle.depth.gradient;
  const Pixel nearest_corner = {gradient.x < 0 ? last_offset : 0, gradient.y < 0 ? last_offset : 0};

  // Classify four horizontally adjacent blocks at a time. Each mask has one bit per block, in
  // row-major order.
  uint64_t candidate_blocks = 0;
  uint64_t covered_blocks = 0;
  const auto block_row_step = edges.step_y.map([](int step) { return Int4(step * block_size); });
  const int top = box.top & -block_size;
  for (int left = box.left & -(lane_count * block_size); left < box.right;
       left += lane_count * block_size) {
    const Int4 x = left + lane_index * block_size;
    const Mask in_box = (x < box.right) & (x + last_offset >= box.left);
    Triple<Int4> values = edges.evaluate(x, top);
    Int4 nearest_y = top + nearest_corner.y;
    unsigned block_index = get_block_index({left, top});
#pragma clang loop unroll(disable)
    for (int y = top; y < box.bottom; y += block_size, block_index += blocks_per_row) {
      const Mask passes_hi_z = depth_test(writer.compute_min_depth(x + nearest_corner.x, nearest_y),
                                          load(&hi_z_[block_index]));
      candidate_blocks |= uint64_t{movemask(in_box & passes_hi_z & corners.may_cover_any(values))}
                          << block_index;
      covered_blocks |= uint64_t{movemask(corners.covers_all(values))} << block_index;
      values = values + block_row_step;
      nearest_y += block_size;
    }
  }

  // Returns the largest resulting depths of the `size` × `size` pixels at `origin`.
  const auto rasterize_square = [&](Pixel origin, int size,
                                    bool is_fully_covered) __attribute__((always_inline)) {
    Float4 max_depth = -DepthBuffer::far_depth;
    traverse_groups(make_edge_lanes(edges, origin),
                    {origin.x, origin.y, origin.x + size, origin.y + size},
                    [&](const PixelGroup& group) {
                      max_depth = max(max_depth, writer.write(group, is_fully_covered));
                      return false;
                    });
    return max_depth;
  };
  const auto for_each_block = [&](uint64_t blocks, auto visit) __attribute__((always_inline)) {
    for (; blocks != 0; blocks &= blocks - 1) {
      const unsigned index = std::countr_zero(blocks);
      visit(index, Pixel{tile.left + static_cast<int>(index % blocks_per_row) * block_size,
                         tile.top + static_cast<int>(index / blocks_per_row) * block_size});
    }
  };
  if (covered_blocks != 0 || !is_thin(triangle.setup)) {
    for_each_block(candidate_blocks & covered_blocks, [&](unsigned index, Pixel origin) {
      hi_z_[index] = reduce_max(rasterize_square(origin, block_size, true));
    });
    for_each_block(candidate_blocks & ~covered_blocks, [&](unsigned index, Pixel origin) {
      hi_z_[index] = reduce_max(rasterize_square(origin, block_size, false));
    });
    return;
  }

  // A thin triangle misses most pixels of its blocks, so their quadrants are classified too. It
  // leaves the hierarchical z-buffer as it is, which remains an upper bound.
  constexpr int quadrant_size = block_size / 2;
  const CornerOffsets quadrant_corners(triangle.setup, quadrant_size, quadrant_size, sample_count);
  const Int4 quadrant_x = Int4{0, 1, 0, 1} * quadrant_size;
  const Int4 quadrant_y = Int4{0, 0, 1, 1} * quadrant_size;
  const auto quadrant_offsets = edges.step_x.map([&](int step) { return step * quadrant_x; }) +
                                edges.step_y.map([&](int step) { return step * quadrant_y; });
  UninitializedArray<Pixel, size_t{4} * blocks_per_row * blocks_per_row + 1> quadrants;
  size_t quadrant_count = 0;
  for_each_block(candidate_blocks, [&](unsigned /*index*/, Pixel origin) {
    const unsigned lanes = movemask(
        quadrant_corners.may_cover_any(edges.evaluate(origin.x, origin.y) + quadrant_offsets));
#pragma clang loop unroll(full)
    for (int lane = 0; lane < lane_count; ++lane) {
      quadrants[quadrant_count] = {origin.x + quadrant_x[lane], origin.y + quadrant_y[lane]};
      quadrant_count += lanes >> lane & 1;
    }
  });
  for (size_t i = 0; i < quadrant_count; ++i) rasterize_square(quadrants[i], quadrant_size, false);
}

[[gnu::noinline]] void TileRenderer::rasterize_large(uint32_t draw_index) {
  binned_draw_.for_each_screen_triangle(draw_index, [&](const ScreenTriangle& screen_triangle) {
    const RasterTriangle triangle(screen_triangle, binned_draw_.get_state().conventions);
    const Rect2i box = binned_draw_.get_raster_bounds(triangle.setup).intersect(tile_);
    if (box.empty()) return;
    auto id = static_cast<int32_t>(draw_index);
    if (screen_triangle.clip_barycentrics) {
      id = first_clipped_id + static_cast<int32_t>(clipped_triangles_.size());
      clipped_triangles_.push_back({screen_triangle.primitive, screen_triangle.vertices,
                                    *screen_triangle.clip_barycentrics});
    }
    if (!has_default_depth_test(binned_draw_)) return rasterize_with_hooks(triangle, id, box);
    sample_count_ > 1 ? rasterize_hierarchical<true>(triangle, id, box)
                      : rasterize_hierarchical<false>(triangle, id, box);
  });
}

template <bool is_multisampled>
[[gnu::noinline, gnu::flatten]] void TileRenderer::rasterize_opaque(
    std::span<const uint32_t> triangles) {
  const RasterConventions conventions = binned_draw_.get_state().conventions;
  const VisibilityTarget target = {depths_, visibility_buffer_.get(),
                                   tile_.top * bin_size + tile_.left, sample_count_};
  const DefaultDepthTest depth_test(binned_draw_);
  const ScreenVertexFetcher fetcher = binned_draw_.get_vertex_fetcher();
  // Set up an entire batch before rasterizing it, so that its memory loads overlap.
  constexpr size_t batch_size = 64;
  UninitializedArray<SmallTriangle4, batch_size / lane_count> groups;
  while (!triangles.empty()) {
    const auto batch = triangles.first(std::min(triangles.size(), batch_size));
    triangles = triangles.subspan(batch.size());
    for (size_t first = 0; first < batch.size(); first += lane_count) {
      const auto vertices = fetcher.fetch_triangle4(
          [&](int lane) { return batch[std::min(first + lane, batch.size() - 1)]; });
      groups[first / lane_count] = {vertices, conventions, tile_};
    }
    for (size_t i = 0; i < batch.size(); ++i) {
      const SmallTriangle4& group = groups[i / lane_count];
      const auto lane = static_cast<int>(i % lane_count);
      if (load_lane<int32_t>(group.is_small, lane) != 0) {
        group.rasterize_lane<is_multisampled>(lane, static_cast<int32_t>(batch[i]), target,
                                              depth_test);
      } else {
        rasterize_large(batch[i]);
      }
    }
  }
}

void TileRenderer::begin_visibility() {
  depths_ = target_.depth_buffer.get_tile_depths(tile_coord_);
  if (!visibility_buffer_)
    visibility_buffer_ =
        std::make_unique_for_overwrite<int32_t[]>(size_t{tile_plane_size} * sample_count_);
  // Shading reads groups of 4 × 2 pixels.
  const Rect2i covered = binned_draw_.get_covered_bounds().intersect(tile_);
  active_rect_ = {covered.left & -lane_count, covered.top & -2,
                  (covered.right + lane_count - 1) & -lane_count, (covered.bottom + 1) & -2};
  const int first_index = get_index_in_tile(0, active_rect_.top);
  for (int i = 0; i < sample_count_; ++i) {
    int32_t* const rows = &visibility_buffer_[i * tile_plane_size + first_index];
    std::fill_n(rows, active_rect_.height() * bin_size, no_triangle);
  }
  clipped_triangles_.clear();
  hi_z_.fill(DepthBuffer::far_depth);
}

bool TileRenderer::resolve_visibility(Pixel tile_coord, uint32_t end, uint32_t first) {
  const uint32_t opaque_count = binned_draw_.get_opaque_triangle_count();
  tile_coord_ = tile_coord;
  tile_ = get_tile_rect(binned_draw_.bounds(), tile_coord, bin_size);
  first_blended_ = std::max(first, opaque_count);
  end_blended_ = std::min(end, binned_draw_.get_mesh().triangle_count);
  has_opaque_triangles_ = false;
  binned_draw_.for_each_bin(tile_coord, first, std::min(end, opaque_count),
                            [&](std::span<const uint32_t> triangles) {
                              if (!std::exchange(has_opaque_triangles_, true)) begin_visibility();
                              if (has_default_depth_test(binned_draw_)) {
                                return sample_count_ > 1 ? rasterize_opaque<true>(triangles)
                                                         : rasterize_opaque<false>(triangles);
                              }
                              for (const uint32_t triangle : triangles) rasterize_large(triangle);
                            });
  bool has_triangles = has_opaque_triangles_;
  binned_draw_.for_each_bin(tile_coord, first_blended_, end_blended_,
                            [&](std::span<const uint32_t>) { has_triangles = true; });
  return has_triangles;
}

}  // namespace pixelstep
