#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/vectors/vectors_lesson.hpp"

namespace pixelstep::vectors {
namespace {

Explanation explain_operands(const Calculation& calculation) {
  Explanation explanation;
  const auto add_vector_row = [&](std::string_view name, ColorRole color_role, Point3 v) {
    explanation.add_row("Vector " + colorize(color_role, name))
        .add_number(format_text("{}x", name), v.x, "x")
        .add_number(format_text("{}y", name), v.y, "y");
    if (calculation.is_3d()) explanation.add_number(format_text("{}z", name), v.z, "z");
  };
  add_vector_row("a", ColorRole::a, calculation.a);
  if (calculation.uses_b()) add_vector_row("b", ColorRole::b, calculation.b);
  if (calculation.operation == Operation::scale)
    explanation.add_row("Factor").add_number("k", calculation.factor);
  return explanation;
}

}  // namespace

Explanation VectorsLesson::explain_initial_state(int /*count*/) const {
  constexpr auto result_descriptions = std::to_array<std::string_view>(
      {"their sum", "their difference", "its multiple", "its length", "its direction",
       "their dot product, angle and projection", "the signed area between them",
       "the vector perpendicular to both"});
  Explanation explanation = explain_operands(calculation_);
  const std::string b =
      " and " + colorize(ColorRole::b, "b = " + format_vector(calculation_, calculation_.b));
  explanation.narration =
      format_text("Here {}{}, with y up. Step to compute {}.",
                  colorize(ColorRole::a, "a = " + format_vector(calculation_, calculation_.a)),
                  calculation_.uses_b() ? b : "",
                  result_descriptions[static_cast<size_t>(calculation_.operation)]);
  return explanation;
}

Explanation VectorsLesson::explain_step(int step) const {
  Explanation explanation = explain_operands(calculation_);
  explanation.add_row("Computed");
  for (const Computed& computed : std::span(calculation_.steps).first(step)) {
    explanation.add_number(computed.name, computed.value);
    explanation.rows.back().variables.back().display_text =
        computed.name == "angle" ? format_angle(computed.value, 3) : format_scalar(computed.value);
  }
  const auto [subject, symbols, substituted, value, description] =
      make_formula(calculation_, calculation_.steps[step - 1]);
  explanation.narration =
      format_text("{} = {} = {} = {}. {}", subject, symbols, substituted, value, description);
  return explanation;
}

void VectorsLesson::draw_chart(Ui& ui, Rect rect, int step) {
  std::vector<std::string> lines;
  std::vector<std::string> short_lines;  // without the substituted values
  std::string accessible_text;
  for (const Computed& computed : calculation_.steps) {
    const auto [subject, symbols, substituted, value, description] =
        make_formula(calculation_, computed);
    lines.push_back(std::ssize(lines) < step
                        ? format_text("{} = {} = {}", subject, substituted, value)
                        : format_text("{} = {}", subject, strip_color_codes(symbols)));
    short_lines.push_back(std::ssize(lines) <= step ? format_text("{} = {}", subject, value)
                                                    : subject);
    accessible_text += strip_color_codes(lines.back()) + ". ";
  }
  draw_chart_title(ui, rect, "Formulas", accessible_text);
  // A long line wraps if all lines then fit; otherwise it is shortened, so that its result is
  // visible.
  const auto measure_total_height = [&] {
    double height = 0;
    for (const std::string& line : lines) height += ui.measure_paragraph_height(rect.width(), line);
    return height;
  };
  for (size_t i = 0; i < lines.size() && measure_total_height() > rect.height(); ++i) {
    if (ui.measure_text_width(lines[i]) > rect.width()) lines[i] = short_lines[i];
  }
  const double padding = std::clamp(
      std::floor((rect.height() - measure_total_height()) / static_cast<double>(2 * lines.size())),
      0.0, 3.0);
  for (int i = 1; const std::string& line : lines) {
    const Rect row = rect.cut_top(ui.measure_paragraph_height(rect.width(), line) + 2 * padding);
    if (i == step) ui.fill_rect(row.inset(-4, 0), ui.get_color(ColorRole::highlight), 4);
    ui.draw_paragraph(row.inset(0, padding), line,
                      {.color_role = i++ <= step ? ColorRole::text : ColorRole::muted});
  }
}

}  // namespace pixelstep::vectors
