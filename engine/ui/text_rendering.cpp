// Text drawing of `Painter`. Text is passed to ImGui as raw characters, never as a format string.
#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>

#include "ui/painter.hpp"

namespace pixelstep {
namespace {

/// Returns ImGui's font size: the distance from ascender to descender, which exceeds the em size.
float compute_font_size(TextStyle style, double pixel_ratio) {
  return static_cast<float>(std::round(style.font_size * pixel_ratio *
                                       (style.font_face == FontFace::mono ? 1.32 : 1.21)));
}

}  // namespace

void Painter::load_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.TexDesiredFormat = ImTextureFormat_Alpha8;
  atlas.Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
  for (const FontFace font_face : {FontFace::regular, FontFace::bold, FontFace::mono}) {
    // These settings align glyphs to pixels, so drawing one is a copy from the atlas.
    ImFontConfig config;
    config.OversampleH = config.OversampleV = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.1f;
    config.FontDataOwnedByAtlas = false;
    const auto font_data = get_font_data(font_face);
    fonts_[static_cast<size_t>(font_face)] = atlas.AddFontFromMemoryTTF(
        const_cast<uint8_t*>(font_data.data()), static_cast<int>(font_data.size()), 16, &config);
  }
}

/// Returns the byte length of the longest prefix of complete characters that fits in `width`.
size_t Painter::count_fitting_bytes(std::string_view text, TextStyle style, double width) const {
  ImFontBaked* font = fonts_[static_cast<size_t>(style.font_face)]->GetFontBaked(
      compute_font_size(style, pixel_ratio_));
  double remaining_width = width * pixel_ratio_ + 0.01;
  size_t offset = 0;
  while (offset < text.size() && text[offset] != '\n') {
    unsigned code_point = 0;
    const int byte_count =
        ImTextCharFromUtf8(&code_point, &text[offset], text.data() + text.size());
    if (!is_color_code(text[offset]))
      remaining_width -= font->GetCharAdvance(static_cast<ImWchar>(code_point));
    if (remaining_width < 0 && offset > 0) break;
    offset += byte_count;
  }
  return offset;
}

double Painter::measure_text_width(std::string_view text, TextStyle style) const {
  const std::string stripped = strip_color_codes(text);
  ImFont& font = *fonts_[static_cast<size_t>(style.font_face)];
  return font.CalcTextSizeA(compute_font_size(style, pixel_ratio_), FLT_MAX, 0, stripped.data(),
                            stripped.data() + stripped.size())
             .x /
         pixel_ratio_;
}

/// Draws one line, centered vertically on `position.y`. `color_role` holds the active color across
/// lines.
void Painter::draw_text_line(Point position, std::string_view text, TextStyle style,
                             ColorRole& color_role) {
  const float size = compute_font_size(style, pixel_ratio_);
  const auto y = static_cast<float>(std::floor(position.y * pixel_ratio_ - size / 2));
  position.x = std::round(position.x * pixel_ratio_) / pixel_ratio_;
  while (!text.empty()) {
    if (is_color_code(text[0])) {
      color_role = text[0] == color_code_base ? style.color_role
                                              : static_cast<ColorRole>(text[0] - color_code_base);
      text.remove_prefix(1);
      continue;
    }
    const std::string_view text_run(text.begin(), std::ranges::find_if(text, is_color_code));
    draw_list_->AddText(fonts_[static_cast<size_t>(style.font_face)], size,
                        {static_cast<float>(std::round(position.x * pixel_ratio_)), y},
                        get_color(color_role), text_run.data(), text_run.data() + text_run.size());
    text.remove_prefix(text_run.size());
    position.x += measure_text_width(text_run, style);
  }
}

void Painter::draw_text(Rect rect, std::string_view text, TextStyle style) {
  if (!get_clip_rect().inset(-1e4, -style.font_size).contains(rect.center())) return;
  double left = rect.left;
  if (style.align != Align::left) {
    left +=
        (rect.width() - measure_text_width(text, style)) * (style.align == Align::center ? 0.5 : 1);
  }
  ColorRole color_role = style.color_role;
  draw_text_line({left, rect.center().y}, text, style, color_role);
}

void Painter::draw_truncated_text(Rect rect, std::string_view text, TextStyle style) {
  if (count_fitting_bytes(text, style, rect.width()) == text.size())
    return draw_text(rect, text, style);
  const size_t visible_byte_count =
      count_fitting_bytes(text, style, rect.width() - measure_text_width("…", style));
  draw_text(rect, std::string(text.substr(0, visible_byte_count)) + "…", style);
}

void Painter::draw_label(Point center, std::string_view text, TextStyle style) {
  if (are_labels_hidden_) return;
  Rect background_rect =
      Rect::from_center(center, 0).inset(-measure_text_width(text, style) / 2 - 4, -10);
  if (!background_rect.intersect(label_exclusion_).empty()) {
    // Take the shortest move along an axis that keeps the label inside the clip rectangle.
    Point best_offset;
    for (const Point offset : {Point{label_exclusion_.left - background_rect.right, 0},
                               {label_exclusion_.right - background_rect.left, 0},
                               {0, label_exclusion_.top - background_rect.bottom},
                               {0, label_exclusion_.bottom - background_rect.top}}) {
      const bool is_inside =
          get_clip_rect().inset(background_rect.width() / 2, 10).contains(center + offset);
      if (is_inside && (best_offset == Point{} || length(offset) < length(best_offset)))
        best_offset = offset;
    }
    background_rect = background_rect.translate(best_offset);
  }
  fill_rect(background_rect, get_color(ColorRole::background, 0.88), 4);
  style.align = Align::center;
  draw_text(background_rect, text, style);
}

std::vector<std::string_view> Painter::wrap_text(std::string_view text, TextStyle style,
                                                 double width, double indent) const {
  std::vector<std::string_view> lines;
  do {
    size_t end = count_fitting_bytes(text, style, lines.empty() ? width : width - indent);
    if (end < text.size() && text[end] != '\n') {
      // Break at the last space after the leading indentation, if any.
      const size_t space_index = text.rfind(' ', end);
      if (space_index != std::string_view::npos && space_index > text.find_first_not_of(' '))
        end = space_index;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  } while (!text.empty());
  return lines;
}

double Painter::draw_paragraph(Rect rect, std::string_view text, TextStyle style, double indent) {
  ColorRole color_role = style.color_role;
  double height = 0;
  for (const std::string_view line : wrap_text(text, style, rect.width(), indent)) {
    const double left = rect.left + (height > 0 ? indent : 0);
    draw_text_line({left, rect.top + height + style.get_line_height() / 2}, line, style,
                   color_role);
    height += style.get_line_height();
  }
  return height;
}

Rect Painter::locate_in_paragraph(Rect rect, std::string_view text, TextStyle style,
                                  std::string_view part, double indent) const {
  for (const std::string_view line : wrap_text(text, style, rect.width(), indent)) {
    Rect row = rect.cut_top(style.get_line_height());
    if (line.data() != text.data()) row.cut_left(indent);
    const auto offset = static_cast<size_t>(part.data() - line.data());
    if (offset >= line.size()) continue;
    row.cut_left(measure_text_width(line.substr(0, offset), style));
    return row.cut_left(measure_text_width(line.substr(offset, part.size()), style));
  }
  return {};
}

double Painter::measure_paragraph_height(double width, std::string_view text, TextStyle style,
                                         double indent) const {
  return static_cast<double>(wrap_text(text, style, width, indent).size()) *
         style.get_line_height();
}

}  // namespace pixelstep
