#include "diagnose/difference_summary.hpp"

#include "core/text.hpp"

namespace pixelstep {
namespace {

void include_pixel(Rect2i& bounds, Pixel pixel) {
  bounds = bounds.empty()
               ? Rect2i{pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}
               : Rect2i{std::min(bounds.left, pixel.x), std::min(bounds.top, pixel.y),
                        std::max(bounds.right, pixel.x + 1), std::max(bounds.bottom, pixel.y + 1)};
}

std::string describe_ratio(double ratio, std::string_view less, std::string_view more) {
  return format_text("{}% {}", format_number(std::abs(ratio - 1) * 100, 0),
                     ratio < 1 ? less : more);
}

}  // namespace

std::string describe_scale_and_offset(Point scale, Point offset) {
  std::vector<std::string> phrases;
  const auto is_significant = [](double ratio) { return std::abs(ratio - 1) >= 0.005; };
  if (std::abs(scale.x / scale.y - 1) < 0.02) {
    if (is_significant(scale.x)) phrases.push_back(describe_ratio(scale.x, "smaller", "larger"));
  } else {
    if (is_significant(scale.x)) phrases.push_back(describe_ratio(scale.x, "narrower", "wider"));
    if (is_significant(scale.y)) phrases.push_back(describe_ratio(scale.y, "shorter", "taller"));
  }
  if (length(offset) >= 1 || phrases.empty()) {
    phrases.push_back(format_text("moved by ({}, {}) pixels", format_number(offset.x, 0),
                                  format_number(offset.y, 0)));
  }
  return join_list({phrases.begin(), phrases.end()}, "and");
}

std::string summarize_difference(std::span<const PixelDiff> diffs, Rect2i grid) {
  const auto get_diff = [&](Pixel pixel) { return diffs[pixel.y * grid.width() + pixel.x]; };
  const auto is_in_reference = [](PixelDiff diff) {
    return diff != PixelDiff::empty && diff != PixelDiff::extra;
  };
  std::array<int, 6> counts{};
  int edge_count = 0;
  Rect2i actual;
  Rect2i reference;
  Rect2i mismatching;
  for (const Pixel pixel : grid) {
    const PixelDiff diff = get_diff(pixel);
    if (diff == PixelDiff::empty) continue;
    if (diff != PixelDiff::missing) include_pixel(actual, pixel);
    if (diff != PixelDiff::extra) include_pixel(reference, pixel);
    if (diff == PixelDiff::same || diff == PixelDiff::convention) continue;
    include_pixel(mismatching, pixel);
    ++counts[static_cast<int>(diff)];
    bool is_near_edge = false;
    for (const Pixel neighbor :
         grid.intersect({pixel.x - 1, pixel.y - 1, pixel.x + 2, pixel.y + 2}))
      is_near_edge |= is_in_reference(get_diff(neighbor)) != is_in_reference(diff);
    edge_count += is_near_edge ? 1 : 0;
  }
  if (mismatching.empty()) return {};

  std::vector<std::string> kinds;
  int total = 0;
  for (const auto& [diff, label] : {std::pair{PixelDiff::missing, "missing"},
                                    {PixelDiff::extra, "extra"},
                                    {PixelDiff::recolored, "in another color"}}) {
    const int count = counts[static_cast<int>(diff)];
    if (count > 0) kinds.push_back(format_text("{} {}", format_count(count, "pixel"), label));
    total += count;
  }
  std::string text = format_text(
      "It has {}, {}between ({}, {}) and ({}, {}).", join_list({kinds.begin(), kinds.end()}, "and"),
      edge_count == total ? "all within one pixel of an edge, " : "", mismatching.left,
      mismatching.top, mismatching.right - 1, mismatching.bottom - 1);
  const Point growth = {1.0 * actual.width() - reference.width(),
                        1.0 * actual.height() - reference.height()};
  const Point offset =
      Point{1.0 * actual.left - reference.left, 1.0 * actual.top - reference.top} + growth / 2;
  if (actual.empty() || reference.empty() || (length(growth) < 3 && length(offset) < 2))
    return text;
  return text + format_text(" The bounding box of what is drawn is {}.",
                            describe_scale_and_offset({1.0 * actual.width() / reference.width(),
                                                       1.0 * actual.height() / reference.height()},
                                                      offset));
}

}  // namespace pixelstep
