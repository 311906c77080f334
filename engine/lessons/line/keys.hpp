// The keys of the parameters of the lesson `line`.
#pragma once

#include "lessons/framework/keys.hpp"
#include "raster/line_methods.hpp"

namespace pixelstep {

namespace line_keys {

inline constexpr Key<Pixel> from{"from"};
inline constexpr Key<Pixel> to{"to"};
inline constexpr ChoiceKey<LineMethod> method{
    "method", line_method_names, {{"float", LineMethod::floating}}};
inline constexpr Key<double> dt{"dt"};
inline constexpr ChoiceKey<Rounding> rounding{"rounding", "nearest|truncate"};
inline constexpr Key<Vector3<double>> color{"color"};
inline constexpr Key<bool> swap{"swap"};
inline constexpr Key<bool> race{"race"};
inline constexpr Key<bool> differences{"differences"};

}  // namespace line_keys
}  // namespace pixelstep
