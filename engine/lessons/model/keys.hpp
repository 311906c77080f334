// The keys of the parameters of the lesson `model`.
#pragma once

#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

enum class ViewMode : uint8_t { color, depth, overdraw };
enum class ModelStepUnit : uint8_t { pixel, triangle };
enum class RenderMethod : uint8_t { scan, simd, threads };

namespace model_keys {

inline constexpr ChoiceKey<ModelStepUnit> unit{"unit", "pixel|triangle"};
inline constexpr ChoiceKey<ViewMode> view{"view", "color|depth|overdraw"};
inline constexpr Key<bool> clipping{"clipping"};
inline constexpr Key<bool> correction{"correction"};
inline constexpr ChoiceKey<RenderMethod> method{"method", "scan|simd|threads"};
inline constexpr Key<std::optional<int>> triangle{"triangle"};
inline constexpr Key<double> resume{"resume"};

}  // namespace model_keys
}  // namespace pixelstep
