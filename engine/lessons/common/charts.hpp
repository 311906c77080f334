// Small charts for the variables panel. Each registers a description for screen readers.
#pragma once

#include <span>
#include <string>

#include "ui/ui.hpp"

namespace pixelstep {

/// Draws `title` at the top of `rect` and removes that area from it.
void draw_chart_title(Ui& ui, Rect& rect, std::string_view title, std::string_view description);

struct PlotPoint {
  double value;
  bool is_marked;  ///< drawn as a diamond
};

struct Threshold {
  double value;
  std::string label;
};

/// Plots one value per step. The first `completed_count` points are highlighted and the rest
/// dimmed.
void draw_plot(Ui& ui, Rect rect, std::string_view title, std::span<const PlotPoint> points,
               int completed_count, const std::optional<Threshold>& threshold);

struct Bar {
  std::string_view name;
  double value;
  std::string caption;
  bool is_current;
};

void draw_bar_chart(Ui& ui, Rect rect, std::string_view title, std::span<const Bar> bars);

}  // namespace pixelstep
