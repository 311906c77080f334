#include "raytrace/scene.hpp"

#include "shaders-none/lighting.hpp"

namespace pixelstep::rays {
namespace {

float get_max_abs_component(Vec3 v) {
  return max(max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

float compute_ulp(float magnitude) { return magnitude * std::numeric_limits<float>::epsilon(); }

/// Returns the mesh-space direction that `to_world` maps to world axis `axis`.
Point3 get_world_axis(const Transform& to_world, int axis) {
  const auto& row = to_world.rows[axis];
  return normalize(Point3{row[0], row[1], row[2]});
}

}  // namespace

Hit Floor::intersect_ray(const Ray& ray) const {
  const float t = dot(center - ray.origin, up) / dot(ray.direction, up);
  const Vec3 center_offset = ray.at(t) - center;
  if (!(t > ray.t_min && dot(center_offset, center_offset) < radius * radius)) return {};
  return {t, primitive, {}, dot(ray.direction, up) > 0};
}

Scene::Scene(const BvhPair& bvhs, const ViewSetup& view_setup, WhittedOptions options, int width,
             int height)
    : bvhs_(bvhs),
      options_(options),
      uniforms_(*geometry().mesh, view_setup, width, height),
      ray_generator_(uniforms_, {.view_setup = view_setup, .cull = CullMode::none}, width, height) {
  const Mesh& mesh = *uniforms_.mesh;
  const Transform to_world = view_setup.model_matrix * mesh.space.get_mesh_to_model_matrix();
  const Point3 up = get_world_axis(to_world, 1);
  up_ = to_vec3(up);

  // The floor is slightly below the geometry, so that a flat base is not coplanar with it.
  const auto radius = static_cast<float>(1 / uniforms_.world_scale);
  const Point3 half_extent = (mesh.bounds.max - mesh.bounds.min) / (2 * mesh.space.scale);
  const double floor_distance =
      dot(half_extent, {std::abs(up.x), std::abs(up.y), std::abs(up.z)}) + radius / 1000;
  const Vec3 center =
      mesh.space.from_model_space(mesh.bounds.get_center()) - to_vec3(up * floor_distance);
  // The floor is omitted if the camera is below it, because it would occlude the geometry.
  if (options.has_floor && dot(uniforms_.eye - center, up_) > 0) {
    floor_ = {center, up_, to_vec3(get_world_axis(to_world, 0)),
              to_vec3(get_world_axis(to_world, 2)), radius * 1.6f};
  }
}

SurfaceInteraction Scene::compute_floor_interaction(const Ray& ray, const Hit& hit) const {
  const Floor& floor = *floor_;  // set, because `hit` is on the floor
  const Vec3 position = ray.at(hit.distance);
  const auto get_checker_index = [&](Vec3 axis) {
    return static_cast<int>(std::floor(dot(position - floor.center, axis) * 5 / floor.radius));
  };
  const bool is_dark_square =
      (get_checker_index(floor.tangent) + get_checker_index(floor.bitangent)) % 2 != 0;
  const Vec3 geometric_normal = hit.is_back_face ? -floor.up : floor.up;
  const Vec3 albedo = is_dark_square ? Vec3{0.62f, 0.64f, 0.66f} : Vec3{0.92f, 0.91f, 0.88f};
  const float magnitude = max(get_max_abs_component(position), get_max_abs_component(ray.origin));
  return {position, geometric_normal,      geometric_normal, albedo, &matte_material_,
          0,        compute_ulp(magnitude)};
}

SurfaceInteraction Scene::compute_sphere_interaction(const Ray& ray, const Hit& hit) const {
  const Sphere& sphere = geometry().spheres[hit.primitive];
  // Reprojecting the point onto the sphere removes the rounding error accumulated along the ray.
  const Vec3 outward_normal = normalize(ray.at(hit.distance) - sphere.center);
  const Vec3 geometric_normal = hit.is_back_face ? -outward_normal : outward_normal;
  return {.position = sphere.center + outward_normal * sphere.radius,
          .geometric_normal = geometric_normal,
          .shading_normal = geometric_normal,
          .albedo = sphere.color,
          .material = &glossy_material_,
          .reflectivity = options_.reflectivity * sphere.reflectivity,
          .position_ulp = compute_ulp(get_max_abs_component(sphere.center) + sphere.radius)};
}

SurfaceInteraction Scene::compute_triangle_interaction(const Ray& ray, const Hit& hit) const {
  const SurfacePoint4 points = Hit4::from_hit(hit).points;
  FragmentInput surface{uniforms_, uniforms_.mesh->get_material(hit.primitive), points};
  BarycentricDerivatives derivatives;
  if (uniforms_.needs_derivatives) {
    // A secondary ray has no differentials. It uses the size of a pixel at its hit point, as in
    // pbrt.
    const Float4 distance = surface.get_view_distance();
    derivatives = ray_generator_.compute_derivatives(geometry(), points, broadcast(ray.direction),
                                                     max(distance, -distance));
    surface.derivatives = &derivatives;
  }
  const Vec4x4 base_color = surface.get_base_color();
  const auto get_vertex_magnitude = [&](int vertex_index) {
    return get_max_abs_component(geometry().get_vertex(hit.primitive, vertex_index).position);
  };
  return {.position = extract_lane(surface.get_position(), 0),
          .geometric_normal = extract_lane(surface.get_face_normal(), 0),
          .shading_normal = extract_lane(surface.get_normal(), 0),
          .albedo = extract_lane(base_color.xyz(), 0),
          .material = &surface.material,
          .reflectivity = options_.reflectivity / 2,
          .position_ulp = compute_ulp(
              max(max(get_vertex_magnitude(0), get_vertex_magnitude(1)), get_vertex_magnitude(2))),
          .opacity = base_color.w.x < 254.5f / 255 && ray.layer_count < Ray::max_layer_count
                         ? base_color.w.x
                         : 1};
}

SurfaceInteraction Scene::compute_interaction(const Ray& ray, const Hit& hit) const {
  if (hit.primitive == Floor::primitive) return compute_floor_interaction(ray, hit);
  return geometry().has_spheres() ? compute_sphere_interaction(ray, hit)
                                  : compute_triangle_interaction(ray, hit);
}

Vec3 Scene::shade(const SurfaceInteraction& interaction, const Ray& ray, bool is_lit) const {
  if (!is_lit) return interaction.albedo * shaders::ambient;
  // The specular term uses the ray's direction as the view direction.
  Uniforms ray_uniforms = uniforms_;
  ray_uniforms.is_perspective = false;
  ray_uniforms.forward = normalize(ray.direction);
  const SurfacePoint4 unused_points{};
  const auto [diffuse, specular] = shaders::evaluate_blinn_phong(
      {ray_uniforms, *interaction.material, unused_points}, broadcast(interaction.position),
      broadcast(interaction.shading_normal));
  return interaction.albedo * diffuse.x + interaction.material->specular * specular.x;
}

Vec3 Scene::compute_sky_color(const Ray& ray) const {
  if (!options_.has_sky) {
    const auto get_level = [&](int i) { return to_float(get_channel(uniforms_.background, i)); };
    return Vec3{get_level(0), get_level(1), get_level(2)} / 255;
  }
  const float elevation = dot(normalize(ray.direction), up_);
  return mix(Vec3{0.07f, 0.09f, 0.13f}, Vec3{0.45f, 0.62f, 0.9f}, max(0, elevation + 0.25f) * 0.8f);
}

SphereScene::SphereScene(int count) {
  constexpr float large_radius = 0.36f;
  constexpr float inner_radius = 0.3f;
  constexpr float outer_radius = 0.93f;
  constexpr std::array<Vec3, 5> colors = {{{0.17f, 0.77f, 0.7f},
                                           {0.95f, 0.65f, 0.25f},
                                           {0.9f, 0.3f, 0.45f},
                                           {0.3f, 0.5f, 0.95f},
                                           {0.9f, 0.9f, 0.85f}}};
  spheres.reserve(count);
  spheres.push_back({{}, large_radius, {0.75f, 0.78f, 0.82f}, 1});
  // A Vogel spiral: consecutive spheres differ by the golden angle, with equal area per sphere.
  const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
  const float max_radius = min(0.62f / std::sqrt(to_float(count)), 0.16f);
  for (int i = 1; i < count; ++i) {
    const float radius = max_radius * (0.6f + 0.1f * to_float(i * 7 % 5 + i % 3) / 1.5f);
    const float min_distance = inner_radius + 1.3f * max_radius;
    const float max_distance = outer_radius - max_radius;
    const double radial_distance = std::sqrt(mix(
        min_distance * min_distance, max_distance * max_distance, to_float(i) / to_float(count)));
    const Point3 position = {radial_distance * std::cos(i * golden_angle), radius - large_radius,
                             radial_distance * std::sin(i * golden_angle)};
    spheres.push_back(
        {to_vec3(position), radius, colors[i % colors.size()], i % 4 == 0 ? 1 : 0.2f});
  }
  bounds_mesh.bounds = {{-outer_radius, -large_radius, -outer_radius},
                        {outer_radius, large_radius, outer_radius}};
}

}  // namespace pixelstep::rays
