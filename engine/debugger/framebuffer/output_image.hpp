// The image that a program wrote to a file or to standard output, or presented.
#pragma once

#include <expected>

#include "debugger/run/execution.hpp"

namespace pixelstep::debugger {

inline constexpr uint32_t max_image_size = 8192;  ///< pixels on each side

struct OutputImage {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint32_t> pixels;  ///< opaque; empty if only the size is known
  /// Where each pixel starts in an uncompressed file; `no_index` for one that the file lacks.
  std::vector<uint32_t> pixel_offsets;
  GuestRange extent = {};  ///< the part of the file that is the image
  bool is_bottom_up = false;
  bool is_lossy = false;
};

/// Whether a file is meant to be an image, by its name or its first bytes.
bool is_image_file(std::string_view name, std::span<const uint8_t> file);

/// Decodes `file`. A PPM may be incomplete, have levels out of range, and have text around it.
/// The error is a phrase that follows the file's name.
std::expected<OutputImage, std::string> decode_output(std::span<const uint8_t> file);

/// Copies the pixels that `image` describes from the program's memory.
OutputImage read_presented_image(Process& process, const GuestImage& image);

}  // namespace pixelstep::debugger
