// View parameters and shader uniforms, shared by the rasterizer and the ray tracer.
#pragma once

#include "scene/camera.hpp"

namespace pixelstep {

/// The camera, model matrix, light and texture filter for rendering a mesh.
struct ViewSetup {
  Camera camera;
  Transform model_matrix;  ///< model to world: rotation, translation and uniform scale
  /// World-space direction toward a directional light. Defaults to above, left of and behind the
  /// camera.
  std::optional<Point3> light_direction;
  TextureFilter filter = TextureFilter::trilinear;
  Color background = black;  ///< behind the mesh; also the fill color of wireframe faces
  /// Any affine transform of the model, applied before `model_matrix`. Normals follow it, and a
  /// mirrored front face stays a front face.
  std::optional<Transform> transform;
  float opacity = 1;  ///< in [0, 1]; multiplies the opacity of each material
};

/// A 3 × 3 matrix that transforms one vector or four.
struct LinearMap {
  std::array<Vec3, 3> rows = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  template <class Float>
  Vector3<Float> operator()(Vector3<Float> v) const {
    const auto dot_row = [&](Vec3 row) { return row.x * v.x + row.y * v.y + row.z * v.z; };
    return {dot_row(rows[0]), dot_row(rows[1]), dot_row(rows[2])};
  }
};

/// A `ViewSetup` converted to shading space, in which angles are as in world space. Without a
/// `ViewSetup::transform` it is mesh space, so that shaders need not transform vertices.
struct Uniforms {
  Uniforms() = default;
  /// `width` and `height` are the viewport size in pixels. `mesh` must outlive this object.
  Uniforms(const Mesh& mesh, const ViewSetup& view_setup, int width, int height);

  const Mesh* mesh = nullptr;
  Transform mesh_to_clip;  ///< the model-view-projection matrix
  Transform shading_to_clip;
  Transform shading_to_model;  ///< to the model's coordinates, after `ViewSetup::transform`
  bool has_transform = false;  ///< if false, the three maps below are the identity
  bool is_mirrored = false;
  LinearMap to_shading_space;
  LinearMap normal_to_shading_space;
  LinearMap to_mesh_space;  ///< zero if the transform is singular
  bool is_perspective = true;
  Vec3 eye;
  Vec3 forward;
  Vec3 to_light;
  float pixel_size = 0;  ///< in shading units; at distance 1 for a perspective camera
  // The mesh's range of distances from the camera plane.
  float min_distance = 0;
  float max_distance = 1;
  double world_scale = 1;  ///< world units per shading unit
  TextureFilter filter = TextureFilter::trilinear;
  Color background = black;
  float opacity = 1;
  bool has_textures = false;
  bool needs_derivatives = false;  ///< a texture is sampled with mipmaps
  bool has_transparency = false;   ///< a material fails `is_opaque`
  /// The output of the shader's vertex stage, one per vertex; null if that stage has not run.
  const Float4* vertex_outputs = nullptr;
  /// The exponent that all materials share, or 0 if they differ.
  int common_shininess = 0;

  bool is_opaque(const Material& material) const {
    return opacity * material.opacity >= 1 && !(material.has_alpha_map && material.texture);
  }

  /// Returns the unit vector from `point` toward the viewer.
  Vec3x4 get_view_direction(const Vec3x4& point) const {
    return is_perspective ? normalize(broadcast(eye) - point) : broadcast(-forward);
  }

  /// Maps `distance` to 1 at `min_distance` and to 0.1, still visible on black, at `max_distance`.
  Float4 distance_to_brightness(Float4 distance) const {
    return 1 -
           0.9f * min(max(Float4(0), (distance - min_distance) / (max_distance - min_distance)), 1);
  }

 private:
  /// Sets the members that map between mesh space and shading space. Returns the map to the latter.
  Transform apply_transform(const Transform& transform);
  void prepare_materials();
};

}  // namespace pixelstep
