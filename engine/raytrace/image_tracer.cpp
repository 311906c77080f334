#include "raytrace/image_tracer.hpp"

#include "core/thread_pool.hpp"

namespace pixelstep::rays {
namespace {

/// Returns the pixels of `viewport` that the mesh's bounding box may cover.
Rect2i project_mesh_bounds(const Uniforms& uniforms, Rect2i viewport) {
  const Mesh& mesh = *uniforms.mesh;
  const bool is_flattened = uniforms.to_mesh_space(uniforms.forward) == Vec3{};
  if (mesh.triangle_count == 0 || is_flattened) return {};
  const Point3 low = to_point3(mesh.space.from_model_space(mesh.bounds.min));
  const Point3 high = to_point3(mesh.space.from_model_space(mesh.bounds.max));
  Bounds ndc_bounds;
  for (int corner = 0; corner < 8; ++corner) {
    const auto [x, y, z, w] =
        uniforms.mesh_to_clip * Vector4<double>{corner & 1 ? high.x : low.x,
                                                corner & 2 ? high.y : low.y,
                                                corner & 4 ? high.z : low.z, 1};
    if (!(w > 0)) return viewport;
    ndc_bounds.expand({x / w, -y / w, 0});
  }
  const auto to_pixel = [](double ndc, int size, int margin) {
    return static_cast<int>((std::clamp(ndc, -2.0, 2.0) + 1) * size / 2) + margin;
  };
  return viewport.intersect({to_pixel(ndc_bounds.min.x, viewport.right, -2),
                             to_pixel(ndc_bounds.min.y, viewport.bottom, -2),
                             to_pixel(ndc_bounds.max.x, viewport.right, 3),
                             to_pixel(ndc_bounds.max.y, viewport.bottom, 3)});
}

}  // namespace

ImageTracer::ImageTracer(const Mesh& mesh, const Bvh4& bvh, const PipelineState& pipeline_state,
                         int width, int height)
    : bvh_(bvh),
      pipeline_state_(pipeline_state),
      bounds_{0, 0, width, height},
      uniforms_(mesh, pipeline_state.view_setup, width, height),
      ray_generator_(uniforms_, pipeline_state, width, height),
      covered_bounds_(project_mesh_bounds(uniforms_, bounds_)) {}

Rect2i ImageTracer::get_covered_tiles() const {
  if (covered_bounds_.empty()) return {};
  const auto [left, top, right, bottom] = covered_bounds_;
  return {left / bin_size, top / bin_size, (right - 1) / bin_size + 1, (bottom - 1) / bin_size + 1};
}

void ImageTracer::trace_opaque_block(RenderTarget target, const SamplePass& pass,
                                     Rect2i block) const {
  BlockHits block_hits;
  if (!bvh_.intersect_closest(pass.ray_generator, block.get_origin(), block_hits)) return;
  const Mask depth_test_disabled = pipeline_state_.depth_test ? 0 : -1;
  std::array<SurfacePoint4, lane_count> points;
  std::array<BarycentricDerivatives, lane_count> derivatives;
  std::array<Mask, lane_count> masks;
  std::array<int, lane_count> rows;
  size_t row_count = 0;
  for (int y = block.top; y < block.bottom; ++y) {
    Hit4& row_hits = block_hits[y - block.top];
    float* const stored_depths = &target.depth_buffer.at({block.left, y}, pass.sample);
    const Float4 depth = ray_generator_.to_depth(row_hits.distance);
    const Mask visible_mask = (row_hits.points.primitive >= 0) & make_prefix_mask(block.width()) &
                              (passes_depth_test(depth, load(stored_depths)) | depth_test_disabled);
    if (!any(visible_mask)) continue;
    store(stored_depths, select(visible_mask, depth, load(stored_depths)));
    // The shader requires a valid triangle index in inactive lanes too.
    if (any(~visible_mask))
      row_hits.assign_masked(~visible_mask,
                             Hit4::from_hit(row_hits[find_first_lane(visible_mask)]));
    if (uniforms_.needs_derivatives) {
      derivatives[row_count] = ray_generator_.compute_derivatives(
          {uniforms_.mesh}, row_hits.points,
          pass.ray_generator.compute_directions(block.left + lane_index, y), row_hits.distance);
    }
    points[row_count] = row_hits.points;
    masks[row_count] = visible_mask;
    rows[row_count++] = y;
  }
  std::array<Color4, lane_count> colors;
  pipeline_state_.shader->run_batch(uniforms_, {points.data(), row_count},
                                    uniforms_.needs_derivatives ? derivatives.data() : nullptr,
                                    colors.data());
  for (size_t i = 0; i < row_count; ++i) {
    if (target.get_sample_count() == 1) {
      target.write({block.left, rows[i]}, colors[i], masks[i]);
    } else {
      target.write_fragments({block.left, rows[i]}, colors[i], masks[i] & 1 << pass.sample);
    }
  }
}

Color ImageTracer::shade_hit(const Ray& ray, const Hit& hit) const {
  const SurfacePoint4 points = Hit4::from_hit(hit).points;
  if (!uniforms_.needs_derivatives) return (*pipeline_state_.shader)(uniforms_, points).x;
  const BarycentricDerivatives derivatives = ray_generator_.compute_derivatives(
      {uniforms_.mesh}, points, broadcast(ray.direction), hit.distance);
  return (*pipeline_state_.shader)(uniforms_, points, &derivatives).x;
}

/// Follows one ray through cutouts and translucent surfaces, and blends those from back to front.
void ImageTracer::trace_layers(RenderTarget target, const SamplePass& pass, Pixel pixel) const {
  std::array<Color, Ray::max_layer_count> colors;
  int color_count = 0;
  Hit previous_layer;
  for (Ray ray = pass.ray_generator.generate_ray(pixel); color_count < Ray::max_layer_count;) {
    const Hit hit = bvh_.intersect_closest(ray);
    if (!hit.is_valid()) break;
    float& stored_depth = target.depth_buffer.at(pixel, pass.sample);
    const float depth = ray_generator_.to_depth(hit.distance).x;
    if (pipeline_state_.depth_test && !passes_depth_test(depth, stored_depth)) break;
    const Color color = shade_hit(ray, hit);
    ray.skip_through(hit);
    if (is_opaque(color)) {
      colors[color_count++] = color;
      stored_depth = depth;
      break;
    }
    if (is_transparent(color) || hit.is_same_crossing(previous_layer)) continue;
    colors[color_count++] = color;
    previous_layer = hit;
  }
  while (color_count > 0) target.write_fragment(pixel, colors[--color_count], 1u << pass.sample);
}

void ImageTracer::trace_tile(RenderTarget target, Pixel tile_coord) const {
  const Rect2i tile = get_tile_rect(bounds_, tile_coord, bin_size);
  const int sample_count = target.get_sample_count();
  for (int sample = 0; sample < sample_count; ++sample) {
    const SamplePass pass = {ray_generator_.select_sample(sample, sample_count), sample};
    if (uniforms_.has_transparency) {
      for (const Pixel pixel : tile.intersect(covered_bounds_)) trace_layers(target, pass, pixel);
      continue;
    }
    for (const Pixel block_coord : compute_tile_grid(tile, lane_count)) {
      const Rect2i block = get_tile_rect(tile, block_coord, lane_count);
      if (!block.intersect(covered_bounds_).empty()) trace_opaque_block(target, pass, block);
    }
  }
}

void trace_image(RenderTarget target, const ImageTracer& tracer) {
  const Rect2i tiles = tracer.get_covered_tiles();
  parallel_for(static_cast<int>(tiles.area()), get_available_thread_count(), [&](int index) {
    tracer.trace_tile(target,
                      {tiles.left + index % tiles.width(), tiles.top + index / tiles.width()});
  });
}

}  // namespace pixelstep::rays
