#include "formats/texture_replacement.hpp"

#include <set>

namespace pixelstep {
namespace {

/// Returns the images of the latest batch in which no image is referenced and no library is added.
std::vector<size_t> find_unreferenced_batch(const ModelAssets& assets) {
  std::map<int, std::vector<size_t>> images_by_batch;
  for (const size_t index : assets.classified.images) {
    if (const int batch_index = assets.files[index].batch_index; batch_index >= 0)
      images_by_batch[batch_index].push_back(index);
  }
  for (const std::string_view path : assets.definitions.get_map_paths()) {
    if (const auto index = assets.index.find_asset(path))
      images_by_batch.erase(assets.files[*index].batch_index);
  }
  // An added library supersedes the images that came before it or with it.
  for (const size_t index : assets.classified.libraries) {
    if (const int batch_index = assets.files[index].batch_index; batch_index > 0)
      images_by_batch.erase(images_by_batch.begin(), images_by_batch.upper_bound(batch_index));
  }
  return images_by_batch.empty() ? std::vector<size_t>() : images_by_batch.rbegin()->second;
}

/// Returns the path of the diffuse map that `image_name` replaces, or an error message.
std::expected<std::string, std::string> select_replaced_path(const ModelAssets& assets,
                                                             std::string_view image_name) {
  if (!assets.has_uvs)
    return std::unexpected(format_missing_uvs_message(image_name, assets.model_name));
  std::set<std::string> paths;
  for (const auto& [entry, library_index] : assets.used_definitions) {
    if (!entry.diffuse_map.path.empty()) paths.insert(entry.diffuse_map.path);
  }
  if (paths.size() <= 1) return paths.empty() ? "" : *paths.begin();
  // The image may be one of the textures, converted to another format.
  const auto match = std::ranges::find(paths, get_file_stem(image_name), get_file_stem);
  if (match != paths.end()) return *match;
  return std::unexpected(
      format_text("{} is not applied, because {} has {} textures. To replace one, give the image "
                  "its file name, such as {}.",
                  image_name, assets.model_name, paths.size(), quote_file_name(*paths.begin())));
}

}  // namespace

TextureReplacement find_texture_replacement(const ModelAssets& assets) {
  const std::vector<size_t> images = find_unreferenced_batch(assets);
  if (images.empty()) return {};
  const FileInfo& image = assets.files[images[0]];
  const bool is_added = image.batch_index > 0;
  // A model's directory may hold unrelated images, such as a preview.
  const bool is_only_companion =
      images.size() == 1 && std::ranges::all_of(assets.classified.libraries, [&](size_t index) {
        return assets.files[index].batch_index < 0;
      });
  if (!is_added && !is_only_companion && !assets.definitions.empty()) return {};

  const auto reject_image = [&](std::string message) {
    return is_added ? TextureReplacement{.error = std::move(message)}
                    : TextureReplacement{.warning = std::move(message)};
  };
  if (images.size() > 1) {
    return reject_image(
        format_text("No material references any of the {} images, such as {}. Open one of them "
                    "alone to use it as the texture.",
                    images.size(), image.name));
  }
  auto path = select_replaced_path(assets, image.name);
  return path ? TextureReplacement{images[0], std::move(*path)} : reject_image(path.error());
}

std::string format_missing_uvs_message(std::string_view image_name, std::string_view model_name) {
  return format_text("{} is not applied, because {} has no texture coordinates.", image_name,
                     model_name);
}

}  // namespace pixelstep
