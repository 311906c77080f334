#pragma once

#include "player/figure_options.hpp"
#include "player/session.hpp"

namespace pixelstep {

/// Returns the screen-space direction of an arrow key, given its `KeyboardEvent.key` value.
std::optional<Point> get_arrow_direction(std::string_view key);

void draw_playground_link(Ui& ui, Rect rect);

/// Draws the lesson's secondary view, clipped to `rect`. In an export, it shrinks to fit.
void draw_secondary_view(WidgetContext& context, Rect rect, Lesson& lesson);

/// The lesson's framebuffer, magnified, with its overlay, handles, legend and zoom buttons.
class Viewport {
 public:
  struct Options {
    HiddenParts hidden;
    double footer_height = 0;
    bool has_zoom_buttons = false;
    bool has_link = false;
    bool is_embedded = false;  ///< vertical touch gestures scroll the host page
    bool has_secondary_view = true;
  };

  /// Returns true if a click changed the step.
  bool draw(WidgetContext& context, Rect rect, Session& session, const Options& options);

  /// Zooms by `factor`, keeping the screen position `anchor` fixed.
  void zoom_at(ParameterState& state, double factor, Point anchor) const;
  /// Zooms by `factor`, centered on the current step's pixel.
  void zoom_at_current_pixel(Session& session, double factor) const;
  /// Performs a short drag in direction `delta`, for Shift with an arrow key.
  void drag_with_keyboard(Session& session, Point delta) const;
  static void reset_view(ParameterState& state) { state.apply_query("zoom=1&pan=0,0"); }

  /// Makes the next frame pan to the current step's pixel if it is not visible.
  void request_auto_pan() { auto_pan_requested_ = true; }

 private:
  /// The state of the current pointer drag.
  struct DragState {
    Point start_position;
    Point last_position;
    std::optional<size_t> handle_index;
    Point offset;  ///< from the pointer to the handle
    bool has_moved = false;
    bool can_pan = false;
  };

  void pan_view(ParameterState& state, Point delta) const;
  Point get_handle_position(const DragHandle& handle) const;
  void center_on_pixel(ParameterState& state, Pixel pixel) const;
  void draw_handles(Ui& ui, Session& session);
  void draw_footer(Ui& ui, Rect rect, Session& session, const Options& options) const;
  bool handle_pointer(Ui& ui, Rect rect, Session& session, bool is_embedded);

  GridView view_;
  DragState drag_;
  bool auto_pan_requested_ = false;
};

}  // namespace pixelstep
