#include "lessons/texture/texture_source.hpp"

#include "formats/model_loader.hpp"
#include "scene/shapes.hpp"

namespace pixelstep {
namespace {

std::shared_ptr<const Texture> generate_texture(int size, auto get_texel) {
  std::vector<Color> texels;
  for (const Pixel texel : Rect2i{0, 0, size, size}) texels.push_back(get_texel(texel));
  return std::make_shared<Texture>(size, size, texels);
}

Color get_checker_texel(Pixel texel) {
  return from_hex((texel.x / 8 + texel.y / 8) % 2 == 0 ? 0xF5F0E6 : 0x1F5F8B);
}

/// Returns a texel of a 4 × 4 image in which adjacent texels differ in hue.
Color get_small_texel(Pixel texel) {
  constexpr auto colors =
      std::to_array<uint32_t>({0xE8388D, 0xF2A541, 0x2BC4B2, 0x4F86FF, 0xF5F0E6});
  return from_hex(colors[(texel.x + 2 * texel.y) % colors.size()]);
}

}  // namespace

void TextureSource::set_files(const LoadedFiles& files) {
  if (files.image != files_.image || files.model != files_.model) selection_.reset();
  files_ = files;
}

std::shared_ptr<const Texture> TextureSource::load_texture(TextureImage image,
                                                           int material_index) const {
  switch (image) {
    case TextureImage::checker: return generate_texture(64, get_checker_texel);
    case TextureImage::small: return generate_texture(4, get_small_texel);
    case TextureImage::cube: return make_tiled_cube().materials[0].texture;
    case TextureImage::knot: return make_knot(200).materials[0].texture;
    case TextureImage::file:
      if (!files_.image) return nullptr;
      return std::make_shared<Texture>(files_.image->width(), files_.image->height(),
                                       files_.image->get_pixels());
    case TextureImage::model:
      if (!files_.model || material_index >= std::ssize(files_.model->mesh.materials))
        return nullptr;
      return files_.model->mesh.materials[material_index].texture;
  }
  return nullptr;
}

void TextureSource::select(TextureImage image, int material_index) {
  if (selection_ == std::pair{image, material_index}) return;
  selection_ = {image, material_index};
  texture_ = load_texture(image, material_index);
  warning_text_ = "";
  if (texture_) return;
  texture_ = load_texture(TextureImage::checker, 0);
  warning_text_ = image == TextureImage::file
                      ? "No image is open, so this is the checkerboard. Drop an image here."
                      : "No open model has that texture, so this is the checkerboard.";
}

}  // namespace pixelstep
