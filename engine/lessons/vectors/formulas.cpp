// The formula of each step. Each is defined once in symbols, and values are substituted into it.
#include "core/text.hpp"
#include "lessons/vectors/vectors_lesson.hpp"

namespace pixelstep::vectors {
namespace {

std::string_view select_by_sign(double value, std::string_view negative, std::string_view zero,
                                std::string_view positive) {
  return std::array{negative, zero, positive}[get_sign(value) + 1];
}

double find_step_value(const Calculation& calculation, std::string_view name) {
  const auto step = std::ranges::find(calculation.steps, name, &Computed::name);
  return step == calculation.steps.end() ? 0 : step->value;
}

/// Colorizes each symbol in `pattern`. If `substitute` is set, replaces the symbol with its value.
std::string format_expression(const Calculation& calculation, std::string_view pattern,
                              bool substitute) {
  struct Symbol {
    std::string_view text;
    double value;
    ColorRole color_role;
  };
  const Point3 a = calculation.a;
  const Point3 b = calculation.b;
  const Point3 c = calculation.result;
  const auto symbols = std::to_array<Symbol>({
      {"a.x", a.x, ColorRole::a},
      {"a.y", a.y, ColorRole::a},
      {"a.z", a.z, ColorRole::a},
      {"|a|", length(a), ColorRole::a},
      {"a·a", dot(a, a), ColorRole::a},
      {"b.x", b.x, ColorRole::b},
      {"b.y", b.y, ColorRole::b},
      {"b.z", b.z, ColorRole::b},
      {"|b|", length(b), ColorRole::b},
      {"c.x", c.x, ColorRole::c},
      {"c.y", c.y, ColorRole::c},
      {"c.z", c.z, ColorRole::c},
      {"c·c", dot(c, c), ColorRole::c},
      {"k", calculation.factor, ColorRole::keyword},
      {"a·b", find_step_value(calculation, "dot"), ColorRole::c},
      {"a×b", find_step_value(calculation, "cross"), ColorRole::c},
      {"|a|²", dot(a, a), ColorRole::a},
      {"cos θ", find_step_value(calculation, "cosine"), ColorRole::c},
  });
  std::string text;
  while (!pattern.empty()) {
    // Search in reverse: if two symbols match, the later one is longer.
    const auto symbol =
        std::find_if(symbols.rbegin(), symbols.rend(),
                     [&](const Symbol& candidate) { return pattern.starts_with(candidate.text); });
    if (symbol == symbols.rend()) {
      text += pattern[0];
      pattern.remove_prefix(1);
      continue;
    }
    pattern.remove_prefix(symbol->text.size());
    const bool omit_parentheses =
        get_sign(symbol->value) >= 0 ||
        ((text.empty() || text.back() == '(') && !pattern.starts_with("²"));
    text += colorize(symbol->color_role, substitute ? format_text(omit_parentheses ? "{}" : "({})",
                                                                  format_scalar(symbol->value))
                                                    : symbol->text);
  }
  return text;
}

struct FormulaTemplate {
  std::string subject;
  std::string pattern;
  std::string description;
};

/// Returns the formula template of a component-wise operation for `axis`.
FormulaTemplate get_component_template(const Calculation& calculation, std::string_view axis) {
  const std::string result = format_vector(calculation, calculation.result);
  const auto make_template = [&](const std::string& pattern, std::string_view x_description,
                                 const std::string& y_description) {
    return FormulaTemplate{std::string(axis), pattern,
                           axis == "x" ? std::string(x_description) : y_description};
  };
  switch (calculation.operation) {
    case Operation::sum:
      return make_template(
          format_text("a.{} + b.{}", axis, axis), "Each component is added separately.",
          format_text("So a + b is {}: put b's tail at a's tip, or a's at b's.", result));
    case Operation::difference:
      return make_template(
          format_text("a.{} - b.{}", axis, axis), "Each component is subtracted separately.",
          format_text(
              "So a - b is {}: the vector from b's tip to a's, like an edge between two vertices.",
              result));
    case Operation::scale:
      return make_template(
          format_text("k × a.{}", axis), "Each component is multiplied by the same scalar.",
          format_text("So {}: {}.", colorize(ColorRole::c, "k a = " + result),
                      select_by_sign(calculation.factor, "a negative factor reverses the direction",
                                     "a factor of 0 gives the zero vector",
                                     "only the length has changed")));
    default:
      return make_template(
          format_text("a.{} / |a|", axis), "Each component is divided by the length.",
          format_text("{} has a's direction and length 1, so it ends on the unit circle.", result));
  }
}

FormulaTemplate get_cross_3d_template(const Calculation& calculation, std::string_view name) {
  const std::string c = format_vector(calculation, calculation.result);
  if (name == "x")
    return {"c.x", "a.y×b.z - a.z×b.y", "That is the signed area as seen along the x axis."};
  if (name == "y")
    return {"c.y", "a.z×b.x - a.x×b.z", "The same formula, with x, y and z cycled by one."};
  if (name == "z")
    return {"c.z", "a.x×b.y - a.y×b.x",
            format_text("That is the 2D cross product, and it completes c = a×b = {}.", c)};
  if (name == "dot_a") return {"c·a", "c.x×a.x + c.y×a.y + c.z×a.z", "So c is perpendicular to a."};
  if (name == "dot_b")
    return {"c·b", "c.x×b.x + c.y×b.y + c.z×b.z", "So c is perpendicular to b too."};
  if (get_sign(length(calculation.result)) == 0) {
    return {"|c|", "√(c·c)",
            "a and b lie on one line, so they span no area and no one direction is perpendicular."};
  }
  return {"|c|", "√(c·c)",
          format_text(
              "That is the parallelogram's area. Curl the fingers of your {} hand from a to b, and "
              "your thumb points along c = {}.",
              calculation.left_handed ? "left" : "right", c)};
}

FormulaTemplate get_dot_template(const Calculation& calculation, const Computed& step) {
  const std::string_view angle = select_by_sign(step.value, "more than a right angle",
                                                "a right angle", "less than a right angle");
  if (step.name == "dot") {
    return {"a·b", "a.x×b.x + a.y×b.y",
            calculation.steps.size() == 1
                ? "One vector is zero and has no direction, so there is no angle, and no "
                  "projection to show."
                : format_text("It is {}, so a and b make {}.",
                              select_by_sign(step.value, "negative", "zero", "positive"), angle)};
  }
  if (step.name == "cosine")
    return {"cos θ", "a·b / (|a| × |b|)",
            "For vectors of length 1 the dot product is the cosine itself, which is how diffuse "
            "lighting is computed."};
  if (step.name == "angle")
    return {
        "θ", "acos(cos θ)",
        "The dot product cannot tell on which side of a that angle lies; the cross product can."};
  return {
      "t", "a·b / a·a",
      format_text("So the projection of b onto a is {}. They make {}.",
                  colorize(ColorRole::c, "t a = " + format_vector(calculation, calculation.result)),
                  angle)};
}

FormulaTemplate get_formula_template(const Calculation& calculation, const Computed& step) {
  if (calculation.is_3d()) return get_cross_3d_template(calculation, step.name);
  if (calculation.operation == Operation::dot) return get_dot_template(calculation, step);
  if (step.name == "squared")
    return {"|a|²", "a.x² + a.y²",
            "To compare two lengths this is enough, and it needs no square root."};
  if (step.name == "length" && calculation.operation == Operation::length) {
    return {"|a|", "√(|a|²)",
            "That is the hypotenuse of the right triangle whose legs are x and y."};
  }
  if (step.name == "length") {
    return {
        "|a|", "√(a.x² + a.y²)",
        step.value == 0
            ? "Zero has no direction, and 0 / 0 would be NaN, so the code returns (0, 0) as it is."
            : "Dividing by this will leave a length of 1."};
  }
  const std::string_view sign_description = select_by_sign(
      step.value, "negative, because b lies clockwise from a",
      "zero, because a and b lie on one line", "positive, because b lies counterclockwise from a");
  if (step.name == "cross")
    return {"a×b", "a.x×b.y - a.y×b.x",
            format_text("That is the parallelogram's area: {}.", sign_description)};
  if (step.name == "triangle")
    return {"triangle", "a×b / 2",
            format_text("The triangle is half the parallelogram. Both areas are {}.",
                        sign_description)};
  return get_component_template(calculation, step.name);
}

}  // namespace

std::string format_scalar(double value) {
  return format_consistent(
      value, 3, [](double x) { return get_sign(x + 1) + get_sign(x) + get_sign(x - 1); });
}

std::string format_angle(double degrees, int decimals) {
  return format_consistent(degrees, decimals, [](double x) {
    return get_sign(x) + get_sign(x - 90) + get_sign(x - 180);
  });
}

std::string format_vector(const Calculation& calculation, Point3 v) {
  return format_text(calculation.is_3d() ? "({}, {}, {})" : "({}, {})", format_consistent(v.x),
                     format_consistent(v.y), format_consistent(v.z));
}

Formula make_formula(const Calculation& calculation, const Computed& step) {
  const auto [subject, pattern, description] = get_formula_template(calculation, step);
  return {subject, format_expression(calculation, pattern, false),
          format_expression(calculation, pattern, true),
          colorize(ColorRole::c, step.name == "angle" ? format_angle(step.value, 2) + "°"
                                                      : format_scalar(step.value)),
          description};
}

}  // namespace pixelstep::vectors
