// The keys of the parameters that every lesson, or several 2D lessons, have.
#pragma once

#include "params/parameter_state.hpp"
#include "raster/line.hpp"
#include "raster/triangle.hpp"

namespace pixelstep {

/// The image that the viewport shows while a mistake is selected.
enum class MistakeView : uint8_t { wrong, right, difference };
/// The corner of the image at which x and y are 0.
enum class Origin : uint8_t { top_left, bottom_left };

namespace keys {

inline constexpr Key<std::string_view> lesson{"lesson"};
inline constexpr Key<double> step{"step"};
inline constexpr Key<double> zoom{"zoom"};
inline constexpr Key<Point> pan{"pan"};
inline constexpr Key<double> speed{"speed"};
inline constexpr ChoiceKey<std::string_view> theme{"theme", "auto|light|dark"};
inline constexpr ChoiceKey<std::string_view> panels{"panels", "menu|parameters|code|variables"};
inline constexpr Key<bool> autoplay{"autoplay"};
inline constexpr Key<std::string_view> mistake{"mistake"};
inline constexpr ChoiceKey<MistakeView> show{"show", "wrong|right|difference"};
inline constexpr Key<bool> quiz{"quiz"};
inline constexpr Key<std::string_view> labels{"labels"};
inline constexpr Key<Pixel> grid{"grid"};
inline constexpr ChoiceKey<Origin> origin{"origin", "top-left|bottom-left"};
inline constexpr ChoiceKey<SamplePosition> sample{"sample", "center|corner"};
inline constexpr ChoiceKey<FillRule> edges{"edges", "top-left|inclusive|exclusive"};
inline constexpr ChoiceKey<TieBreak> ties{"ties", "strict|inclusive"};

}  // namespace keys

inline Rect2i get_grid_bounds(const ParameterState& state) {
  const auto [width, height] = state.get(keys::grid);
  return {0, 0, width, height};
}

inline Point get_grid_size(const ParameterState& state) {
  const auto [width, height] = state.get(keys::grid);
  return {1.0 * width, 1.0 * height};
}

inline bool has_y_up_origin(const ParameterState& state) {
  return state.get(keys::origin) == Origin::bottom_left;
}

inline RasterConventions get_raster_conventions(const ParameterState& state) {
  return {state.get(keys::sample), state.get(keys::edges), has_y_up_origin(state)};
}

}  // namespace pixelstep
