#include "raytrace/ray_generator.hpp"

#include "raster/sample_pattern.hpp"

namespace pixelstep::rays {

RayGenerator::RayGenerator(const Uniforms& uniforms, const PipelineState& pipeline_state, int width,
                           int height)
    : world_scale_(static_cast<float>(uniforms.world_scale)) {
  image_center_ = {to_float(width - 1) / 2, to_float(height - 1) / 2};
  is_perspective_ = uniforms.is_perspective;

  // The dual basis of the clip-space x and y rows and the view direction: each vector changes one
  // of the three by 1 and keeps the others. It also holds for an off-center or skewed projection.
  const Point3 x_row = get_linear_row(uniforms.shading_to_clip, 0);
  const Point3 y_row = get_linear_row(uniforms.shading_to_clip, 1);
  const Point3 forward = to_point3(uniforms.forward);
  const double determinant = dot(x_row, cross(y_row, forward));
  const Point3 x_axis = cross(y_row, forward) / determinant;
  const Point3 y_axis = cross(forward, x_row) / determinant;
  const auto to_mesh_space = [&](Point3 vector) { return uniforms.to_mesh_space(to_vec3(vector)); };

  const double clip_extent = 2 * (is_perspective_ ? uniforms.world_scale : 1);
  step_x_ = to_mesh_space(x_axis * (clip_extent / width));
  step_y_ = to_mesh_space(y_axis * (-clip_extent / height));
  center_ray_ = {.origin = uniforms.to_mesh_space(uniforms.eye),
                 .direction = to_mesh_space(cross(x_row, y_row) / determinant),
                 .cull = pipeline_state.cull};

  const auto near = static_cast<float>(pipeline_state.view_setup.camera.get_near_distance() /
                                       uniforms.world_scale);
  if (is_perspective_) {
    center_ray_.t_min = near;
    return;
  }
  const Point3 eye = to_point3(uniforms.eye);
  const Point3 eye_in_clip = transform_point(uniforms.shading_to_clip, eye);
  center_ray_.origin = to_mesh_space(eye - x_axis * eye_in_clip.x - y_axis * eye_in_clip.y);
  // Orthographic rays start near the mesh, for floating-point precision, but in front of the floor.
  origin_offset_ = max(near, uniforms.min_distance - 16);
  center_ray_.origin = center_ray_.at(origin_offset_);
}

RayGenerator RayGenerator::select_sample(int sample, int sample_count) const {
  const auto [x, y] = get_sample_pattern(sample_count)[sample];
  RayGenerator generator = *this;
  generator.image_center_ = image_center_ - Vec2{to_float(x), to_float(y)} / float{subpixel_scale};
  return generator;
}

BarycentricDerivatives RayGenerator::compute_derivatives(const Geometry& geometry,
                                                         const SurfacePoint4& points,
                                                         const Vec3x4& directions, Float4 t) const {
  const auto gather_positions = [&](int vertex_index) {
    return gather([&](int lane) {
             return geometry.get_vertex(points.primitive[lane], vertex_index).load_position_and_u();
           })
        .xyz();
  };
  const Vec3x4 a = gather_positions(0);
  const Vec3x4 a_to_b = gather_positions(1) - a;
  const Vec3x4 a_to_c = gather_positions(2) - a;
  // Solves offset = Δβ a_to_b + Δγ a_to_c - Δt direction by Cramer's rule.
  const Vec3x4 beta_normal = cross(directions, a_to_c);
  const Vec3x4 gamma_normal = cross(a_to_b, directions);
  const Float4 scale = (is_perspective_ ? t : 1) / dot(a_to_b, beta_normal);
  const auto project_step = [&](Vec3 step) {
    return Vec2x4{dot(broadcast(step), beta_normal), dot(broadcast(step), gamma_normal)} * scale;
  };
  return {project_step(step_x_), project_step(step_y_)};
}

}  // namespace pixelstep::rays
