#include "formats/obj/material_conventions.hpp"

namespace pixelstep {

void OpacityConvention::add_entry(const MtlEntry& entry) {
  has_dissolve_one_ |= entry.dissolve == 1;
  has_transparency_zero_ |= !entry.dissolve && entry.transparency == 0;
  has_transparency_one_ |= !entry.dissolve && entry.transparency == 1;
}

float OpacityConvention::get_opacity(const MtlEntry& entry) const {
  if (entry.dissolve) {
    // Some exporters write `d 0` for opaque, or where `map_d` replaces the value. It means
    // invisible only beside a material with `d 1`.
    const bool is_zero_literal = has_dissolve_one_ && entry.alpha_map.path.empty();
    return *entry.dissolve > 0 || is_zero_literal ? *entry.dissolve : 1;
  }
  if (!entry.transparency || entry.transparency == 1) return 1;
  // `Tr` is normally 1 - d, but MeshLab and others write it as a synonym of `d`.
  const bool is_opacity = has_transparency_one_ && !has_transparency_zero_;
  return is_opacity ? *entry.transparency : 1 - *entry.transparency;
}

Vec3 get_specular_color(const MtlEntry& entry) {
  if (entry.illumination_model < 2) return {};
  // Exporters write a matte surface as a low exponent, and expect a normalized BRDF to dim its wide
  // lobe. Blinn-Phong is not normalized, and would add `Ks` to nearly every lit pixel.
  constexpr float min_glossy_exponent = 16;
  return entry.material.specular * std::min(entry.specular_exponent / min_glossy_exponent, 1.0f);
}

Vec3 get_diffuse_color(const MtlEntry& entry, bool has_color_source) {
  // Exporters write black where a texture or vertex colors replace the diffuse color.
  const bool is_placeholder =
      entry.material.diffuse == Vec3{} && (has_color_source || !entry.diffuse_map.path.empty());
  if (entry.has_color && !is_placeholder) return entry.material.diffuse;
  return has_color_source ? Vec3{1, 1, 1} : default_diffuse_color;
}

}  // namespace pixelstep
