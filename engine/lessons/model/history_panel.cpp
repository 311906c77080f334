#include "lessons/model/history_panel.hpp"

#include "core/text.hpp"
#include "lessons/common/history_format.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double line_height = 20;

/// Rows up to this far outside the visible area keep their controls, so that Tab can focus them.
constexpr double offscreen_margin = 300;

struct DetailLine {
  std::string_view label;
  std::string value;
  std::optional<Color> swatch;
};

/// Returns the fragment of `entry`, or nullptr if it has none or its triangle was culled.
const Fragment* get_tested_fragment(const PixelHistoryEntry& entry) {
  return entry.fragment && entry.result != FragmentResult::culled ? &*entry.fragment : nullptr;
}

/// Returns whether the pixel's color after `entry` can differ from the fragment's color.
bool changes_by_blending(const PixelHistoryEntry& entry, bool is_multisampled) {
  return entry.written_samples != 0 && (is_multisampled || !is_opaque(entry.color));
}

int count_detail_lines(const PixelHistoryEntry& entry, bool is_multisampled) {
  const Fragment* fragment = get_tested_fragment(entry);
  if (!fragment) return 1;
  return 4 + (fragment->texel ? 2 : 0) + (fragment->vertex_color ? 1 : 0) +
         (is_multisampled ? 2 : 0) + (changes_by_blending(entry, is_multisampled) ? 1 : 0);
}

std::string format_components(Vec3 values) {
  return format_text("{}, {}, {}", format_number(values.x, 2), format_number(values.y, 2),
                     format_number(values.z, 2));
}

std::vector<DetailLine> make_detail_lines(const BinnedDraw& binned_draw,
                                          const PixelHistoryEntry& entry) {
  const Fragment* fragment = get_tested_fragment(entry);
  if (entry.result == FragmentResult::culled)
    return {{entry.fragment ? "It would cover the sample." : "Only its bounding box is here."}};
  const int sample_count = binned_draw.get_state().conventions.sample_count;
  if (!fragment && sample_count > 1) return {{"It covers no sample."}};
  if (!fragment) {
    return {{entry.result == FragmentResult::outside ? "outside" : "on",
             "edge " + format_rejecting_edges(entry)}};
  }
  const auto [a, b, c] = fragment->barycentrics;
  std::vector<DetailLine> details = {
      {"distance", format_text("{} {}", format_number(fragment->distance, 4),
                               colorize(ColorRole::muted,
                                        "vs " + format_depth(binned_draw, entry.stored_depth)))},
      {"α β γ", format_text("{} {} {}", colorize(ColorRole::a, format_number(a, 2)),
                            colorize(ColorRole::b, format_number(b, 2)),
                            colorize(ColorRole::c, format_number(c, 2)))},
      {"normal", format_components(fragment->normal)},
  };
  if (fragment->vertex_color)
    details.push_back({"vertex", format_components(*fragment->vertex_color)});
  if (fragment->texel) {
    details.push_back({"u, v", format_text("{}, {}", fragment->uv.x, fragment->uv.y)});
    details.push_back({"texel", format_text("{}, {}", fragment->texel->x, fragment->texel->y),
                       fragment->texture_color});
  }
  const std::string alpha_text =
      is_opaque(entry.color) ? "" : " alpha " + format_number(get_alpha_fraction(entry.color), 2);
  details.push_back(
      {"color", format_hex_color(entry.color) + alpha_text, entry.color | opaque_alpha});
  if (sample_count > 1) {
    details.push_back({"covers", format_sample_mask(entry.coverage, sample_count)});
    details.push_back({"keeps", format_sample_mask(entry.visible_samples, sample_count)});
  }
  if (changes_by_blending(entry, sample_count > 1)) {
    details.push_back({is_opaque(entry.color) ? "resolve" : "blend",
                       format_text("{} → {}", format_hex_color(entry.color_before),
                                   format_hex_color(entry.color_after)),
                       entry.color_after});
  }
  return details;
}

bool draw_row(Ui& ui, Rect rect, const BinnedDraw& binned_draw, const PixelHistoryEntry& entry,
              bool is_highlighted) {
  const std::string name = format_primitive_name(binned_draw.get_mesh(), entry.primitive);
  const std::string result_text = format_fragment_result(entry.result);
  const std::vector<DetailLine> details = make_detail_lines(binned_draw, entry);
  std::string accessible_description;
  for (const DetailLine& detail : details)
    accessible_description += format_text("{} {}\n", detail.label, detail.value);
  const Rect highlight_rect = rect.inset(-8, 0);
  const Interaction interaction =
      ui.add_control({.role = "button",
                      .name = strip_color_codes(format_text("{}, {}", name, result_text)),
                      .rect = highlight_rect,
                      .description = strip_color_codes(trim_whitespace(accessible_description))});
  ui.draw_top_border(rect, ColorRole::grid);
  if (is_highlighted || interaction.hovered)
    ui.fill_rect(highlight_rect,
                 ui.get_color(is_highlighted ? ColorRole::highlight : ColorRole::field), 6);
  draw_focus_ring(ui, interaction, highlight_rect.inset(3));

  rect.cut_top(4);
  Rect title = rect.cut_top(line_height);
  ui.draw_text(
      title.cut_right(ui.measure_text_width(result_text, {.font_face = FontFace::bold}) + 6),
      result_text, {.font_face = FontFace::bold, .align = Align::right});
  ui.draw_truncated_text(
      title, name, {.font_face = get_tested_fragment(entry) ? FontFace::bold : FontFace::regular});
  for (const auto& [label, value, swatch] : details) {
    Rect line = rect.cut_top(line_height);
    ui.draw_truncated_text(value.empty() ? line : line.cut_left(62), label,
                           {.color_role = ColorRole::muted});
    if (swatch) ui.fill_rect(line.cut_left(20).inset(0, 3).cut_left(14), *swatch, 3);
    ui.draw_truncated_text(line, value, {.font_face = FontFace::mono});
  }
  return interaction.is_activated();
}

}  // namespace

std::span<const PixelHistoryEntry> HistoryPanel::update_entries(const BinnedDraw& binned_draw,
                                                                Pixel pixel,
                                                                DrawCursor draw_cursor) {
  if (cache_key_ != std::pair{pixel, draw_cursor}) {
    cache_key_ = {pixel, draw_cursor};
    entries_ = compute_pixel_history(binned_draw, pixel, draw_cursor);
  }
  return entries_;
}

const PixelHistoryEntry* HistoryPanel::draw(Ui& ui, Rect rect, const BinnedDraw& binned_draw,
                                            Pixel pixel, DrawCursor draw_cursor,
                                            std::optional<uint32_t> highlighted_primitive) {
  update_entries(binned_draw, pixel, draw_cursor);
  const PixelHistoryEntry* deciding_entry = find_deciding_entry(entries_);
  const PixelHistoryEntry* activated_entry = nullptr;
  draw_scroll_area(ui, rect, "Pixel history", [&](Rect& column) {
    std::optional<Rect> scroll_target;
    for (const PixelHistoryEntry& entry : entries_) {
      const Rect row = column.cut_top(
          8 + line_height * (1 + count_detail_lines(
                                     entry, binned_draw.get_state().conventions.sample_count > 1)));
      if (highlighted_primitive ? entry.primitive == highlighted_primitive
                                : &entry == deciding_entry)
        scroll_target = Rect(row).cut_top(std::min(row.height(), rect.height()));
      if (row.bottom < rect.top - offscreen_margin || row.top > rect.bottom + offscreen_margin)
        continue;
      if (draw_row(ui, row, binned_draw, entry, entry.primitive == highlighted_primitive))
        activated_entry = &entry;
    }
    if (!deciding_entry || deciding_entry->result < FragmentResult::blended) {
      column.cut_top(6);
      draw_accessible_paragraph(
          ui, column, "background",
          !binned_draw.bounds().contains(pixel) ? "This pixel is outside the image."
          : draw_cursor.primitive_count < binned_draw.get_mesh().get_primitive_count()
              ? "Nothing has been drawn here so far."
              : "Nothing is drawn here, so it keeps the background.",
          {.color_role = ColorRole::muted});
    }
    return scroll_target;
  });
  return activated_entry;
}

}  // namespace pixelstep
