#pragma once

#include <vector>

#include "core/image.hpp"

namespace pixelstep {

/// Encodes `image` as a PNG file in the smallest lossless form: indexed, RGB or RGBA.
std::vector<uint8_t> encode_png(const Image& image);

}  // namespace pixelstep
