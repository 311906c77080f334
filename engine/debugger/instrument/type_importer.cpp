#include "debugger/instrument/type_importer.hpp"

#include <ranges>

namespace pixelstep::debugger {
namespace {

uint32_t get_byte_size(const MetadataNode& node) {
  return static_cast<uint32_t>(node.get_integer("size") / 8);
}

Type convert_basic(const MetadataNode& node) {
  const std::string_view encoding = node.get_field("encoding");
  const TypeKind kind = encoding == "DW_ATE_float"              ? TypeKind::floating
                        : encoding == "DW_ATE_boolean"          ? TypeKind::boolean
                        : encoding.starts_with("DW_ATE_signed") ? TypeKind::signed_integer
                        : encoding.contains("complex")          ? TypeKind::opaque
                                                                : TypeKind::unsigned_integer;
  return {.kind = kind, .name = node.get_string("name"), .size = get_byte_size(node)};
}

}  // namespace

TypeImporter::TypeImporter(std::vector<Type>& types) : types_(types) {
  types_.push_back({.name = "void"});
}

TypeIndex TypeImporter::import_type(const MetadataNode& node) {
  if (!node) return 0;
  const auto [entry, is_new] = indices_.emplace(node.get_id(), types_.size());
  const TypeIndex index = entry->second;
  if (!is_new) return index;
  // A member that points back to this type needs its name before the conversion ends.
  types_.push_back({.name = get_qualified_name(node)});
  Type type = {.name = "function"};
  if (node.get_kind() == "DIBasicType") {
    type = convert_basic(node);
  } else if (node.get_kind() == "DIDerivedType") {
    type = convert_derived(node);
  } else if (node.get_field("tag") == "DW_TAG_array_type") {
    type = convert_array(node);
  } else if (node.get_kind() == "DICompositeType") {
    type = convert_class(node);
  }
  types_[index] = std::move(type);
  return index;
}

Type TypeImporter::convert_derived(const MetadataNode& node) {
  const std::string_view tag = node.get_field("tag");
  const TypeIndex element = import_type(node.get_node("baseType"));
  const std::string& element_name = types_[element].name;
  if (tag == "DW_TAG_pointer_type") return {TypeKind::pointer, element_name + "*", 4, element};
  if (tag.ends_with("reference_type")) return {TypeKind::reference, element_name + "&", 4, element};
  if (tag == "DW_TAG_ptr_to_member_type") return {.name = "member pointer"};
  // A library's member typedef, such as `value_type`, says less than the type behind it.
  const bool keeps_name =
      tag == "DW_TAG_typedef" && node.get_node("scope").get_kind() != "DICompositeType";
  return {TypeKind::alias, keeps_name ? get_qualified_name(node) : element_name, 0, element};
}

Type TypeImporter::convert_array(const MetadataNode& node) {
  TypeIndex element = import_type(node.get_node("baseType"));
  const std::string element_name = types_[element].name;
  Type type;
  std::string suffix;
  for (const MetadataNode& subrange : node.get_nodes("elements") | std::views::reverse) {
    if (type.kind == TypeKind::array) {
      element = static_cast<TypeIndex>(types_.size());
      types_.push_back(type);
    }
    const auto count = static_cast<uint32_t>(std::max<int64_t>(subrange.get_integer("count"), 0));
    suffix.insert(0, "[" + (count ? std::to_string(count) : "") + "]");
    type = {TypeKind::array, element_name + suffix, 0, element, count};
    type.count_variable = subrange.get_node("count").get_string("name");
  }
  return type;
}

/// Converts a class of the standard library by its known layout. Returns false for one whose
/// members are meaningful as they are.
bool TypeImporter::convert_library_class(const MetadataNode& node, Type& type) {
  const std::string name = type.name.substr(0, type.name.find('<'));
  if (name == "std::pair") return false;
  if (type.name.starts_with("std::basic_string<char,")) {
    type = {TypeKind::string, "std::string", 12};
    return true;
  }
  const std::vector<MetadataNode> arguments = node.get_nodes("templateParams");
  const bool is_pointer = name == "std::shared_ptr" || name == "std::unique_ptr";
  if (arguments.empty() || type.name.starts_with("std::vector<bool,") ||
      !(is_pointer || name == "std::vector" || name == "std::array" ||
        name == "std::__wrap_iter")) {
    return true;
  }
  type.element = import_type(arguments[0].get_node("type"));
  const Type& element = types_[type.element];
  if (name == "std::array") {
    type.kind = TypeKind::array;
    type.element_count = parse_integer(skip_past(arguments.back().get_field("value"), " "));
  } else if (name == "std::__wrap_iter") {
    type.kind = TypeKind::alias;
    type.name = "iterator";
  } else {
    type.kind = is_pointer ? TypeKind::pointer : TypeKind::vector;
    type.name = name + "<" + element.name + ">";
    if (is_pointer && element.kind == TypeKind::array) type.element = element.element;
  }
  return true;
}

Type TypeImporter::convert_class(const MetadataNode& node) {
  Type type = {.kind = node.has_flag("DIFlagFwdDecl") ? TypeKind::declaration : TypeKind::opaque,
               .name = get_qualified_name(node),
               .size = get_byte_size(node),
               .mangled_name = node.get_string("identifier")};
  if (node.get_field("tag") == "DW_TAG_enumeration_type") {
    type.kind = TypeKind::enumeration;
    for (const MetadataNode& enumerator : node.get_nodes("elements")) {
      type.members.push_back({enumerator.get_string("name"), 0, enumerator.get_integer("value")});
    }
    return type;
  }
  if (type.name.starts_with("std::") && convert_library_class(node, type)) return type;
  if (type.kind == TypeKind::declaration || type.name == "_IO_FILE") return type;
  type.kind = TypeKind::structure;
  for (const MetadataNode& member : node.get_nodes("elements")) {
    const std::string_view tag = member.get_field("tag");
    if ((tag != "DW_TAG_member" && tag != "DW_TAG_inheritance") ||
        member.has_flag("DIFlagStaticMember") || member.has_flag("DIFlagArtificial") ||
        member.has_flag("DIFlagVirtual")) {
      continue;
    }
    const int64_t bit_count = member.has_flag("DIFlagBitField") ? member.get_integer("size") : 0;
    type.members.push_back({member.get_string("name"), import_type(member.get_node("baseType")),
                            member.get_integer("offset"), static_cast<uint32_t>(bit_count)});
  }
  return type;
}

}  // namespace pixelstep::debugger
