#include <cmath>
#include <cstdlib>
#include <functional>
#include <utility>

#include "core/text.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

/// Returns the offset that shows `target`, whose coordinates are relative to the top of the
/// content. It is a multiple of a third of `visible_height` where possible, so that small movements
/// of the target do not scroll.
double compute_automatic_offset(Rect target, double visible_height) {
  const double quantum = std::max(1.0, visible_height / 3);
  return std::min(target.top, std::ceil((target.bottom - visible_height) / quantum) * quantum);
}

/// Draws the scroll bar. Returns the offset to which the user drags it.
std::optional<double> draw_scroll_bar(Ui& ui, Rect rect, std::string_view name, double offset,
                                      double max_offset) {
  const double visible_fraction = rect.height() / (rect.height() + max_offset);
  rect = rect.cut_right(panel_padding);
  const Interaction interaction =
      ui.add_control({.role = "scrollbar", .name = std::string(name), .rect = rect});
  const Rect track = rect.inset(6, 4);
  const double thumb_height = std::max(16.0, track.height() * visible_fraction);
  const double thumb_range = std::max(1.0, track.height() - thumb_height);
  const double top = track.top + thumb_range * std::min(1.0, offset / max_offset);
  ui.fill_rect({track.left, top, track.right, top + thumb_height},
               ui.get_color(ColorRole::muted, interaction.hovered ? 0.8 : 0.45), 2);
  if (!interaction.held) return {};
  return (ui.get_pointer_position().y - track.top - thumb_height / 2) / thumb_range * max_offset;
}

}  // namespace

void draw_scroll_area(Ui& ui, Rect rect, std::string_view name,
                      const std::function<std::optional<Rect>(Rect& column)>& draw_content,
                      std::string_view content_id) {
  const auto get_stored_value = [&](std::string_view key) -> float& {
    return ui.get_widget_state(format_text("{} {}", name, key));
  };
  // Returns true if `value` differs from the previous frame's.
  const auto store_value = [&](std::string_view key, double value) {
    const auto rounded = static_cast<float>(std::round(value));
    return std::exchange(get_stored_value(key), rounded) != rounded;
  };

  const double offset = get_stored_value("offset");
  const Interaction native_input =
      ui.begin_group({.role = "region", .name = std::string(name), .rect = rect}, offset);
  ui.push_clip(rect);
  Rect column = {rect.left + panel_padding, rect.top - offset, rect.right - panel_padding, 1e9};
  const double content_top = column.top;
  const std::optional<Rect> screen_target = draw_content(column);
  const Rect target = screen_target ? screen_target->translate({0, -content_top}) : Rect{};
  const double height = std::ceil(column.top - content_top + 6 - 0.01);
  const double max_offset = std::max(0.0, std::round(height - rect.height()));
  ui.pop_clip();
  ui.has_overflow |= max_offset > 6;
  // The native control also scrolls: on wheel and touch input, and to reveal the focused element.
  Control& control = ui.end_group();
  control.value = format_number(offset);
  control.options = format_number(max_offset);
  draw_focus_ring(ui, native_input, rect.inset(4));

  std::optional<double> user_offset;
  if (max_offset > 0 && !ui.is_static())
    user_offset = draw_scroll_bar(ui, rect, name, offset, max_offset);
  if (native_input.native_value)
    user_offset = std::strtod(native_input.native_value->c_str(), nullptr);

  const bool is_resized = store_value("size", rect.width() + 4096 * std::round(rect.height()));
  const bool has_target_moved =
      store_value("target", target.top + 1000 * target.height()) && !is_resized;
  // A float represents 24-bit integers exactly.
  const bool is_new_content =
      store_value("content", std::hash<std::string_view>()(content_id) & 0xFFFFFF);
  // "user" is 0 while the offset is automatic, and 1 more than the user's offset otherwise.
  if (user_offset) {
    store_value("user", std::clamp(*user_offset, 0.0, max_offset) + 1);
  } else if (const double top = get_stored_value("user") - 1;
             is_new_content ||
             (has_target_moved && (target.top < top || target.bottom > top + rect.height()))) {
    store_value("user", 0);
  }
  const double user_value = get_stored_value("user");
  const double next_offset =
      user_value > 0 ? user_value - 1 : compute_automatic_offset(target, rect.height());
  if (store_value("height", height)) ui.request_rebuild();
  if (store_value("offset", std::clamp(next_offset, 0.0, max_offset))) ui.request_rebuild();
}

double get_scroll_content_height(Ui& ui, std::string_view name) {
  return ui.get_widget_state(format_text("{} height", name));
}

}  // namespace pixelstep
