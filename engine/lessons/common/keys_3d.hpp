// The keys of the parameters that several 3D lessons have.
#pragma once

#include "lessons/framework/keys.hpp"
#include "render/pipeline_state.hpp"
#include "render/shader.hpp"

namespace pixelstep {

enum class Handedness : uint8_t { right, left };
enum class UpAxis : uint8_t { x, y, z };

namespace keys {

inline constexpr Key<std::string_view> model{"model"};
inline constexpr ChoiceKey<int> detail{
    "detail", "200|500|1000|2000|5000|10000|20000|50000|100000|200000|500000|1000000"};
inline constexpr ChoiceKey<UpAxis> up{"up", "x|y|z"};
inline constexpr ChoiceKey<Handedness> handedness{"handedness", "right|left"};
inline constexpr ChoiceKey<Projection> projection{"projection", "perspective|orthographic|direct"};
inline constexpr Key<Point> orbit{"orbit"};
inline constexpr Key<double> distance{"distance"};
inline constexpr Key<Point3> target{"target"};
inline constexpr Key<double> fov{"fov"};
inline constexpr Key<Point> light{"light"};
inline constexpr ChoiceKey<std::string_view> shader{"shader", shader_choices};
inline constexpr ChoiceKey<CullMode> cull{"cull", "back|front|none"};
inline constexpr Key<bool> depth_test{"depth-test"};
inline constexpr ChoiceKey<TextureFilter> filter{"filter", "bilinear|nearest|trilinear"};
inline constexpr ChoiceKey<int> samples{"samples", "1|2|4|8|16"};
inline constexpr Key<std::optional<Pixel>> pixel{"pixel"};
inline constexpr Key<bool> timing{"timing"};

}  // namespace keys
}  // namespace pixelstep
