#pragma once

#include "lessons/framework/widget_context.hpp"

namespace pixelstep {

/// A draggable point in the viewport.
struct DragHandle {
  std::string_view name;  ///< the parameter that it controls
  Point position;         ///< in grid coordinates
  ColorRole color_role = ColorRole::text;
  double keyboard_step = 1;  ///< distance per arrow key press
  Point label_direction;     ///< direction from the handle to its label, in grid coordinates
  std::string label;         ///< the displayed text; defaults to `name`
};

/// The part of a lesson that translates user input into changes of the parameter state.
class LessonInput {
 public:
  /// Draws widgets that the parameter table does not describe, in rows cut from the top of
  /// `column`.
  virtual void draw_custom_controls(WidgetContext& /*context*/, Rect& /*column*/) {}

  virtual std::vector<DragHandle> get_handles() const { return {}; }
  virtual void move_handle(const DragHandle& /*handle*/, Point /*to*/,
                           ParameterState& /*state*/) const {}

  /// Returns false for the default action: seeking to the step that visits the pixel.
  virtual bool on_click(Pixel /*pixel*/, ParameterState& /*state*/) { return false; }

  /// Returns the reason why no step visits the clicked `pixel`, as a sentence, or an empty string.
  virtual std::string explain_unvisited_pixel(Pixel /*pixel*/) const { return {}; }

  /// Returns whether the lesson handles drags and Shift+arrow keys while the viewport is not zoomed
  /// in.
  virtual bool accepts_drag() const { return false; }
  /// Handles one drag segment, in grid coordinates. `shift` is the state of the Shift key.
  virtual void on_drag(Point /*from*/, Point /*to*/, bool /*shift*/, ParameterState& /*state*/) {}
  /// Returns false for the default wheel or pinch action: zooming the grid.
  virtual bool on_zoom(double /*factor*/, ParameterState& /*state*/) const { return false; }

  /// Returns whether playback animates a parameter, such as an angle, instead of advancing the
  /// step.
  virtual bool is_animated() const { return false; }
  virtual void advance_animation(double /*seconds*/, ParameterState& /*state*/) const {}

 protected:
  ~LessonInput() = default;
};

}  // namespace pixelstep
