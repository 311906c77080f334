// Rectangles and BMP files with a mistake in pixel addressing.
#pragma once

#include "formats/image/bmp.hpp"
#include "mistakes/mistake.hpp"
#include "raster/pixel_addressing.hpp"

namespace pixelstep {

struct SwappedSizeLayout : PixelLayout {
  static constexpr Mistake mistake = {
      .name = "swapped-size",
      .title = "Width and height swapped",
      .symptoms = "sheared",
      .cause =
          "The index skips height pixels for each row, but a row is "
          "width pixels long, so each row starts at the wrong offset. "
          "A square image hides this. Multiply y by the width.",
      .faulty_listing = listing("SwappedSizeLayout::compute_index"),
      .correct_listing = listing("PixelLayout::compute_index"),
      .example_query = "grid=9x7&corner=2,1&size=3,5"};

  /// Returns the array index of pixel (x, y).
  int64_t compute_index(int x, int y) const {
    return y * height + x;  // the stride should be width
  }
};

struct UncheckedLayout : PixelLayout {
  static constexpr Mistake mistake = {
      .name = "no-bounds-check",
      .title = "No bounds check",
      .symptoms = "wrapped",
      .cause =
          "An x past the right edge still gives a valid index: that of "
          "a pixel in the next row. Past the last row, the write "
          "corrupts other memory. Check x and y before computing the "
          "index.",
      .faulty_listing = listing("UncheckedLayout::is_in_bounds"),
      .correct_listing = listing("PixelLayout::is_in_bounds"),
      .example_query = "corner=6,1&size=5,3"};

  /// Returns true if (x, y) is inside the image.
  bool is_in_bounds(int, int) const {
    return true;  // ignores x and y
  }
};

struct SwappedRedBlueLayout : PixelLayout {
  static constexpr Mistake mistake = {
      .name = "red-blue",
      .title = "Red and blue swapped",
      .symptoms = "wrong colors",
      .cause =
          "The word 0x00RRGGBB is stored lowest byte first, as B, G, "
          "R, but a canvas reads R, G, B. Pack the color in the byte "
          "order that its reader expects.",
      .faulty_listing = listing("SwappedRedBlueLayout::pack_color"),
      .correct_listing = listing("PixelLayout::pack_color"),
      .example_query = "corner=2,1&size=5,4&color=255,128,0"};

  /// Packs a color with byte order R, G, B, A in memory.
  static Color pack_color(uint32_t r, uint32_t g, uint32_t b) {
    // Little-endian: the lowest byte is stored first.
    return r << 16 | g << 8 | b | opaque_alpha;
  }
};

struct BottomUpLayout : PixelLayout {
  static constexpr Mistake mistake = {
      .name = "upside-down",
      .title = "Rows upside down",
      .symptoms = "upside down",
      .cause =
          "The rows are stored bottom first, as in a BMP file of "
          "positive height, but displayed top first. Store row 0 "
          "first, or declare the row order to the reader.",
      .faulty_listing = listing("BottomUpLayout::compute_index"),
      .correct_listing = listing("PixelLayout::compute_index"),
      .example_query = "corner=2,0&size=5,2"};

  /// Returns the array index of pixel (x, y).
  int64_t compute_index(int x, int y) const {
    return (height - 1 - y) * width + x;  // bottom row first
  }
};

struct UnpaddedLayout : PixelLayout {
  static constexpr Mistake mistake = {
      .name = "no-padding",
      .title = "BMP row padding ignored",
      .symptoms = "sheared|wrong colors",
      .cause =
          "A viewer expects each row of a BMP file to take a multiple "
          "of 4 bytes. With 3 bytes per pixel and no padding, it "
          "starts each row later than the last. Pad rows with zeros.",
      .faulty_listing = listing("UnpaddedLayout::compute_bmp_row_size"),
      .correct_listing = listing("compute_bmp_row_size"),
      .example_query =
          "grid=11x8&corner=5,1&size=4,6&view=bmp&bits=24"};

  /// Returns the row stride of a BMP file, in bytes.
  static constexpr int compute_bmp_row_size(int width, int pixel_size) {
    const int unpadded_size = width * pixel_size;
    return unpadded_size;
  }
};

using PixelsMistakes =
    MistakeList<PixelLayout, SwappedSizeLayout, UncheckedLayout,
                SwappedRedBlueLayout, BottomUpLayout, UnpaddedLayout>;
inline constexpr const auto& pixels_mistakes = PixelsMistakes::table;

/// In the order of `PixelsMistakes`.
enum class PixelsMistake : uint8_t {
  none,
  swapped_size,
  no_bounds_check,
  red_blue,
  upside_down,
  no_padding,
};

/// Calls `visitor` with the pixel layout that implements `mistake`.
auto visit_layout(PixelsMistake mistake, Rect2i grid, auto visitor) {
  return PixelsMistakes::visit(mistake, [&](auto layout) {
    layout.width = grid.width();
    layout.height = grid.height();
    return visitor(layout);
  });
}

/// Fills `rect` as the per-pixel loop would with the layout of
/// `mistake`, in time bounded by the image size. A 1×1 rectangle is one
/// write.
void draw_rectangle(ImageView image, Rect2i rect, Color color,
                    PixelsMistake mistake);

/// Returns the layout of a 24-bit BMP file without row padding.
constexpr BmpLayout make_unpadded_layout(int width, int height) {
  return {width, height, 3,
          UnpaddedLayout::compute_bmp_row_size(width, 3)};
}

/// `no_padding` takes effect when the image is saved. Replaces `image`
/// with what a viewer decodes from that file, whose first row is row 0.
void simulate_unpadded_bmp(ImageView image);

/// Appends zeros to a BMP file that is short by exactly its row
/// padding, as a lenient viewer does, so that it can be decoded and
/// diagnosed. Returns any other file unchanged.
std::vector<uint8_t> extend_unpadded_bmp(std::vector<uint8_t> file);

}  // namespace pixelstep
