#pragma once

#include "core/image.hpp"
#include "lessons/program/program_state.hpp"

namespace pixelstep::program {

/// A buffer's pixels after some of its writes. Seeking costs only the writes in between.
class WriteCursor {
 public:
  void reset(std::vector<Color> initial_pixels);
  /// `colors`, if not empty, replaces the color of each write.
  void seek(std::span<const debugger::PixelWrite> writes, std::span<const Color> colors,
            size_t write_count);
  std::span<const Color> get_pixels() const { return pixels_; }

 private:
  std::vector<Color> pixels_;
  std::vector<Color> overwritten_colors_;  ///< one for each applied write
};

struct ValueRange {
  float min = 0;
  float max = 0;
};

/// Returns the range of the finite `values`, or nothing if there are none.
std::optional<ValueRange> find_value_range(std::span<const float> values);

/// Composes the displayed image: the framebuffer, another buffer, or a heat map of the chart.
class ImageComposer {
 public:
  /// Draws the state after `step` writes into `image`.
  void draw(ImageView image, const ProgramState& program, int step, bool shows_heatmap);
  /// Returns the value range of the last drawn image, if that is a heat map or a scalar buffer.
  std::optional<ValueRange> get_value_range() const { return value_range_; }
  /// Returns whether a write of the last drawn image is black, which must then not be transparent.
  bool has_black_write() const { return has_black_write_; }

 private:
  WriteCursor cursor_;
  std::array<uint32_t, 3> versions_{};
  std::vector<Color> heatmap_colors_;
  std::optional<ValueRange> value_range_;
  bool has_black_write_ = false;
};

}  // namespace pixelstep::program
