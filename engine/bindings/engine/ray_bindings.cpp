// BVH construction and ray casting for `pixelstep/engine`. web/engine/rays.ts validates every
// argument.
#include "bindings/engine/mesh_handle.hpp"
#include "bindings/to_js.hpp"
#include "bvh/ray_sort.hpp"
#include "core/thread_pool.hpp"

namespace pixelstep {
namespace {

struct BvhSummary {
  int node_count;
  int leaf_count;
  int depth;
};

class BvhBuildJob {
 public:
  BvhBuildJob(const MeshHandle& handle, int method, int leaf_size, int bin_count)
      : bvh_pair_({&handle.get_mesh()},
                  {static_cast<rays::SplitMethod>(method), leaf_size, bin_count, true}) {}

  bool is_done() const { return bvh_pair_.is_done(); }
  void advance() { bvh_pair_.advance(); }
  double get_progress() const { return bvh_pair_.get_progress(); }

  BvhSummary move_result_to(MeshHandle& handle) {
    handle.bvh = std::move(bvh_pair_.finish_build());
    const rays::Bvh& bvh = bvh_pair_.binary;
    return {2 * bvh.get_split_count() + 1, bvh.get_split_count() + 1, bvh.get_depth()};
  }

 private:
  rays::BvhPair bvh_pair_;
};

/// Returns a buffer for `ray_count` rays. Everything that can grow the WebAssembly memory runs
/// first, so the view stays valid.
JsBytes allocate_ray_buffer(MeshHandle& handle, int ray_count) {
  handle.get_or_build_bvh();
  handle.ray_buffer.resize(ray_count);
  return make_memory_view(handle.ray_buffer);
}

/// Casts the buffered rays. Overwrites the x and y of each origin with the hit's triangle index and
/// distance.
void cast_buffered_rays(MeshHandle& handle, int cull) {
  const MeshSpace& space = handle.get_mesh().space;
  const rays::Bvh4& bvh = handle.get_or_build_bvh();
  // The mesh lies within this distance of the origin of mesh space.
  constexpr double bounding_radius = 16;
  const auto cast_ray = [&](Point3& origin, Point3 direction) {
    const double max_component =
        std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    const Point3 scaled_direction = direction / max_component;
    const Point3 local_origin = (origin - space.origin) / space.scale;
    // Advance a distant origin toward the mesh in double precision.
    const double t_offset = std::max(
        0.0, -dot(local_origin, scaled_direction) / dot(scaled_direction, scaled_direction) -
                 bounding_radius);
    const rays::Hit hit =
        bvh.intersect_closest({.origin = to_vec3(local_origin + scaled_direction * t_offset),
                               .direction = to_vec3(scaled_direction),
                               .cull = static_cast<CullMode>(cull)});
    origin.x = hit.primitive;
    origin.y = (t_offset + hit.distance) * space.scale / max_component;
  };
  constexpr size_t batch_size = 64;
  const size_t ray_count = handle.ray_buffer.size();
  const std::vector<uint32_t> order =
      rays::sort_rays_by_morton_code(handle.ray_buffer, handle.get_mesh().bounds);
  parallel_for(static_cast<int>((ray_count + batch_size - 1) / batch_size),
               get_available_thread_count(), [&](int index) {
                 const auto batch_indices = std::span(order).subspan(
                     index * batch_size, std::min(batch_size, ray_count - index * batch_size));
                 // The rays are scattered in memory. Gathering them in one loop overlaps the cache
                 // misses.
                 std::array<std::array<Point3, 2>, batch_size> batch;
                 std::ranges::transform(batch_indices, batch.begin(),
                                        [&](uint32_t i) { return handle.ray_buffer[i]; });
                 for (size_t i = 0; i < batch_indices.size(); ++i) {
                   cast_ray(batch[i][0], batch[i][1]);
                   handle.ray_buffer[batch_indices[i]][0] = batch[i][0];
                 }
               });
}

}  // namespace

EMSCRIPTEN_BINDINGS(rays) {
  emscripten::constant("maxLeafSize", rays::BuildOptions::max_leaf_size);
  emscripten::constant("maxBinCount", rays::max_bin_count);
  emscripten::value_object<BvhSummary>("BvhSummary")
      .field("nodes", &BvhSummary::node_count)
      .field("leaves", &BvhSummary::leaf_count)
      .field("depth", &BvhSummary::depth);
  emscripten::class_<BvhBuildJob>("BvhBuildJob")
      .constructor<const MeshHandle&, int, int, int>()
      .function("isDone", &BvhBuildJob::is_done)
      .function("advance", &BvhBuildJob::advance)
      .function("getProgress", &BvhBuildJob::get_progress)
      .function("attachToMesh", &BvhBuildJob::move_result_to);
  emscripten::function("allocateRayBuffer", &allocate_ray_buffer);
  emscripten::function("castBufferedRays", &cast_buffered_rays);
}

}  // namespace pixelstep
