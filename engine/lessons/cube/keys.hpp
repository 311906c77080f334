// The keys of the parameters of the lesson `cube`.
#pragma once

#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

namespace cube {
enum class ProjectionMethod : uint8_t { simple, orthographic, perspective };
enum class SecondaryView : uint8_t { both, camera, matrices, none };
enum class StepUnit : uint8_t { pixel, edge };
enum class CameraKind : uint8_t { fixed, look_at };
enum class Motion : uint8_t { spin, steps };
}  // namespace cube

namespace cube_keys {

inline constexpr ChoiceKey<cube::ProjectionMethod> projection{"projection",
                                                              "simple|orthographic|perspective"};
inline constexpr ChoiceKey<cube::CameraKind> camera{"camera", "fixed|look-at"};
inline constexpr Key<Point3> eye{"eye"};
inline constexpr Key<Point3> look_at{"look-at"};
inline constexpr Key<Point3> view_up{"view-up"};
inline constexpr Key<double> focal{"focal"};
inline constexpr Key<double> near{"near"};
inline constexpr Key<double> far{"far"};
inline constexpr Key<double> rx{"rx"};
inline constexpr Key<double> ry{"ry"};
inline constexpr Key<double> rz{"rz"};
inline constexpr Key<double> tx{"tx"};
inline constexpr Key<double> ty{"ty"};
inline constexpr Key<double> tz{"tz"};
inline constexpr Key<double> sx{"sx"};
inline constexpr Key<double> sy{"sy"};
inline constexpr Key<double> sz{"sz"};
inline constexpr ChoiceKey<std::string_view> order{"order", "trs|tsr|rts|rst|str|srt"};
inline constexpr ChoiceKey<int> w{"w", "1|0"};
inline constexpr ChoiceKey<int> follow{"follow", "0|1|2|3|4|5|6|7"};
inline constexpr ChoiceKey<cube::StepUnit> unit{"unit", "pixel|edge"};
inline constexpr ChoiceKey<cube::Motion> motion{"motion", "spin|steps"};
inline constexpr ChoiceKey<cube::SecondaryView> beside{"beside", "both|camera|matrices|none"};

}  // namespace cube_keys
}  // namespace pixelstep
