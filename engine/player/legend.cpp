#include "player/legend.hpp"

#include "core/text.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double item_gap = 16;

std::vector<std::string> make_legend_items(Session& session) {
  std::vector<std::string> items = session.get_lesson().get_legend();
  const Mistake* mistake = session.get_mistake();
  if (!mistake) return items;
  const MistakeView view = session.get_state().get(keys::show);
  if (view == MistakeView::difference) {
    items = {format_text("{} {} wrong", colorize(ColorRole::warning, "■"),
                         format_count(session.get_mismatch_count(), "pixel"))};
  }
  items.insert(items.begin(), view == MistakeView::right
                                  ? colorize(ColorRole::accent, "Correct code")
                                  : colorize(ColorRole::warning, mistake->title));
  return items;
}

/// Returns the rectangles of the leading `items` that fit in `rect`, which are at least one.
/// `reserved_width` stays free at the end of the last line.
std::vector<Rect> place_items(const Ui& ui, Rect rect, const std::vector<std::string>& items,
                              TextStyle style, double reserved_width) {
  const double line_height = style.font_size + 4;
  std::vector<Rect> item_rects;
  Rect line = rect.cut_top(line_height);
  for (const std::string& item : items) {
    const auto get_free_width = [&] {
      return line.width() - (rect.height() < line_height ? reserved_width : 0);
    };
    const double width = ui.measure_text_width(item, style) + 1;
    if (width > get_free_width() && !item_rects.empty()) {
      if (rect.height() < line_height) break;
      line = rect.cut_top(line_height);
    }
    item_rects.push_back(line.cut_left(std::min(width, get_free_width())));
    line.cut_left(item_gap);
  }
  return item_rects;
}

}  // namespace

void draw_legend(Ui& ui, Rect rect, Session& session) {
  const std::vector<std::string> items = make_legend_items(session);
  if (items.empty()) return;
  TextStyle style = {.color_role = ColorRole::muted};
  std::vector<Rect> item_rects;
  for (const double font_size : {14, 12, 10}) {
    style.font_size = font_size;
    item_rects = place_items(ui, rect, items, style, 0);
    const bool does_first_fit = ui.measure_text_width(items[0], style) <= rect.width();
    // Only an export, which cannot have the button, uses the smallest font.
    if ((item_rects.size() == items.size() && does_first_fit) ||
        (font_size == 12 && !ui.is_static()))
      break;
  }
  const bool has_button = item_rects.size() < items.size() && !ui.is_static();
  if (has_button) item_rects = place_items(ui, rect, items, style, 30);

  const Point offset = {0, (rect.bottom - item_rects.back().bottom) / 2};
  for (size_t i = 0; i < item_rects.size(); ++i)
    ui.draw_truncated_text(item_rects[i].translate(offset), items[i], style);
  if (!has_button) return;
  Rect button_rect = item_rects.back().translate(offset);
  button_rect.left = rect.right - 26;
  button_rect.right = rect.right;
  style.color_role = ColorRole::accent;
  ui.draw_text(button_rect, format_text("+{}", items.size() - item_rects.size()), style);
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : "\n") + item;
  add_popover_button(ui, button_rect.inset(-4), "Show the whole legend", text);
}

}  // namespace pixelstep
