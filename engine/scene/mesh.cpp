#include "scene/mesh.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace pixelstep {
namespace {

/// Checks that `values` is empty or has `component_count` finite numbers per vertex. Returns an
/// error message, or an empty string if it is valid.
template <class T>
std::string validate_attribute(const char* name, const std::vector<T>& values,
                               size_t component_count, size_t vertex_count) {
  if (!values.empty() && values.size() != component_count * vertex_count) {
    return format_text("{} must have {} numbers, {} for each of {} vertices, not {}", name,
                       component_count * vertex_count, component_count, vertex_count,
                       values.size());
  }
  const auto invalid_element = std::ranges::find_if(
      values, [](T value) { return !(std::abs(value) <= limits::max_mesh_coordinate); });
  if (invalid_element == values.end()) return {};
  return format_text("{}[{}] must be a finite number within ±1e30, not {}", name,
                     invalid_element - values.begin(),
                     std::isnan(*invalid_element) ? "NaN" : format_number(*invalid_element));
}

std::string validate_mesh_arrays(const MeshArrays& arrays) {
  const size_t vertex_count = arrays.positions.size() / 3;
  const size_t index_count = arrays.indices.empty() ? vertex_count : arrays.indices.size();
  if (arrays.positions.size() % 3 != 0) {
    return format_text("positions must have 3 numbers for each vertex, not {}",
                       arrays.positions.size());
  }
  if (index_count % 3 != 0) {
    return format_text("there must be 3 {} for each triangle, not {}",
                       arrays.indices.empty() ? "vertices in positions" : "indices", index_count);
  }
  if (index_count / 3 > limits::max_primitive_count) {
    return format_text("there are {} triangles, and the limit is {}", index_count / 3,
                       limits::max_primitive_count);
  }
  for (const std::string& error_message :
       {validate_attribute("positions", arrays.positions, 3, vertex_count),
        validate_attribute("normals", arrays.normals, 3, vertex_count),
        validate_attribute("uvs", arrays.uvs, 2, vertex_count),
        validate_attribute("colors", arrays.colors, 3, vertex_count)}) {
    if (!error_message.empty()) return error_message;
  }
  const auto invalid_element =
      std::ranges::find_if(arrays.indices, [&](uint32_t i) { return i >= vertex_count; });
  if (invalid_element != arrays.indices.end()) {
    return format_text("indices[{}] is {}, but there are {} vertices, counted from 0",
                       invalid_element - arrays.indices.begin(), *invalid_element, vertex_count);
  }
  if (arrays.texture && arrays.uvs.empty()) return "a texture needs uvs";
  return {};
}

template <class T>
Vector3<T> read_vector3(const std::vector<T>& values, size_t index) {
  return {values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

/// Adds each triangle's area-weighted face normal to the normals of its vertices.
void accumulate_face_normals(Mesh& mesh) {
  for (const TriangleIndices& indices : mesh.primitives) {
    const auto get_position = [&](int vertex_slot) {
      return mesh.vertices[indices[vertex_slot]].position;
    };
    const Vec3 normal = cross(get_position(1) - get_position(0), get_position(2) - get_position(0));
    for (const uint32_t i : indices) mesh.vertices[i].normal = mesh.vertices[i].normal + normal;
  }
}

}  // namespace

MeshSpace MeshSpace::fit_to_bounds(const Bounds& bounds) {
  if (bounds.empty()) return {};
  const double radius = bounds.get_radius();
  // A model near the origin is only scaled by a power of two, which causes no rounding error.
  const bool is_far_from_origin = length(bounds.get_center()) > 4 * radius;
  return {is_far_from_origin ? bounds.get_center() : Point3{},
          radius > 0 ? std::ldexp(1, std::ilogb(radius)) : 1};
}

double compute_bounding_radius(const Mesh& mesh) {
  const Vec3 center = mesh.space.from_model_space(mesh.bounds.get_center());
  float max_distance_squared = 0;
  for (const Vertex& vertex : mesh.vertices) {
    max_distance_squared =
        max(max_distance_squared, dot(vertex.position - center, vertex.position - center));
  }
  // An unreferenced vertex may lie outside the bounds.
  const double radius =
      std::min(std::sqrt(max_distance_squared) * mesh.space.scale, mesh.bounds.get_radius());
  return radius > 0 ? radius : 1;
}

std::expected<Mesh, std::string> make_mesh(const MeshArrays& arrays) {
  if (std::string error_message = validate_mesh_arrays(arrays); !error_message.empty())
    return std::unexpected(error_message);

  Mesh mesh;
  mesh.vertices.resize(arrays.positions.size() / 3);
  mesh.triangle_count = (arrays.indices.empty() ? mesh.vertices.size() : arrays.indices.size()) / 3;
  mesh.primitives.resize(mesh.triangle_count);
  uint32_t next_index = 0;
  for (TriangleIndices& indices : mesh.primitives) {
    const auto get_position = [&](uint32_t index) { return read_vector3(arrays.positions, index); };
    for (uint32_t& index : indices) {
      index = arrays.indices.empty() ? next_index : arrays.indices[next_index];
      mesh.bounds.expand(get_position(index));
      ++next_index;
    }
    mesh.accumulate_area(get_position(indices[0]), get_position(indices[1]),
                         get_position(indices[2]));
  }
  if (mesh.bounds.empty()) mesh.bounds.expand({});

  mesh.space = MeshSpace::fit_to_bounds(mesh.bounds);
  for (size_t i = 0; i < mesh.vertices.size(); ++i) {
    Vertex& vertex = mesh.vertices[i];
    vertex.position = mesh.space.from_model_space(read_vector3(arrays.positions, i));
    if (!arrays.normals.empty()) vertex.normal = read_vector3(arrays.normals, i);
    if (!arrays.uvs.empty()) {
      vertex.u = arrays.uvs[2 * i];
      vertex.v = arrays.uvs[2 * i + 1];
    }
    if (!arrays.colors.empty()) {
      const auto [red, green, blue] = read_vector3(arrays.colors, i);
      mesh.colors.push_back(Float4{red, green, blue, 0});
    }
  }
  if (arrays.normals.empty()) accumulate_face_normals(mesh);
  for (Vertex& vertex : mesh.vertices) vertex.normal = to_vec3(normalize(to_point3(vertex.normal)));

  mesh.materials[0].texture = arrays.texture;
  if (!arrays.texture && mesh.colors.empty()) mesh.materials[0].diffuse = default_diffuse_color;
  return mesh;
}

}  // namespace pixelstep
