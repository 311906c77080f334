#pragma once

#include <array>
#include <expected>
#include <span>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "scene/bounds.hpp"
#include "scene/material.hpp"

namespace pixelstep {

/// A vertex in mesh space. Each 16-byte half is one SIMD load.
struct Vertex {
  Vec3 position;
  float u = 0;
  Vec3 normal;  ///< unit length, or zero
  float v = 0;

  Float4 load_position_and_u() const {
    return std::bit_cast<std::array<Float4, 2>>(*this)[0];
  }
  Float4 load_normal_and_v() const {
    return std::bit_cast<std::array<Float4, 2>>(*this)[1];
  }
};

/// The vertex indices of a primitive: (a, b, c) for a triangle,
/// counterclockwise when front-facing; (a, b, b) for a line segment;
/// (a, a, a) for a point.
using TriangleIndices = std::array<uint32_t, 3>;

/// Converts an OBJ vertex index to an array index.
inline int64_t to_zero_based_index(int64_t obj_index) {
  // OBJ indices are 1-based; array indices are 0-based.
  return obj_index - 1;
}

/// Mesh space is model space (the file's coordinates) translated and
/// scaled to about [-1, 1], so that float precision suffices for a
/// model of any size at any distance from the origin.
struct MeshSpace {
  Point3 origin;
  double scale = 1;  ///< a power of two

  static MeshSpace fit_to_bounds(const Bounds& bounds);

  Vec3 from_model_space(Point3 position) const {
    return to_vec3((position - origin) * (1 / scale));
  }
  Matrix4<double> get_mesh_to_model_matrix() const {
    return Matrix4<double>::make_translation(origin) *
           Matrix4<double>::make_scale({scale, scale, scale});
  }
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Float4>
      colors;  ///< RGB and one padding lane per vertex; may be empty
  /// For each vertex, the index of its position in the source file;
  /// empty for the identity mapping.
  std::vector<uint32_t> source_position_indices;

  /// In draw order: triangles, then line segments, then points.
  std::vector<TriangleIndices> primitives;
  uint32_t triangle_count = 0;
  uint32_t segment_count = 0;

  std::vector<Material> materials = std::vector<Material>(1);
  std::vector<uint32_t> material_indices;  ///< one per primitive; empty
                                           ///< if all use material 0

  MeshSpace space;
  // `bounds`, `area` and `normal_sum` are in model space.
  Bounds bounds;  ///< of the vertices that primitives reference
  double area = 0;
  Point3 normal_sum;  ///< sum of the area-weighted face normals; zero
                      ///< for a closed mesh

  uint32_t get_primitive_count() const { return primitives.size(); }
  uint32_t get_point_count() const {
    return get_primitive_count() - triangle_count - segment_count;
  }

  const Material& get_material(uint32_t primitive) const {
    return materials[material_indices.empty()
                         ? 0
                         : material_indices[primitive]];
  }

  /// Adds the model-space triangle (a, b, c) to `area` and
  /// `normal_sum`. Returns its area-weighted normal.
  Point3 accumulate_area(Point3 a, Point3 b, Point3 c) {
    const Point3 normal = cross(b - a, c - a) * 0.5;
    area += length(normal);
    normal_sum = normal_sum + normal;
    return normal;
  }
};

/// Returns the radius, in model units, of the smallest sphere around
/// the center of `mesh.bounds` that contains the mesh; 1 if the mesh is
/// a single point.
double compute_bounding_radius(const Mesh& mesh);

/// A mesh as flat attribute arrays. Only `positions` is required.
struct MeshArrays {
  std::vector<double> positions;  ///< x, y, z
  std::vector<uint32_t>
      indices;  ///< three per triangle; empty for a non-indexed mesh
  std::vector<float>
      normals;  ///< x, y, z; if empty, smooth normals are generated
  std::vector<float> uvs;
  std::vector<float> colors;  ///< RGB in [0, 1]
  std::shared_ptr<const Texture> texture;
};

/// Builds a mesh from `arrays`, or returns an error message that names
/// the invalid array.
std::expected<Mesh, std::string> make_mesh(const MeshArrays& arrays);

}  // namespace pixelstep
