// The panes beside the screen: the triangle in uv space, the texels of one lookup, and the mipmaps.
#pragma once

#include "lessons/texture/texture_mapping.hpp"
#include "scene/texture_lookup.hpp"
#include "ui/ui.hpp"

namespace pixelstep {

struct InspectedLookup {
  TextureLookup lookup;
  Point other_uv;  ///< the uv with perspective correction switched the other way
};

class LookupPanes {
 public:
  /// Call this when the texture, its wrap mode or the uv coordinates change.
  void update(const TexturedTriangle& triangle);

  void draw(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current);

 private:
  void draw_uv_pane(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current);
  void draw_pyramid(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current);

  Triple<Point> uv_;
  Rect uv_region_;  ///< contains the triangle and the unit square; `top` is the smallest v
  Image uv_image_;  ///< the texture over `uv_region_`
  Pixel texture_size_;
  std::vector<Image> level_thumbnails_;
  uint64_t version_ = 0;
};

}  // namespace pixelstep
