#include <doctest/doctest.h>

#include "pipeline/tile_renderer.hpp"
#include "random.hpp"
#include "raytrace/image_tracer.hpp"
#include "raytrace/whitted.hpp"
#include "scene/shapes.hpp"

namespace pixelstep::rays {
namespace {

Vec3 make_random_vector(Random& random, double extent) {
  return to_vec3({random.next_double(-extent, extent), random.next_double(-extent, extent),
                  random.next_double(-extent, extent)});
}

/// Returns a lattice point, so that rays hit edges, vertices and bounding box planes exactly.
Vec3 make_lattice_point(Random& random) {
  const auto pick_component = [&] { return to_float(random.next_int(-4, 4)) / 4; };
  return {pick_component(), pick_component(), pick_component()};
}

Mesh make_triangle_mesh(const std::vector<Vec3>& positions) {
  MeshArrays arrays;
  for (const auto [x, y, z] : positions) arrays.positions.insert(arrays.positions.end(), {x, y, z});
  return *make_mesh(arrays);
}

/// Returns edge-case triangles: axis-aligned, duplicated, degenerate and slivers.
Mesh make_edge_case_mesh(Random& random) {
  std::vector<Vec3> positions;
  for (int remaining_count = random.next_int(1, 150); remaining_count > 0; --remaining_count) {
    const Vec3 a = make_lattice_point(random);
    Vec3 b = make_lattice_point(random);
    Vec3 c = make_lattice_point(random);
    switch (random.next_int(0, 7)) {
      case 0: b.x = c.x = a.x; break;
      case 1: b.y = c.y = a.y; break;
      case 2: b.z = c.z = a.z; break;
      case 3: c = mix(a, b, to_float(random.next_int(0, 2)) / 2); break;
      case 4: c = b + make_random_vector(random, 1e-5); break;
      case 5:
        b = a + make_random_vector(random, 0.3), c = a + make_random_vector(random, 0.3);
        break;
      default: break;
    }
    for (int copy_count = random.next_int(0, 5) == 0 ? 6 : 1; copy_count > 0; --copy_count) {
      positions.insert(positions.end(), {a, b, c});
    }
  }
  return make_triangle_mesh(positions);
}

Ray make_edge_case_ray(Random& random) {
  Ray ray = {
      .origin = random.next_int(0, 1) ? make_lattice_point(random) : make_random_vector(random, 3),
      .cull = static_cast<CullMode>(random.next_int(0, 2))};
  while (ray.direction == Vec3{}) {
    const auto pick_component = [&] {
      return std::array{0.0f, -0.0f, 1.0f, -1.0f}[random.next_int(0, 3)];
    };
    ray.direction = std::array{Vec3{pick_component(), pick_component(), pick_component()},
                               make_lattice_point(random) - ray.origin,
                               make_random_vector(random, 1)}[random.next_int(0, 2)];
  }
  return ray;
}

BuildOptions make_random_build_options(Random& random) {
  return {static_cast<SplitMethod>(random.next_int(0, 1)),
          random.next_int(0, 1) ? random.next_int(1, 4) : random.next_int(1, 32),
          random.next_int(2, 64), random.next_int(0, 1) == 1};
}

/// Checks both BVHs against brute force with random rays. Returns the number of rays that hit.
int check_against_brute_force(Random& random, const Geometry& geometry) {
  BvhPair bvh_pair(geometry, make_random_build_options(random));
  bvh_pair.finish_build();
  int hit_count = 0;
  for (int i = 0; i < 300; ++i) {
    CAPTURE(i);
    Ray ray = make_edge_case_ray(random);
    const Hit expected = intersect_brute_force(geometry, ray);
    hit_count += expected.is_valid() ? 1 : 0;
    REQUIRE(traverse_bvh(bvh_pair.binary, ray, NoProbe{}) == expected);
    REQUIRE(bvh_pair.wide.intersect_closest(ray) == expected);
    ray.any_hit = true;
    REQUIRE(traverse_bvh(bvh_pair.binary, ray, NoProbe{}).is_valid() == expected.is_valid());
    REQUIRE(bvh_pair.wide.intersect_closest(ray).is_valid() == expected.is_valid());
  }
  return hit_count;
}

TEST_CASE("ray-triangle and ray-sphere intersections match the analytic results") {
  const Mesh mesh = make_triangle_mesh({{0, 0, 0}, {2, 0, 0}, {0, 2, 0}});
  const Geometry geometry = {&mesh};
  CHECK(intersect_brute_force(geometry, {{0.5f, 1, 3}, {0, 0, -2}}) ==
        Hit{1.5f, 0, {0.25f, 0.25f, 0.5f}});
  CHECK(intersect_brute_force(geometry, {{0.5f, 1, -3}, {0, 0, 1}}) ==
        Hit{3, 0, {0.25f, 0.25f, 0.5f}, true});
  CHECK(!intersect_brute_force(geometry, {{0.5f, 1, -3}, {0, 0, 1}, 0, CullMode::back}).is_valid());
  CHECK(!intersect_brute_force(geometry, {{0.5f, 1, 3}, {0, 0, 1}}).is_valid());
  CHECK(!intersect_brute_force(geometry, {{1.5f, 1, 3}, {0, 0, -1}}).is_valid());

  const Ray ray = {{}, {0, 0, -1}};
  const Quadratic quadratic = solve_ray_sphere(ray, {{0, 3, -10}, 5});
  CHECK(std::array{quadratic.a, quadratic.b, quadratic.c, quadratic.discriminant} ==
        std::array<double, 4>{1, -20, 84, 64});
  CHECK(select_closest_root(quadratic, ray, 0) == Hit{6, 0});
  CHECK(select_closest_root(solve_ray_sphere(ray, {{}, 2}), ray, 0) == Hit{2, 0, {}, true});
  CHECK(!select_closest_root(solve_ray_sphere(ray, {{0, 0, 10}, 5}), ray, 0).is_valid());
}

TEST_CASE("binary and 4-wide BVH traversal match brute force") {
  int hit_count = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Mesh mesh = make_edge_case_mesh(random);
    hit_count += check_against_brute_force(random, {&mesh});
    std::vector<Sphere> spheres(random.next_int(1, 60));
    for (Sphere& sphere : spheres)
      sphere = {make_lattice_point(random), to_float(random.next_int(1, 4)) / 8};
    hit_count += check_against_brute_force(random, {nullptr, spheres});
  }
  CHECK(hit_count > 20'000);
}

TEST_CASE("packet traversal matches brute force") {
  int hit_count = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Mesh mesh = make_edge_case_mesh(random);
    const Ray view_ray = make_edge_case_ray(random);
    const PipelineState state = {
        .view_setup = {{to_point3(view_ray.origin), to_point3(view_ray.at(1)),
                        random.next_double(5, 150), static_cast<Projection>(seed % 2)}},
        .cull = view_ray.cull};
    // An odd viewport size produces rays that lie in the coordinate planes.
    const Rect2i viewport = {0, 0, 25, 17};
    const RayGenerator ray_generator({mesh, state.view_setup, 25, 17}, state, 25, 17);
    BvhPair bvh_pair({&mesh}, make_random_build_options(random));
    for (const Pixel tile_coord : compute_tile_grid(viewport, 4)) {
      const Rect2i box = get_tile_rect(viewport, tile_coord, 4);
      BlockHits block;
      if (!bvh_pair.finish_build().intersect_closest(ray_generator, box.get_origin(), block))
        block = {};
      for (const Pixel pixel : box) {
        const Hit expected = intersect_brute_force({&mesh}, ray_generator.generate_ray(pixel));
        hit_count += expected.is_valid() ? 1 : 0;
        REQUIRE(block[pixel.y - box.top][pixel.x - box.left] == expected);
      }
    }
  }
  CHECK(hit_count > 10'000);
}

TEST_CASE("ray intersection with a closed mesh is watertight at vertices and edges") {
  for (const Mesh& mesh : {make_sphere(3000), make_cube()}) {
    BvhPair bvh_pair({&mesh}, {});
    const Bvh4& bvh4 = bvh_pair.finish_build();
    Random random(1);
    for (int i = 0; i < 30'000; ++i) {
      const int triangle = random.next_int(0, static_cast<int>(mesh.triangle_count) - 1);
      const auto get_vertex_position = [&](int vertex_offset) {
        return Geometry{&mesh}.get_vertex(triangle, (i + vertex_offset) % 3).position;
      };
      const Vec3 target_point = mix(get_vertex_position(0), get_vertex_position(1),
                                    i % 2 ? 0 : static_cast<float>(random.next_double(0, 1)));
      const Vec3 origin = i % 5 ? make_random_vector(random, 0.5) : Vec3{};
      CAPTURE(i);
      REQUIRE(bvh4.intersect_closest({origin, target_point - origin}).is_valid());
      REQUIRE(traverse_bvh(bvh_pair.binary, {origin, target_point - origin}, NoProbe{}).is_valid());
    }
  }
}

TEST_CASE("a ray BVH of a million identical triangles has the depth of median splits") {
  Mesh mesh = make_triangle_mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
  mesh.primitives.resize(mesh.triangle_count = 1'000'000, mesh.primitives[0]);
  for (const SplitMethod method : {SplitMethod::sah, SplitMethod::median}) {
    BvhPair bvh_pair({&mesh}, {method});
    CHECK(bvh_pair.finish_build().intersect_closest({{0.125f, 0.125f, 1}, {0, 0, -1}}).primitive ==
          0);
    CHECK(bvh_pair.binary.get_depth() ==
          18);  // the minimum depth: 2^18 leaves of 4 triangles hold a million
  }
}

TEST_CASE("ray BVH depth is bounded when every split separates one primitive") {
  std::vector<Sphere> spheres;
  float x = 1e15f;
  while (x > 1e-25f) {
    spheres.push_back({{x, 0, 0}, x / 10});
    x /= 2.5f;
  }
  BvhPair bvh_pair({nullptr, spheres}, {SplitMethod::sah, 1, 2});
  bvh_pair.finish_build();
  CHECK(bvh_pair.binary.get_depth() > Bvh::max_sah_depth);
  CHECK(bvh_pair.binary.get_depth() <= Bvh::max_depth);
  CHECK(bvh_pair.wide.intersect_closest({{}, {1, 0, 0}}).primitive == std::ssize(spheres) - 1);
}

TEST_CASE("with 10,000 triangles a ray needs under 1% of the brute-force intersection tests") {
  const Mesh mesh = make_knot(10'000);
  BvhPair bvh_pair({&mesh}, {});
  bvh_pair.finish_build();
  Random random(1);
  TestCounter counter;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 origin = normalize(make_random_vector(random, 1)) * 3;
    traverse_bvh(bvh_pair.binary, {origin, make_random_vector(random, 0.5) - origin}, counter);
  }
  CHECK(counter.get_total() / 1000 < 100);
}

TEST_CASE("ray tracing and rasterization produce matching images") {
  constexpr int width = 401;
  constexpr int height = 299;
  for (const Mesh& mesh : {make_teapot(), make_knot(20'000), make_cube()}) {
    BvhPair bvh_pair({&mesh}, {});
    for (int view_index = 0; view_index < 6; ++view_index) {
      CAPTURE(view_index);
      // The last two cameras are inside the mesh bounds, and their near plane clips the mesh.
      const Camera camera =
          view_index < 4 ? Camera{{2, 1.5, 3}, {}, 45, static_cast<Projection>(view_index % 2)}
                         : Camera{{0.1, 0.05, 0.2}, {1, 0, -1}, 100, Projection::perspective, 0.2};
      const PipelineState state = {.view_setup = {camera},
                                   .shader = find_shader("normals"),
                                   .cull = static_cast<CullMode>(view_index % 3)};
      Image rasterized(width, height);
      Image traced(width, height);
      DepthBuffer depth_buffer(width, height);
      BinnedDraw binned_draw;
      binned_draw.prepare(mesh, state, width, height);
      render_tiled({rasterized.get_view(), depth_buffer}, binned_draw);
      depth_buffer.clear();
      trace_image({traced.get_view(), depth_buffer},
                  {mesh, bvh_pair.finish_build(), state, width, height});
      int coverage_mismatch_count = 0;
      int color_mismatch_count = 0;
      for (const Pixel pixel : rasterized.get_view().bounds()) {
        const Color a = rasterized.get_view()[pixel];
        const Color b = traced.get_view()[pixel];
        coverage_mismatch_count += (a == black) != (b == black) ? 1 : 0;
        color_mismatch_count += std::abs(get_channel(a, 0) - get_channel(b, 0)) > 8 ? 1 : 0;
      }
      CHECK(coverage_mismatch_count < width * height / 1000);
      CHECK(color_mismatch_count < width * height / 300);
    }
  }
}

/// Counts the self-shadowed pixels of a convex shape that face the light.
int count_shadow_acne(const Geometry& geometry, double size, float offset) {
  const ViewSetup view_setup = {
      .camera = {{1, 2, 4}},
      .model_matrix = Transform::make_scale(Point3{1, 1, 1} / size) *
                      Transform::make_translation(-geometry.mesh->bounds.get_center())};
  BvhPair bvh_pair(geometry, {});
  bvh_pair.finish_build();
  const Scene scene(bvh_pair, view_setup, {.max_bounces = 0, .origin_offset_ulps = offset}, 96, 96);
  const SimdIntersector intersector{scene};
  int acne_count = 0;
  for (const Pixel pixel : Rect2i{0, 0, 96, 96}) {
    const Ray ray = scene.ray_generator().generate_ray(pixel);
    const Hit hit = intersector(ray);
    trace_whitted(intersector, ray, hit, 0, [&]<class Event>(const Event& event) {
      if constexpr (std::is_same_v<Event, ShadowRayTraced>) {
        acne_count +=
            event.occluder.is_valid() && event.occluder.primitive == hit.primitive ? 1 : 0;
      }
      return false;
    });
  }
  return acne_count;
}

TEST_CASE("the default shadow ray offset prevents acne at any scale, and a zero offset causes it") {
  for (const double size : {1e-9, 1e-3, 1.0, 777.0, 1e9}) {
    for (const double origin_distance : {0.0, 3.0, 1e5}) {
      CAPTURE(size);
      CAPTURE(origin_distance);
      MeshArrays arrays = {.positions = {-1, -0.3, 0.7, 0.9, 0.1, 0.3, 0.1, 0.8, -0.6}};
      for (double& value : arrays.positions) value = (value + origin_distance) * size;
      const Mesh mesh = *make_mesh(arrays);
      CHECK(count_shadow_acne({&mesh}, size, WhittedOptions{}.origin_offset_ulps) == 0);
      CHECK(count_shadow_acne({&mesh}, size, 0) > 100);
    }
    SphereScene sphere_scene(1);
    sphere_scene.spheres[0].radius = static_cast<float>(size);
    sphere_scene.bounds_mesh.bounds = {Point3{-1, -1, -1} * size, Point3{1, 1, 1} * size};
    CHECK(count_shadow_acne(sphere_scene.geometry(), size, WhittedOptions{}.origin_offset_ulps) ==
          0);
    CHECK(count_shadow_acne(sphere_scene.geometry(), size, 0) > 100);
  }
}

}  // namespace
}  // namespace pixelstep::rays
