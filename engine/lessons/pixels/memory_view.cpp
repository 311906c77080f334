// The secondary view: a memory dump of the bytes around one pixel.
#include <cmath>

#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/pixels/pixels_lesson.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double row_height = 20;
constexpr double digit_width = 8.4;

/// The cell contents of one row.
struct RowCells {
  std::string index;
  std::string offset;
  std::string bytes;
  std::string description;
  Color swatch = 0;
};

RowCells format_row_cells(const ByteGroup& group, bool is_file_view) {
  RowCells cells = {"", format_number(group.offset), format_bytes(group.bytes, group.size),
                    "padding", group.color};
  if (!group.field.name.empty()) {
    cells.description = format_text(
        "{} {}", group.field.name,
        colorize(ColorRole::text, group.offset == 0 ? "BM" : format_number(group.field.value)));
  } else if (is_file_view && group.pixel) {
    cells.description = format_text("pixel {}", format_pixel(*group.pixel));
  } else if (!is_file_view) {
    cells.index = format_number(group.offset >> 2);
    cells.description = format_packed_color(group.color);
  }
  return cells;
}

struct ColumnLayout {
  double index_width;
  double offset_width;
  FontFace description_font;
};

void draw_row(Ui& ui, Rect row, ColumnLayout columns, const RowCells& cells, ColorRole color_role) {
  const TextStyle number_style = {ColorRole::muted, FontFace::mono, 14, Align::right};
  if (columns.index_width > 0)
    ui.draw_text(row.cut_left(columns.index_width), cells.index, number_style);
  if (columns.offset_width > 0)
    ui.draw_text(row.cut_left(columns.offset_width), cells.offset, number_style);
  row.cut_left(12);
  ui.draw_text(row.cut_left(11 * digit_width + 10), cells.bytes, {color_role, FontFace::mono});
  if (cells.swatch != 0) {
    const Rect swatch = row.cut_left(20).inset(0, 3).cut_left(14);
    ui.fill_rect(swatch, cells.swatch, 2);
    ui.stroke_rect(swatch, ui.get_color(ColorRole::muted, 0.4), 1, 2);
  }
  ui.draw_truncated_text(row, cells.description, {ColorRole::muted, columns.description_font});
}

/// Draws all of `list` as a thin slider, with the visible range outlined.
std::optional<int> draw_minimap(Ui& ui, Rect rect, const ByteList& list, int selected_index,
                                int first_index, int row_count) {
  const int group_count = list.size();
  const Interaction interaction =
      ui.add_control({.role = "slider",
                      .name = "Place in the list",
                      .rect = rect,
                      .value = format_number(selected_index),
                      .options = format_text("0|{}|1", group_count - 1)});
  const Rect track = rect.inset(0, (rect.height() - 14) / 2);
  const auto get_range_rect = [&](double start, double end) {
    return Rect{track.left + track.width() * start / group_count, track.top,
                track.left + track.width() * end / group_count, track.bottom};
  };
  const int slice_count = std::min(group_count, static_cast<int>(track.width()));
  const double groups_per_slice = 1.0 * group_count / slice_count;
  for (int i = 0; i < slice_count; ++i) {
    const Color color = list.get_color(static_cast<int>((i + 0.5) * groups_per_slice));
    ui.fill_rect(get_range_rect(i * groups_per_slice, (i + 1) * groups_per_slice),
                 color != 0 ? color : ui.get_color(ColorRole::muted, 0.35));
  }
  const Rect visible_range = get_range_rect(first_index, first_index + row_count).inset(-3, -5);
  ui.stroke_rect(visible_range, ui.get_color(ColorRole::viewport), 3.5, 4);
  ui.stroke_rect(visible_range, ui.get_color(ColorRole::text), 2, 4);
  draw_focus_ring(ui, interaction, track.inset(-2, -3));

  if (interaction.native_value)
    return static_cast<int>(std::strtod(interaction.native_value->c_str(), nullptr));
  if (!interaction.held) return {};
  return static_cast<int>((track.clamp_point(ui.get_pointer_position()).x - track.left) /
                          track.width() * group_count);
}

/// Draws the byte groups around `selected_index`. Returns the newly selected index, if any.
std::optional<int> draw_byte_list(Ui& ui, Rect rect, const ByteList& list, int selected_index,
                                  ColorRole highlight_role, bool is_file_view) {
  const auto measure_column_width = [](int max_value, size_t min_digit_count) {
    return digit_width *
               static_cast<double>(std::max(format_number(max_value).size(), min_digit_count)) +
           6;
  };
  ColumnLayout columns = {is_file_view ? 0 : measure_column_width(list.size(), 5),
                          measure_column_width(4 * list.size(), 6),
                          is_file_view ? FontFace::regular : FontFace::mono};
  if (!is_file_view && columns.index_width + columns.offset_width + 220 > rect.width())
    columns.offset_width = 0;

  const Rect minimap_rect = rect.cut_top(rect.height() >= 6 * row_height ? 28 : 0);
  if (rect.height() >= 3 * row_height) {
    RowCells headers = {"index", "offset", "R  G  B  A", "   as in C"};
    if (is_file_view) headers = {"", "offset", "bytes", "meaning"};
    draw_row(ui, rect.cut_top(row_height + 2), columns, headers, ColorRole::muted);
  }
  const int row_count =
      std::min(list.size(), std::max(1, static_cast<int>(rect.height() / row_height)));
  const int first_index = std::clamp(selected_index - row_count / 2, 0, list.size() - row_count);

  std::optional<int> clicked_index;
  if (ui.add_hit_area("bytes", rect).clicked) {
    clicked_index =
        first_index +
        std::min(row_count - 1,
                 static_cast<int>((ui.get_pointer_position().y - rect.top) / row_height));
  }
  for (int i = first_index; i < first_index + row_count; ++i) {
    const ByteGroup group = list[i];
    const Rect row = rect.cut_top(row_height);
    if (i == first_index || (group.pixel && group.pixel->x == 0))
      ui.draw_top_border(row, i == first_index ? ColorRole::border : ColorRole::muted);
    if (i == selected_index) {
      ui.fill_rect(row, ui.get_color(highlight_role, 0.14), 3);
      ui.stroke_rect(row, ui.get_color(highlight_role), 1, 3);
    }
    draw_row(ui, row, columns, format_row_cells(group, is_file_view), ColorRole::text);
  }
  if (minimap_rect.empty()) return clicked_index;
  const auto minimap_index =
      draw_minimap(ui, minimap_rect, list, selected_index, first_index, row_count);
  return minimap_index ? std::clamp(*minimap_index, 0, list.size() - 1) : clicked_index;
}

}  // namespace

int PixelsLesson::get_selected_index(const ByteList& list, int step) const {
  if (picked_pixel_) return list.get_group_index(*picked_pixel_);
  if (picked_byte_) return list.get_group_index(*picked_byte_);
  // If the bounds check rejected the write, use the nearest pixel of the grid.
  const auto [x, y] = step > 0 ? current_write_.written_pixel.value_or(current_write_.requested)
                               : rectangle_.get_origin();
  return list.get_group_index(
      Pixel{std::clamp(x, 0, grid_.right - 1), std::clamp(y, 0, grid_.bottom - 1)});
}

void PixelsLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  Ui& ui = context.ui;
  const ByteList list(memory_, grid_, file_layout_);
  const int selected_index = get_selected_index(list, context.step);
  const bool is_pinned = picked_pixel_ || picked_byte_;
  rect = rect.inset(12, 2);

  // In a short view the list gets all the height, and the text is exposed only to screen readers.
  if (rect.height() >= 170) {
    Rect title_rect = rect.cut_top(rect.height() >= 300 ? min_touch_size : 26);
    const ButtonOptions follow_button = {.name = "Follow the step"};
    if (is_pinned && title_rect.height() == min_touch_size &&
        draw_button(ui, title_rect.cut_right(measure_button_width(ui, follow_button)),
                    follow_button)) {
      context.state.reset(pixels_keys::pick);
      context.state.set(pixels_keys::byte, {});
    }
    ui.draw_truncated_text(title_rect, list.format_title(), {.font_face = FontFace::bold});
  }
  const std::string description = list.describe_group(list[selected_index]);
  const TextStyle style = {.color_role = ColorRole::muted};
  const double height = std::max(ui.measure_paragraph_height(rect.width(), description, style),
                                 rect.height() >= 256 ? 3 * style.get_line_height() : 0);
  if (rect.height() >= height + 4 + (is_pinned ? 1 : 4) * row_height) {
    Rect description_rect = rect.cut_bottom(height + 4).inset(0, 2);
    draw_accessible_paragraph(ui, description_rect, "bytes", description, style);
  } else {
    ui.register_control(
        {.role = "text", .rect = rect, .value = strip_color_codes(description), .id = "bytes"});
  }

  const auto clicked_index =
      draw_byte_list(ui, rect, list, selected_index,
                     is_pinned ? ColorRole::keyword : ColorRole::accent, file_layout_.has_value());
  if (!clicked_index) return;
  if (const ByteGroup group = list[*clicked_index]; group.pixel) {
    context.state.set(pixels_keys::pick, group.pixel);
  } else {
    context.state.reset(pixels_keys::pick);
    context.state.set(pixels_keys::byte, group.offset);
  }
}

}  // namespace pixelstep
