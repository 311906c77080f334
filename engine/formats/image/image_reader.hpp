#pragma once

#include <expected>
#include <span>
#include <string>

#include "core/image.hpp"

namespace pixelstep {

/// The decoded image, or an error message to append to the file name, such as "is empty".
using DecodeResult = std::expected<Image, std::string>;

/// Decodes PNG, JPEG, BMP, TGA, GIF (first frame only), and binary or ASCII PPM, PGM and PBM.
DecodeResult decode_image(std::span<const uint8_t> file);

}  // namespace pixelstep
