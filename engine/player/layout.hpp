// Divides a figure's height between the viewport and the strips below it.
#pragma once

#include "ui/widgets.hpp"

namespace pixelstep {

/// Below this width in CSS pixels, the panels are tabs under the viewport.
inline constexpr double narrow_layout_width = 700;

inline double get_horizontal_padding(double width) { return width < 480 ? 12 : panel_padding; }

/// The strips that a figure has, unless they do not fit.
struct StripOptions {
  std::string_view narration;  ///< empty for none
  /// Reserves space for a long narration, so that the viewport keeps its size between steps.
  bool reserves_narration = true;
  bool has_transport = true;
  bool has_legend = true;
  bool has_tools = true;
};

/// Heights are in CSS pixels, and 0 for an omitted strip.
struct StripLayout {
  double footer_height = 0;  ///< the legend and the tools, at the bottom of the viewport
  double narration_height = 0;
  double narration_padding = 0;  ///< above the text; part of `narration_height`
  double transport_height = 0;
  TextStyle narration_style;
};

/// Shrinks the strips, and finally omits the narration, until the image has the largest part of
/// `rect`. web/element/height-css.ts gives an embed the height at which nothing shrinks.
StripLayout compute_strip_layout(const Ui& ui, Rect rect, const StripOptions& options);

}  // namespace pixelstep
