// A lesson's description of one step. The panels, inspect() and the step table display it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/rect.hpp"
#include "lessons/framework/quiz_question.hpp"
#include "probe/source_location.hpp"
#include "probe/watch.hpp"
#include "ui/theme.hpp"

namespace pixelstep {

struct Variable {
  enum class Type : uint8_t { number, boolean, text };

  std::string name;  ///< key in inspect() and column name in the step table
  Type type = Type::number;
  double value = 0;
  std::string text;          ///< the value as plain text
  std::string label;         ///< displayed before the value
  std::string display_text;  ///< the displayed value, with color codes
  std::optional<Color> swatch;
};

/// A group of related variables. `caption` names their coordinate space or unit.
struct VariableRow {
  std::string caption;
  std::vector<Variable> variables;
};

/// A variable of the source code at `Explanation::source`.
struct WatchedVariable {
  std::string_view name;  ///< as spelled in the source
  WatchedValue value;
};

struct Explanation {
  std::string narration;
  std::vector<VariableRow> rows;
  std::optional<Pixel> pixel;
  SourceLocation source;  ///< line 0 before the first step
  std::vector<WatchedVariable> watched;
  std::optional<QuizQuestion> quiz_question;  ///< asks for this step

  /// Returns the variable called `name`, or null.
  const Variable* find_variable(std::string_view name) const;

  /// Starts a row, to which the functions below append. An empty `label` defaults to `name`.
  Explanation& add_row(std::string_view caption);
  Explanation& add_number(std::string_view name, double value, std::string_view label = {});
  Explanation& add_text(std::string_view name, std::string_view text, std::string_view label = " ");
  Explanation& add_color(std::string_view name, Color color);
  /// Adds a comparison: its source `expression`, its form with `substituted` values, and its
  /// `result`.
  Explanation& add_condition(std::string_view name, bool result, std::string_view expression,
                             std::string_view substituted);
};

/// Formats `value` as in "true", "-3" or "(0.25, 1)".
std::string format_watched_value(const WatchedValue& value);

/// Formats a coordinate pair, as in "(2, 3)".
std::string format_pair(double x, double y);
inline std::string format_pixel(Pixel pixel) { return format_pair(pixel.x, pixel.y); }

/// Returns -1, 0 or 1.
inline int get_sign(double value) { return value < 0 ? -1 : static_cast<int>(value > 0); }

/// Formats `value` with `decimals` fractional digits, or with more if rounding would change the
/// result of `classify`. A text that calls 0.0004 positive thus never shows it as 0.
std::string format_consistent(double value, int decimals = 3,
                              const std::function<int(double)>& classify = get_sign);

/// Formats `color` as in "#14B8A6".
std::string format_hex_color(Color color);

/// Returns the lowest `digit_count` hexadecimal digits of `value`.
std::string format_hex_digits(uint32_t value, int digit_count);

}  // namespace pixelstep
