// Converts MTL statements to material parameters, where exporters disagree about their meaning.
#pragma once

#include <span>

#include "formats/obj/mtl_reader.hpp"

namespace pixelstep {

/// How the exporter of a model writes transparency, inferred from all of its materials.
class OpacityConvention {
 public:
  void add_entry(const MtlEntry& entry);

  /// Returns the opacity of `entry`, in [0, 1].
  float get_opacity(const MtlEntry& entry) const;

 private:
  bool has_dissolve_one_ = false;
  bool has_transparency_zero_ = false;
  bool has_transparency_one_ = false;
};

/// Returns the specular color of `entry`, after `illum` and `Ns` are taken into account.
Vec3 get_specular_color(const MtlEntry& entry);

/// Returns the diffuse color of `entry`. `has_color_source` means that a diffuse map or vertex
/// colors multiply it.
Vec3 get_diffuse_color(const MtlEntry& entry, bool has_color_source);

}  // namespace pixelstep
