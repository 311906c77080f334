// The renderer backend for Dear ImGui. It rasterizes draw lists into a framebuffer on the CPU.
#pragma once

#include <vector>

#include "core/image.hpp"
#include "core/vector.hpp"

struct ImDrawData;
struct ImDrawList;

namespace pixelstep {

struct Shape;

/// An image and its screen transform, in device pixels.
struct ScaledImage {
  ImageView image;
  Point origin;          ///< screen position of the top-left corner
  double scale = 1;      ///< device pixels per image pixel
  Color color_key = 0;   ///< pixels of this color are transparent
  Color background = 0;  ///< the color that replaces `color_key`
  uint64_t version = 0;  ///< changes whenever the pixel data changes
};

/// Appends `scaled_image` to `draw_list`, clipped to the current clip rectangle.
void add_scaled_image(ImDrawList& draw_list, ScaledImage scaled_image);

/// Renders ImGui frames into a framebuffer. Redraws only the tiles whose shapes changed.
class RendererBackend {
 public:
  RendererBackend();
  ~RendererBackend();

  /// Returns the redrawn rectangles. `draw_data` must cover the screen with opaque shapes.
  const std::vector<Rect2i>& render(ImDrawData& draw_data);

  const Image& get_framebuffer() const { return framebuffer_; }

 private:
  void find_dirty_rects(const ImDrawData& draw_data);
  void draw_tile_row(int tile_y);

  Image framebuffer_;
  std::vector<std::vector<Shape>> tile_rows_;  ///< per tile row, the overlapping shapes
  std::vector<uint64_t> tile_hashes_;          ///< per tile, an ordered hash of its shapes
  /// Per tile, the index in its tile row of the first unoccluded shape; INT_MAX if the tile is
  /// unchanged.
  std::vector<int> first_visible_shape_;
  std::vector<Rect2i> dirty_rects_;
};

}  // namespace pixelstep
