// Formats a pixel history entry as text and as explanation variables.
#pragma once

#include "lessons/framework/explanation.hpp"
#include "pipeline/mesh_history.hpp"

namespace pixelstep {

/// Formats `primitive` as "Triangle 12", "Line 40" or "Point 41".
std::string format_primitive_name(const Mesh& mesh, uint32_t primitive);

/// Returns a short label for `result`, with color markup.
std::string format_fragment_result(FragmentResult result);

/// Returns the names of the edges that reject the sample, such as "bc", with color markup.
std::string format_rejecting_edges(const PixelHistoryEntry& entry);

/// Formats the depth buffer value `depth` as a view distance, or as "empty".
std::string format_depth(const BinnedDraw& binned_draw, float depth);

/// Formats `mask` as one circle per sample, filled if its bit is set.
std::string format_sample_mask(SampleMask mask, int sample_count);

/// Returns the alpha of `color`, in [0, 1].
inline double get_alpha_fraction(Color color) { return get_channel(color, 3) / 255.0; }

/// Returns the last entry of `history` that contributes to the pixel's color, or else the one that
/// passed the most tests, or null if `history` is empty.
const PixelHistoryEntry* find_deciding_entry(std::span<const PixelHistoryEntry> history);

/// Adds rows for the barycentric coordinates, the depth and the interpolated vertex attributes.
void add_fragment_rows(Explanation& explanation, const BinnedDraw& binned_draw,
                       const PixelHistoryEntry& entry);

/// Converts `entry` to an element of the result of pixelHistory().
Explanation explain_history_entry(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry);

}  // namespace pixelstep
