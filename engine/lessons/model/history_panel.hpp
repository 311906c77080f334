#pragma once

#include "pipeline/mesh_history.hpp"
#include "ui/ui.hpp"

namespace pixelstep {

/// A pixel's history as a list of selectable rows.
class HistoryPanel {
 public:
  /// Call this when the draw call changes.
  void invalidate_cache() { cache_key_.reset(); }

  /// Returns the history of `pixel` at `draw_cursor`. The last result is cached.
  std::span<const PixelHistoryEntry> update_entries(const BinnedDraw& binned_draw, Pixel pixel,
                                                    DrawCursor draw_cursor);

  /// Highlights the row of `highlighted_primitive`. Returns the activated entry, or nullptr.
  const PixelHistoryEntry* draw(Ui& ui, Rect rect, const BinnedDraw& binned_draw, Pixel pixel,
                                DrawCursor draw_cursor,
                                std::optional<uint32_t> highlighted_primitive);

 private:
  std::optional<std::pair<Pixel, DrawCursor>> cache_key_;
  std::vector<PixelHistoryEntry> entries_;
};

}  // namespace pixelstep
