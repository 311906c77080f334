// Immediate-mode widgets. Each draws itself, handles pointer input through ImGui and registers a
// control. Widgets with a value take the current value and return the new one, if any.
#pragma once

#include <functional>

#include "ui/icons.hpp"
#include "ui/ui.hpp"

namespace pixelstep {

/// The padding between the edge of a panel and its content, in CSS pixels.
inline constexpr double panel_padding = 16;

enum class ButtonVariant : uint8_t { flat, filled, primary, selected };

struct ButtonOptions {
  std::string_view name;
  Icon icon = Icon::none;
  ButtonVariant variant = ButtonVariant::flat;
  bool icon_only = false;
  bool dimmed = false;  ///< activating it would currently have no effect
  std::string_view command;
  std::string_view id;  ///< stable id, to keep the focus when `name` changes
  std::string_view role = "button";
  std::string_view value;            ///< see web/element/controls.ts for its meaning in each role
  std::string_view accessible_name;  ///< defaults to `name`
};

/// A widget's accessible name and help text.
struct Caption {
  std::string_view name;
  std::string_view help;
};

using LabelList = std::vector<std::string_view>;

double measure_button_width(const Ui& ui, const ButtonOptions& options);
bool draw_button(Ui& ui, Rect rect, const ButtonOptions& options);

/// An icon button that writes `text` to the clipboard.
void draw_copy_button(Ui& ui, Rect rect, std::string_view name, std::string_view text);

bool draw_checkbox(Ui& ui, Rect rect, Caption caption, bool checked);

/// A horizontal radio group. `measure_radio_group_width` returns its minimum width.
double measure_radio_group_width(const Ui& ui, const LabelList& choices);
std::optional<int> draw_radio_group(Ui& ui, Rect rect, Caption caption, const LabelList& choices,
                                    int selected_index);

double measure_tabs_width(const Ui& ui, const LabelList& titles);
std::optional<int> draw_tabs(Ui& ui, Rect rect, std::string_view name, const LabelList& titles,
                             int selected_index);

/// A select control. The browser displays the popup, which may be taller than the canvas. A choice
/// that starts with a tab is the heading of the choices after it.
std::optional<int> draw_dropdown(Ui& ui, Rect rect, Caption caption, const LabelList& choices,
                                 int selected_index);

/// A select control with no selection, which looks like a tab titled `name`.
std::optional<int> draw_menu_button(Ui& ui, Rect rect, std::string_view name,
                                    const LabelList& choices);

/// A native input element does the editing, to support text selection and on-screen keyboards.
std::optional<std::string> draw_text_field(Ui& ui, Rect rect, Caption caption,
                                           std::string_view text,
                                           std::string_view placeholder = {});

struct SliderRange {
  double min;
  double max;
  double step;
  bool snaps = true;  ///< whether 0, ±1 and multiples of 90 attract the pointer
};

/// Returns the value for a pointer at `position` pixels along a track of `length` pixels: the
/// roundest number within that pixel.
double compute_slider_value(SliderRange range, double position, double length);

std::optional<double> draw_slider(Ui& ui, Rect rect, Caption caption, SliderRange range,
                                  double value);

/// Draws a bar centered vertically in `rect`, filled to `fraction` (0 to 1).
void draw_progress_bar(Ui& ui, Rect rect, double fraction);

/// Draws `text` at the top of `column`, removes that area from it, and exposes the text to screen
/// readers.
void draw_accessible_paragraph(Ui& ui, Rect& column, std::string_view id, std::string_view text,
                               TextStyle style = {});

/// A draggable border between two panels. `edge` has a width or a height of 0. Returns its new x or
/// y coordinate. Call it before the panels, so that it has priority for the pointer.
std::optional<double> add_divider(Ui& ui, Rect edge, std::string_view name);
/// Draws the border and the grip of that divider. Call it after the panels.
void draw_divider(Ui& ui, Rect edge, std::string_view name);

/// Makes `rect` a button that shows `text` in a popover after a click or while it has focus.
void add_popover_button(Ui& ui, Rect rect, std::string_view name, std::string_view text);
/// Draws the popover of this frame, if any, inside `screen`.
void draw_popover(Ui& ui, Rect screen);

/// Draws an outline around `rect` if `interaction` has keyboard focus.
void draw_focus_ring(Ui& ui, const Interaction& interaction, Rect rect);

/// A vertically scrolling region. `draw_content` cuts its rows from the top of an unbounded column.
/// It may return a target rectangle to keep in view. The scroll offset is a function of the size,
/// the content and the target only, except from the user's scrolling until the target moves or
/// `content_id` changes.
void draw_scroll_area(Ui& ui, Rect rect, std::string_view name,
                      const std::function<std::optional<Rect>(Rect& column)>& draw_content,
                      std::string_view content_id = {});

/// Returns the content height of the scroll area `name` in the previous frame.
double get_scroll_content_height(Ui& ui, std::string_view name);

}  // namespace pixelstep
