#pragma once

#include "core/job.hpp"
#include "formats/obj/obj_reader.hpp"
#include "scene/mesh.hpp"

namespace pixelstep {

/// Builds a mesh from `ObjData` incrementally: triangulates polygons, deduplicates vertices and
/// generates missing normals. The mesh gets one default material for each material name in the
/// file.
class ObjMeshBuilder final : public Job {
 public:
  explicit ObjMeshBuilder(ObjData data);

  bool is_done() const override { return is_done_; }
  void advance() override;
  double get_progress() const override;
  std::string get_label() const override { return "Building the mesh"; }

  Mesh take_mesh() { return std::move(mesh_); }

 private:
  static constexpr uint32_t no_index = ObjVertexIndices::no_index;

  /// The attribute indices that a mesh vertex was created from. Entries with the same position form
  /// a linked list.
  struct VertexSource {
    uint32_t uv;
    uint32_t
        normal;  ///< a file index, or `generated_normal_flag` | an index into `smooth_normals_`
    uint32_t next;
  };
  static constexpr uint32_t generated_normal_flag = 1u << 31;

  /// A generated normal, shared by the faces of similar orientation at one position. Entries with
  /// the same position form a linked list.
  struct SmoothNormal {
    Vec3 first_direction;
    Vec3 sum;
    uint32_t group;
    uint32_t next;
  };

  void allocate_mesh();
  void accumulate_bounds(size_t end);
  void add_element(const ObjElement& element, std::span<const ObjVertexIndices> element_indices);
  void add_face(const ObjElement& element, std::span<const ObjVertexIndices> element_indices);
  void store_primitive(uint32_t& slot, TriangleIndices indices, uint32_t material);
  uint32_t accumulate_smooth_normal(uint32_t position, Vec3 face_normal, uint32_t group);
  uint32_t find_or_add_vertex(ObjVertexIndices indices);
  void finalize_normals();

  ObjData data_;
  Mesh mesh_;
  bool is_done_ = false;
  size_t bounds_cursor_ = 0;  ///< index into `data_.vertex_indices`
  size_t build_cursor_ = 0;   ///< index into `data_.vertex_indices`
  size_t next_element_ = 0;
  uint32_t next_triangle_ = 0;
  uint32_t next_segment_ = 0;
  uint32_t next_point_ = 0;
  std::vector<uint32_t> last_vertex_;         ///< list head per position
  std::vector<VertexSource> vertex_sources_;  ///< per mesh vertex
  std::vector<uint32_t> last_normal_;         ///< list head per position
  std::vector<SmoothNormal> smooth_normals_;
  // Scratch buffers for the current element.
  std::vector<Point3> polygon_;
  std::vector<TriangleIndices> triangles_;
  std::vector<uint32_t> polygon_vertices_;
};

}  // namespace pixelstep
