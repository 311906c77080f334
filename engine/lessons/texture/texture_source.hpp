#pragma once

#include "lessons/framework/files.hpp"
#include "scene/texture.hpp"

namespace pixelstep {

enum class TextureImage : uint8_t { checker, small, cube, knot, file, model };

/// A built-in texture, the opened image, or a texture of the opened model.
class TextureSource {
 public:
  void set_files(const LoadedFiles& files);

  /// `material_index` applies to `TextureImage::model`. The checkerboard replaces a missing
  /// texture.
  void select(TextureImage image, int material_index);

  const std::shared_ptr<const Texture>& get_texture() const { return texture_; }
  /// Returns the sentence that reports a missing texture, or an empty string.
  std::string_view get_warning_text() const { return warning_text_; }

 private:
  std::shared_ptr<const Texture> load_texture(TextureImage image, int material_index) const;

  LoadedFiles files_;
  std::optional<std::pair<TextureImage, int>> selection_;
  std::shared_ptr<const Texture> texture_;
  std::string_view warning_text_;
};

}  // namespace pixelstep
