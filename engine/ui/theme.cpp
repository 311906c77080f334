#include "ui/theme.hpp"

#include <cmath>

namespace pixelstep {
namespace {

/// Returns the relative luminance of `color` (WCAG 2).
double compute_luminance(Color color) {
  double luminance = 0;
  for (int channel = 0; const double weight : {0.2126, 0.7152, 0.0722}) {
    const double value = get_channel(color, channel++) / 255.0;
    luminance +=
        weight * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
  }
  return luminance;
}

double compute_contrast(Color a, Color b) {
  const double ratio = (compute_luminance(a) + 0.05) / (compute_luminance(b) + 0.05);
  return std::max(ratio, 1 / ratio);
}

bool is_dark_color(Color color) {
  return compute_contrast(color, white) > compute_contrast(color, black);
}

/// Interpolates from `from` to `to` by `alpha` / 255.
Color mix_colors(Color from, Color to, uint32_t alpha) {
  return blend(Color4(from), Color4(to), Color4(alpha))[0];
}

}  // namespace

Color get_theme_color(ColorRole color_role, bool is_dark_theme) {
  // Each entry is {light, dark}. Every text color has a contrast ratio of at least 4.5 against
  // `page`, `viewport` and `background`.
  static constexpr std::array<std::array<uint32_t, 2>, 17> palette = {{
      {0x1D2125, 0xE7E9EC},  // text
      {0x626A73, 0x9AA3AD},  // muted
      {0x0B7A70, 0x3DD6C3},  // accent
      {0xC41A6C, 0xFF7AB6},  // a
      {0x8F6200, 0xFFC23D},  // b
      {0x2D5BDB, 0x8CABFF},  // c
      {0xB8430B, 0xFF9A5C},  // warning
      {0x7C3FC4, 0xC9A5FF},  // keyword
      {0x2D5BDB, 0x8CABFF},  // literal
      {0xFFFFFF, 0x181B1F},  // page
      {0xF5F5F2, 0x101215},  // viewport
      {0xFFFFFF, 0x1C2025},  // background
      {0xF1F2F0, 0x262B31},  // field
      {0xDDDFDC, 0x333941},  // border
      {0xE7E8E5, 0x2B3037},  // grid
      {0xDDF4F0, 0x173A38},  // highlight
      {0xFFFFFF, 0x0B1F1D},  // on_accent
  }};
  return from_hex(palette[static_cast<size_t>(color_role)][is_dark_theme ? 1 : 0]);
}

Theme make_theme(bool prefers_dark, const ThemeOverrides& overrides) {
  using enum ColorRole;
  const auto& [page_color, text_color, accent_color, border_color] = overrides;
  Theme theme = {.is_dark = page_color ? is_dark_color(*page_color) : prefers_dark};
  for (size_t i = 0; i < theme.colors.size(); ++i)
    theme.colors[i] = get_theme_color(static_cast<ColorRole>(i), theme.is_dark);
  if (overrides == ThemeOverrides{}) return theme;

  const Color foreground_limit = theme.is_dark ? white : black;
  theme[text] = text_color.value_or(theme[text]);
  theme[accent] = accent_color.value_or(theme[accent]);
  if (page_color) {
    // A midtone has no contrast to spare, so its surfaces are shaded away from the text color.
    const Color shade = compute_contrast(*page_color, foreground_limit) > 7
                            ? foreground_limit
                            : foreground_limit ^ ~opaque_alpha;
    theme[page] = theme[background] = *page_color;
    theme[viewport] = mix_colors(*page_color, shade, 9);
    theme[field] = mix_colors(*page_color, shade, 15);
    theme[grid] = mix_colors(*page_color, foreground_limit, 24);
    theme[border] = mix_colors(*page_color, foreground_limit, 36);
  }
  theme[border] = border_color.value_or(theme[border]);
  if (text_color) theme[muted] = mix_colors(theme[text], theme[page], 80);

  for (size_t i = 0; i < static_cast<size_t>(page); ++i) {
    const Color original = theme.colors[i];
    for (uint32_t alpha = 5;
         alpha <= 255 && std::min(compute_contrast(theme.colors[i], theme[page]),
                                  compute_contrast(theme.colors[i], theme[field])) < 4.5;
         alpha += 5)
      theme.colors[i] = mix_colors(original, foreground_limit, alpha);
  }
  theme[highlight] = mix_colors(theme[page], theme[accent], 34);
  theme[on_accent] = is_dark_color(theme[accent]) ? white : black;
  return theme;
}

std::string colorize(ColorRole color_role, std::string_view text) {
  return static_cast<char>(color_code_base + static_cast<int>(color_role)) + std::string(text) +
         color_code_base;
}

std::string strip_color_codes(std::string_view text) {
  std::string stripped(text);
  std::erase_if(stripped, is_color_code);
  return stripped;
}

}  // namespace pixelstep
