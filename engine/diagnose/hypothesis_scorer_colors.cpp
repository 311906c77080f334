#include "diagnose/color_range.hpp"
#include "diagnose/hypothesis_scorer.hpp"
#include "mistakes/triangle_mistakes.hpp"

namespace pixelstep {
namespace {

/// Region scoring needs 8 bytes per pixel, so larger images are scored by coverage only.
constexpr int64_t max_region_pixels = 16 << 20;

/// The maximum rounding difference between two programs' shading, per 8-bit channel.
constexpr int shading_channel_tolerance = 6;

using ChannelOrder = std::array<int, 3>;

/// Returns whether `actual` equals `reference`, permuted by `channels`, within `tolerance`.
bool colors_match(Color actual, Color reference, const ChannelOrder& channels, int tolerance) {
  const auto channel_matches = [&](int i) {
    return std::abs(get_channel(actual, i) - get_channel(reference, channels[i])) <= tolerance;
  };
  return channel_matches(0) && channel_matches(1) && channel_matches(2);
}

/// Converts a gamma-encoded color to linear intensities.
Color decode_gamma(Color color) {
  Color linear = opaque_alpha;
  for (int i = 0; i < 3; ++i)
    linear |= round_to_byte(255 * std::pow(to_float(get_channel(color, i)) / 255, 2.2f)) << 8 * i;
  return linear;
}

/// Finds a region's majority color with the Boyer-Moore majority vote algorithm.
struct Region {
  uint64_t shape_mask;
  Color color = 0;
  int vote_margin = 0;
  int size = 0;

  void vote(Color vote, int pixel_count) {
    vote_margin += vote == color ? pixel_count : -pixel_count;
    if (vote_margin < 0) color = vote;
    vote_margin = std::abs(vote_margin);
    size += pixel_count;
  }
};

/// Consecutive pixels with the same shape mask and color.
struct RegionSpan {
  int first;
  int end;
  size_t region_index;
};

}  // namespace

/// An antialiased edge that lies over another shape must be a mixture of the shapes' colors.
int HypothesisScorer::count_dark_seam_pixels() {
  if (renderer_.fills.tolerance != EdgeTolerance::partial_coverage ||
      renderer_.fills.has_dark_seams)
    return 0;
  const std::span<const Color> actual = get_actual_pixels();
  ColorRange mixtures;
  certain_.for_each_set_bit([&](int index) {
    if (!ambiguous_[index]) mixtures.include({actual[index], actual[index]});
  });
  int count = 0;
  certain_.for_each_set_bit([&](int index) {
    if (mixtures.overlaps(make_color_range(to_rgb(actual[index]), shading_channel_tolerance)))
      return;
    mismatch_mask_.set(index);
    ++count;
  });
  return count;
}

int HypothesisScorer::count_region_mismatches() {
  if (scene_.mesh || scene_.grid.area() > max_region_pixels) return 0;
  const bool has_background = segmentation_->covered.count() < scene_.grid.area();
  const int foreground_color_count = normalized_->color_count - (has_background ? 1 : 0);
  if (foreground_color_count < 2) return 0;
  // With depths, the regions are what is checked, and antialiasing adds colors only on their edges.
  const bool is_flat = foreground_color_count <= scene_.get_shape_count() ||
                       (!scene_.depths.empty() && !scene_.vertex_colors &&
                        renderer_.fills.tolerance == EdgeTolerance::partial_coverage);
  shape_masks_.assign(scene_.grid.area(), 0);
  for_each_mapped_span([&](const CoverageSpan& span, const MappedSpan& mapped) {
    for (int i = mapped.first; i < mapped.end; ++i)
      shape_masks_[i] |= uint64_t{1} << span.shape_index;
  });
  BitMask compared = certain_;
  for (size_t i = 0; i < compared.words.size(); ++i) {
    compared.words[i] &=
        segmentation_->covered.words[i] & ~(ambiguous_.words[i] | normalized_->lost.words[i]);
  }

  const std::span<const Color> actual = get_actual_pixels();
  std::vector<Region> regions = {{0}};
  std::vector<RegionSpan> region_spans;
  compared.for_each_run([&](int first, int run_end) {
    for (int end = first; first < run_end; first = end) {
      const uint64_t shape_mask = shape_masks_[first];
      const Color color = actual[first];
      while (end < run_end && shape_masks_[end] == shape_mask && actual[end] == color) ++end;
      const size_t index =
          std::ranges::find(regions, shape_mask, &Region::shape_mask) - regions.begin();
      if (index == regions.size()) regions.push_back({shape_mask});
      regions[index].vote(color, end - first);
      region_spans.push_back({first, end, index});
    }
  });
  int count = count_dark_seam_pixels();
  for (const auto [first, end, index] : region_spans) {
    const Region& region = regions[index];
    if (region.color == actual[first]) continue;
    // If some shapes may be shaded, count only large deviations in regions that are mostly one
    // color.
    if (!is_flat &&
        (region.vote_margin * 5 < region.size * 4 ||
         colors_match(actual[first], region.color, {0, 1, 2}, 4 * shading_channel_tolerance)))
      continue;
    mismatch_mask_.set(first, end);
    count += end - first;
  }
  work_units_ += scene_.grid.area() / 2;
  return count;
}

void HypothesisScorer::compare_shape_colors(const RendererModel& renderer, int row_step,
                                            BitMask& compared, BitMask& matching) {
  const std::span<const Color> actual = get_actual_pixels();
  std::vector<TriangleSetup> triangles;
  for (int i = 0; scene_.vertex_colors && i < std::ssize(scene_.triangles); ++i) {
    triangles.push_back(set_up_scene_triangle(scene_, i, renderer.fills));
  }
  const auto get_vertex_color = [&](int i) {
    return scene_.vertex_colors.value_or(Triple<Color>{})[(i + renderer.vertex_color_shift) % 3];
  };
  const VertexColorShader vertex_color_shader = {
      {get_vertex_color(0), get_vertex_color(1), get_vertex_color(2)}};
  const auto matches_shape = [&](Color actual_color, int shape, Pixel pixel) {
    if (triangles.empty() || !scene_.is_triangle(shape)) {
      const std::optional<Color> reference = scene_.get_shape_color(shape);
      return !reference || colors_match(actual_color, *reference, renderer.channels, 1);
    }
    const TriangleSetup& triangle = triangles[shape - scene_.get_first_triangle_index()];
    const Triple<float> barycentrics =
        renderer.fills.integer_barycentrics
            ? IntegerBarycentrics::compute_barycentrics(triangle, pixel.x, pixel.y)
            : RasterPolicy::compute_barycentrics(triangle, pixel.x, pixel.y);
    if (renderer.shading.is_gamma_encoded) actual_color = decode_gamma(actual_color);
    return colors_match(actual_color, vertex_color_shader(barycentrics), renderer.channels,
                        shading_channel_tolerance);
  };
  for_each_mapped_span([&](const CoverageSpan& span, const MappedSpan& mapped) {
    if (!triangles.empty() && span.y % row_step != 0) return;
    if (span.certainty != Certainty::ambiguous) compared.set(mapped.first, mapped.end);
    Pixel pixel = mapped.source_pixel;
    for (int i = mapped.first; i < mapped.end; ++i, ++pixel.x) {
      const bool is_missing = span.certainty == Certainty::certain && !segmentation_->covered[i];
      if (is_missing || (!matching[i] && matches_shape(actual[i], span.shape_index, pixel)))
        matching.set(i);
    }
    work_units_ += mapped.end - mapped.first;
  });
}

MismatchCount HypothesisScorer::count_color_mismatches(const RendererModel& renderer,
                                                       bool subsample) {
  const int row_step = subsample ? 1 + scene_.grid.height() / 201 : 1;
  MismatchCount mismatches;
  BitMask& compared = mismatches.mask;
  compared.reset(scene_.grid.area());
  BitMask matching = normalized_->lost;
  compare_shape_colors(renderer, row_step, compared, matching);
  mismatches.total = compared.count();
  for (size_t i = 0; i < matching.words.size(); ++i) {
    mismatches.mask.words[i] &= ~(matching.words[i] | ambiguous_.words[i]);
    if (!subsample) mismatch_mask_.words[i] |= mismatches.mask.words[i];
  }
  mismatches.count = mismatches.mask.count();

  return mismatches;
}

bool HypothesisScorer::matches_background(const RendererModel& renderer) const {
  return !scene_.background ||
         colors_match(segmentation_->background, *scene_.background, renderer.channels, 1);
}

bool HypothesisScorer::has_visible_seams() {
  // A line along the seam, or smooth shading, also gives it a distinct color.
  if (scene_.has_lines() || scene_.vertex_colors ||
      normalized_->color_count > 3 * scene_.get_shape_count() + 1)
    return false;
  BitMask seam;
  seam.reset(scene_.grid.area());
  for (const CoverageSpan& span : compute_seam_coverage(scene_, renderer_.fills).spans) {
    if (const MappedSpan mapped = map_span(span); mapped.first < mapped.end)
      seam.set(mapped.first, mapped.end);
  }
  const std::span<const Color> actual = get_actual_pixels();
  int distinct_count = 0;
  seam.for_each_set_bit([&](int index) {
    for (const auto [x, y] : Rect2i{-1, -1, 2, 2}) {
      const int neighbor = index + y * scene_.grid.width() + x;
      if (neighbor < 0 || neighbor >= std::ssize(actual) || seam[neighbor]) continue;
      if (actual[neighbor] == actual[index]) return;
    }
    distinct_count += segmentation_->covered[index] ? 1 : 0;
  });
  return distinct_count >= 2 && 2 * distinct_count > seam.count();
}

}  // namespace pixelstep
