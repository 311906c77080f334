// Converts LLVM's type metadata to the debugger's types.
#pragma once

#include <map>

#include "debugger/debug_info.hpp"
#include "debugger/instrument/ir_metadata.hpp"

namespace pixelstep::debugger {

class TypeImporter {
 public:
  explicit TypeImporter(std::vector<Type>& types);

  /// Appends the type of `node` and those that it refers to, unless they are already there.
  TypeIndex import_type(const MetadataNode& node);

 private:
  Type convert_derived(const MetadataNode& node);
  Type convert_array(const MetadataNode& node);
  Type convert_class(const MetadataNode& node);
  bool convert_library_class(const MetadataNode& node, Type& type);

  std::vector<Type>& types_;
  std::map<uint32_t, TypeIndex> indices_;
};

}  // namespace pixelstep::debugger
