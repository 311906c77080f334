// The pixel array, or its BMP encoding, as a list of byte groups.
#pragma once

#include <optional>
#include <string>

#include "formats/image/bmp.hpp"

namespace pixelstep {

/// The bytes of a pixel, a header field or a row's padding.
struct ByteGroup {
  int offset = 0;
  int size = 0;
  uint32_t bytes = 0;  ///< little-endian
  std::optional<Pixel> pixel;
  Color color = 0;
  BmpField field{};  ///< its name is empty outside the header
};

/// Formats the lowest `byte_count` bytes of `word` in memory order, as in "2B C4 B2 FF".
std::string format_bytes(uint32_t word, int byte_count);

/// Formats `color` as a packed 0x00RRGGBB integer, as in "0x002BC4B2".
std::string format_packed_color(Color color);

class ByteList {
 public:
  ByteList(std::span<const Color> pixels, Rect2i grid, std::optional<BmpLayout> file_layout);

  int size() const { return get_field_count() + grid_.bottom * groups_per_row_; }
  ByteGroup operator[](int index) const;
  /// Returns the color of group `index`, or 0 if it is not a pixel.
  Color get_color(int index) const;
  int get_group_index(Pixel pixel) const {
    return get_field_count() + pixel.y * groups_per_row_ + pixel.x;
  }
  /// Returns the index of the group that contains the file offset `offset`.
  int get_group_index(int offset) const;

  std::string format_title() const;
  /// Describes how the offset of `group` is computed and what its bytes encode.
  std::string describe_group(const ByteGroup& group) const;

 private:
  int get_field_count() const { return is_file_view_ ? static_cast<int>(header_.size()) : 0; }
  /// For a padding group, x equals the image width.
  Pixel get_pixel_position(int index) const {
    return {(index - get_field_count()) % groups_per_row_,
            (index - get_field_count()) / groups_per_row_};
  }

  std::span<const Color> pixels_;
  Rect2i grid_;
  bool is_file_view_;
  BmpLayout layout_;
  std::array<BmpField, 15> header_;
  int row_padding_;  ///< in bytes, after each row
  int groups_per_row_;
};

}  // namespace pixelstep
