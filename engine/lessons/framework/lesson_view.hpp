#pragma once

#include "lessons/framework/widget_context.hpp"
#include "probe/listing.hpp"
#include "ui/grid_view.hpp"

namespace pixelstep {

class CustomPanels;

/// The context for drawing a lesson's overlay on the grid.
struct OverlayContext {
  Painter& painter;
  const GridView& view;
  int step;
};

/// The part of a lesson that presents the step at which the last run stopped.
class LessonView {
 public:
  /// Returns the name of the function that the code panel shows before the first step.
  virtual ListingName get_entry_function_name() const = 0;

  /// Returns additional `listing` names for the code panel.
  virtual std::vector<std::string_view> get_extra_listings() const { return {}; }

  /// Draws on top of the grid, after a run that stopped at `overlay.step`.
  virtual void draw_overlay(const OverlayContext& overlay) const = 0;

  /// Returns the legend entries for the overlay, most important first.
  virtual std::vector<std::string> get_legend() const { return {}; }

  /// Draws a chart next to the variables panel.
  virtual void draw_chart(Ui& /*ui*/, Rect /*rect*/, int /*step*/) {}

  /// Returns the fraction of the viewport used by the secondary view, which is beside the grid, or
  /// below it on a narrow screen. Exported figures include it.
  virtual double get_secondary_view_fraction() const { return 0; }
  virtual void draw_secondary_view(WidgetContext& /*context*/, Rect /*rect*/) {}

  /// Returns the panels that replace the standard code and variables panels, or null.
  virtual CustomPanels* get_custom_panels() { return nullptr; }

  /// Returns the noun for one step, such as "pixel" or "split".
  virtual std::string_view get_step_unit() const { return "pixel"; }

  /// Returns whether black pixels are displayed in the background color, as suits a diagram.
  virtual bool has_transparent_background() const { return true; }
  virtual bool has_rulers() const { return true; }
  /// Returns the padding on each side of the grid, in cells.
  virtual int get_grid_margin() const { return 0; }

 protected:
  ~LessonView() = default;
};

}  // namespace pixelstep
