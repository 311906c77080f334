// Reads the metadata nodes of textual LLVM IR: `!7 = distinct !DISubprogram(name: "f", line: 9)`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pixelstep::debugger {

/// The text of `text` after the first `marker`; empty if there is none.
std::string_view skip_past(std::string_view text, std::string_view marker);

/// The start of `text` up to the first of the `delimiters` outside brackets and quotation marks.
std::string_view take_until(std::string_view text, std::string_view delimiters);

/// The comma-separated items of `text`, up to its end or an unmatched closing bracket.
std::vector<std::string_view> split_operands(std::string_view text);

/// The integer at the start of `text`; 0 if there is none.
int64_t parse_integer(std::string_view text);

class MetadataTable;

/// One node. A missing node has no kind and no fields.
class MetadataNode {
 public:
  MetadataNode() = default;
  MetadataNode(const MetadataTable& table, uint32_t id, std::string_view text);

  explicit operator bool() const { return table_ != nullptr; }
  uint32_t get_id() const { return id_; }
  std::string_view get_kind() const { return kind_; }

  std::string_view get_field(std::string_view name) const;
  std::string get_string(std::string_view name) const;
  int64_t get_integer(std::string_view name) const { return parse_integer(get_field(name)); }
  MetadataNode get_node(std::string_view name) const;
  bool has_flag(std::string_view flag) const { return get_field("flags").contains(flag); }

  /// The members of the tuple that field `name` refers to.
  std::vector<MetadataNode> get_nodes(std::string_view name) const;

 private:
  const MetadataTable* table_ = nullptr;
  uint32_t id_ = 0;
  std::string_view kind_;
  std::string_view fields_;
};

class MetadataTable {
 public:
  /// Adds a line that starts with `!`. The text must outlive the table.
  void add_line(std::string_view line);

  /// The node for a reference such as `!12`.
  MetadataNode find_node(std::string_view reference) const;
  MetadataNode find_node(uint32_t id) const;
  uint32_t get_node_count() const { return static_cast<uint32_t>(texts_.size()); }

 private:
  std::vector<std::string_view> texts_;
};

/// The node's name with those of its namespaces and classes.
std::string get_qualified_name(const MetadataNode& node);

/// The qualified name of a DISubprogram, without the function's own template arguments.
std::string get_function_name(const MetadataNode& subprogram);

}  // namespace pixelstep::debugger
