// What the debugger knows of a program's source: its types, functions, lines and variables.
// Bundles store these types, so their members and their order are a format.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "debugger/trace.hpp"

namespace pixelstep::debugger {

using TypeIndex = uint32_t;

inline constexpr uint32_t no_index = UINT32_MAX;

enum class TypeKind : uint8_t {
  opaque,       ///< void, a function, or a library class whose members are not shown
  declaration,  ///< a class that another translation unit may define
  alias,
  signed_integer,
  unsigned_integer,
  boolean,
  floating,
  enumeration,
  pointer,  ///< also a smart pointer or an iterator
  reference,
  array,
  structure,
  vector,  ///< `std::vector`
  string,  ///< `std::string`
};

/// A data member, or an enumerator with its value in `bit_offset`.
struct Member {
  std::string name;  ///< empty for a base class or an anonymous union
  TypeIndex type = 0;
  int64_t bit_offset = 0;
  uint32_t bit_count = 0;  ///< of a bit field; otherwise 0
};

struct Type {
  TypeKind kind = TypeKind::opaque;
  std::string name;
  uint32_t size = 0;      ///< in bytes; 0 for an array, whose size follows from its element's
  TypeIndex element = 0;  ///< what it aliases, points to or contains
  uint32_t element_count = 0;
  std::string count_variable;  ///< holds the element count of a variable-length array
  std::string mangled_name;    ///< identifies a class across translation units
  std::vector<Member> members;
};

struct LocalVariable {
  std::string name;
  TypeIndex type = 0;
  uint32_t scope = 0;
  int line = 0;
  bool is_parameter = false;
  bool is_artificial = false;  ///< made by the compiler, and not shown
};

struct Function {
  std::string name;
  uint32_t file = 0;
  int line = 0;
  uint32_t entry_site = 0;
  uint32_t site_count = 0;
  bool has_loop = false;
  std::vector<uint32_t> scope_parents;  ///< scope 0 is the body; a parent precedes its children
  std::vector<LocalVariable> variables;
};

/// A point in a function at which a statement can begin.
struct Site {
  uint32_t function = 0;
  uint32_t file = 0;
  int line = 0;
  uint32_t scope = 0;
  uint32_t declared_count = 0;  ///< the function's variables that are declared before it
};

struct GlobalVariable {
  std::string name;
  TypeIndex type = 0;
  uint32_t file = 0;
  int line = 0;
  std::string function;  ///< the owner of a static local
  uint32_t unit = 0;
  uint32_t slot = no_index;  ///< in the unit's address table; none for a constant without storage
  uint64_t constant_bits = 0;
};

struct DebugInfo {
  std::vector<std::string> files;
  std::vector<Type> types;  ///< type 0 is void
  std::vector<Function> functions;
  std::vector<Site> sites;
  std::vector<GlobalVariable> globals;
  std::vector<uint32_t> unit_first_sites;  ///< indexed by unit

  /// The site that the program calls `site_id`, or null.
  const Site* find_site(uint32_t site_id) const;
  uint32_t get_site_id(uint32_t site_index) const;
  SourceLocation get_location(const Site& site) const { return {files[site.file], site.line}; }

  /// The type behind any aliases.
  const Type& resolve(TypeIndex index) const;

  /// The size in bytes; 0 if it is not a constant.
  uint32_t get_size(TypeIndex index) const;
};

/// The symbol of the table that has the addresses of a unit's globals.
std::string get_address_table_name(uint32_t unit);

/// Merges translation units. `units[i]` was instrumented as unit `i`, and may be empty.
DebugInfo link_debug_info(std::span<const DebugInfo> units);

/// Whether every index in `info` is in range.
bool is_valid(const DebugInfo& info);

}  // namespace pixelstep::debugger
