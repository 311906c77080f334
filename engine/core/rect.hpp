#pragma once

#include <algorithm>
#include <cstdint>

namespace pixelstep {

/// Integer pixel coordinates. The pixel covers [x, x+1) × [y, y+1).
struct Pixel {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// The pixel rectangle [left, right) × [top, bottom). Iteration is in row-major order.
struct Rect2i {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  constexpr Pixel get_origin() const { return {left, top}; }
  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left || bottom <= top; }
  constexpr int64_t area() const { return empty() ? 0 : int64_t{width()} * height(); }

  constexpr bool contains(Pixel pixel) const {
    return pixel.x >= left && pixel.x < right && pixel.y >= top && pixel.y < bottom;
  }

  /// Returns the intersection with `other`, which may be empty.
  constexpr Rect2i intersect(Rect2i other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }

  /// Returns the smallest rectangle that contains the pixels of this one and of `other`.
  constexpr Rect2i unite(Rect2i other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  /// Returns this rectangle with `margin` pixels added on each side.
  constexpr Rect2i expand(int margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin};
  }

  friend constexpr bool operator==(Rect2i, Rect2i) = default;

  struct Iterator {
    Pixel pixel;
    int left;
    int right;

    constexpr Pixel operator*() const { return pixel; }
    constexpr bool operator!=(int bottom) const { return pixel.y < bottom; }
    constexpr void operator++() {
      if (++pixel.x == right) pixel = {left, pixel.y + 1};
    }
  };
  constexpr Iterator begin() const { return {{left, top}, left, right}; }
  constexpr int end() const { return empty() ? top : bottom; }
};

/// Returns the range of tile coordinates (column, row) that covers `rect` with square tiles of
/// `tile_size` pixels. Tile (0, 0) starts at the origin of `rect`.
constexpr Rect2i compute_tile_grid(Rect2i rect, int tile_size) {
  if (rect.empty()) return {};
  return {0, 0, (rect.width() + tile_size - 1) / tile_size,
          (rect.height() + tile_size - 1) / tile_size};
}

/// Returns the range of tile coordinates that `rect` overlaps, where tile (0, 0) starts at pixel
/// (0, 0). The coordinates of `rect` must not be negative.
constexpr Rect2i find_overlapped_tiles(Rect2i rect, int tile_size) {
  if (rect.empty()) return {};
  return {rect.left / tile_size, rect.top / tile_size, (rect.right - 1) / tile_size + 1,
          (rect.bottom - 1) / tile_size + 1};
}

/// Returns the pixel rectangle of the tile at `tile_coord`, clipped to `rect`.
constexpr Rect2i get_tile_rect(Rect2i rect, Pixel tile_coord, int tile_size) {
  const int left = rect.left + tile_coord.x * tile_size;
  const int top = rect.top + tile_coord.y * tile_size;
  return {left, top, std::min(left + tile_size, rect.right),
          std::min(top + tile_size, rect.bottom)};
}

}  // namespace pixelstep
