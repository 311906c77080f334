// How the elements of a buffer encode colors, and finding that out from the image made of them.
#pragma once

#include "debugger/framebuffer/buffer_log.hpp"

namespace pixelstep::debugger {

enum class ScalarType : uint8_t { uint8, uint16, int32, float32, float64, rgb565 };

uint32_t get_scalar_size(ScalarType type);
double read_scalar(ScalarType type, const uint8_t* bytes);

struct PixelFormat {
  ScalarType type = ScalarType::uint8;
  std::array<uint8_t, 3> channels = {0, 1, 2};  ///< the scalar indices of red, green and blue
  /// The least value that gives each of the levels 1 to 255; empty if a value is its own level.
  std::vector<double> thresholds;

  bool is_gray() const { return channels[0] == channels[1] && type != ScalarType::rgb565; }
  uint32_t decode_color(const uint8_t* element) const;
  std::string get_name() const;
};

/// Thresholds for `level = 256 * ((value - min) / (max - min))^(1 / gamma)`.
std::vector<double> make_thresholds(double min, double max, double gamma = 1);

struct FormatMatch {
  PixelFormat format;
  Orientation orientation;
};

/// Finds the format and orientation in which the final contents of `log` are the image `pixels`.
/// `tolerance` is the error in levels that the image's encoding may have added. Of orientations
/// that fit equally, `preferred` is taken.
std::optional<FormatMatch> match_format(const BufferLog& log, std::span<const uint32_t> pixels,
                                        const Orientation& preferred, int tolerance);

BufferHistory decode_history(const BufferLog& log, const FormatMatch& match);

}  // namespace pixelstep::debugger
