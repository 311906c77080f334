#pragma once

#include "lessons/framework/keys.hpp"

namespace pixelstep::program {

enum class Example : uint8_t { bresenham, rectangle, triangle, zbuffer, sphere, file };

/// Resets the parameters that refer to one program.
inline constexpr std::string_view reset_query =
    "code=&main=&args=&inputs=&breakpoints=&chart=&image=&buffer=&pixel=none&step=end&zoom=1&pan=0,"
    "0";

}  // namespace pixelstep::program

namespace pixelstep::program_keys {

inline constexpr ChoiceKey<program::Example> example{
    "example", "bresenham|rectangle|triangle|zbuffer|sphere|file"};
inline constexpr Key<std::string_view> code{"code"};
inline constexpr Key<std::string_view> main{"main"};
inline constexpr Key<std::string_view> args{"args"};
inline constexpr Key<std::string_view> inputs{"inputs"};
inline constexpr Key<double> limit{"limit"};
inline constexpr Key<int> frames{"frames"};
inline constexpr Key<std::string_view> image{"image"};
inline constexpr Key<std::string_view> buffer{"buffer"};
inline constexpr Key<NumberList> statement{"statement"};
inline constexpr Key<std::optional<Pixel>> pixel{"pixel"};
inline constexpr Key<std::string_view> breakpoints{"breakpoints"};
inline constexpr Key<std::string_view> chart{"chart"};
inline constexpr Key<bool> heatmap{"heatmap"};

}  // namespace pixelstep::program_keys
