// Properties of the actual image that do not depend on the scene.
#pragma once

#include "core/image.hpp"

namespace pixelstep {

/// Estimated from a subset of the rows. Fractions are of the pixels that are not the background.
struct ImageTraits {
  bool is_blank = true;
  /// Fraction with the background on both sides, horizontally or vertically.
  double thin_fraction = 0;
  double flat_fraction = 0;  ///< fraction equal to the pixel to the right or the one below
  bool has_one_color = false;
  bool has_few_colors = false;  ///< three colors make up nearly all pixels
  /// The colors are not all mixtures of one color, black and white, as light on one material is.
  bool has_many_hues = false;
  /// The samples per pixel that the blended edge pixels imply: 1 if there are none, 0 if unknown.
  int sample_count = 1;

  bool is_wireframe() const { return has_few_colors && thin_fraction > 0.2; }
};

ImageTraits measure_image_traits(ImageView image, Color background);

}  // namespace pixelstep
