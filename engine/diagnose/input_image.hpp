// The learner's image, with the inverse of a hypothesized output transform applied.
#pragma once

#include <deque>

#include "diagnose/bit_mask.hpp"
#include "diagnose/renderer_model.hpp"

namespace pixelstep {

/// Sentinel for a pixel that an output transform destroyed. All other pixels are opaque.
inline constexpr Color lost_color = 0;

/// The coverage of an image, assuming the given `background` color.
struct Segmentation {
  Color background;
  BitMask covered;
};

struct NormalizedImage {
  OutputTransform transform;
  BitMask lost;  ///< pixels that `transform` destroyed
  /// The background color is unknown, so there is one segmentation per candidate color.
  std::vector<Segmentation> segmentations;
  int color_count;  ///< saturates slightly above the maximum for flat-colored shapes
};

class InputImage {
 public:
  /// `actual` has the grid's size and the scene's row order.
  InputImage(const SceneDescription& scene, Image actual)
      : scene_(scene), actual_(std::move(actual)) {}

  /// Used to detect the background color. Set it before the first call to `get_normalized`.
  BitMask expected_coverage;

  const NormalizedImage& get_normalized(OutputTransform transform);

  /// The returned span is valid until the next call.
  std::span<const Color> get_pixels(OutputTransform transform);

  /// Cumulative work, in units of roughly 10 ns.
  int64_t work_units = 0;

 private:
  const SceneDescription& scene_;
  Image actual_;
  Image restored_;
  OutputTransform restored_transform_;
  std::deque<NormalizedImage> normalized_cache_;
};

/// Returns the color that `pixel` had before `transform` produced `image`, or `lost_color`. `y_up`
/// tells whether row 0 of `image` is its bottom row.
Color read_restored_pixel(ImageView image, OutputTransform transform, bool y_up, Pixel pixel);

/// Returns the most frequent color on the border of `image`.
Color find_border_color(ImageView image);

/// Returns the most frequent colors in a uniform sample of the pixels not in `excluded`, by
/// descending frequency. Omits colors with less than 1/50 of the highest frequency.
std::vector<Color> find_dominant_colors(std::span<const Color> pixels,
                                        const BitMask* excluded = nullptr);

/// Returns the mask of pixels whose color is not `background`.
BitMask compute_coverage(std::span<const Color> pixels, Color background);

/// Returns the integer factor by which `source` is a nearest-neighbor upscale of `grid`, or 1.
int detect_upscale_factor(const Image& source, Rect2i grid);

/// Returns an opaque copy of `source`, downscaled by `detect_upscale_factor` and cropped or padded
/// to `grid`. Row 0 is at the bottom if `y_up`.
Image fit_image_to_grid(const Image& source, Rect2i grid, bool y_up);

}  // namespace pixelstep
