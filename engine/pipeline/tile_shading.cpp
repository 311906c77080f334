// The shading pass of a tile: converts the visibility buffer to colors, and blends the translucent
// triangles over them.
#include "pipeline/depth_test.hpp"
#include "pipeline/tile_renderer.hpp"
#include "raster/triangle_coverage.hpp"

namespace pixelstep {
namespace {

constexpr size_t batch_size = Shader::max_batch_size;

/// Returns the largest lane of `values`, in all lanes.
Int4 broadcast_max(Int4 values) {
  values = __builtin_elementwise_max(values, values.zwxy);
  return __builtin_elementwise_max(values, values.yxwz);
}

/// Gives the lanes of `ids` that have no triangle, which are negative, the triangle of another
/// lane.
Int4 fill_empty_lanes(Int4 ids) { return select(ids >> 31, broadcast_max(ids), ids); }

/// Four pixels of a row, and the samples of each to write.
struct FragmentGroup {
  Pixel first_pixel;
  Int4 sample_masks;
};

}  // namespace

/// Collects the interpolants of groups of four fragments, and shades them as a batch.
class TileRenderer::ShadingQueue {
 public:
  explicit ShadingQueue(const TileRenderer& renderer)
      : draw_(renderer.binned_draw_),
        clipped_triangles_(renderer.clipped_triangles_),
        fetcher_(draw_.get_vertex_fetcher()),
        needs_derivatives_(draw_.get_uniforms().needs_derivatives),
        has_custom_hook_(draw_.get_state().hooks.divide_by_w != divide_by_w) {}

  size_t size() const { return size_; }

  /// Makes `triangle` the one that `append_current` interpolates.
  [[gnu::always_inline]] void set_triangle(const ScreenTriangle& triangle) {
    triangle_ = triangle;
    planes_ = draw_.compute_planes(broadcast(triangle.vertices));
  }

  /// Appends `count` groups of the current triangle. `get_pixels(i)` returns those of group i.
  [[gnu::always_inline]] void append_current(size_t count, auto get_pixels) {
    PIXELSTEP_ASSERT(size_ + count <= batch_size);
    SurfacePoint4* const points = &points_[size_];
    BarycentricDerivatives* const derivatives = needs_derivatives_ ? &derivatives_[size_] : nullptr;
    if (has_custom_hook_) [[unlikely]] {
      for (size_t i = 0; i < count; ++i)
        append_interpolants(draw_.interpolate(triangle_, get_pixels(i)));
      return;
    }
    // Local copies stay in registers.
    const BarycentricPlanes planes = planes_;
    const Int4 primitive = static_cast<int32_t>(triangle_.primitive);
    const Triple<Vec3>* const clip_barycentrics = triangle_.clip_barycentrics;
    size_ += count;
#pragma clang loop unroll(disable)
    for (size_t i = 0; i < count; ++i) {
      BarycentricDerivatives* const group_derivatives = derivatives ? derivatives + i : nullptr;
      planes.evaluate(primitive, get_pixels(i), divide_by_w, points[i], group_derivatives);
      if (clip_barycentrics) convert_to_unclipped(*clip_barycentrics, points[i], group_derivatives);
    }
  }

  /// The same, for the triangle `id`.
  [[gnu::always_inline]] void append_uniform(int32_t id, size_t count, auto get_pixels) {
    if (id != triangle_id_) set_triangle(get_screen_triangle(triangle_id_ = id));
    append_current(count, get_pixels);
  }

  /// Appends one fragment of each triangle of `ids`.
  [[gnu::always_inline]] void append_mixed(Int4 ids, Vector2<Int4> pixel) {
    if (has_custom_hook_ || any(ids >= first_clipped_id)) [[unlikely]]
      return append_each_triangle(ids, pixel);
    const auto get_id = [&](int lane) { return ids[lane]; };
    draw_.compute_planes(fetcher_.fetch_triangle4(get_id))
        .evaluate(draw_.get_primitives(ids), pixel, divide_by_w, points_[size_],
                  get_next_derivatives());
    ++size_;
  }

  /// Shades the queued groups, calls `write(index, colors)` for each, and empties the queue.
  [[gnu::always_inline]] void flush(auto write) {
    std::array<Color4, batch_size> colors;
    draw_.shade_points({points_.data(), size_}, derivatives_.data(), colors.data());
    for (size_t i = 0; i < size_; ++i) [[clang::always_inline]]
      write(i, colors[i]);
    size_ = 0;
  }

 private:
  BarycentricDerivatives* get_next_derivatives() {
    PIXELSTEP_ASSERT(size_ < batch_size);
    return needs_derivatives_ ? &derivatives_[size_] : nullptr;
  }

  ScreenTriangle get_screen_triangle(int32_t id) const {
    if (id < first_clipped_id) return {draw_.get_primitive(id), fetcher_.fetch_triangle(id)};
    const ClippedTriangle& clipped = clipped_triangles_[id - first_clipped_id];
    return {clipped.primitive, clipped.vertices, &clipped.clip_barycentrics};
  }

  void append_interpolants(const Interpolants& interpolants) {
    points_[size_] = interpolants.points;
    derivatives_[size_++] = interpolants.derivatives;
  }

  /// The slow path, for clipped triangles and non-default hooks.
  [[gnu::noinline]] void append_each_triangle(Int4 ids, Vector2<Int4> pixel) {
    // Every member of `Interpolants` is one value per lane.
    using Members = std::array<Int4, sizeof(Interpolants) / sizeof(Int4)>;
    Members merged{};
    for (Mask remaining = -1; any(remaining);) {
      const int32_t id = ids[find_first_lane(remaining)];
      const auto members =
          std::bit_cast<Members>(draw_.interpolate(get_screen_triangle(id), pixel));
      for (size_t i = 0; i < merged.size(); ++i)
        merged[i] = select(remaining, members[i], merged[i]);
      remaining &= ids != id;
    }
    append_interpolants(std::bit_cast<Interpolants>(merged));
  }

  const BinnedDraw& draw_;
  std::span<const ClippedTriangle> clipped_triangles_;
  ScreenVertexFetcher fetcher_;
  bool needs_derivatives_;
  bool has_custom_hook_;
  int32_t triangle_id_ = no_triangle;
  ScreenTriangle triangle_{};
  BarycentricPlanes planes_{};
  size_t size_ = 0;
  UninitializedArray<SurfacePoint4, batch_size> points_;
  UninitializedArray<BarycentricDerivatives, batch_size> derivatives_;
};

/// Shades 2 × 2 quads, which straddle fewer triangle edges than rows of four pixels do.
[[gnu::noinline, gnu::flatten]] void TileRenderer::shade_quads() {
  constexpr int max_quad_count = bin_size * bin_size / lane_count;
  const int32_t* const ids = visibility_buffer_.get();
  const Rect2i rect = active_rect_;
  const Pixel origin = tile_.get_origin();
  // A quad is identified by the index of its top-left pixel.
  const auto load_quad = [&](int index) {
    return load_two_pairs(ids + index, ids + index + bin_size);
  };

  // Separate lists of the quads of one triangle and of several keep the later branches predictable.
  std::array<uint16_t, max_quad_count + 1> uniform_quads;
  std::array<int32_t, max_quad_count + 1> uniform_ids;
  std::array<uint16_t, max_quad_count + 1> mixed_quads;
  size_t uniform_count = 0;
  size_t mixed_count = 0;
  const auto classify_quad = [&](int index, Int4 quad_ids) __attribute__((always_inline)) {
    const Int4 max_id = broadcast_max(quad_ids);
    const int is_mixed = any((quad_ids >= 0) & (quad_ids != max_id)) ? 1 : 0;
    uniform_quads[uniform_count] = mixed_quads[mixed_count] = static_cast<uint16_t>(index);
    uniform_ids[uniform_count] = max_id.x;
    uniform_count += (max_id.x >= 0 ? 1 : 0) - is_mixed;
    mixed_count += is_mixed;
  };
  for (int y = rect.top; y < rect.bottom; y += 2) {
    const int first_index = get_index_in_tile(rect.left, y);
    for (int index = first_index; index < first_index + rect.width(); index += lane_count) {
      const Int4 top = load(ids + index);
      const Int4 bottom = load(ids + index + bin_size);
      const int32_t id = ids[index];
      if (any((top ^ id) | (bottom ^ id))) {
        classify_quad(index, __builtin_shufflevector(top, bottom, 0, 1, 4, 5));
        classify_quad(index + 2, __builtin_shufflevector(top, bottom, 2, 3, 6, 7));
      } else if (id != no_triangle) {
        for (const int quad : {index, index + 2}) {
          uniform_quads[uniform_count] = static_cast<uint16_t>(quad);
          uniform_ids[uniform_count++] = id;
        }
      }
    }
  }

  const Vector2<Int4> first_quad = {origin.x + Int4{0, 1, 0, 1}, origin.y + Int4{0, 0, 1, 1}};
  const auto get_quad_pixels = [&](unsigned index) __attribute__((always_inline)) {
    return first_quad +
           Vector2<Int4>{static_cast<int>(index % bin_size), static_cast<int>(index / bin_size)};
  };
  std::array<Color, size_t{bin_size} * bin_size> colors;
  ShadingQueue queue(*this);
  const auto flush = [&](const uint16_t* quads) __attribute__((always_inline)) {
    queue.flush([&](size_t i, Color4 quad_colors) {
      store_two_pairs(&colors[quads[i]], &colors[quads[i] + bin_size], quad_colors);
    });
  };
  for (size_t first = 0; first < uniform_count; first += batch_size) {
    const size_t end = std::min(first + batch_size, uniform_count);
    // A run of quads of one triangle shares its plane equations.
    for (size_t run = first, run_end = first; run < end; run = run_end) {
      while (run_end < end && uniform_ids[run_end] == uniform_ids[run]) ++run_end;
      queue.append_uniform(uniform_ids[run], run_end - run,
                           [&](size_t i) __attribute__((always_inline)) {
                             return get_quad_pixels(uniform_quads[run + i]);
                           });
    }
    flush(&uniform_quads[first]);
  }
  for (size_t first = 0; first < mixed_count; first += batch_size) {
    for (const int index :
         std::span(&mixed_quads[first], std::min(batch_size, mixed_count - first)))
      queue.append_mixed(fill_empty_lanes(load_quad(index)), get_quad_pixels(index));
    flush(&mixed_quads[first]);
  }

  const RenderTarget target = target_;
  for (int y = rect.top; y < std::min(rect.bottom, tile_.bottom); ++y) {
    for (int x = rect.left; x < rect.right; x += lane_count) {
      const int index = get_index_in_tile(x, y);
      const Mask covered = load(ids + index) >= 0;
      if (any(covered)) target.write({x, y}, load(&colors[index]), covered);
    }
  }
}

/// Shades each pixel once for every triangle that is visible at one of its samples.
[[gnu::noinline, gnu::flatten]] void TileRenderer::shade_samples() {
  const RenderTarget target = target_;
  const int sample_count = sample_count_;
  ShadingQueue queue(*this);
  UninitializedArray<FragmentGroup, batch_size> groups;
  const auto flush = [&] {
    queue.flush([&](size_t i, Color4 colors) {
      target.write_fragments(groups[i].first_pixel, colors, groups[i].sample_masks);
    });
  };
  for (int y = active_rect_.top; y < std::min(active_rect_.bottom, tile_.bottom); ++y) {
    for (int x = active_rect_.left; x < active_rect_.right; x += lane_count) {
      const int32_t* const sample_ids = &visibility_buffer_[get_index_in_tile(x, y)];
      const auto load_ids = [&](int sample) { return load(sample_ids + sample * tile_plane_size); };
      Int4 ids = load_ids(0);
      for (int i = 1; i < sample_count; ++i) ids = __builtin_elementwise_max(ids, load_ids(i));
      // Each iteration shades the triangle with the highest remaining ID in each pixel.
      while (any(ids >= 0)) {
        Int4 sample_masks = 0;
        Int4 next_ids = no_triangle;
        for (int i = sample_count - 1; i >= 0; --i) {
          const Int4 id = load_ids(i);
          sample_masks = sample_masks + sample_masks - (id == ids);
          next_ids = __builtin_elementwise_max(next_ids, id | (id >= ids));
        }
        groups[queue.size()] = {{x, y}, sample_masks & (ids >= 0)};
        const Int4 filled_ids = fill_empty_lanes(ids);
        const Vector2<Int4> pixel = {x + lane_index, y};
        are_lanes_equal(filled_ids)
            ? queue.append_uniform(filled_ids.x, 1, [&](size_t) { return pixel; })
            : queue.append_mixed(filled_ids, pixel);
        if (queue.size() == batch_size) flush();
        ids = next_ids;
      }
    }
  }
  flush();
}

template <bool is_multisampled, class DepthTest>
[[gnu::noinline, gnu::flatten]] void TileRenderer::blend_box(const RasterTriangle& triangle,
                                                             Rect2i box, DepthTest depth_test) {
  const RenderTarget target = {target_.image, target_.depth_buffer,
                               is_multisampled ? target_.samples : nullptr};
  const int sample_count = is_multisampled ? sample_count_ : 1;
  float* const depths = target.depth_buffer.get_tile_depths(tile_coord_);
  const DepthPlane plane = triangle.depth;
  SampleDepths depth_deltas;
  std::ranges::transform(get_sample_pattern(sample_count), depth_deltas.begin(),
                         [&](FixedPoint2 offset) { return plane.compute_sample_delta(offset); });
  // Calls `visit(sample, depth, stored_depths)` for each sample of the pixels at `first_pixel`.
  const auto for_each_sample = [&](Pixel first_pixel, auto visit) {
    const auto [x, y] = first_pixel;
    const Float4 depth = plane.evaluate(x + lane_index, y);
    for (int i = 0; i < sample_count; ++i) {
      visit(i, is_multisampled ? depth + depth_deltas[i] : depth,
            depths + get_index_in_tile(x, y) + i * tile_plane_size);
    }
  };

  UninitializedArray<FragmentGroup, size_t{bin_size} * bin_size / lane_count + 1> groups;
  size_t group_count = 0;
  traverse_coverage(triangle.setup, box, sample_count, [&](Pixel first_pixel, Int4 coverage) {
    Int4 passed = 0;
    for_each_sample(first_pixel, [&](int sample, Float4 depth, const float* stored_depths) {
      passed |= depth_test(depth, load(stored_depths)) & 1 << sample;
    });
    groups[group_count] = {first_pixel, coverage & passed};
    group_count += any(coverage & passed) ? 1 : 0;
  });
  if (group_count == 0) return;

  ShadingQueue queue(*this);
  queue.set_triangle(triangle.screen_triangle);
  for (size_t first = 0; first < group_count; first += batch_size) {
    const std::span batch(&groups[first], std::min(batch_size, group_count - first));
    queue.append_current(batch.size(), [&](size_t i) {
      return Vector2<Int4>{batch[i].first_pixel.x + lane_index, batch[i].first_pixel.y};
    });
    queue.flush([&](size_t index, Color4 colors) {
      const auto [first_pixel, sample_masks] = batch[index];
      target.write_fragments(first_pixel, colors, sample_masks);
      // The opaque fragments of a cutout hide what is drawn behind them later.
      const Int4 opaque_samples = sample_masks & is_opaque(colors);
      if (!any(opaque_samples)) return;
      for_each_sample(first_pixel, [&](int sample, Float4 depth, float* stored_depths) {
        store(stored_depths,
              select(has_sample(opaque_samples, sample), depth, load(stored_depths)));
      });
    });
  }
}

void TileRenderer::blend_triangle(const ScreenTriangle& screen_triangle) {
  const RasterTriangle triangle(screen_triangle, binned_draw_.get_state().conventions);
  const Rect2i box = binned_draw_.get_raster_bounds(triangle.setup).intersect(tile_);
  if (box.empty()) return;
  if (!has_default_depth_test(binned_draw_))
    return blend_box<true>(triangle, box, HookedDepthTest{binned_draw_});
  sample_count_ > 1 ? blend_box<true>(triangle, box, DefaultDepthTest(binned_draw_))
                    : blend_box<false>(triangle, box, DefaultDepthTest(binned_draw_));
}

}  // namespace pixelstep
