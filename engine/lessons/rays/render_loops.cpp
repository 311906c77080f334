// The lesson's loops over pixels and primitives.
#include "lessons/rays/build_view.hpp"
#include "lessons/rays/scaling_benchmark.hpp"
#include "lessons/rays/sphere_view.hpp"
#include "mistakes/rays_mistakes.hpp"
#include "raster/rectangle.hpp"
#include "raster/sample_pattern.hpp"
#include "raytrace/whitted.hpp"

namespace pixelstep::rays {
namespace {

/// Shades a hit in gray, so that the colored bounding boxes drawn over it are distinguishable.
Color shade_untextured(const Scene& scene, const Ray& ray, const Hit& hit) {
  if (!hit.is_valid()) return from_hex(0x101318);
  const float n_dot_l =
      dot(scene.compute_interaction(ray, hit).shading_normal, scene.uniforms().to_light);
  return to_color(Vec3{1, 1, 1} * (0.26f + 0.4f * max(n_dot_l, 0)));
}

}  // namespace

template <class Intersector>
double ProgressiveRenderer::trace_block(const Intersector& intersector, Rect2i block,
                                        bool is_preview, int sample) {
  const Scene& scene = *scene_;
  const RayGenerator ray_generator = scene.ray_generator().select_sample(sample, sample_count_);
  const auto stopwatch = is_timed_ && !is_preview ? std::optional(Stopwatch()) : std::nullopt;
  const Pixel center_pixel = {block.left + block.width() / 2, block.top + block.height() / 2};
  const Rect2i pixels =
      is_preview ? Rect2i{center_pixel.x, center_pixel.y, center_pixel.x + 1, center_pixel.y + 1}
                 : block;

  BlockHits packet;
  const bool uses_packet = std::is_same_v<Intersector, SimdIntersector> && !is_preview &&
                           !geometry().has_spheres() && !scene.uniforms().has_transparency;
  if (uses_packet && !bvhs_->wide.intersect_closest(ray_generator, block.get_origin(), packet))
    packet = {};
  std::array<Hit, size_t{lane_count} * lane_count> hits;
  Hit* hit = hits.data();
  for (const Pixel pixel : pixels) {
    const Ray ray = ray_generator.generate_ray(pixel);
    int32_t& pixel_value = pixel_data_[pixel.y * grid_.width() + pixel.x];
    if (view_kind_ == RayView::heat_map) {
      TestCounter counter;
      traverse_bvh<typename Intersector::Policy>(bvhs_->binary, ray, counter);
      pixel_value = counter.get_total();
      continue;
    }
    *hit = uses_packet
               ? scene.intersect_floor(ray, packet[pixel.y - block.top][pixel.x - block.left])
               : intersector(ray);
    pixel_value = hit++->primitive;
  }

  const double primary_ray_ms = stopwatch ? stopwatch->get_elapsed_ms() : 0;
  const ImageView image = image_.get_view();
  hit = hits.data();
  for (const Pixel pixel : pixels) {
    const Ray ray = ray_generator.generate_ray(pixel);
    if (view_kind_ == RayView::heat_map) {
      image[pixel] = get_heat_map_color(1.0 * pixel_data_[pixel.y * grid_.width() + pixel.x] /
                                        get_heat_map_max());
    } else if (view_kind_ == RayView::scene) {
      image[pixel] = to_color(
          trace_whitted(intersector, ray, *hit++, whitted_options_.max_bounces, NoProbe{}));
    } else {
      image[pixel] = shade_untextured(scene, ray, *hit++);
    }
  }
  if (is_preview) {
    fill_rect(image, block, image[center_pixel]);
    const int32_t pixel_value = pixel_data_[center_pixel.y * grid_.width() + center_pixel.x];
    for (const Pixel pixel : block) pixel_data_[pixel.y * grid_.width() + pixel.x] = pixel_value;
  }
  return primary_ray_ms;
}

double ProgressiveRenderer::trace_block(Rect2i block, bool is_preview) {
  const auto trace_sample = [&](int sample) {
    if (!is_scalar_ && mistake_ == 0)
      return trace_block(SimdIntersector{*scene_}, block, is_preview, sample);
    return visit_ray_policy(mistake_, [&]<class Policy>(Policy) {
      return trace_block(ScalarIntersector<Policy>{*scene_}, block, is_preview, sample);
    });
  };
  if (is_preview || sample_count_ == 1) return trace_sample(0);

  const ImageView image = image_.get_view();
  std::array<ColorSum<Color>, size_t{lane_count} * lane_count> sums;
  double primary_ray_ms = 0;
  for (int sample = 0; sample < sample_count_; ++sample) {
    primary_ray_ms += trace_sample(sample);
    for (int index = 0; const Pixel pixel : block) sums[index++].add(image[pixel]);
  }
  for (int index = 0; const Pixel pixel : block)
    image[pixel] = sums[index++].compute_average(sample_count_);
  return primary_ray_ms;
}

void SphereView::run(ImageView image, StepController& controller) {
  current_event_.reset();
  if (controller.is_count_only())
    return controller.skip_steps(static_cast<int>(image.bounds().area()));
  if (controller.is_stopped()) return;
  StepProbe probe{controller, [&](const SphereTested& event, SourceLocation source) {
                    return controller.report_step(event.pixel, event.hit.is_valid(), source, [&] {
                      current_event_ = event;
                      return explain_sphere_test(event);
                    });
                  }};
  visit_ray_policy(mistake_, [&]<class Policy>(Policy) {
    trace_one_sphere<Policy>(image, ray_generator_, sphere_, probe);
  });
}

void BuildView::tint_children(ImageView image) const {
  const std::span<const BvhNode> nodes = get_bvh().nodes();
  const BvhNode& node = nodes[current_split_.node_index];
  const uint32_t upper_first_ref = nodes[node.first_child + 1].first_ref;
  const std::array tints = {get_theme_color(child_color_roles[0], true),
                            get_theme_color(child_color_roles[1], true)};
  Color* pixel = image.origin;
  for (const int32_t primitive : renderer_.pixel_data()) {
    // `primitive` may be stale data from the previous image.
    const bool is_valid_primitive = primitive >= 0 && primitive < std::ssize(ref_indices_);
    if (is_valid_primitive && ref_indices_[primitive] - node.first_ref < node.ref_count) {
      const uint32_t brightness = std::min(255, get_channel(*pixel, 0) * 3 / 2);
      *pixel = blend(black, tints[ref_indices_[primitive] < upper_first_ref ? 0 : 1], brightness);
    }
    ++pixel;
  }
}

void BuildView::replay_split(uint32_t index) {
  Bvh& bvh = renderer_.bvhs().binary;
  current_split_ = {.node_index = index, .centroid_bounds = bvh.compute_node_bounds(index)};
  const auto record_candidate = [&]<class Event>(const Event& event) {
    if constexpr (std::is_same_v<Event, SplitCandidate>) current_split_.candidates.push_back(event);
    return true;
  };
  // A separate controller reports the split, so that its location and variables can be cached.
  StepController split_controller(
      {.explain_from = 1, .on_explanation = [&](int, Explanation&& step) {
         current_split_.source = step.source;
         current_split_.watched = std::move(step.watched);
       }});
  StepProbe probe{split_controller, [&]<class Event>(const Event& event, SourceLocation source) {
                    if (std::is_same_v<Event, SplitChosen>)
                      split_controller.report_step({}, true, source, [] { return Explanation{}; });
                    return record_candidate(event);
                  }};
  const BvhNode& node = bvh.nodes()[index];
  bvh.partition_node(node, current_split_.centroid_bounds, probe);
  current_split_.is_sah_split = !current_split_.candidates.empty();

  if (current_split_.is_sah_split) return;
  current_split_.median_plane = infinity;
  for (const PrimitiveRef& ref : bvh.get_node_refs(get_child(1)))
    current_split_.median_plane = min(current_split_.median_plane, ref.get_centroid()[node.axis]);
  // A median split evaluates no SAH planes, so they are computed here for comparison.
  find_best_sah_split(bvh.get_node_refs(node),
                      bvh.make_bin_mapping(node, current_split_.centroid_bounds), record_candidate);
}

[[gnu::flatten]] int ScalingBenchmark::cast_rays(int method_index, size_t ray_count) {
  int hit_count = 0;
  for (; ray_count > 0; --ray_count) {
    const Ray& ray = rays_[next_ray_index_++ % rays_.size()];
    const Hit hit = method_index == 0 ? intersect_brute_force(bvhs_[0].geometry(), ray)
                                      : traverse_bvh(bvhs_[method_index - 1], ray, NoProbe{});
    hit_count += hit.is_valid() ? 1 : 0;
  }
  return hit_count;
}

}  // namespace pixelstep::rays
