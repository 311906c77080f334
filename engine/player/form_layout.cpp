#include "player/form_layout.hpp"

#include <cmath>

namespace pixelstep {
namespace {

constexpr double gap = 12;
constexpr double min_column_width = 150;

}  // namespace

FormLayout::FormLayout(Rect& column)
    : column_(column),
      column_count_(
          std::max(1, static_cast<int>((column.width() + gap) / (min_column_width + gap)))) {}

Rect FormLayout::allocate_field(double min_width) {
  const double column_stride = (column_.width() + gap) / column_count_;
  const double column_span =
      std::min<double>(column_count_, std::ceil((min_width + gap) / column_stride));
  const double field_width = column_span * column_stride - gap;
  if (row_.width() < field_width - 1) row_ = column_.cut_top(min_touch_size);
  const Rect rect = row_.cut_left(field_width);
  row_.cut_left(gap);
  return rect;
}

Rect FormLayout::allocate_labeled_field(Ui& ui, std::string_view label, double min_width) {
  const double label_width = ui.measure_text_width(label) + 8;
  Rect rect = allocate_field(label_width + min_width);
  // Fields align after short labels, unless that leaves less than `min_width`.
  ui.draw_text(rect.cut_left(std::max(label_width, std::min(64.0, rect.width() - min_width))),
               label, {.color_role = ColorRole::muted});
  return rect;
}

}  // namespace pixelstep
