#pragma once

#include "pipeline/barycentric_planes.hpp"
#include "pipeline/binner.hpp"
#include "pipeline/clipper.hpp"
#include "render/render_target.hpp"

namespace pixelstep {

/// Fetches the unclipped screen-space vertices of triangles. A local copy stays in registers.
struct ScreenVertexFetcher {
  const TriangleIndices* primitives;
  const ScreenVertex* vertices;

  Triple<ScreenVertex> fetch_triangle(uint32_t triangle) const {
    const auto [a, b, c] = primitives[triangle];
    return {vertices[a], vertices[b], vertices[c]};
  }

  /// Fetches four triangles; `get_triangle_index(lane)` returns the index for each lane.
  [[gnu::always_inline]] Triple<ScreenVertex4> fetch_triangle4(auto get_triangle_index) const {
    const auto gather_vertex = [&](int index) __attribute__((always_inline)) {
      return std::bit_cast<ScreenVertex4>(gather([&](int lane) {
        return std::bit_cast<Float4>(vertices[primitives[get_triangle_index(lane)][index]]);
      }));
    };
    return {gather_vertex(0), gather_vertex(1), gather_vertex(2)};
  }
};

/// One draw call: a mesh that is transformed, culled and binned into tiles. Rendering only reads
/// it, so all steps, pixel history queries and threads share one instance.
///
/// The draw order is: the opaque triangles in mesh order, the other triangles from back to front,
/// then lines and points. Throughout the pipeline, a primitive is identified by its draw index, its
/// position in that order.
class BinnedDraw {
 public:
  /// `mesh` must outlive all uses of this object. Repeated calls reuse the allocations.
  /// `thread_count` also applies to rendering and does not affect the output.
  void prepare(const Mesh& mesh, const PipelineState& state, int width, int height,
               int thread_count = get_available_thread_count()) {
    transform_vertices(mesh, state, width, height, thread_count);
    bin_triangles();
  }

  /// The two stages of `prepare`: vertex transformation, then triangle binning.
  void transform_vertices(const Mesh& mesh, const PipelineState& state, int width, int height,
                          int thread_count);
  void bin_triangles() { binner_.bin_triangles(*this); }

  const Mesh& get_mesh() const { return *uniforms_.mesh; }
  const PipelineState& get_state() const { return state_; }
  const Uniforms& get_uniforms() const { return uniforms_; }
  const VertexStage& get_vertex_stage() const { return vertex_stage_; }
  const DrawStatistics& get_statistics() const { return binner_.get_statistics(); }
  Rect2i bounds() const { return bounds_; }
  int get_thread_count() const { return thread_count_; }

  /// Returns the range of tile coordinates.
  Rect2i get_tile_grid() const { return compute_tile_grid(bounds_, bin_size); }

  /// Returns the bounding box of the pixels that the triangles may cover.
  Rect2i get_covered_bounds() const { return binner_.get_covered_bounds(); }

  /// Converts between a draw index and the primitive's index in the mesh.
  uint32_t get_primitive(uint32_t draw_index) const {
    return draw_index < draw_order_.size() ? draw_order_[draw_index] : draw_index;
  }
  Int4 get_primitives(Int4 triangles) const {
    if (draw_order_.empty()) return triangles;
    return std::bit_cast<Int4>(Uint4{draw_order_[triangles.x], draw_order_[triangles.y],
                                     draw_order_[triangles.z], draw_order_[triangles.w]});
  }
  uint32_t get_draw_index(uint32_t primitive) const;

  /// The triangles with a lower draw index are opaque, and the others are blended.
  uint32_t get_opaque_triangle_count() const { return opaque_triangle_count_; }

  /// Calls `visit` with non-empty lists of the triangles in [`first`, `end`) that may overlap the
  /// tile at `tile_coord`, in draw order.
  void for_each_bin(Pixel tile_coord, uint32_t first, uint32_t end, auto visit) const {
    binner_.for_each_bin(tile_coord, first, end, visit);
  }

  /// Clips `triangle` and calls `visit` with each resulting `ScreenTriangle`, including culled
  /// ones.
  [[gnu::always_inline]] void for_each_screen_triangle(uint32_t triangle, auto visit) const {
    const Triple<ScreenVertex> vertices = get_vertex_fetcher().fetch_triangle(triangle);
    if (vertices.a.needs_clipping() || vertices.b.needs_clipping() || vertices.c.needs_clipping())
        [[unlikely]] {
      if (vertices.a.is_near_clipped() && vertices.b.is_near_clipped() &&
          vertices.c.is_near_clipped())
        return;
      for_each_clipped_triangle(triangle, visit);
    } else {
      [[clang::always_inline]] visit(ScreenTriangle{get_primitive(triangle), vertices});
    }
  }

  /// Returns the vertices of `primitive`, of any type, after clipping.
  std::vector<ClippedVertex> clip_primitive(uint32_t primitive) const;

  ScreenVertexFetcher get_vertex_fetcher() const {
    return {(draw_order_.empty() ? get_mesh().primitives : sorted_triangles_).data(),
            screen_vertices_.data()};
  }

  /// Calls `visit(first, setup, culled)` for triangles [`begin`, `end`) in groups of four. Lanes
  /// past `end` repeat the last triangle. `culled` is valid only in the lanes of
  /// `setup.is_small`.
  [[gnu::always_inline]] void for_each_setup4(uint32_t begin, uint32_t end, auto visit) const {
    const Mask culls_positive = state_.hooks.is_culled(1, state_.cull) ? -1 : 0;
    const Mask culls_negative = state_.hooks.is_culled(-1, state_.cull) ? -1 : 0;
    const RasterConventions conventions = state_.conventions;
    const bool flips_winding = flips_faces();
    const Rect2i bounds = bounds_;
    const ScreenVertexFetcher fetcher = get_vertex_fetcher();
    for (uint32_t first = begin; first < end; first += lane_count) {
      const TriangleSetup4 setup(extract_positions(fetcher.fetch_triangle4(
                                     [&](int lane) { return std::min(first + lane, end - 1); })),
                                 conventions, bounds);
      const Int4 area = flips_winding ? setup.area : -setup.area;
      [[clang::always_inline]] visit(first, setup,
                                     ((area > 0) & culls_positive) | ((area < 0) & culls_negative));
    }
  }

  const ScreenVertex& get_screen_vertex(uint32_t vertex_index) const {
    return screen_vertices_[vertex_index];
  }

  bool is_culled(const TriangleSetup& triangle) const {
    return state_.hooks.is_culled(
        uniforms_.is_mirrored ? -triangle.doubled_area : triangle.doubled_area, state_.cull);
  }

  /// Returns the pixels to test for `triangle`; empty if it is culled.
  Rect2i get_raster_bounds(const TriangleSetup& triangle) const {
    return is_culled(triangle) ? Rect2i{} : triangle.bounds.intersect(bounds_);
  }

  /// Returns true if `depth` passes the test against `stored_depth`, or if the depth test is
  /// disabled.
  bool passes_depth_test(float depth, float stored_depth) const {
    return !state_.depth_test || state_.hooks.passes_depth_test(depth, stored_depth);
  }

  [[gnu::always_inline]] BarycentricPlanes compute_planes(
      const Triple<ScreenVertex4>& vertices) const {
    return BarycentricPlanes::create(vertices, get_sample_offset(state_.conventions),
                                     flips_faces());
  }

  /// Returns the interpolants of `screen_triangle` at four pixels.
  Interpolants interpolate(const ScreenTriangle& screen_triangle, Vector2<Int4> pixel) const;

  /// Runs the fragment shader on `points`, which must be on triangles, and writes `colors`.
  /// `derivatives` has one element per element of `points` if the uniforms need derivatives.
  void shade_points(std::span<const SurfacePoint4> points,
                    const BarycentricDerivatives* derivatives, Color4* colors) const;

  /// Returns the color, with straight alpha, of `screen_triangle` at `pixel`.
  Color shade_fragment(const ScreenTriangle& screen_triangle, Pixel pixel) const;

  /// Returns the color of lane 0 of `points`, on a line or point. Those have no normal and are
  /// unlit.
  Color shade_line_fragment(const SurfacePoint4& points) const {
    return (*unlit_shader_)(uniforms_, points).x;
  }

 private:
  bool flips_faces() const { return state_.conventions.y_up != uniforms_.is_mirrored; }
  void sort_triangles();

  [[gnu::noinline]] void for_each_clipped_triangle(uint32_t triangle, auto visit) const {
    const std::vector<ClippedVertex> fan = clip_primitive(triangle);
    for (size_t i = 2; i < fan.size(); ++i) {
      const Triple<Vec3> clip_barycentrics = {fan[0].barycentrics, fan[i - 1].barycentrics,
                                              fan[i].barycentrics};
      visit(ScreenTriangle{get_primitive(triangle),
                           {fan[0].screen_vertex, fan[i - 1].screen_vertex, fan[i].screen_vertex},
                           &clip_barycentrics});
    }
  }

  PipelineState state_;
  Uniforms uniforms_;
  VertexStage vertex_stage_;
  const Shader* unlit_shader_ = find_shader("unlit");
  Rect2i bounds_;
  Binner binner_;
  std::vector<ScreenVertex> screen_vertices_;
  std::vector<Float4> vertex_outputs_;
  // Both are in draw order, and empty if all triangles are opaque.
  std::vector<uint32_t> draw_order_;
  std::vector<TriangleIndices> sorted_triangles_;
  uint32_t opaque_triangle_count_ = 0;
  int thread_count_ = 1;
};

}  // namespace pixelstep
