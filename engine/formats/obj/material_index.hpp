#pragma once

#include <map>

#include "core/text.hpp"
#include "formats/obj/mtl_reader.hpp"

namespace pixelstep {

/// Maps names to the materials of all of a model's libraries. The first definition of a name takes
/// precedence.
class MaterialIndex {
 public:
  struct Definition {
    MtlEntry entry;
    size_t library_index;  ///< the file index of its material library
  };

  bool empty() const { return by_name_.empty(); }

  void add_material(const MtlEntry& entry, size_t library_index) {
    const std::string& name = entry.material.name;
    const Definition& stored = by_name_.try_emplace(name, entry, library_index).first->second;
    by_lowercase_name_.try_emplace(to_lowercase(name), &stored);
  }

  /// Returns the path of every texture map, whether or not it is rendered.
  std::vector<std::string_view> get_map_paths() const {
    std::vector<std::string_view> paths;
    for (const auto& [name, definition] : by_name_) {
      paths.emplace_back(definition.entry.diffuse_map.path);
      paths.emplace_back(definition.entry.alpha_map.path);
      paths.append_range(definition.entry.other_map_paths);
    }
    return paths;
  }

  /// Returns null if `name` is undefined. `is_only_material` means that the model uses no other
  /// material.
  const Definition* find_material(const std::string& name, bool is_only_material) const {
    // A model without `usemtl` uses the only defined material.
    if (name.empty() && is_only_material && by_name_.size() == 1) return &by_name_.begin()->second;
    if (const auto exact_match = by_name_.find(name); exact_match != by_name_.end())
      return &exact_match->second;
    const auto case_insensitive_match = by_lowercase_name_.find(to_lowercase(name));
    return case_insensitive_match == by_lowercase_name_.end() ? nullptr
                                                              : case_insensitive_match->second;
  }

 private:
  std::map<std::string, Definition> by_name_;
  std::map<std::string, const Definition*> by_lowercase_name_;
};

}  // namespace pixelstep
