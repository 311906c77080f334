// Builds the textures of a model's materials from its decoded image files.
#pragma once

#include <map>
#include <optional>

#include "core/image.hpp"
#include "formats/obj/mtl_reader.hpp"

namespace pixelstep {

/// The image files of one material, as file indices.
struct TextureSources {
  std::optional<size_t> diffuse_file;
  std::optional<size_t> alpha_file;
  MapChannel alpha_channel = MapChannel::automatic;

  auto operator<=>(const TextureSources&) const = default;
};

class TextureBuilder {
 public:
  void add_material(size_t material_index, const TextureSources& sources) {
    material_indices_[sources].push_back(material_index);
  }

  void add_image(size_t file_index, const Image& image);

  /// Builds one texture, and assigns it to the `materials` that share it. Sources that were not
  /// added are ignored. Returns false if no texture was left to build.
  bool build_next_texture(std::span<Material> materials);

 private:
  std::shared_ptr<const Texture> find_image(std::optional<size_t> file_index) const;

  std::map<TextureSources, std::vector<size_t>> material_indices_;
  std::map<size_t, std::shared_ptr<const Texture>> images_;  ///< by file index
};

}  // namespace pixelstep
