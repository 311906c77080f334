#include "lessons/pixels/byte_list.hpp"

#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"

namespace pixelstep {
namespace {

/// One entry per BMP header field, in file order.
constexpr std::array<std::string_view, 15> field_descriptions = {
    "The letters B and M mark the file as a bitmap.",
    "The header and all the rows, in bytes.",
    "Unused.",
    "Where the first pixel is: just after this header.",
    "The length of the rest of the header, from here on.",
    "Pixels in a row.",
    "Negative, so the top row comes first; most files start with the bottom one.",
    "Always 1.",
    "8 for each byte of a pixel.",
    "None: the pixels follow as they are.",
    "May be 0 when nothing is compressed.",
    "Horizontal pixels per meter; 0 is unspecified.",
    "Vertical pixels per meter; 0 is unspecified.",
    "There is no palette: each pixel has its own color.",
    "0 means all of them.",
};

}  // namespace

std::string format_bytes(uint32_t word, int byte_count) {
  std::string text;
  for (int i = 0; i < byte_count; ++i)
    text += (i > 0 ? " " : "") + format_hex_digits(word >> 8 * i, 2);
  return text;
}

std::string format_packed_color(Color color) { return "0x" + format_hex_digits(to_hex(color), 8); }

ByteList::ByteList(std::span<const Color> pixels, Rect2i grid, std::optional<BmpLayout> file)
    : pixels_(pixels),
      grid_(grid),
      is_file_view_(file.has_value()),
      layout_(file.value_or(BmpLayout{grid.right, grid.bottom})),
      header_(make_bmp_header(layout_)),
      row_padding_(layout_.row_size - grid.right * layout_.pixel_size),
      groups_per_row_(grid.right + (row_padding_ > 0 ? 1 : 0)) {}

Color ByteList::get_color(int index) const {
  const Pixel pixel = get_pixel_position(index);
  return index >= get_field_count() && grid_.contains(pixel)
             ? pixels_[pixel.y * grid_.right + pixel.x]
             : 0;
}

ByteGroup ByteList::operator[](int index) const {
  ByteGroup group;
  if (index < get_field_count()) {
    for (int i = 0; i < index; ++i) group.offset += header_[i].size;
    group.field = header_[index];
    group.size = group.field.size;
  } else {
    const Pixel pixel = get_pixel_position(index);
    group.offset = is_file_view_ ? layout_.get_pixel_offset(pixel) : 4 * index;
    group.size = grid_.contains(pixel) ? layout_.pixel_size : row_padding_;
    if (grid_.contains(pixel)) {
      group.pixel = pixel;
      group.bytes = group.color = get_color(index);
    }
  }
  if (is_file_view_) {
    // Use the BMP encoder, so that the bytes match an exported file.
    group.bytes = 0;
    for (int byte_index = 0;
         const uint32_t byte : encode_bmp_range(pixels_, layout_, group.offset, group.size)) {
      group.bytes |= byte << 8 * byte_index++;
    }
  }
  return group;
}

int ByteList::get_group_index(int offset) const {
  for (int i = 0; i < get_field_count(); ++i) {
    if (offset < header_[i].size) return i;
    offset -= header_[i].size;
  }
  return get_group_index(
      Pixel{offset % layout_.row_size / layout_.pixel_size, offset / layout_.row_size});
}

std::string ByteList::format_title() const {
  if (!is_file_view_) return format_text("The array: {} bytes", 4 * grid_.area());
  return format_text("{}: {} bytes", layout_.pixel_size == 4 ? "The BMP file" : "A 24-bit BMP",
                     layout_.get_file_size());
}

std::string ByteList::describe_group(const ByteGroup& group) const {
  const std::string bytes = colorize(ColorRole::text, format_bytes(group.bytes, group.size));
  const auto format_result = [](int value) {
    return colorize(ColorRole::accent, format_number(value));
  };
  if (!group.field.name.empty()) {
    return format_text("{} Little-endian, so the lowest byte is first: {} is 0x{}, or {}.",
                       field_descriptions[get_group_index(group.offset)], bytes,
                       format_hex_digits(group.bytes, 2 * group.size),
                       format_result(group.field.value));
  }
  if (!group.pixel) {
    return format_text("A row's pixels take {} bytes. Zeros pad it to {}, a multiple of 4.",
                       layout_.row_size - row_padding_, format_result(layout_.row_size));
  }
  const auto [x, y] = *group.pixel;
  if (is_file_view_) {
    return format_text(
        "{} is at 54 + y * row size + x * {} = 54 + {} * {} + {} * {} = {}. Blue comes first, "
        "as in {} stored little-endian: {}.",
        format_pixel({x, y}), layout_.pixel_size, y, layout_.row_size, x, layout_.pixel_size,
        format_result(group.offset), format_packed_color(group.color), bytes);
  }
  return format_text(
      "{} has index y * width + x = {} * {} + {} = {}, and byte offset 4 * {} = {}. C "
      "programs pack it as 0x00RRGGBB: {}.",
      format_pixel({x, y}), y, grid_.right, x, format_result(group.offset / 4), group.offset / 4,
      format_result(group.offset), colorize(ColorRole::text, format_packed_color(group.color)));
}

}  // namespace pixelstep
