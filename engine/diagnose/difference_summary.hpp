// Describes a difference that no cause explains.
#pragma once

#include "diagnose/diagnosis_result.hpp"

namespace pixelstep {

/// Returns a phrase such as "12% smaller and moved by (3, 0) pixels".
std::string describe_scale_and_offset(Point scale, Point offset);

/// Returns sentences that are true of the mismatching pixels of `diffs`, an image of size `grid`.
std::string summarize_difference(std::span<const PixelDiff> diffs, Rect2i grid);

}  // namespace pixelstep
