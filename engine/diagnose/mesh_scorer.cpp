#include "diagnose/mesh_scorer.hpp"

#include "diagnose/input_image.hpp"

namespace pixelstep {
namespace {

constexpr double max_sample_count = 41'000;
constexpr int band_pixel_count = 40'000;

}  // namespace

MeshScorer::MeshScorer(const SceneDescription& scene, Image& actual)
    : scene_(scene),
      actual_(actual.get_view()),
      rasterizer_(scene),
      shading_model_(scene, rasterizer_.get_uniforms()) {
  // An odd stride does not alias with the even periods that are common in scenes.
  const int stride = static_cast<int>(std::ceil(
                         std::sqrt(static_cast<double>(scene.grid.area()) / max_sample_count))) |
                     1;
  const Rect2i cells = compute_tile_grid(scene.grid, stride);
  grid_ = {{}, stride, cells.width(), cells.height()};
}

Task MeshScorer::find_background() {
  RendererModel renderer = make_reference_model(scene_);
  renderer.mesh.cull = CullMode::none;
  co_await rasterizer_.rasterize(renderer, grid_, fragments_);
  for (int i = 0; i < grid_.get_sample_count(); ++i) {
    if (fragments_[i].triangle < 0) colors_.push_back(actual_[grid_.get_pixel(i)]);
  }
  const std::vector<Color> dominant_colors = find_dominant_colors(colors_);
  background_ = dominant_colors.empty() ? scene_.background.value_or(black) : dominant_colors[0];
}

Color MeshScorer::read_actual_color(const RendererModel& renderer, Pixel pixel) const {
  const Rect2i bounds = actual_.bounds();
  pixel = {pixel.x + renderer.offset.x, pixel.y + renderer.offset.y};
  if (!bounds.contains(pixel)) return lost_color;
  if (renderer.layout == PixelsMistake::swapped_size) {
    // Rows overlap if the width exceeds the height; a model is most likely in the middle columns.
    const int first_column = (bounds.width() - bounds.height()) / 2;
    const int64_t index =
        SwappedSizeLayout{{bounds.width(), bounds.height()}}.compute_index(pixel.x, pixel.y);
    if (pixel.x < first_column || pixel.x >= bounds.width() - first_column ||
        index >= bounds.area())
      return lost_color;
    pixel = PixelArray(actual_).index_to_pixel(index);
  }
  const Color color =
      read_restored_pixel(actual_, renderer.output_transform, scene_.conventions.y_up, pixel);
  if (color == lost_color || color == background_) return color;
  Color reordered = opaque_alpha;
  for (int i = 0; i < 3; ++i) reordered |= get_channel(color, i) << 8 * renderer.channels[i];
  return reordered;
}

bool MeshScorer::is_between_drawn_pixels(const RendererModel& renderer, Pixel pixel) const {
  const auto is_drawn = [&](int dx, int dy) {
    const Color color = read_actual_color(renderer, {pixel.x + dx, pixel.y + dy});
    return color != background_ && color != lost_color;
  };
  return (is_drawn(-1, 0) && is_drawn(1, 0)) || (is_drawn(0, -1) && is_drawn(0, 1));
}

Task MeshScorer::score(RendererModel renderer, MeshScore& score, bool is_coverage_only) {
  const std::pair key = {renderer.mesh, renderer.fills};
  if (fragments_key_ != key) co_await rasterizer_.rasterize(renderer, grid_, fragments_);
  fragments_key_ = key;
  colors_.resize(fragments_.size());
  for (int i = 0; i < std::ssize(colors_); ++i)
    colors_[i] = read_actual_color(renderer, grid_.get_pixel(i));
  if (!is_coverage_only) shading_model_.fit(renderer, fragments_, colors_, background_);

  score = {};
  int lost_count = 0;
  for (int i = 0; i < std::ssize(colors_); ++i) {
    const MeshFragment& fragment = fragments_[i];
    const Color actual = colors_[i];
    const bool is_covered = fragment.triangle >= 0;
    if (actual == lost_color) lost_count += is_covered ? 1 : 0;
    if (actual == lost_color || (!is_covered && actual == background_)) continue;
    ++score.covered_count;
    if (is_covered != (actual != background_)) ++score.coverage_count;
    if (is_coverage_only) continue;
    const ColorRange predicted = shading_model_.predict_color(fragment, actual);
    if (predicted.contains(actual)) continue;
    const Pixel pixel = grid_.get_pixel(i);
    ColorRange neighborhood;
    for (const Pixel neighbor : Rect2i{pixel.x - 1, pixel.y - 1, pixel.x + 2, pixel.y + 2}) {
      const Color color = read_actual_color(renderer, neighbor);
      if (color != lost_color) neighborhood.include({color, color});
    }
    const bool is_hole = actual == background_ && is_between_drawn_pixels(renderer, pixel);
    if (is_hole || !predicted.overlaps(neighborhood)) {
      // No shading explains an extra pixel, so it is stronger evidence than a wrong color.
      score.tolerant_count += is_covered ? 1 : 4;
    } else if (is_covered && fragment.edge_distance == 0) {
      continue;  // the fill rule and the draw order give it to either triangle
    }
    ++score.exact_count;
  }
  const double implausible_count =
      is_coverage_only ? 0 : shading_model_.get_implausibility() * score.covered_count;
  score.exact_count += implausible_count;
  score.tolerant_count += implausible_count;
  // Lost samples are assumed to mismatch as often as the others.
  const double scale = 1 + lost_count / std::max(score.covered_count, 1.0);
  score = {score.covered_count * scale, score.exact_count * scale, score.tolerant_count * scale,
           score.coverage_count * scale};
  co_await end_time_slice;
}

void MeshScorer::verify_band(const RendererModel& renderer, SampleGrid band, int first_row,
                             int end_row, std::span<const MeshFragment> fragments,
                             MeshVerification& verification) {
  const int width = band.column_count;
  std::vector<Color> colors(fragments.size());
  for (int i = 0; i < std::ssize(colors); ++i)
    colors[i] = read_actual_color(renderer, band.get_pixel(i));
  if (renderer.shading.input == ShadingInput::triangle)
    shading_model_.fit_triangle_colors(fragments, colors);
  std::vector<ColorRange> predictions(fragments.size());
  const ColorRange background_range = shading_model_.predict_color({}, background_);
  for (size_t i = 0; i < fragments.size(); ++i) {
    predictions[i] = fragments[i].triangle < 0
                         ? background_range
                         : shading_model_.predict_color(fragments[i], colors[i]);
  }

  const Rect2i band_bounds = {0, band.origin.y, width, band.origin.y + band.row_count};
  for (const Pixel pixel : Rect2i{0, first_row, width, end_row}) {
    const int index = (pixel.y - band.origin.y) * width + pixel.x;
    const MeshFragment& fragment = fragments[index];
    const Color actual = colors[index];
    if (actual == lost_color || (fragment.triangle < 0 && actual == background_)) continue;
    ++verification.covered_count;
    PixelDiff& diff = verification.pixel_diffs[pixel.y * width + pixel.x];
    diff = PixelDiff::same;
    if (predictions[index].contains(actual)) continue;
    ColorRange neighborhood;
    // Programs commonly skip triangles that are smaller than a pixel.
    bool is_ambiguous = fragment.is_subpixel && actual == background_;
    // A sample exactly on an edge may go to a hidden triangle that shares it.
    is_ambiguous |= fragment.triangle >= 0 && fragment.edge_distance == 0 && actual != background_;
    for (const auto [x, y] :
         band_bounds.intersect({pixel.x - 1, pixel.y - 1, pixel.x + 2, pixel.y + 2})) {
      const int neighbor = (y - band.origin.y) * width + x;
      neighborhood.include(predictions[neighbor]);
      // Rounding changes which of the triangles that are thinner than a pixel are sampled.
      is_ambiguous |= fragments[neighbor].is_subpixel && actual != background_;
      // On black, a sliver that is seen edge-on is as dark as the background.
      is_ambiguous |=
          fragments[neighbor].is_on_sliver && (actual != background_ || background_ == black);
    }
    if (is_ambiguous || neighborhood.contains(actual)) {
      diff = PixelDiff::convention;
      verification.near_match_count +=
          fragment.triangle >= 0 && fragment.edge_distance == 0 ? 0 : 1;
    } else if (fragment.triangle < 0) {
      diff = PixelDiff::extra;
      ++verification.extra_count;
    } else if (actual != background_ || (actual == black && (neighborhood.low & 0xF0F0F0) == 0)) {
      // Where a nearly black surface is predicted, black is an error of shading, not a hole.
      diff = PixelDiff::recolored;
      ++verification.recolored_count;
    } else {
      diff = PixelDiff::missing;
      ++verification.missing_count;
      if (!is_between_drawn_pixels(renderer, pixel)) continue;
      ++verification.hole_count;
      verification.on_edge_hole_count += fragment.edge_distance == 0 ? 1 : 0;
    }
  }
}

Task MeshScorer::verify(RendererModel renderer, MeshVerification& verification) {
  MeshScore unused_score;
  co_await score(renderer, unused_score);
  verification = {};
  verification.pixel_diffs.assign(scene_.grid.area(), PixelDiff::empty);
  const int width = scene_.grid.width();
  const int height = scene_.grid.height();
  const int band_height = std::max(band_pixel_count / width, 16);
  std::vector<MeshFragment> fragments;
  for (int first_row = 0; first_row < height; first_row += band_height) {
    const int end_row = std::min(first_row + band_height, height);
    const int top = std::max(first_row - 1, 0);
    const SampleGrid band = {{0, top}, 1, width, std::min(end_row + 1, height) - top};
    co_await rasterizer_.rasterize(renderer, band, fragments);
    verify_band(renderer, band, first_row, end_row, fragments, verification);
    co_await end_time_slice;
  }
}

}  // namespace pixelstep
