// The colors of the light and dark themes, and inline color codes for text.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/color.hpp"

namespace pixelstep {

/// The semantic role of a theme color. `a`, `b` and `c` identify a triangle's vertices, with their
/// opposite edges and barycentric coordinates. They are distinguishable with common color vision
/// deficiencies.
enum class ColorRole : uint8_t {
  text,
  muted,
  accent,
  a,
  b,
  c,
  warning,
  keyword,
  literal,
  // Only the roles above can be used in inline color codes.
  page,
  viewport,
  background,
  field,
  border,
  grid,
  highlight,
  on_accent,
};

/// Returns the color role of vertex `index` (0, 1 or 2).
constexpr ColorRole get_vertex_color_role(int index) {
  return static_cast<ColorRole>(static_cast<int>(ColorRole::a) + index);
}

/// Returns a color of the built-in light or dark theme.
Color get_theme_color(ColorRole color_role, bool is_dark_theme);

/// The colors that a host page may set: background, text, accent and border, in this order.
using ThemeOverrides = std::array<std::optional<Color>, 4>;

struct Theme {
  std::array<Color, static_cast<size_t>(ColorRole::on_accent) + 1> colors{};
  bool is_dark = false;

  Color& operator[](ColorRole role) { return colors[static_cast<size_t>(role)]; }
  Color operator[](ColorRole role) const { return colors[static_cast<size_t>(role)]; }
};

/// Derives a theme from `overrides`. A background override determines whether it is dark. Text
/// colors are darkened or lightened until they are legible on the background.
Theme make_theme(bool prefers_dark, const ThemeOverrides& overrides = {});

/// In displayed text, the control character `color_code_base + n` selects color role n, and
/// `color_code_base` restores the style's color. User text is sanitized of these characters when it
/// is quoted.
inline constexpr char color_code_base = 0x10;

constexpr bool is_color_code(char c) { return c >= color_code_base && c < ' '; }

std::string colorize(ColorRole color_role, std::string_view text);
std::string strip_color_codes(std::string_view text);

}  // namespace pixelstep
