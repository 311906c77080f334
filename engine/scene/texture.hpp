// Textures and their mipmaps. uv (0, 0) is the bottom-left corner of
// the image and (1, 1) the top-right, as in OBJ.
#pragma once

#include <span>
#include <vector>

#include "core/assert.hpp"
#include "core/color.hpp"
#include "core/gather.hpp"
#include "core/rect.hpp"

namespace pixelstep {

/// Addressing of coordinates outside [0, 1]: repeat the image, or clamp
/// to its edge.
enum class WrapMode : uint8_t { repeat, clamp };

/// Converts `v` to a coordinate measured from the top row.
inline Float4 flip_v(Float4 v) {
  // Row indices increase downward; v increases upward.
  return 1 - v;
}

/// Keeps the fractional part of a repeating coordinate. Clamping
/// happens later, in texels.
inline Float4 wrap_coordinate(Float4 coordinate, WrapMode wrap) {
  return wrap == WrapMode::repeat ? coordinate - round_down(coordinate)
                                  : coordinate;
}

/// Colors with two channels per word, each in a 16-bit field that has
/// room for a product.
struct ChannelPairs {
  Uint4 red_and_blue;
  Uint4 green_and_alpha;

  static ChannelPairs unpack(Color4 colors) {
    return {extract_low_bytes(colors), extract_high_bytes(colors)};
  }
  Color4 pack() const { return red_and_blue | green_and_alpha << 8; }

  /// Interpolates from `from` at `weight` 0 to `to` at `weight` 256.
  static ChannelPairs interpolate(ChannelPairs from, ChannelPairs to,
                                  Int4 weight) {
    const auto to_weight = std::bit_cast<Uint4>(weight);
    const auto interpolate_pair = [&](Uint4 from_pair, Uint4 to_pair) {
      return extract_high_bytes(
          multiply_u16_pairs(from_pair, 256u - to_weight) +
          multiply_u16_pairs(to_pair, to_weight) + 0x00800080u);
    };
    return {interpolate_pair(from.red_and_blue, to.red_and_blue),
            interpolate_pair(from.green_and_alpha, to.green_and_alpha)};
  }
};

/// One image of a mipmap pyramid.
class MipLevel {
 public:
  using VFlipFunction = Float4 (*)(Float4 v);

  /// `fill_row(y, row)` writes the `width` texels of row `y`; the top
  /// row is 0.
  MipLevel(int width, int height, auto fill_row)
      : width_(width),
        height_(height),
        texels_(static_cast<size_t>(get_stride()) * (height + 1)) {
    PIXELSTEP_ASSERT(width > 0 && height > 0);
    for (int y = 0; y <= height; ++y) {
      Color* const row =
          &texels_[static_cast<size_t>(y) * get_stride()];
      fill_row(y % height, row);
      row[width] = row[0];
    }
  }

  int width() const { return width_; }
  int height() const { return height_; }

  /// Returns the color of `texel`; (0, 0) is the top left.
  const Color& operator[](Pixel texel) const {
    PIXELSTEP_ASSERT(Rect2i{0, 0, width_, height_}.contains(texel));
    return texels_[texel.y * get_stride() + texel.x];
  }

  /// Returns the integer coordinates of the texels that contain `uv`.
  Vector2<Int4> get_texel_coords(Vec2x4 uv, WrapMode wrap,
                                 VFlipFunction v_flip = flip_v) const {
    const auto to_texel_index = [&](Float4 coordinate,
                                    int texel_count) {
      const Float4 texel =
          round_down(coordinate * to_float(texel_count));
      return round_to_int(
          min(max(Float4(0), texel), to_float(texel_count - 1)));
    };
    return {
        to_texel_index(wrap_coordinate(uv.x, wrap), width_),
        to_texel_index(v_flip(wrap_coordinate(uv.y, wrap)), height_)};
  }

  /// Converts `uv` to 24.8 fixed-point texel coordinates, relative to
  /// the center of the first texel: the top-left texel of the four
  /// around `uv`, and the weights of the others.
  [[gnu::always_inline]] Vector2<Int4> get_bilinear_coords(
      Vec2x4 uv, WrapMode wrap, VFlipFunction v_flip = flip_v) const {
    const auto to_fixed_point = [&](Float4 coordinate,
                                    const AxisScale& axis) {
      const Float4 position =
          wrap_coordinate(coordinate - axis.half_texel, wrap) *
          axis.size;
      return round_to_int(
          min(max(Float4(0), position),
              axis.max_position[wrap == WrapMode::clamp ? 1 : 0]));
    };
    return {to_fixed_point(uv.x, x_axis_),
            to_fixed_point(v_flip(uv.y), y_axis_)};
  }

  /// Returns the texel that contains `uv`.
  [[gnu::always_inline]] Color4 sample_nearest(
      Vec2x4 uv, WrapMode wrap, VFlipFunction v_flip = flip_v) const {
    const auto [x, y] = get_texel_coords(uv, wrap, v_flip);
    return gather_pairs(texels_.data(), y * get_stride() + x).x;
  }

  /// Interpolates bilinearly between the four texel centers around
  /// `uv`.
  [[gnu::always_inline]] ChannelPairs sample_bilinear(
      Vec2x4 uv, WrapMode wrap, VFlipFunction v_flip = flip_v) const {
    const auto [x, y] = get_bilinear_coords(uv, wrap, v_flip);
    const Int4 index = (y >> 8) * get_stride() + (x >> 8);
    const auto interpolate_row = [&](const Color* texels) {
      const auto [left, right] = gather_pairs(texels, index);
      return ChannelPairs::interpolate(ChannelPairs::unpack(left),
                                       ChannelPairs::unpack(right),
                                       x & 255);
    };
    return ChannelPairs::interpolate(
        interpolate_row(texels_.data()),
        interpolate_row(texels_.data() + get_stride()), y & 255);
  }

 private:
  /// Constants for one texture axis, in units of 1/256 texel.
  struct AxisScale {
    explicit AxisScale(int texel_count)
        : size(to_float(256 * texel_count)),
          half_texel(128 / size),
          max_position{size - 1, size - 256} {}

    Float4 size;
    Float4 half_texel;  ///< in normalized texture coordinates
    std::array<Float4, 2>
        max_position;  ///< for `WrapMode::repeat` and `WrapMode::clamp`
  };

  int get_stride() const { return width_ + 1; }

  int width_;
  int height_;
  AxisScale x_axis_{width_};
  AxisScale y_axis_{height_};
  /// Padded with a copy of the first column and row, so every texel has
  /// right and bottom neighbors.
  std::vector<Color> texels_;
};

/// How a texture stores the alpha channel of its source pixels.
enum class AlphaMode : uint8_t {
  ignored,
  /// Colors are multiplied by alpha, so that the colors of transparent
  /// texels do not leak into a filtered result.
  premultiply,
};

/// A mipmap pyramid (Williams, 1983). Level 0 is the image, and each
/// further level has half the width and height, rounded down, until 1
/// × 1.
class Texture {
 public:
  using VFlipFunction = MipLevel::VFlipFunction;

  /// `pixels` is in row-major order, top row first.
  Texture(int width, int height, std::span<const Color> pixels,
          AlphaMode alpha_mode = AlphaMode::ignored);

  int width() const { return levels_.front().width(); }
  int height() const { return levels_.front().height(); }
  bool is_premultiplied() const {
    return alpha_mode_ == AlphaMode::premultiply;
  }

  /// Returns the color of `texel` in level 0; (0, 0) is the top left.
  Color operator[](Pixel texel) const { return levels_.front()[texel]; }

  int get_level_count() const { return level_count_; }

  /// The levels above 0 are built on first use. Call `build_mipmaps`
  /// before threads share them.
  const MipLevel& get_level(int index) const {
    PIXELSTEP_ASSERT(index >= 0 && index < level_count_);
    if (index > 0 && levels_.size() == 1) [[unlikely]]
      build_mipmaps();
    return levels_[index];
  }
  void build_mipmaps() const;

 private:
  AlphaMode alpha_mode_;
  int level_count_;
  mutable std::vector<MipLevel> levels_;
};

}  // namespace pixelstep
