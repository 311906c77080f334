// The keys of the parameters of the lesson `pixels`.
#pragma once

#include "lessons/framework/keys.hpp"

namespace pixelstep {

enum class PixelsView : uint8_t { memory, bmp };
enum class PixelsTool : uint8_t { pick, paint };

namespace pixels_keys {

inline constexpr Key<Pixel> corner{"corner"};
inline constexpr Key<Pixel> size{"size"};
inline constexpr Key<Vector3<double>> color{"color"};
inline constexpr Key<Vector3<double>> background{"background"};
inline constexpr Key<std::optional<Pixel>> pick{"pick"};
inline constexpr ChoiceKey<PixelsView> view{"view", "memory|bmp"};
inline constexpr ChoiceKey<PixelsTool> tool{"tool", "pick|paint"};
inline constexpr Key<Vector3<double>> brush{"brush"};
inline constexpr ChoiceKey<int> bits{"bits", "32|24"};
inline constexpr Key<std::optional<int>> byte{"byte"};
inline constexpr Key<bool> line{"line"};
inline constexpr Key<Pixel> from{"from"};
inline constexpr Key<Pixel> to{"to"};
inline constexpr Key<NumberList> paint{"paint"};

}  // namespace pixels_keys
}  // namespace pixelstep
