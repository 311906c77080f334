#include "formats/obj/obj_reader.hpp"

#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/mesh.hpp"

namespace pixelstep {
namespace {

/// Statements that do not affect rendering.
constexpr auto ignored_keywords =
    std::to_array<std::string_view>({"o", "g", "vp", "mg", "lod", "bevel", "c_interp", "d_interp",
                                     "usemap", "maplib", "shadow_obj", "trace_obj"});

constexpr Vec3 no_color = {-1, -1, -1};

/// Detects the non-finite values that Microsoft's C library prints: 1.#QNAN, -1.#IND00, 1.#INF.
bool is_msvc_non_finite(std::string_view text) {
  return text.starts_with("1.#") || text.starts_with("-1.#");
}

/// Parses an optionally signed integer into `index`. A value too large for any list yields at least
/// 2^32.
const char* read_index(const char* next, const char* end, int64_t& index) {
  const char* const start = next;
  const bool negative = next != end && *next == '-';
  if (next != end && (negative || *next == '+')) ++next;
  const char* const digits = next;
  int64_t value = 0;
  for (; next != end && *next >= '0' && *next <= '9'; ++next) {
    if (value < int64_t{1} << 56) value = 10 * value + (*next - '0');
  }
  index = negative ? -value : value;
  return next == digits ? start : next;
}

std::string format_number_error(std::string_view token) {
  return format_text("{} is not a number{}", quote_text(token), get_number_syntax_hint(token));
}

/// Returns true if `token` is a vertex or face keyword with no space before its argument. Skipping
/// such a line would shift all later indices.
bool is_missing_keyword_space(std::string_view token) {
  const size_t keyword_length = std::min(token.find_first_not_of("fntv"), token.size());
  if (keyword_length == token.size()) return false;
  const std::string_view keyword = token.substr(0, keyword_length);
  const char next = token[keyword_length];
  return (keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "f") &&
         (next < 'a' || next > 'z');
}

void count_primitives(ObjData& data, ObjElementKind kind, uint32_t vertex_count) {
  if (kind == ObjElementKind::face) data.triangle_count += vertex_count - 2;
  if (kind == ObjElementKind::line) data.segment_count += vertex_count - 1;
  if (kind == ObjElementKind::points) data.point_count += vertex_count;
}

/// Removes the faces, lines and points that reference a position with a NaN coordinate. Returns the
/// number of removed primitives.
uint32_t remove_non_finite_elements(ObjData& data) {
  const auto is_non_finite = [&](const ObjVertexIndices& indices) {
    const Point3 position = data.positions[indices.position];
    return std::isnan(position.x + position.y + position.z);
  };
  const uint32_t initial_count = data.get_primitive_count();
  data.triangle_count = data.segment_count = data.point_count = 0;
  std::vector<ObjVertexIndices> kept_indices;
  for (size_t offset = 0; ObjElement& element : data.elements) {
    const auto indices = std::span(data.vertex_indices).subspan(offset, element.vertex_count);
    offset += element.vertex_count;
    const size_t previous_size = kept_indices.size();
    if (element.kind == ObjElementKind::points || std::ranges::none_of(indices, is_non_finite))
      std::ranges::remove_copy_if(indices, std::back_inserter(kept_indices), is_non_finite);
    element.vertex_count = kept_indices.size() - previous_size;
    if (element.vertex_count > 0) count_primitives(data, element.kind, element.vertex_count);
  }
  std::erase_if(data.elements, [](const ObjElement& element) { return element.vertex_count == 0; });
  data.vertex_indices = std::move(kept_indices);
  return initial_count - data.get_primitive_count();
}

}  // namespace

[[gnu::cold]] bool ObjReader::set_error(std::string_view cause, int line) {
  error_ = format_text("{}, line {}: {}.", file_name_,
                       line > 0 ? line : splitter_.get_line_number(), cause);
  return false;
}

bool ObjReader::increment_size(AttributeList& list) {
  if (++list.size <= limits::max_vertex_count) return true;
  return set_error(format_text("this is {} {}, and the limit is {}", list.display_name, list.size,
                               limits::max_vertex_count));
}

bool ObjReader::read_position(Statement statement) {
  // x y z, optionally followed by w, by r g b, or by r g b a.
  std::array<double, 7> values{};
  size_t count = 0;
  for (; !statement.is_at_end() && count < values.size(); ++count) {
    Statement saved_statement = statement;
    std::optional<double> value = statement.read_number();
    if (is_msvc_non_finite(saved_statement.get_remaining_text())) [[unlikely]] {
      statement = saved_statement;
      statement.read_token();
      value = NAN;
    }
    if (!value) return set_error(format_number_error(saved_statement.read_token()));
    values[count] = *value;
    if (std::abs(*value) <= limits::max_mesh_coordinate) [[likely]]
      continue;
    if (std::isfinite(*value)) {
      return set_error(
          format_text("{} is not within ±1e30", quote_text(saved_statement.read_token())));
    }
    // 3D scanners write NaN for a sample that they could not measure.
    values[count] = count < 3 ? NAN : -1;
    if (count < 3 && first_non_finite_line_ == 0)
      first_non_finite_line_ = splitter_.get_line_number();
  }
  if (count < 3) return set_error(format_text("a vertex needs 3 numbers, and this has {}", count));
  if (!polypaint_colors_.empty()) apply_polypaint_colors();
  if (count >= 6 && std::min({values[3], values[4], values[5]}) > -1) {
    const Vec3 color = to_vec3({values[3], values[4], values[5]});
    data_.colors.resize(data_.positions.size(), no_color);
    data_.colors.push_back(color);
    data_.max_color_component = std::max({data_.max_color_component, color.x, color.y, color.z});
  }
  data_.positions.push_back({values[0], values[1], values[2]});
  return increment_size(positions_);
}

void ObjReader::read_comment(Statement statement) {
  if (statement.read_token() != "#MRGB") return;
  // ZBrush writes eight hexadecimal digits for each vertex: a mask, red, green and blue.
  constexpr size_t digit_count = 8;
  for (std::string_view digits = statement.read_token(); digits.size() >= digit_count;
       digits.remove_prefix(digit_count)) {
    uint32_t hex = 0;
    const char* const end = &digits.front() + digit_count;
    if (fast_float::from_chars(&digits.front(), end, hex, 16).ptr != end) return;
    polypaint_colors_.push_back(from_hex(hex));
  }
}

void ObjReader::apply_polypaint_colors() {
  // A block of colors belongs to the vertices that precede it.
  const size_t count = std::min(polypaint_colors_.size(), data_.positions.size());
  data_.colors.resize(data_.positions.size(), no_color);
  for (size_t i = 0; Vec3& color : std::span(data_.colors).last(count)) {
    const Color packed = polypaint_colors_[i++];
    const auto get_level = [&](int channel) { return to_float(get_channel(packed, channel)); };
    color = Vec3{get_level(0), get_level(1), get_level(2)} / 255;
  }
  polypaint_colors_.clear();
}

bool ObjReader::read_attribute(Statement statement, AttributeList& list, int min_count,
                               Vec3& values) {
  std::array<double, 3> components{};
  int count = 0;
  for (; !statement.is_at_end() && count < 3; ++count) {
    // Exporters write NaN for the normals and texture coordinates of degenerate faces.
    if (is_msvc_non_finite(statement.get_remaining_text())) {
      statement.read_token();
    } else if (const std::optional<double> value = statement.read_number()) {
      components[count] = std::abs(*value) <= limits::max_mesh_coordinate ? *value : 0;
    } else {
      return set_error(format_number_error(statement.read_token()));
    }
  }
  if (count < min_count) {
    return set_error(format_text("a {} needs {}, and this has {}", list.display_name,
                                 format_count(min_count, "number"), count));
  }
  values = to_vec3({components[0], components[1], components[2]});
  return increment_size(list);
}

bool ObjReader::resolve_index(int64_t file_index, AttributeList& list, uint32_t& index) {
  const int64_t zero_based_index =
      file_index < 0 ? list.size + file_index : to_zero_based_index(file_index);
  index = static_cast<uint32_t>(zero_based_index);
  if (zero_based_index >= 0 && zero_based_index < list.size) [[likely]]
    return true;
  if (file_index == 0) {
    // Some exporters write 0 for an absent texture coordinate or normal.
    return &list != &positions_ ||
           set_error("there is no vertex 0, because OBJ indices start at 1");
  }
  if (file_index < 0 || file_index > limits::max_vertex_count) {
    return set_error(format_text("there is no {} {}: the file has {} so far", list.display_name,
                                 file_index, list.size));
  }
  if (list.forward_references.empty() || index > list.forward_references.back().index) {
    list.forward_references.push_back({index, splitter_.get_line_number()});
  }
  return true;
}

bool ObjReader::read_vertex_indices(Statement& statement) {
  std::array<int64_t, 3> file_indices{};
  const char* next = read_index(statement.get_position(), statement.end(), file_indices[0]);
  const bool has_position = next != statement.get_position();
  for (size_t component = 1; component < 3 && next != statement.end() && *next == '/';
       ++component) {
    next = read_index(next + 1, statement.end(), file_indices[component]);
  }
  if (!has_position || !statement.is_token_end(next)) {
    const std::string_view token = statement.read_token();
    return set_error(format_text("{} is not a vertex reference such as 1, 1/2, 1//3 or 1/2/3{}",
                                 quote_text(token),
                                 token.contains(',') ? "" : get_number_syntax_hint(token)));
  }
  statement.skip_to(next);
  ObjVertexIndices& indices = data_.vertex_indices.emplace_back();
  return resolve_index(file_indices[0], positions_, indices.position) &&
         resolve_index(file_indices[1], uvs_, indices.uv) &&
         resolve_index(file_indices[2], normals_, indices.normal);
}

bool ObjReader::read_element(Statement statement, ObjElementKind kind) {
  uint32_t vertex_count = 0;
  for (; !statement.is_at_end() && vertex_count <= limits::max_primitive_count + 2;
       ++vertex_count) {
    if (!read_vertex_indices(statement)) return false;
  }
  return add_element(kind, vertex_count);
}

bool ObjReader::add_element(ObjElementKind kind, uint32_t vertex_count) {
  // Old versions of Blender write a loose edge as a face.
  if (kind == ObjElementKind::face && vertex_count == 2) kind = ObjElementKind::line;
  if (kind == ObjElementKind::face) {
    if (vertex_count < 3)
      return set_error(
          format_text("a face needs at least 3 vertices, and this has {}", vertex_count));
  } else if (kind == ObjElementKind::line) {
    if (vertex_count < 2)
      return set_error(
          format_text("a line needs at least 2 vertices, and this has {}", vertex_count));
  } else if (vertex_count < 1) {
    return set_error("a point needs a vertex");
  }
  count_primitives(data_, kind, vertex_count);
  data_.elements.push_back({vertex_count, current_material_, smoothing_group_, kind});
  const uint32_t primitive_count = data_.get_primitive_count();
  if (primitive_count <= limits::max_primitive_count) return true;
  return set_error(format_text("the primitive count reaches {}, and the limit is {}",
                               primitive_count, limits::max_primitive_count));
}

bool ObjReader::read_other_statement(std::string_view keyword, Statement statement) {
  if (keyword == "usemtl") {
    const auto [entry, is_new] =
        material_indices_.emplace(statement.peek_name(), data_.material_names.size());
    if (is_new) data_.material_names.push_back(entry->first);
    current_material_ = entry->second;
  } else if (keyword == "mtllib") {
    if (!statement.peek_name().empty())
      data_.library_statements.emplace_back(statement.peek_name());
  } else if (keyword == "s") {
    const bool is_off = to_lowercase(statement.peek_name()) == "off";
    const double group = statement.read_number().value_or(is_off ? 0 : 1);
    smoothing_group_ = group >= 0 && group < 1e9 ? static_cast<uint32_t>(group) : 1;
  } else if (const std::string lowercase_keyword = to_lowercase(keyword);
             lowercase_keyword != keyword) {
    return read_statement(
        Statement(format_text("{} {}", lowercase_keyword, statement.get_remaining_text())));
  } else if (is_missing_keyword_space(keyword)) {
    return set_error(format_text("{} needs a space after its keyword{}", quote_text(keyword),
                                 get_number_syntax_hint(keyword)));
  } else if (!std::ranges::contains(ignored_keywords, keyword) &&
             !std::exchange(warned_unsupported_, true)) {
    data_.warnings.push_back(
        format_text("{}, line {}: {} is skipped, with any other unsupported statement.", file_name_,
                    splitter_.get_line_number(), quote_text(keyword)));
  }
  return true;
}

bool ObjReader::read_statement(Statement statement) {
  if (statement.is_at_end()) {
    read_comment(statement);
    return true;
  }
  const std::string_view keyword = statement.read_token();
  if (keyword == "v") return read_position(statement);
  if (keyword == "f" || keyword == "fo") return read_element(statement, ObjElementKind::face);
  Vec3 values;
  if (keyword == "vt") {
    if (!read_attribute(statement, uvs_, 1, values)) return false;
    data_.uvs.push_back({values.x, values.y});
    return true;
  }
  if (keyword == "vn") {
    if (!read_attribute(statement, normals_, 3, values)) return false;
    data_.normals.push_back(to_vec3(normalize(to_point3(values))));
    return true;
  }
  if (keyword == "l") return read_element(statement, ObjElementKind::line);
  if (keyword == "p") return read_element(statement, ObjElementKind::points);
  return read_other_statement(keyword, statement);
}

std::expected<void, std::string> ObjReader::feed_chunk(std::string_view chunk) {
  if (splitter_.feed_chunk(chunk,
                           [this](Statement statement) { return read_statement(statement); }))
    return {};
  return std::unexpected(error_);
}

bool ObjReader::validate_forward_references(const AttributeList& list,
                                            uint32_t ObjVertexIndices::* member) {
  const auto unresolved =
      std::ranges::lower_bound(list.forward_references, list.size, {}, &ForwardReference::index);
  if (unresolved == list.forward_references.end()) return true;
  if (list.size > 0 || &list == &positions_) {
    return set_error(format_text("there is no {} {}: the file has {}", list.display_name,
                                 unresolved->index + 1, list.size),
                     unresolved->line);
  }
  // Some exporters write all three indices even if they omit the attribute list.
  data_.warnings.push_back(
      format_text("{}, line {}: an element references a {}, but the file has none.", file_name_,
                  unresolved->line, list.display_name));
  for (ObjVertexIndices& indices : data_.vertex_indices)
    indices.*member = ObjVertexIndices::no_index;
  return true;
}

std::expected<ObjData, std::string> ObjReader::finish_input() {
  if (!splitter_.finish_input([this](Statement statement) { return read_statement(statement); }) ||
      !validate_forward_references(positions_, &ObjVertexIndices::position) ||
      !validate_forward_references(uvs_, &ObjVertexIndices::uv) ||
      !validate_forward_references(normals_, &ObjVertexIndices::normal)) {
    return std::unexpected(error_);
  }
  if (data_.positions.empty()) {
    return std::unexpected(
        format_text("{} is not an OBJ model: it has no vertices and no faces.", file_name_));
  }
  if (data_.elements.empty()) {
    if (!add_element(ObjElementKind::points, positions_.size)) return std::unexpected(error_);
    for (uint32_t index = 0; index < positions_.size; ++index)
      data_.vertex_indices.push_back({index});
    data_.warnings.push_back(
        format_text("{} has no faces, so its vertices are shown as points.", file_name_));
  }
  if (!polypaint_colors_.empty()) apply_polypaint_colors();
  if (const uint32_t count = first_non_finite_line_ > 0 ? remove_non_finite_elements(data_) : 0) {
    if (data_.elements.empty()) {
      set_error("every primitive has a non-finite vertex, such as this one",
                first_non_finite_line_);
      return std::unexpected(error_);
    }
    data_.warnings.push_back(
        format_text("{}, line {}: skipped {} with a non-finite vertex, such as this one.",
                    file_name_, first_non_finite_line_, format_count(count, "primitive")));
  }
  return std::move(data_);
}

}  // namespace pixelstep
