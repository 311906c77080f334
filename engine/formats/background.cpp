#include "formats/background.hpp"

namespace pixelstep {
namespace {

/// Returns the largest channel of the diffuse color at the centroid of `primitive`, or nothing if
/// that point is cut out.
std::optional<float> compute_brightness(const Mesh& mesh, uint32_t primitive) {
  const Material& material = mesh.get_material(primitive);
  Vec2 uv;
  Vec3 vertex_color;
  for (const uint32_t index : mesh.primitives[primitive]) {
    uv = uv + Vec2{mesh.vertices[index].u, mesh.vertices[index].v} / 3;
    const Float4 color = mesh.colors.empty() ? Float4(1) : mesh.colors[index];
    vertex_color = vertex_color + Vec3{color.x, color.y, color.z} / 3;
  }
  const Vec2x4 texture_uv = {Float4(uv.x * material.uv_scale.x + material.uv_offset.x),
                             Float4(uv.y * material.uv_scale.y + material.uv_offset.y)};
  const Color texel =
      material.texture ? material.texture->get_level(0).sample_nearest(texture_uv, material.wrap).x
                       : white;
  if (material.has_alpha_map && get_channel(texel, 3) < 128) return {};
  const auto get_level = [&](int channel) { return to_float(get_channel(texel, channel)) / 255; };
  return std::max({material.diffuse.x * vertex_color.x * get_level(0),
                   material.diffuse.y * vertex_color.y * get_level(1),
                   material.diffuse.z * vertex_color.z * get_level(2)});
}

}  // namespace

Color choose_background(const Mesh& mesh) {
  constexpr uint32_t max_sample_count = 4096;
  constexpr float max_dark_level = 0.25f;
  constexpr double min_dark_fraction = 1.0 / 3;
  // Triangles are weighted by area. Without them, line segments and points count equally.
  const uint32_t count = mesh.area > 0 ? mesh.triangle_count : mesh.get_primitive_count();
  double dark_weight = 0;
  double total_weight = 0;
  for (uint32_t i = 0; i < count; i += count / max_sample_count | 1) {
    const auto get_position = [&](int k) { return mesh.vertices[mesh.primitives[i][k]].position; };
    const double weight =
        mesh.area > 0
            ? length(cross(get_position(1) - get_position(0), get_position(2) - get_position(0)))
            : 1;
    const std::optional<float> brightness = compute_brightness(mesh, i);
    if (!brightness) continue;
    if (*brightness < max_dark_level) dark_weight += weight;
    total_weight += weight;
  }
  return dark_weight > min_dark_fraction * total_weight ? light_background : black;
}

}  // namespace pixelstep
