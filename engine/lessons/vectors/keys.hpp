// The keys of the parameters of the lesson `vectors`.
#pragma once

#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

namespace vectors {
enum class Operation : uint8_t { sum, difference, scale, length, normalize, dot, cross, cross3d };
}  // namespace vectors

namespace vectors_keys {

inline constexpr ChoiceKey<vectors::Operation> operation{
    "operation", "sum|difference|scale|length|normalize|dot|cross|cross3d"};
inline constexpr Key<Point> a{"a"};
inline constexpr Key<Point> b{"b"};
inline constexpr Key<double> factor{"factor"};
inline constexpr Key<double> az{"az"};
inline constexpr Key<double> bz{"bz"};

}  // namespace vectors_keys
}  // namespace pixelstep
