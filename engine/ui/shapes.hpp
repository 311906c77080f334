// The kinds of shape in ImGui's draw lists, and their rasterization.
#pragma once

#include <imgui.h>

#include <array>

#include "ui/backend.hpp"
#include "ui/rounded_box.hpp"

namespace pixelstep {

constexpr uint64_t combine_hash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

/// Hashes the source pixels visible in `region`. A minified image may be very large, so its version
/// is used instead.
uint64_t hash_source_pixels(const ScaledImage& scaled, Rect2i region);

struct Shape {
  enum class Kind : uint8_t { rectangle, glyph, triangle, rounded_box, scaled_image };

  Kind kind;
  Rect2i bounds;  ///< bounding box, after clipping
  /// A triangle's vertices; for a rectangle or a glyph, the first and last are opposite corners.
  /// For a rounded box, see `add_rounded_box`.
  std::array<const ImDrawVert*, 3> vertices;
  const ImTextureData* atlas;
  const ScaledImage* scaled_image;

  /// Returns whether the shape is opaque and covers all of `region`.
  bool occludes(Rect2i region) const {
    const bool is_opaque =
        kind == Kind::scaled_image || (kind == Kind::rectangle && vertices[0]->col >= opaque_alpha);
    return is_opaque && region.intersect(bounds) == region;
  }

  /// Returns false if the shape has no pixel in `region`, although `bounds` overlaps it.
  bool may_cover(Rect2i region) const {
    if (kind != Kind::rounded_box) return true;
    const float distance = read_rounded_box(vertices[0])
                               .compute_distance(to_float(region.left + region.right) / 2,
                                                 to_float(region.top + region.bottom) / 2)
                               .x;
    // 0.71 times the longer side exceeds half of the diagonal.
    return distance < 0.71f * to_float(std::max(region.width(), region.height())) + 1;
  }

  /// Hashes the state that is the same in all regions.
  uint64_t hash_attributes() const;
  /// Extends `hash`, the result of `hash_attributes`, to all state that determines the shape's
  /// pixels in `region`, which must be inside `bounds`.
  uint64_t hash_region(uint64_t hash, Rect2i region) const {
    const auto [top_left, bottom_right] = std::bit_cast<std::array<uint64_t, 2>>(region);
    hash = combine_hash(combine_hash(hash, top_left), bottom_right);
    return kind == Kind::scaled_image
               ? combine_hash(hash, hash_source_pixels(*scaled_image, region))
               : hash;
  }

  /// Draws the shape clipped to `region`, which must be inside `bounds`.
  void draw(ImageView framebuffer, Rect2i region) const;
};

}  // namespace pixelstep
