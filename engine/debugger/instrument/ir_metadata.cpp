#include "debugger/instrument/ir_metadata.hpp"

#include <charconv>

namespace pixelstep::debugger {

std::string_view skip_past(std::string_view text, std::string_view marker) {
  const size_t position = text.find(marker);
  return position == text.npos ? "" : text.substr(position + marker.size());
}

std::string_view take_until(std::string_view text, std::string_view delimiters) {
  int depth = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (character == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (depth == 0 && delimiters.contains(character)) return text.substr(0, i);
    if (character == '(' || character == '[' || character == '{' || character == '<') ++depth;
    if (character == ')' || character == ']' || character == '}' || character == '>') --depth;
  }
  return text;
}

std::vector<std::string_view> split_operands(std::string_view text) {
  std::vector<std::string_view> operands;
  while (true) {
    if (text.starts_with(' ')) text.remove_prefix(1);
    const std::string_view operand = take_until(text, ",)]}");
    operands.push_back(operand);
    text.remove_prefix(operand.size());
    if (!text.starts_with(',')) return operands;
    text.remove_prefix(1);
  }
}

int64_t parse_integer(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  uint64_t magnitude = 0;
  std::from_chars(text.data() + is_negative, text.data() + text.size(), magnitude);
  return static_cast<int64_t>(is_negative ? 0 - magnitude : magnitude);
}

MetadataNode::MetadataNode(const MetadataTable& table, uint32_t id, std::string_view text)
    : table_(&table), id_(id) {
  text = skip_past(text, "!");
  kind_ = text.substr(0, text.find_first_of("({"));
  fields_ = text.substr(std::min(kind_.size() + 1, text.size()));
}

std::string_view MetadataNode::get_field(std::string_view name) const {
  for (std::string_view rest = fields_; !rest.empty();) {
    const std::string_view field = take_until(rest, ",)");
    if (field.starts_with(name) && field.substr(name.size()).starts_with(": ")) {
      return field.substr(name.size() + 2);
    }
    rest.remove_prefix(std::min(field.size() + 2, rest.size()));
  }
  return "";
}

std::string MetadataNode::get_string(std::string_view name) const {
  const std::string_view quoted = get_field(name);
  std::string text;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    uint8_t byte = quoted[i];
    if (byte == '\\' && quoted[i + 1] == '\\') {
      ++i;
    } else if (byte == '\\' && i + 3 < quoted.size()) {
      std::from_chars(&quoted[i + 1], &quoted[i + 3], byte, 16);
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

MetadataNode MetadataNode::get_node(std::string_view name) const {
  return table_ ? table_->find_node(get_field(name)) : MetadataNode();
}

std::vector<MetadataNode> MetadataNode::get_nodes(std::string_view name) const {
  std::vector<MetadataNode> nodes;
  for (const std::string_view reference : split_operands(get_node(name).fields_)) {
    if (reference.starts_with('!')) nodes.push_back(table_->find_node(reference));
  }
  return nodes;
}

void MetadataTable::add_line(std::string_view line) {
  if (line.size() < 2 || line[1] < '0' || line[1] > '9') return;
  const auto id = static_cast<size_t>(parse_integer(line.substr(1)));
  if (id >= texts_.size()) texts_.resize(id + 1);
  texts_[id] = skip_past(line, " = ");
}

MetadataNode MetadataTable::find_node(std::string_view reference) const {
  if (reference.size() < 2 || reference[0] != '!' || reference[1] > '9') return {};
  return find_node(static_cast<uint32_t>(parse_integer(reference.substr(1))));
}

MetadataNode MetadataTable::find_node(uint32_t id) const {
  return id < texts_.size() ? MetadataNode(*this, id, texts_[id]) : MetadataNode();
}

std::string get_qualified_name(const MetadataNode& node) {
  std::string name = node.get_string("name");
  for (MetadataNode scope = node.get_node("scope");
       scope.get_kind() == "DINamespace" || scope.get_kind() == "DICompositeType";
       scope = scope.get_node("scope")) {
    const std::string scope_name = scope.get_string("name");
    if (!scope_name.empty() && scope.get_field("exportSymbols").empty()) {
      name.insert(0, scope_name + "::");
    }
  }
  return name;
}

std::string get_function_name(const MetadataNode& subprogram) {
  std::string name = get_qualified_name(subprogram);
  if (name.starts_with("operator()")) return "lambda";
  if (subprogram.get_field("templateParams").empty()) return name;
  int depth = 0;
  for (size_t index = name.size(); index-- > 0;) {
    depth += (name[index] == '>') - (name[index] == '<');
    if (depth == 0) return name.ends_with('>') ? name.substr(0, index) : name;
  }
  return name;
}

}  // namespace pixelstep::debugger
