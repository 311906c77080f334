#include "player/layout.hpp"

#include <cmath>

namespace pixelstep {
namespace {

/// Below this width in CSS pixels, the slider has its own row.
constexpr double two_row_transport_width = 600;

enum class Density : uint8_t { full, compact, minimal, without_narration };

StripLayout compute_layout_at(Density density, const Ui& ui, double width,
                              const StripOptions& options) {
  const bool is_full = density == Density::full;
  StripLayout layout;
  if (options.has_legend || (options.has_tools && (is_full || !options.has_transport)))
    layout.footer_height = is_full ? min_touch_size : 24;
  if (options.has_transport) {
    layout.transport_height =
        is_full ? min_touch_size * (width < two_row_transport_width ? 2 : 1) + 6 : min_touch_size;
  }
  if (options.narration.empty() || density == Density::without_narration) return layout;

  TextStyle& style = layout.narration_style;
  style.font_size = density == Density::minimal               ? 12
                    : is_full && width >= narrow_layout_width ? 16
                                                              : 14;
  width -= 2 * get_horizontal_padding(width);
  const double text_height = ui.measure_paragraph_height(width, options.narration, style);
  const double max_line_count = is_full ? 6 : density == Density::compact ? 3 : 2;
  const double reserved_height =
      style.get_line_height() *
      std::clamp(std::ceil(style.font_size * 92 / width), 2.0, max_line_count);
  // A narration that is cut short has a button to show the rest, which an export cannot have.
  const double height =
      is_full || ui.is_static() ? text_height : std::min(text_height, reserved_height);
  layout.narration_padding = is_full ? 12 : 5;
  layout.narration_height = std::max(height, options.reserves_narration ? reserved_height : 0) +
                            layout.narration_padding +
                            (options.has_transport ? 2 : layout.narration_padding - 2);
  return layout;
}

}  // namespace

StripLayout compute_strip_layout(const Ui& ui, Rect rect, const StripOptions& options) {
  const double min_image_height =
      std::max(0.4 * rect.height(), std::min(150.0, 0.52 * rect.height()));
  // The density must not change between steps, so it is chosen for a narration of one line.
  StripOptions typical_options = options;
  if (options.reserves_narration) typical_options.narration = options.narration.substr(0, 1);
  Density density = Density::full;
  for (const Density next : {Density::compact, Density::minimal, Density::without_narration}) {
    const StripLayout layout = compute_layout_at(density, ui, rect.width(), typical_options);
    const double image_height =
        rect.height() - layout.footer_height - layout.narration_height - layout.transport_height;
    if (image_height >= min_image_height || (ui.is_static() && density == Density::minimal)) break;
    density = next;
  }
  StripLayout layout = compute_layout_at(density, ui, rect.width(), options);
  if (rect.height() < 3.2 * min_touch_size) layout.footer_height = 0;
  if (rect.height() < 2 * min_touch_size) layout.transport_height = 0;
  return layout;
}

}  // namespace pixelstep
