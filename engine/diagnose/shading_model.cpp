#include "diagnose/shading_model.hpp"

#include "diagnose/input_image.hpp"

namespace pixelstep {
namespace {

constexpr int max_observation_count = 700;
constexpr float display_gamma = 2.2f;

std::array<float, 3> to_array(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 multiply_components(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
float compute_mean(Vec3 v) { return (v.x + v.y + v.z) / 3; }
float get_max_component(Vec3 v) { return std::max({v.x, v.y, v.z}); }

Vec3 apply_power(Vec3 v, float exponent) {
  const auto raise = [&](float value) { return std::pow(std::max(value, 0.0f), exponent); };
  return {raise(v.x), raise(v.y), raise(v.z)};
}

Vec3 sample_texels(const Texture& texture, WrapMode wrap, Vec2 uv, bool is_bilinear) {
  const auto fetch = [&](float x, float y) {
    const auto to_index = [&](float coordinate, int size) {
      const float extent = to_float(size);
      if (wrap == WrapMode::repeat) coordinate -= extent * std::floor(coordinate / extent);
      return static_cast<int>(std::min(std::max(0.0f, coordinate), extent - 1));
    };
    return to_rgb(texture[{to_index(x, texture.width()), to_index(y, texture.height())}]);
  };
  const Vec2 position = {uv.x * to_float(texture.width()), (1 - uv.y) * to_float(texture.height())};
  if (!is_bilinear) return fetch(position.x, position.y);
  const float x = std::floor(position.x - 0.5f);
  const float y = std::floor(position.y - 0.5f);
  const Vec2 fraction = position - Vec2{x + 0.5f, y + 0.5f};
  return mix(mix(fetch(x, y), fetch(x + 1, y), fraction.x),
             mix(fetch(x, y + 1), fetch(x + 1, y + 1), fraction.x), fraction.y);
}

/// Returns the Pearson correlation of the chromaticities of pairs of colors.
float correlate_hues(std::span<const std::pair<Vec3, Vec3>> pairs) {
  const auto to_chromaticity = [](Vec3 color) { return color / (compute_mean(color) + 1e-3f); };
  Vec3 first_mean;
  Vec3 second_mean;
  for (const auto& [first, second] : pairs) {
    first_mean = first_mean + to_chromaticity(first) / static_cast<float>(pairs.size());
    second_mean = second_mean + to_chromaticity(second) / static_cast<float>(pairs.size());
  }
  Vec3 products;
  for (const auto& [first, second] : pairs) {
    const Vec3 a = to_chromaticity(first) - first_mean;
    const Vec3 b = to_chromaticity(second) - second_mean;
    products = products + Vec3{dot(a, a), dot(a, b), dot(b, b)};
  }
  return products.y / std::sqrt(products.x * products.z + 1e-9f);
}

/// Returns whether the diffuse term alone fits the pixels at the center of a possible highlight.
bool lacks_highlight(const FittedLighting& lighting,
                     std::span<const LightObservation> observations) {
  int center_count = 0;
  int outlier_count = 0;
  for (const auto& [point, albedo, brightness] : observations) {
    if (lighting.get_max_specular(point, LightingModel::specular) < 200) continue;
    ++center_count;
    const float diffuse = albedo * lighting.evaluate_intensity(point) + lighting.emission;
    outlier_count += std::abs(brightness - diffuse) > 10 ? 1 : 0;
  }
  return center_count >= 10 && outlier_count * 6 < center_count;
}

bool is_attribute_color(ShadingInput input) { return input >= ShadingInput::normal_as_color; }

}  // namespace

Vec3 ShadingModel::to_linear(Color color) const {
  return shading_.is_gamma_encoded ? apply_power(to_rgb(color) / 255, display_gamma) * 255
                                   : to_rgb(color);
}

Vec3 ShadingModel::sample_albedo(uint32_t triangle, Vec3 weights, Vec2 uv) const {
  if (shading_.albedo == AlbedoSource::uniform) return tint_;
  if (shading_.albedo == AlbedoSource::checkerboard) {
    const bool is_light =
        (std::fmod(uv.x * 10, 1.0f) > 0.5f) != (std::fmod(uv.y * 10, 1.0f) < 0.5f);
    return Vec3{1, 1, 1} * (is_light ? 0.7f : 0.3f);
  }
  const Mesh& mesh = *scene_.mesh;
  const Material& material = mesh.get_material(triangle);
  Vec3 albedo = material.diffuse;
  if (!mesh.colors.empty()) {
    const auto [a, b, c] = mesh.primitives[triangle];
    const Float4 color =
        mesh.colors[a] * weights.x + mesh.colors[b] * weights.y + mesh.colors[c] * weights.z;
    albedo = multiply_components(albedo, {color[0], color[1], color[2]});
  }
  if (material.texture) {
    uv = Vec2{uv.x * material.uv_scale.x, uv.y * material.uv_scale.y} + material.uv_offset;
    albedo = multiply_components(
        albedo, sample_texels(*material.texture, material.wrap, uv, shading_.is_bilinear) / 255);
  }
  return shading_.is_gamma_encoded ? apply_power(albedo, display_gamma) : albedo;
}

ShadingModel::Surface ShadingModel::interpolate_surface(const MeshFragment& fragment) const {
  const Mesh& mesh = *scene_.mesh;
  const TriangleIndices indices = mesh.primitives[fragment.triangle];
  const Vertex& a = mesh.vertices[indices[0]];
  const Vertex& b = mesh.vertices[indices[1]];
  const Vertex& c = mesh.vertices[indices[2]];
  const std::array<float, 3> barycentrics = to_array(fragment.barycentrics);
  const auto [first, second, third] = shading_.barycentric_order;
  const Vec3 weights = {barycentrics[first], barycentrics[second], barycentrics[third]};

  Surface surface;
  Vec3 normal = cross(b.position - a.position, c.position - a.position);
  if (shading_.input == ShadingInput::unnormalized_face_normal) {
    const double mean_area =
        mesh.area / (mesh.space.scale * mesh.space.scale) / mesh.triangle_count;
    normal = normal / static_cast<float>(2 * mean_area);
  } else if (shading_.input == ShadingInput::face_normal) {
    normal = normalize(normal);
  } else {
    normal = normalize(a.normal * weights.x + b.normal * weights.y + c.normal * weights.z);
    surface.normal_spread =
        std::max({length(a.normal - normal), length(b.normal - normal), length(c.normal - normal)});
  }
  const Vec3 position =
      a.position * barycentrics[0] + b.position * barycentrics[1] + c.position * barycentrics[2];
  const auto to_view_space = [&](Vec3 v) {
    return Vec3{dot(view_axes_[0], v), dot(view_axes_[1], v), dot(view_axes_[2], v)};
  };
  surface.point = {to_view_space(fragment.is_back_face ? -normal : normal), to_view_space(position),
                   uniforms_.is_perspective ? normalize(to_view_space(uniforms_.eye - position))
                                            : Vec3{0, 0, 1}};
  if (shading_.albedo == AlbedoSource::checkerboard) {
    // That course shades by the facing ratio, so its light is along the direction to the eye.
    const Vec3 tangent = cross(surface.point.normal, surface.point.to_eye);
    surface.point.normal = {tangent.y, -tangent.x, dot(surface.point.normal, surface.point.to_eye)};
  }
  Vec2 uv = {dot(weights, {a.u, b.u, c.u}), dot(weights, {a.v, b.v, c.v})};
  if (shading_.swaps_uv) std::swap(uv.x, uv.y);
  surface.uv = {shading_.mirrors_u ? 1 - uv.x : uv.x, shading_.mirrors_v ? 1 - uv.y : uv.y};
  surface.albedo = sample_albedo(fragment.triangle, weights, surface.uv);
  return surface;
}

LeastSquares<4>::Terms ShadingModel::get_attribute_terms(const MeshFragment& fragment) const {
  const Surface surface = interpolate_surface(fragment);
  if (shading_.input == ShadingInput::uv_as_color) return {1, surface.uv.x, surface.uv.y, 0};
  if (shading_.input == ShadingInput::depth_as_color)
    return {1, fragment.nearness, surface.point.position.z, 0};
  return {1, surface.point.normal.x, surface.point.normal.y, surface.point.normal.z};
}

void ShadingModel::fit_triangle_colors(std::span<const MeshFragment> fragments,
                                       std::span<const Color> colors) {
  triangle_colors_.resize(scene_.mesh->triangle_count);
  for (const MeshFragment& fragment : fragments) {
    if (fragment.triangle >= 0) triangle_colors_[fragment.triangle] = {};
  }
  // Boyer-Moore majority vote. A pixel near an edge may belong to the neighbor, so it counts less.
  for (size_t i = 0; i < fragments.size(); ++i) {
    if (fragments[i].triangle < 0 || colors[i] == lost_color || colors[i] == background_) continue;
    MajorityVote& vote = triangle_colors_[fragments[i].triangle];
    const int weight = fragments[i].edge_distance > 0.7f ? 3 : 1;
    vote.margin += vote.color == colors[i] ? weight : -weight;
    if (vote.margin < 0) vote = {colors[i], -vote.margin};
  }
}

void ShadingModel::fit_lights(std::span<const Surface> surfaces, std::span<const Vec3> colors) {
  const bool is_uniform = shading_.albedo == AlbedoSource::uniform;
  Vec3 color_sum = {1e-3f, 1e-3f, 1e-3f};
  for (const Vec3 color : colors) color_sum = color_sum + color;
  tint_ = color_sum / get_max_component(color_sum);
  const size_t brightest_channel = tint_.x == 1 ? 0 : tint_.y == 1 ? 1 : 2;

  std::vector<LightObservation> observations;
  std::vector<std::pair<Vec3, Vec3>> hue_pairs;
  Vec3 normal_sum;
  for (size_t i = 0; i < surfaces.size(); ++i) {
    normal_sum = normal_sum + normalize(surfaces[i].point.normal);
    if (get_max_component(colors[i]) >= 255) continue;  // clamped
    observations.push_back(
        {surfaces[i].point, is_uniform ? 1 : compute_mean(surfaces[i].albedo),
         is_uniform ? to_array(colors[i])[brightest_channel] : compute_mean(colors[i])});
    if (compute_mean(colors[i]) > 24) hue_pairs.emplace_back(surfaces[i].albedo, colors[i]);
  }
  if (observations.size() * 20 < surfaces.size()) observations.clear();
  lighting_ = fit_lighting(observations, shading_);
  if (shading_.lighting == LightingModel::perturbed) {
    const float correlation = correlate_hues(hue_pairs);
    implausibility_ =
        shading_.albedo == AlbedoSource::material && correlation > 0.8f ? 1 - correlation : 1;
  }

  // The allowance for a highlight would hide faults, so it applies only if there is a highlight.
  if (shading_.lighting != LightingModel::perturbed && lacks_highlight(lighting_, observations))
    shading_.lighting = LightingModel::diffuse;

  float intensity_sum = 0;
  float square_sum = 0;
  for (const Surface& surface : surfaces) {
    const float intensity = lighting_.evaluate_intensity(surface.point);
    intensity_sum += intensity;
    square_sum += intensity * intensity;
  }
  const auto count = static_cast<float>(surfaces.size());
  is_unlit_ = length(normal_sum) < 0.97f * count &&
              square_sum * count <= 1.0002f * intensity_sum * intensity_sum;
}

void ShadingModel::fit(const RendererModel& renderer, std::span<const MeshFragment> fragments,
                       std::span<const Color> colors, Color background) {
  shading_ = renderer.shading;
  background_ = background;
  is_unlit_ = false;
  implausibility_ = 0;
  lighting_ = {};
  // Programs differ in how they light a back face, which a correct one rarely shows.
  checks_back_faces_ =
      renderer.mesh.cull != CullMode::none || renderer.mesh.depth_rule > DepthRule::nearest_8_bit;
  for (int i = 0; i < 2; ++i) {
    const Vec3 axis = to_vec3(get_linear_row(uniforms_.mesh_to_clip, i));
    view_axes_[i] = normalize(axis - uniforms_.forward * dot(axis, uniforms_.forward));
  }
  view_axes_[2] = -uniforms_.forward;
  if (shading_.input == ShadingInput::triangle) return fit_triangle_colors(fragments, colors);

  // Prefer fragments far from an edge, whose triangle is certain.
  std::array<std::vector<int>, 2> indices;
  for (int i = 0; i < std::ssize(fragments); ++i) {
    const bool is_hole = colors[i] == background && background != black;
    if (fragments[i].triangle < 0 || colors[i] == lost_color || is_hole) continue;
    if (fragments[i].edge_distance > 0.7f) indices[0].push_back(i);
    indices[1].push_back(i);
  }
  const std::vector<int>& candidates = indices[indices[0].size() * 5 > indices[1].size() ? 0 : 1];
  std::vector<Surface> surfaces;
  std::vector<Vec3> linear_colors;
  std::array<LeastSquares<4>, 3> channel_systems;
  for (size_t i = 0; i < std::min<size_t>(candidates.size(), max_observation_count); ++i) {
    // A prime stride visits the candidates in a fixed pseudorandom order.
    const int index = candidates[i * uint64_t{1'000'003} % candidates.size()];
    linear_colors.push_back(to_linear(colors[index]));
    if (!is_attribute_color(shading_.input)) {
      surfaces.push_back(interpolate_surface(fragments[index]));
      continue;
    }
    for (int channel = 0; channel < 3; ++channel) {
      channel_systems[channel].add_observation(get_attribute_terms(fragments[index]),
                                               to_array(linear_colors.back())[channel]);
    }
  }
  if (!is_attribute_color(shading_.input)) return fit_lights(surfaces, linear_colors);
  float max_slope = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const auto [constant, x, y, z] = channel_coefficients_[channel] =
        channel_systems[channel].solve();
    max_slope = std::max(max_slope, length(Vec3{x, y, z}));
  }
  implausibility_ = max_slope > 8 ? 0 : 1;
}

ColorRange ShadingModel::predict_lit_color(const Surface& surface, Color actual) const {
  const auto& [point, albedo, uv, spread] = surface;
  const float intensity = lighting_.evaluate_intensity(point);
  // Gouraud shading, and a normal that is not renormalized, are darker inside a curved triangle.
  // Clamping at the vertices also brightens the triangles that cross the terminator.
  const float light_intensity = length(lighting_.lights[0].vector);
  const float unclamped = lighting_.base + lighting_.lights[0].evaluate(point);
  const bool crosses_terminator = std::abs(unclamped - lighting_.floor) < light_intensity * spread;
  float slack = intensity * spread * spread / 2 +
                (crosses_terminator ? light_intensity * spread / 4 : 0) +
                (shading_.albedo == AlbedoSource::material ? 0.04f : 0.01f) * intensity;
  if (shading_.lighting == LightingModel::two_lights) slack += 0.04f * intensity;
  if (shading_.lighting == LightingModel::perturbed) slack += 0.3f * light_intensity;
  const float specular = lighting_.get_max_specular(point, shading_.lighting);
  const Vec3 ones = {1, 1, 1};
  // With a uniform albedo, ambient light of another color changes the weaker channels.
  const Vec3 margin = shading_.albedo == AlbedoSource::uniform
                          ? ones * 3 + (ones - tint_) * 40
                          : ones * (shading_.is_gamma_encoded ? 2.0f : 5.0f);
  // The fit sees few dark pixels, so its floor may be only the darkest intensity that it saw.
  const float floor_excess = std::max(lighting_.floor - std::max(unclamped, lighting_.base), 0.0f);
  Vec3 low = albedo * (intensity - slack - floor_excess) + ones * lighting_.emission - margin;
  Vec3 high = albedo * (intensity + slack) + ones * (lighting_.emission + specular) + margin;
  if (shading_.is_gamma_encoded) {
    low = apply_power(low / 255, 1 / display_gamma) * 255;
    high = apply_power(high / 255, 1 / display_gamma) * 255;
  }

  ColorRange range = {pack_rgb(low), pack_rgb(high)};
  if (!shading_.wraps_above_255 && !shading_.wraps_below_0) return range;
  bool is_wrapped_match = true;
  for (int i = 0; i < 3; ++i) {
    const float value = to_float(get_channel(actual, i));
    const float negative = to_array(albedo)[i] * unclamped;
    const auto is_in_range = [&](float v) {
      return v >= to_array(low)[i] && v <= to_array(high)[i];
    };
    is_wrapped_match &= is_in_range(value) ||
                        (shading_.wraps_above_255 && is_in_range(value + 256)) ||
                        (shading_.wraps_below_0 && std::abs(value - 256 - negative) < 8 + slack);
  }
  if (is_wrapped_match) range.include({actual, actual});
  return range;
}

ColorRange ShadingModel::predict_color(const MeshFragment& fragment, Color actual) const {
  if (fragment.triangle < 0) return make_color_range(to_rgb(background_), 1);
  if (shading_.input == ShadingInput::triangle) {
    const Color color = triangle_colors_[fragment.triangle].color;
    return color == 0 ? ColorRange{} : make_color_range(to_rgb(color), 1);
  }
  if (fragment.is_back_face && !checks_back_faces_) return {black, white};
  if (is_attribute_color(shading_.input)) {
    const LeastSquares<4>::Terms terms = get_attribute_terms(fragment);
    std::array<float, 3> rgb{};
    for (const auto [term, channel] : Rect2i{0, 0, 4, 3})
      rgb[channel] += channel_coefficients_[channel][term] * terms[term];
    return make_color_range({rgb[0], rgb[1], rgb[2]}, 8);
  }
  Surface surface = interpolate_surface(fragment);
  const ColorRange range = predict_lit_color(surface, actual);
  if (!fragment.is_back_face || range.contains(actual)) return range;
  // A program may or may not negate the normal of a back face.
  surface.point.normal = -surface.point.normal;
  const ColorRange alternative = predict_lit_color(surface, actual);
  return alternative.contains(actual) ? alternative : range;
}

}  // namespace pixelstep
