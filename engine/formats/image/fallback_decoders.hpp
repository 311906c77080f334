// Decoders for the image formats that stb_image rejects or decodes incorrectly.
#pragma once

#include "formats/image/image_reader.hpp"

namespace pixelstep {

inline constexpr const char* truncated_file_error = "is truncated: it ends before its last pixel";

/// Returns an error unless `width` and `height` are both in [1, the maximum image size].
std::expected<void, std::string> check_image_size(int64_t width, int64_t height);

/// stb_image does not support ASCII Netpbm files, and treats every maxval as 255 or 65535.
bool is_netpbm(std::string_view file);
DecodeResult decode_netpbm(std::string_view file);

DecodeResult decode_bmp(std::span<const uint8_t> file);

}  // namespace pixelstep
