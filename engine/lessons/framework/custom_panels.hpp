#pragma once

#include <vector>

#include "lessons/framework/widget_context.hpp"

namespace pixelstep {

/// The panels of a lesson whose code is the user's. They replace the standard code and variables
/// panels. The code gets the whole side of the screen, and the parameters become a tab behind it.
class CustomPanels {
 public:
  virtual void draw_code_panel(WidgetContext& context, Rect rect) = 0;
  virtual void draw_variables_panel(WidgetContext& context, Rect rect) = 0;

  /// Returns the titles of further tabs, which are shown together with the code.
  virtual std::vector<std::string_view> get_extra_tab_titles() const { return {}; }
  virtual void draw_extra_tab(std::string_view /*title*/, WidgetContext& /*context*/,
                              Rect /*rect*/) {}

  /// Draws buttons in the part of the tab bar that the tabs leave free.
  virtual void draw_tab_bar_buttons(WidgetContext& context, Rect rect) = 0;

 protected:
  ~CustomPanels() = default;
};

}  // namespace pixelstep
