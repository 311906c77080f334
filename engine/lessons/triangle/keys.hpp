// The keys of the parameters of the lesson `triangle`.
#pragma once

#include "lessons/framework/keys.hpp"
#include "mistakes/triangle_mistakes.hpp"

namespace pixelstep {

namespace triangle_keys {

inline constexpr Key<Point> a{"a"};
inline constexpr Key<Point> b{"b"};
inline constexpr Key<Point> c{"c"};
inline constexpr Key<Point> d{"d"};
inline constexpr ChoiceKey<FillMethod> method{
    "method", "scan|tiles|scanline", {{"scan", FillMethod::bounding_box}}};
inline constexpr Key<NumberList> colors{"colors"};
inline constexpr Key<bool> snap{"snap"};
inline constexpr Key<bool> cull{"cull"};
inline constexpr Key<bool> pair{"pair"};

}  // namespace triangle_keys
}  // namespace pixelstep
