// Decides what to do with an image that the user opened, but no material references.
#pragma once

#include "formats/asset_resolver.hpp"
#include "formats/obj/material_index.hpp"

namespace pixelstep {

struct ModelAssets {
  std::string_view model_name;
  bool has_uvs;
  std::span<const FileInfo> files;
  const ClassifiedFiles& classified;  ///< of the files that the user supplied
  const AssetIndex& index;
  const MaterialIndex& definitions;
  std::span<const MaterialIndex::Definition> used_definitions;
};

struct TextureReplacement {
  std::optional<size_t> file_index;  ///< of the image; absent if no texture is replaced
  std::string replaced_path;         ///< empty to texture a model that has no diffuse map
  std::string warning;
  std::string error;
};

/// An unreferenced image becomes the model's texture if it was added to the open model, if it was
/// the only file opened with the OBJ file, or if it is the only image of a model without materials.
/// An added image that cannot be applied is an error, so that the open model stays as it is.
TextureReplacement find_texture_replacement(const ModelAssets& assets);

std::string format_missing_uvs_message(std::string_view image_name, std::string_view model_name);

}  // namespace pixelstep
