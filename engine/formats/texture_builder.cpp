#include "formats/texture_builder.hpp"

namespace pixelstep {
namespace {

/// Returns the opacity that `texel` encodes, in [0, 255].
int get_opacity(Color texel, MapChannel channel) {
  if (channel != MapChannel::luminance) return get_channel(texel, static_cast<int>(channel));
  // Rec. 601 luma, with weights that sum to 256.
  return (77 * get_channel(texel, 0) + 150 * get_channel(texel, 1) + 29 * get_channel(texel, 2)) >>
         8;
}

/// Returns false if `channel` is 0 everywhere or 255 everywhere, as an unused channel is.
bool has_transparency(const Texture& texture, MapChannel channel) {
  const int first_opacity = get_opacity(texture[{0, 0}], channel);
  if (first_opacity != 0 && first_opacity != 255) return true;
  for (const Pixel texel : Rect2i{0, 0, texture.width(), texture.height()}) {
    if (get_opacity(texture[texel], channel) != first_opacity) return true;
  }
  return false;
}

/// Returns the channel of `alpha_map` that holds the opacity, or nothing if the map is opaque.
std::optional<MapChannel> select_opacity_channel(const Texture& alpha_map,
                                                 const TextureSources& sources) {
  MapChannel channel = sources.alpha_channel;
  if (channel == MapChannel::automatic) {
    if (has_transparency(alpha_map, MapChannel::alpha)) return MapChannel::alpha;
    // Exporters repeat the diffuse map in `map_d` even if it has no alpha channel.
    if (sources.alpha_file == sources.diffuse_file) return {};
    channel = MapChannel::luminance;
  }
  return has_transparency(alpha_map, channel) ? std::optional(channel) : std::nullopt;
}

/// Returns the color at `texel` of `texture`, resampled to the size of `destination`.
Color resample_texel(const Texture& texture, Pixel texel, ImageView destination) {
  if (texture.width() == destination.width && texture.height() == destination.height)
    return texture[texel];
  const float u = (to_float(texel.x) + 0.5f) / to_float(destination.width);
  const float v = 1 - (to_float(texel.y) + 0.5f) / to_float(destination.height);
  return texture.get_level(0).sample_bilinear({Float4(u), Float4(v)}, WrapMode::clamp).pack().x;
}

/// Returns the colors of `diffuse_map`, or white if it is null, with `channel` of `alpha_map` as
/// alpha. The result has the larger width and the larger height of the two.
std::shared_ptr<const Texture> combine_maps(const Texture* diffuse_map, const Texture& alpha_map,
                                            MapChannel channel) {
  Image combined(std::max(alpha_map.width(), diffuse_map ? diffuse_map->width() : 1),
                 std::max(alpha_map.height(), diffuse_map ? diffuse_map->height() : 1));
  const ImageView image = combined.get_view();
  for (const Pixel texel : image.bounds()) {
    image[texel] = replace_alpha(diffuse_map ? resample_texel(*diffuse_map, texel, image) : white,
                                 get_opacity(resample_texel(alpha_map, texel, image), channel));
  }
  return std::make_shared<Texture>(image.width, image.height, combined.get_pixels(),
                                   AlphaMode::premultiply);
}

}  // namespace

void TextureBuilder::add_image(size_t file_index, const Image& image) {
  images_[file_index] =
      std::make_shared<Texture>(image.width(), image.height(), image.get_pixels());
}

std::shared_ptr<const Texture> TextureBuilder::find_image(std::optional<size_t> file_index) const {
  const auto entry = file_index ? images_.find(*file_index) : images_.end();
  return entry == images_.end() ? nullptr : entry->second;
}

bool TextureBuilder::build_next_texture(std::span<Material> materials) {
  if (material_indices_.empty()) {
    images_.clear();
    return false;
  }
  const auto& [sources, indices] = *material_indices_.begin();
  std::shared_ptr<const Texture> texture = find_image(sources.diffuse_file);
  const std::shared_ptr<const Texture> alpha_map = find_image(sources.alpha_file);
  const std::optional<MapChannel> channel =
      alpha_map ? select_opacity_channel(*alpha_map, sources) : std::nullopt;
  if (channel) texture = combine_maps(texture.get(), *alpha_map, *channel);
  for (const size_t index : indices) {
    materials[index].texture = texture;
    materials[index].has_alpha_map = channel.has_value();
  }
  material_indices_.erase(material_indices_.begin());
  return true;
}

}  // namespace pixelstep
