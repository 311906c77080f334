#pragma once

#include <optional>
#include <vector>

#include "ui/backend.hpp"
#include "ui/control.hpp"
#include "ui/painter.hpp"

struct ImGuiContext;

namespace pixelstep {

/// The minimum width and height of a touch target, in CSS pixels.
inline constexpr double min_touch_size = 44;

struct Display {
  int width = 0;  ///< in device pixels
  int height = 0;
  double pixel_ratio = 1;
  bool is_static = false;  ///< an exported image, which cannot be scrolled or clicked
};

/// A text box that is drawn above all other content, next to `anchor`.
struct Popover {
  Rect anchor;
  std::string text;
};

/// The input state of a control in the current frame.
struct Interaction {
  bool hovered = false;
  bool pressed = false;  ///< the pointer was pressed on it in this frame
  bool held = false;
  bool clicked = false;
  bool focused = false;  ///< has keyboard focus
  /// The value sent by the native control, after input from the keyboard or assistive technology.
  std::optional<std::string> native_value;

  bool is_activated() const { return clicked || native_value; }
};

/// An ImGui context with its input state, renderer backend and list of controls.
class Ui : public Painter {
 public:
  Ui();
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  // Input events, which the next frame processes.
  void set_pointer_position(std::optional<Point> position, bool from_touch,
                            bool shift_down = false);
  void set_pointer_button(bool is_down);
  void set_native_value(std::string id, std::string value) {
    native_event_ = {std::move(id), std::move(value)};
  }
  void set_focus(std::string id) { focused_id_ = std::move(id); }

  /// Begins a frame and returns the screen rectangle.
  Rect begin_frame(Display display, const Theme& theme);
  /// Returns true if the frame is already stale and must be rebuilt.
  bool end_frame();
  void request_rebuild() { needs_rebuild_ = true; }
  /// Rasterizes the last frame and returns the dirty rectangles of the framebuffer.
  const std::vector<Rect2i>& render();
  const Image& get_framebuffer() const { return backend_.get_framebuffer(); }
  const std::vector<Control>& get_controls() const { return controls_; }

  /// Registers `control` with the host page, without pointer input.
  Interaction register_control(Control control);
  /// Enables pointer input in `rect`. Where hit areas overlap, the first one added has priority.
  Interaction add_hit_area(std::string_view id, Rect rect);
  /// Combines `register_control` and `add_hit_area`.
  Interaction add_control(Control control);

  /// Controls registered until `end_group` are children of `control`, shifted up by
  /// `scroll_offset`.
  Interaction begin_group(Control control, double scroll_offset = 0);
  /// Returns the group's control, so that the caller can set its remaining fields.
  Control& end_group();

  Point get_pointer_position() const { return pointer_position_; }
  Point get_press_position() const { return press_position_; }
  bool is_static() const { return is_static_; }
  bool is_touch_input() const { return is_touch_input_; }
  bool is_shift_down() const { return is_shift_down_; }
  bool is_pointer_down() const;

  /// Returns the value stored under `key`, which persists across frames and is initially 0.
  float& get_widget_state(std::string_view key);

  std::string open_popover_id;  ///< identifies the widget whose popover was opened by a click
  Popover popover;              ///< the popover of this frame; empty text for none
  bool has_overflow = false;    ///< set by each scroll area whose content does not fit

 private:
  struct Group {
    size_t control_index;
    Point origin;
  };

  ImGuiContext* context_;
  RendererBackend backend_;
  std::vector<Control> controls_;
  std::vector<Group> group_stack_;
  std::pair<std::string, std::string> native_event_;
  std::string focused_id_;
  Point pointer_position_;
  Point press_position_;
  bool is_static_ = false;
  bool is_touch_input_ = false;
  bool is_shift_down_ = false;
  bool needs_rebuild_ = false;
};

}  // namespace pixelstep
