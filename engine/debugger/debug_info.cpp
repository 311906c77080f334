#include "debugger/debug_info.hpp"

#include <algorithm>
#include <map>

#include "debugger/guest/abi.h"

namespace pixelstep::debugger {
namespace {

/// Bounds walks over types, which a damaged bundle can make cyclic.
constexpr int max_type_depth = 32;

/// Turns each declared class into an alias of its definition in another unit.
void resolve_declarations(std::vector<Type>& types) {
  std::map<std::string_view, TypeIndex> definitions;
  for (TypeIndex index = 0; index < types.size(); ++index) {
    if (types[index].kind != TypeKind::declaration && !types[index].mangled_name.empty()) {
      definitions.emplace(types[index].mangled_name, index);
    }
  }
  for (Type& type : types) {
    const auto definition = definitions.find(type.mangled_name);
    if (type.kind != TypeKind::declaration || definition == definitions.end()) continue;
    type.kind = TypeKind::alias;
    type.element = definition->second;
  }
}

void append_unit(DebugInfo& linked, DebugInfo unit) {
  const auto first_type = static_cast<uint32_t>(linked.types.size());
  const auto first_site = static_cast<uint32_t>(linked.sites.size());
  const auto first_function = static_cast<uint32_t>(linked.functions.size());
  const auto map_file = [&](uint32_t& file) {
    const std::string& path = unit.files[file];
    file = std::ranges::find(linked.files, path) - linked.files.begin();
    if (file == linked.files.size()) linked.files.push_back(path);
  };
  linked.unit_first_sites.push_back(first_site);
  for (Type& type : unit.types) {
    type.element += first_type;
    for (Member& member : type.members) member.type += first_type;
    linked.types.push_back(std::move(type));
  }
  for (Function& function : unit.functions) {
    map_file(function.file);
    function.entry_site += first_site;
    for (LocalVariable& variable : function.variables) variable.type += first_type;
    linked.functions.push_back(std::move(function));
  }
  for (Site& site : unit.sites) {
    map_file(site.file);
    site.function += first_function;
    linked.sites.push_back(site);
  }
  for (GlobalVariable& global : unit.globals) {
    map_file(global.file);
    global.type += first_type;
    linked.globals.push_back(std::move(global));
  }
}

bool is_valid(const DebugInfo& info, const Function& function) {
  const size_t scope_count = function.scope_parents.size();
  for (size_t scope = 1; scope < scope_count; ++scope) {
    if (function.scope_parents[scope] >= scope) return false;
  }
  return function.file < info.files.size() && function.entry_site < info.sites.size() &&
         std::ranges::all_of(
             function.variables,
             [&](const LocalVariable& variable) {
               return variable.type < info.types.size() && variable.scope < scope_count;
             });
}

bool is_valid(const DebugInfo& info, const Site& site) {
  if (site.function >= info.functions.size() || site.file >= info.files.size()) return false;
  const Function& function = info.functions[site.function];
  return site.scope < function.scope_parents.size() &&
         site.declared_count <= function.variables.size();
}

bool is_valid(const DebugInfo& info, const Type& type) {
  return type.kind <= TypeKind::string && type.element < info.types.size() &&
         std::ranges::all_of(
             type.members,
             [&](const Member& member) {
               return member.type < info.types.size() && member.bit_count <= 64;
             });
}

bool is_valid(const DebugInfo& info, const GlobalVariable& global) {
  return global.type < info.types.size() && global.file < info.files.size();
}

}  // namespace

const Site* DebugInfo::find_site(uint32_t site_id) const {
  const uint32_t unit = site_id >> guest_unit_shift;
  if (unit >= unit_first_sites.size()) return nullptr;
  const size_t index = unit_first_sites[unit] + site_id % (1u << guest_unit_shift);
  return index < sites.size() ? &sites[index] : nullptr;
}

uint32_t DebugInfo::get_site_id(uint32_t site_index) const {
  const auto unit = std::ranges::upper_bound(unit_first_sites, site_index) - 1;
  return static_cast<uint32_t>(unit - unit_first_sites.begin()) << guest_unit_shift |
         (site_index - *unit);
}

const Type& DebugInfo::resolve(TypeIndex index) const {
  for (int depth = 0; depth < max_type_depth && types[index].kind == TypeKind::alias; ++depth) {
    index = types[index].element;
  }
  return types[index];
}

uint32_t DebugInfo::get_size(TypeIndex index) const {
  uint32_t count = 1;
  for (int depth = 0; depth < max_type_depth; ++depth) {
    const Type& type = resolve(index);
    if (type.kind != TypeKind::array) return count * type.size;
    count *= type.element_count;
    index = type.element;
  }
  return 0;
}

std::string get_address_table_name(uint32_t unit) {
  return "pixelstep_globals_" + std::to_string(unit);
}

DebugInfo link_debug_info(std::span<const DebugInfo> units) {
  DebugInfo linked;
  linked.types.push_back({.name = "void"});
  for (const DebugInfo& unit : units) append_unit(linked, unit);
  resolve_declarations(linked.types);
  return linked;
}

bool is_valid(const DebugInfo& info) {
  const auto are_valid = [&](const auto& items) {
    return std::ranges::all_of(items, [&](const auto& item) { return is_valid(info, item); });
  };
  return !info.types.empty() && !info.unit_first_sites.empty() && info.unit_first_sites[0] == 0 &&
         std::ranges::is_sorted(info.unit_first_sites) && are_valid(info.types) &&
         are_valid(info.functions) && are_valid(info.sites) && are_valid(info.globals);
}

}  // namespace pixelstep::debugger
