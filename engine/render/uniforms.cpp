#include "render/uniforms.hpp"

namespace pixelstep {

Transform Uniforms::apply_transform(const Transform& transform) {
  // Shading space keeps the mesh at about unit size: it omits the translation and the overall
  // scale.
  double scale = 0;
  for (int i = 0; i < 3; ++i) scale = std::max(scale, length(get_linear_row(transform, i)));
  if (scale == 0) scale = 1;
  Transform linear;
  for (const auto [column, row] : Rect2i{0, 0, 3, 3})
    linear.rows[row][column] = transform.rows[row][column] / scale;
  const MeshSpace& space = mesh->space;
  shading_to_model = MeshSpace{transform_point(transform, space.origin), space.scale * scale}
                         .get_mesh_to_model_matrix();

  const double determinant = compute_determinant(linear);
  const Transform inverse =
      determinant != 0 ? invert_affine(linear) : Transform::make_scale({0, 0, 0});
  const auto cofactors = compute_cofactor_rows(linear);
  const double normal_scale =
      std::max({length(cofactors[0]), length(cofactors[1]), length(cofactors[2]), 1e-300});
  has_transform = true;
  is_mirrored = determinant < 0;
  for (int i = 0; i < 3; ++i) {
    to_shading_space.rows[i] = to_vec3(get_linear_row(linear, i));
    to_mesh_space.rows[i] = to_vec3(get_linear_row(inverse, i));
    normal_to_shading_space.rows[i] =
        to_vec3(cofactors[i] / (is_mirrored ? -normal_scale : normal_scale));
  }
  return linear;
}

void Uniforms::prepare_materials() {
  common_shininess = mesh->materials.front().shininess;
  for (const Material& material : mesh->materials) {
    has_transparency |= !is_opaque(material);
    if (material.shininess != common_shininess) common_shininess = 0;
    if (!material.texture) continue;
    has_textures = true;
    needs_derivatives = filter == TextureFilter::trilinear;
    if (needs_derivatives) material.texture->build_mipmaps();
  }
}

Uniforms::Uniforms(const Mesh& mesh, const ViewSetup& view_setup, int width, int height)
    : mesh(&mesh),
      shading_to_model(mesh.space.get_mesh_to_model_matrix()),
      is_perspective(view_setup.camera.projection == Projection::perspective),
      filter(view_setup.filter),
      background(view_setup.background),
      opacity(view_setup.opacity) {
  PIXELSTEP_ASSERT(width > 0 && height > 0);
  PIXELSTEP_ASSERT(opacity >= 0 && opacity <= 1);
  prepare_materials();
  const Transform mesh_to_shading =
      view_setup.transform ? apply_transform(*view_setup.transform) : Transform{};
  const Transform view = view_setup.camera.get_view_matrix();
  const Transform projection =
      view_setup.camera.get_projection_matrix(static_cast<double>(width) / height);
  const Transform shading_to_view = view * view_setup.model_matrix * shading_to_model;
  shading_to_clip = projection * shading_to_view;
  mesh_to_clip = has_transform ? shading_to_clip * mesh_to_shading : shading_to_clip;

  // The inverse of a rotation is its transpose, so no general matrix inversion is needed.
  const auto multiply_transposed = [](const Transform& matrix, Point3 v) {
    return get_linear_row(matrix, 0) * v.x + get_linear_row(matrix, 1) * v.y +
           get_linear_row(matrix, 2) * v.z;
  };
  world_scale = length(get_linear_row(shading_to_view, 0));
  const auto view_to_shading = [&](Point3 direction) {
    return multiply_transposed(shading_to_view, direction) / (world_scale * world_scale);
  };
  eye = to_vec3(view_to_shading(-transform_point(shading_to_view, {})));
  forward = to_vec3(normalize(view_to_shading({0, 0, -1})));
  const Point3 light_direction = view_setup.light_direction
                                     ? transform_direction(view, *view_setup.light_direction)
                                     : Point3{-0.4, 0.6, 1};
  to_light = to_vec3(normalize(view_to_shading(light_direction)));
  pixel_size =
      static_cast<float>(2 / (projection.rows[1][1] * height * (is_perspective ? 1 : world_scale)));

  const float center_distance =
      dot(to_shading_space(mesh.space.from_model_space(mesh.bounds.get_center())) - eye, forward);
  const Vec3 half_extent = to_vec3((mesh.bounds.max - mesh.bounds.min) / (2 * mesh.space.scale));
  const auto [x, y, z] = to_vec3(multiply_transposed(mesh_to_shading, to_point3(forward)));
  const Vec3 abs_forward = {std::abs(x), std::abs(y), std::abs(z)};
  const float depth_extent = max(dot(half_extent, abs_forward), 1e-3f);
  min_distance =
      is_perspective ? max(center_distance - depth_extent, 0) : center_distance - depth_extent;
  max_distance = center_distance + depth_extent;
}

}  // namespace pixelstep
