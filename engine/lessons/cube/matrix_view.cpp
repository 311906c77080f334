// Tables of the matrices, and of one vertex's coordinates in every space.
#include <cctype>

#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

constexpr double title_height = 24;
constexpr double row_height = 18;

/// Formats `value` with as many decimals as fit in `digits` digits.
std::string format_significant(double value, int digits) {
  if (!std::isfinite(value)) return "none";
  for (int64_t threshold = 10; std::abs(value) >= static_cast<double>(threshold) && digits > 1;
       threshold *= 10)
    --digits;
  return format_number(value, digits - 1);
}

/// Numbers formatted for a table of four columns.
struct NumberTable {
  std::vector<std::vector<std::string>> rows;
  std::array<double, 4> column_widths{};
  TextStyle style;
};

/// Formats `rows` with up to `max_digits` significant digits. To fit `width`, it drops digits, and
/// then reduces the font size.
NumberTable fit_table(const Ui& ui, const std::vector<std::vector<double>>& rows, double width,
                      int max_digits) {
  constexpr double min_gap = 6;
  NumberTable table;
  double text_width = 0;
  for (int digits = max_digits; digits >= 2; --digits) {
    table = {};
    for (const std::vector<double>& row : rows) {
      auto& texts = table.rows.emplace_back();
      for (size_t column = 0; const double value : row) {
        texts.push_back(format_significant(value, digits));
        table.column_widths[column] =
            std::max(table.column_widths[column], ui.measure_text_width(texts.back()));
        ++column;
      }
    }
    text_width = std::ranges::fold_left(table.column_widths, 0.0, std::plus());
    if (text_width + 4 * min_gap <= width) break;
  }
  const double scale = std::clamp((width - 4 * min_gap) / text_width, 0.5, 1.0);
  table.style.font_size = std::floor(table.style.font_size * scale);
  // Each column gets the width of its widest entry, plus an equal part of the remaining width.
  for (double& column_width : table.column_widths)
    column_width = column_width * scale + (width - text_width * scale) / 4;
  return table;
}

struct LabeledMatrix {
  std::string title;
  Transform matrix;
  std::optional<Space> output_space;
};

/// Returns the entries of the view matrix that the first `step` steps have computed.
Transform get_partial_view_matrix(const CubeTransforms& transforms, int step) {
  if (!transforms.camera || step >= camera_step_count) return transforms.view;
  Transform matrix;
  for (int i = 0; i < step; ++i) {
    const int row = (i + 2) % 3;  // z, x, then y
    matrix.rows[row] = transforms.view.rows[row];
    matrix.rows[row][3] = 0;
  }
  return matrix;
}

std::vector<LabeledMatrix> list_matrices(const CubeTransforms& transforms, int step) {
  std::vector<LabeledMatrix> matrices;
  std::string product;
  for (size_t i = 0; i < transforms.factors.size(); ++i) {
    const char letter = transforms.order[i];
    matrices.push_back({letter == 't'   ? "T: translate"
                        : letter == 'r' ? "R = Rz·Rx·Ry"
                                        : "S: scale",
                        transforms.factors[i]});
    product += i > 0 ? "·" : "";
    product += static_cast<char>(std::toupper(transforms.get_effective_order()[i]));
  }
  matrices.push_back({"M = " + product, transforms.model, Space::world});
  // The look-at steps come first, so their matrix is listed first, next to the diagram.
  matrices.insert(transforms.camera ? matrices.begin() : matrices.end(),
                  {"V: view", get_partial_view_matrix(transforms, step), Space::view});
  if (transforms.projection.method != ProjectionMethod::simple) {
    matrices.push_back({transforms.projection.method == ProjectionMethod::perspective
                            ? "P: perspective"
                            : "P: orthographic",
                        transforms.projection.matrix, Space::clip});
  }
  for (size_t axis = 0; axis < transforms.axis_rotations.size(); ++axis) {
    const std::string_view name = std::string_view("xyz").substr(axis, 1);
    matrices.push_back({format_text("R{}: about {}", name, name), transforms.axis_rotations[axis]});
  }
  return matrices;
}

/// Entries equal to the identity's are dimmed, to emphasize the matrix's effect.
void draw_matrix(Ui& ui, Rect rect, const LabeledMatrix& labeled, bool is_current) {
  const Rect full_rect = rect;
  ui.draw_truncated_text(rect.cut_top(title_height), labeled.title,
                         {.color_role = is_current ? ColorRole::accent : ColorRole::text,
                          .font_face = FontFace::bold});
  ui.fill_rect(rect, ui.get_color(is_current ? ColorRole::highlight : ColorRole::background));
  ui.stroke_rect(rect, ui.get_color(ColorRole::muted));
  ui.fill_rect(
      rect.inset(5, 0),
      ui.get_color(is_current
                       ? ColorRole::highlight
                       : ColorRole::background));  // erases all of the frame but two brackets
  rect = rect.inset(2);

  std::vector<std::vector<double>> entries;
  entries.reserve(labeled.matrix.rows.size());
  for (const auto& row : labeled.matrix.rows) entries.emplace_back(row.begin(), row.end());
  NumberTable table = fit_table(ui, entries, rect.width(), 3);
  table.style.align = Align::center;
  std::string accessible_text;
  for (int i = 0; i < 4; ++i) {
    Rect row = rect.cut_top(row_height);
    for (int j = 0; j < 4; ++j) {
      const std::string& text = table.rows[i][j];
      table.style.color_role = text == (i == j ? "1" : "0") ? ColorRole::muted : ColorRole::accent;
      ui.draw_text(row.cut_left(table.column_widths[j]), text, table.style);
      accessible_text += text + (j < 3 ? ", " : "; ");
    }
  }
  ui.register_control(
      {.role = "img", .name = labeled.title, .rect = full_rect, .description = accessible_text});
}

}  // namespace

std::optional<Rect> draw_matrices(Ui& ui, Rect& column, const CubeTrace& trace, int step) {
  constexpr double gap = 10;
  const int column_count = std::max(1, static_cast<int>((column.width() + gap) / (146 + gap)));
  const double width = std::min(220.0, (column.width() + gap) / column_count - gap);
  std::optional<Rect> current_rect;
  Rect row;
  for (int index = 0; const LabeledMatrix& labeled : list_matrices(trace.transforms, step)) {
    if (index++ % column_count == 0) {
      row = column.cut_top(title_height + 4 * row_height + 4);
      column.cut_top(6);
    }
    const Rect rect = row.cut_left(width);
    row.cut_left(gap);
    const bool is_current = labeled.output_space && trace.vertices[trace.tracked_vertex].get_step(
                                                        *labeled.output_space) == step;
    if (is_current) current_rect = rect;
    const bool is_being_built = labeled.output_space == Space::view && trace.transforms.camera &&
                                step > 0 && step <= camera_step_count;
    draw_matrix(ui, rect, labeled, is_current || is_being_built);
  }
  return current_rect;
}

void CubeLesson::draw_chart(Ui& ui, Rect rect, int step) {
  const VertexTrace& vertex_trace = trace_.vertices[trace_.tracked_vertex];
  std::vector<Space> spaces;
  std::vector<std::vector<double>> positions;
  for (size_t i = 0; i < space_names.size(); ++i) {
    const auto space = static_cast<Space>(i);
    if (vertex_trace.get_step(space) == 0) continue;
    const auto [x, y, z, w] = vertex_trace.get_position(space);
    spaces.push_back(space);
    positions.push_back({x, y, z, w});
    positions.back().resize(get_component_count(space));
  }
  const double name_width = ui.measure_text_width("Screen") + 4;
  NumberTable table = fit_table(ui, positions, std::min(rect.width() - name_width, 288.0), 4);
  table.style.align = Align::right;
  const auto draw_cells = [&](Rect row, const std::vector<std::string>& texts, ColorRole role) {
    table.style.color_role = role;
    row.cut_left(name_width);
    for (size_t column = 0; const std::string& text : texts)
      ui.draw_text(row.cut_left(table.column_widths[column++]), text, table.style);
  };

  Rect rows = rect;
  draw_cells(rows.cut_top(28), {"x", "y", "z", "w"}, ColorRole::muted);
  const double height = std::min(24.0, std::floor(rows.height() / 6));
  std::string accessible_text;
  for (size_t i = 0; i < spaces.size(); ++i) {
    const Rect row = rows.cut_top(height);
    const int space_step = vertex_trace.get_step(spaces[i]);
    const std::string_view name = space_names[static_cast<size_t>(spaces[i])];
    if (space_step == step) ui.fill_rect(row.inset(-4, 0), ui.get_color(ColorRole::highlight), 4);
    ui.draw_text(row, name, {.color_role = ColorRole::muted});
    draw_cells(row, table.rows[i], space_step <= step ? ColorRole::text : ColorRole::muted);
    accessible_text += format_text("{}:", name);
    for (const std::string& text : table.rows[i]) accessible_text += " " + text;
    accessible_text += ". ";
  }
  draw_chart_title(ui, rect,
                   colorize(ColorRole::accent, format_text("Vertex {}", trace_.tracked_vertex)),
                   accessible_text);
}

}  // namespace pixelstep::cube
