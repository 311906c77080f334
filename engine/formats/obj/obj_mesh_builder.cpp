#include "formats/obj/obj_mesh_builder.hpp"

#include "formats/obj/triangulation.hpp"

namespace pixelstep {
namespace {

/// The number of element vertices processed per time slice.
constexpr size_t batch_size = 100'000;

/// Limits the linked-list search. A miss only duplicates a vertex, and the limit bounds the cost at
/// the center of a triangle fan.
constexpr int max_search_length = 12;

/// Faces whose normals differ by more than 60° form a hard edge.
constexpr float crease_cosine = 0.5f;

}  // namespace

ObjMeshBuilder::ObjMeshBuilder(ObjData data)
    : data_(std::move(data)),
      next_segment_(data_.triangle_count),
      next_point_(next_segment_ + data_.segment_count) {}

void ObjMeshBuilder::allocate_mesh() {
  last_vertex_.assign(data_.positions.size(), no_index);
  mesh_.triangle_count = data_.triangle_count;
  mesh_.segment_count = data_.segment_count;
  mesh_.primitives.resize(next_point_ + data_.point_count);
  mesh_.vertices.reserve(data_.positions.size());
  mesh_.source_position_indices.reserve(data_.positions.size());
  vertex_sources_.reserve(data_.positions.size());
  mesh_.materials.clear();
  for (const std::string& name : data_.material_names) mesh_.materials.push_back({name});
  // A mesh with a single material stores it at index 0 and needs no material indices.
  const uint32_t first_material = data_.elements.front().material_index;
  if (std::ranges::all_of(data_.elements, [&](const ObjElement& e) {
        return e.material_index == first_material;
      })) {
    mesh_.materials = {{data_.material_names[first_material]}};
  } else {
    mesh_.material_indices.resize(mesh_.primitives.size());
  }
}

double ObjMeshBuilder::get_progress() const {
  return (0.1 * bounds_cursor_ + 0.9 * build_cursor_) / data_.vertex_indices.size();
}

void ObjMeshBuilder::advance() {
  // Not in the constructor: if an allocation fails, the builder's owner must be able to free it.
  if (bounds_cursor_ == 0) allocate_mesh();
  if (bounds_cursor_ < data_.vertex_indices.size()) {
    accumulate_bounds(std::min(bounds_cursor_ + 10 * batch_size, data_.vertex_indices.size()));
    return;
  }
  for (const size_t end = build_cursor_ + batch_size; build_cursor_ < end; ++next_element_) {
    if (next_element_ == data_.elements.size()) {
      finalize_normals();
      is_done_ = true;
      return;
    }
    const ObjElement& element = data_.elements[next_element_];
    add_element(element,
                std::span(data_.vertex_indices).subspan(build_cursor_, element.vertex_count));
    build_cursor_ += element.vertex_count;
  }
}

void ObjMeshBuilder::accumulate_bounds(size_t end) {
  Bounds bounds = mesh_.bounds;
  for (size_t i = bounds_cursor_; i < end; ++i)
    bounds.expand(data_.positions[data_.vertex_indices[i].position]);
  bounds_cursor_ = end;
  mesh_.bounds = bounds;
  mesh_.space = MeshSpace::fit_to_bounds(bounds);
}

void ObjMeshBuilder::store_primitive(uint32_t& slot, TriangleIndices indices, uint32_t material) {
  if (!mesh_.material_indices.empty()) mesh_.material_indices[slot] = material;
  mesh_.primitives[slot++] = indices;
}

void ObjMeshBuilder::add_element(const ObjElement& element,
                                 std::span<const ObjVertexIndices> element_indices) {
  if (element.kind == ObjElementKind::face) return add_face(element, element_indices);
  uint32_t previous = no_index;
  for (const ObjVertexIndices& indices : element_indices) {
    const uint32_t vertex = find_or_add_vertex(indices);
    if (element.kind == ObjElementKind::points) {
      store_primitive(next_point_, {vertex, vertex, vertex}, element.material_index);
    } else if (previous != no_index) {
      store_primitive(next_segment_, {previous, vertex, vertex}, element.material_index);
    }
    previous = vertex;
  }
}

void ObjMeshBuilder::add_face(const ObjElement& element,
                              std::span<const ObjVertexIndices> element_indices) {
  polygon_.clear();
  for (const ObjVertexIndices& indices : element_indices)
    polygon_.push_back(data_.positions[indices.position]);
  triangles_.clear();
  triangulate(polygon_, triangles_);
  Point3 area_normal;
  for (const auto [a, b, c] : triangles_)
    area_normal = area_normal + mesh_.accumulate_area(polygon_[a], polygon_[b], polygon_[c]);

  polygon_vertices_.clear();
  for (ObjVertexIndices indices : element_indices) {
    if (indices.normal == no_index || data_.normals[indices.normal] == Vec3{}) {
      const Vec3 normal = to_vec3(area_normal * (1 / (mesh_.space.scale * mesh_.space.scale)));
      indices.normal = generated_normal_flag |
                       accumulate_smooth_normal(indices.position, normal, element.smoothing_group);
    }
    polygon_vertices_.push_back(find_or_add_vertex(indices));
  }
  for (const auto [a, b, c] : triangles_) {
    store_primitive(next_triangle_,
                    {polygon_vertices_[a], polygon_vertices_[b], polygon_vertices_[c]},
                    element.material_index);
  }
}

uint32_t ObjMeshBuilder::accumulate_smooth_normal(uint32_t position, Vec3 face_normal,
                                                  uint32_t group) {
  if (last_normal_.empty()) last_normal_.assign(data_.positions.size(), no_index);
  const Vec3 direction = normalize(face_normal);
  const float min_cosine = group == 0 ? 0.99999f : crease_cosine;
  uint32_t index = last_normal_[position];
  for (int probe_count = 0; index != no_index && probe_count < max_search_length; ++probe_count) {
    SmoothNormal& candidate = smooth_normals_[index];
    if (candidate.group == group && dot(candidate.first_direction, direction) > min_cosine) {
      candidate.sum = candidate.sum + face_normal;
      return index;
    }
    index = candidate.next;
  }
  smooth_normals_.push_back({direction, face_normal, group, last_normal_[position]});
  return last_normal_[position] = smooth_normals_.size() - 1;
}

uint32_t ObjMeshBuilder::find_or_add_vertex(ObjVertexIndices indices) {
  uint32_t& list_head = last_vertex_[indices.position];
  uint32_t index = list_head;
  for (int probe_count = 0; index != no_index && probe_count < max_search_length; ++probe_count) {
    if (vertex_sources_[index].uv == indices.uv && vertex_sources_[index].normal == indices.normal)
      return index;
    index = vertex_sources_[index].next;
  }
  const Vec2 uv = indices.uv == no_index ? Vec2{} : data_.uvs[indices.uv];
  const Vec3 normal =
      indices.normal >= generated_normal_flag ? Vec3{} : data_.normals[indices.normal];
  mesh_.vertices.push_back(
      {mesh_.space.from_model_space(data_.positions[indices.position]), uv.x, normal, uv.y});
  mesh_.source_position_indices.push_back(indices.position);
  if (!data_.colors.empty()) {
    const bool has_color =
        indices.position < data_.colors.size() && data_.colors[indices.position].x >= 0;
    // Some 3D scanners write colors in [0, 255].
    const float color_scale = data_.max_color_component > 2 ? 255 : 1;
    const Vec3 color = has_color ? data_.colors[indices.position] / color_scale : Vec3{1, 1, 1};
    mesh_.colors.push_back(Float4{color.x, color.y, color.z, 0});
  }
  vertex_sources_.push_back({indices.uv, indices.normal, list_head});
  return list_head = vertex_sources_.size() - 1;
}

void ObjMeshBuilder::finalize_normals() {
  for (size_t i = 0; i < vertex_sources_.size() && !smooth_normals_.empty(); ++i) {
    const uint32_t normal = vertex_sources_[i].normal;
    if (normal != no_index && normal >= generated_normal_flag)
      mesh_.vertices[i].normal = normalize(smooth_normals_[normal - generated_normal_flag].sum);
  }
}

}  // namespace pixelstep
