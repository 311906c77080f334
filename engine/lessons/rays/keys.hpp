// The keys of the parameters of the lesson `rays`.
#pragma once

#include "bvh/bvh.hpp"
#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

namespace rays {
enum class RayView : uint8_t { sphere, scene, build, traversal, heat_map, comparison };
enum class TraceMethod : uint8_t { plain, simd, threads };
}  // namespace rays

namespace rays_keys {

inline constexpr ChoiceKey<rays::RayView> view{"view",
                                               "sphere|scene|build|walk|heat|both",
                                               {{"walk", rays::RayView::traversal},
                                                {"heat", rays::RayView::heat_map},
                                                {"both", rays::RayView::comparison}}};
inline constexpr Key<Point3> center{"center"};
inline constexpr Key<double> radius{"radius"};
inline constexpr ChoiceKey<int> count{"count", "1|6|12|24|50|100|300|1000|10000|100000"};
inline constexpr Key<int> bounces{"bounces"};
inline constexpr Key<double> mirror{"mirror"};
inline constexpr Key<double> offset{"offset"};
inline constexpr Key<bool> shadows{"shadows"};
inline constexpr Key<bool> floor{"floor"};
inline constexpr ChoiceKey<rays::SplitMethod> split{"split", "sah|median"};
inline constexpr Key<int> leaf{"leaf"};
inline constexpr Key<int> bins{"bins"};
inline constexpr Key<bool> measure{"measure"};
inline constexpr ChoiceKey<rays::TraceMethod> method{"method", "plain|simd|threads"};

}  // namespace rays_keys
}  // namespace pixelstep
