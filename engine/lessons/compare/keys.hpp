// The keys of the parameters of the lesson `compare`.
#pragma once

#include "diagnose/scene_description.hpp"
#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

enum class DisplayMode : uint8_t { difference, actual, reference };

namespace compare_keys {

inline constexpr ChoiceKey<std::string_view> picture{
    "picture",
    "x-always|first-octant|e2-twice|no-last-pixel|upside-down|swapped-size|red-blue|no-padding|"
    "wrong-vertices|short-box|index-from-zero|culling-reversed|depth-test-reversed|v-upside-down|"
    "light-overflow|file"};
inline constexpr Key<NumberList> lines{"lines"};
inline constexpr Key<NumberList> triangles{"triangles"};
inline constexpr Key<NumberList> depths{"depths"};
inline constexpr ChoiceKey<Course> course{"course",
                                          "none|tinyrenderer|games101|gambetta|scratchapixel"};
inline constexpr ChoiceKey<std::string_view> origin{"origin", "top-left|bottom-left|center"};
inline constexpr Key<bool> strict{"strict"};
inline constexpr Key<NumberList> rects{"rects"};
inline constexpr Key<NumberList> colors{"colors"};
inline constexpr Key<NumberList> corners{"corners"};
inline constexpr Key<NumberList> background{"background"};
inline constexpr ChoiceKey<DisplayMode> view{
    "view",
    "difference|theirs|ours",
    {{"theirs", DisplayMode::actual}, {"ours", DisplayMode::reference}}};

}  // namespace compare_keys
}  // namespace pixelstep
