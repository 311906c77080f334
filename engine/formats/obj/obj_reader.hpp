// Streaming parser for Wavefront OBJ files. Accepts chunks of any size.
#pragma once

#include <expected>
#include <map>
#include <vector>

#include "core/color.hpp"
#include "formats/obj/statement_tokenizer.hpp"
#include "scene/bounds.hpp"

namespace pixelstep {

/// The zero-based attribute indices of one vertex of an element.
struct ObjVertexIndices {
  static constexpr uint32_t no_index = -1;
  uint32_t position = no_index;
  uint32_t uv = no_index;
  uint32_t normal = no_index;
};

enum class ObjElementKind : uint8_t { face, line, points };

/// An `f`, `l` or `p` statement. Its entries in `vertex_indices` follow those of the previous
/// element.
struct ObjElement {
  uint32_t vertex_count;
  uint32_t material_index;   ///< index into `material_names`
  uint32_t smoothing_group;  ///< 0 means flat shading
  ObjElementKind kind;
};

/// The parsed contents of an OBJ file. All indices are validated, and reference finite positions.
struct ObjData {
  std::vector<Point3> positions;
  std::vector<Vec3> colors;       ///< may be shorter than `positions`; negative for no color
  float max_color_component = 0;  ///< the maximum over `colors`
  std::vector<Vec2> uvs;
  std::vector<Vec3> normals;  ///< unit length, or zero
  std::vector<ObjVertexIndices> vertex_indices;
  std::vector<ObjElement> elements;
  uint32_t triangle_count = 0;
  uint32_t segment_count = 0;
  uint32_t point_count = 0;
  std::vector<std::string> material_names = {""};
  std::vector<std::string> library_statements;  ///< the argument of each `mtllib`
  std::vector<std::string> warnings;

  uint32_t get_primitive_count() const { return triangle_count + segment_count + point_count; }
};

class ObjReader {
 public:
  /// `file_name` is used in error messages and warnings.
  explicit ObjReader(std::string file_name) : file_name_(std::move(file_name)) {}

  /// An error message contains the file name, the line number and the cause.
  std::expected<void, std::string> feed_chunk(std::string_view chunk);
  std::expected<ObjData, std::string> finish_input();

 private:
  /// An index of an attribute that has not been read yet, which a later line may define.
  struct ForwardReference {
    uint32_t index;
    int line;
  };

  /// The state of the position, texture coordinate or normal list.
  struct AttributeList {
    const char* display_name;
    uint32_t size = 0;
    std::vector<ForwardReference> forward_references;  ///< in ascending index order
  };

  bool read_statement(Statement statement);
  bool read_other_statement(std::string_view keyword, Statement statement);
  bool read_position(Statement statement);
  void read_comment(Statement statement);
  void apply_polypaint_colors();
  bool read_attribute(Statement statement, AttributeList& list, int min_count, Vec3& values);
  bool read_element(Statement statement, ObjElementKind kind);
  bool read_vertex_indices(Statement& statement);
  bool resolve_index(int64_t file_index, AttributeList& list, uint32_t& index);
  bool increment_size(AttributeList& list);
  bool validate_forward_references(const AttributeList& list, uint32_t ObjVertexIndices::* member);
  bool add_element(ObjElementKind kind, uint32_t vertex_count);
  bool set_error(std::string_view cause, int line = 0);

  std::string file_name_;
  std::string error_;
  StatementSplitter splitter_;
  ObjData data_;
  AttributeList positions_{"vertex"};
  AttributeList uvs_{"texture coordinate"};
  AttributeList normals_{"normal"};
  std::map<std::string, uint32_t, std::less<>> material_indices_ = {{"", 0}};
  uint32_t current_material_ = 0;
  uint32_t smoothing_group_ = 1;
  std::vector<Color> polypaint_colors_;  ///< of the `#MRGB` comments since the last vertex
  int first_non_finite_line_ = 0;        ///< 0 if every position is finite
  bool warned_unsupported_ = false;
};

}  // namespace pixelstep
