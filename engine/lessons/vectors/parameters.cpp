#include "lessons/framework/parameters.hpp"
#include "lessons/common/axes.hpp"
#include "lessons/vectors/vectors_lesson.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view shown_if_3d = "operation=cross3d";

constexpr Parameter make_vec2_parameter(SliderSpec slider, std::string_view help,
                                        std::string_view shown_if = {}) {
  Parameter parameter = make_slider_parameter(slider, help, shown_if);
  parameter.count = 2;
  return parameter;
}

constexpr std::array parameters = {
    Parameter{
        .name = vectors_keys::operation,
        .label = "Operation",
        .role = ParameterRole::geometry,
        .default_text = "dot",
        .choices = vectors_keys::operation.choices,
        .help = "What to compute. cross is the signed area, and cross3d the perpendicular vector."},
    make_advanced(make_grid_parameter("640x400")),
    make_vec2_parameter({vectors_keys::a, "Vector a", "5,2", -1000, 1000, 3},
                        "The first vector's x and y, with y up."),
    make_vec2_parameter({vectors_keys::b, "Vector b", "1,3", -1000, 1000, 3},
                        "The second vector's x and y.",
                        "operation=sum|difference|dot|cross|cross3d"),
    make_slider_parameter({vectors_keys::factor, "Factor k", "-0.5", -5, 5, 2},
                          "The number that a is scaled by.", "operation=scale"),
    make_slider_parameter({vectors_keys::az, "a.z", "0", -10, 10, 2},
                          "The first vector's z, in cross3d.", shown_if_3d),
    make_slider_parameter({vectors_keys::bz, "b.z", "0", -10, 10, 2},
                          "The second vector's z, in cross3d.", shown_if_3d),
    make_handedness_parameter(shown_if_3d),
    make_vec2_parameter({keys::orbit, "Orbit", "35,20", -75, 75, 1},
                        "The camera's azimuth and elevation, in degrees.", shown_if_3d),
};

constexpr std::array presets = std::to_array<Preset>({
    {"Sum: tip to tail", "operation=sum&a=5,1",
     "A vector is a displacement in x and y. To add two, add their components: drag a tip and "
     "watch the sum follow."},
    {"Normalizing", "operation=normalize&a=4,3",
     "Dividing a vector by its length gives a unit vector, which keeps only the direction."},
    {"Dot product, angle and projection", "",
     "The dot product is positive when the angle is under 90°. Drag b until it is zero."},
    {"Cross product: signed area", "operation=cross&a=5,1",
     "The 2D cross product is a signed area. It is the edge function of the Triangle lesson: drag "
     "b across a to flip its sign."},
    {"In 3D: right-handed", "operation=cross3d&a=3,0&b=-0.5,3",
     "In 3D the cross product is perpendicular to both vectors. It gives a triangle its normal and "
     "a camera its axes."},
    {"Difference: from b to a", "operation=difference"},
    {"Scaling", "operation=scale&a=4,2&factor=1.5"},
    {"Scaling by a negative number", "operation=scale&a=6,3"},
    {"Length", "operation=length&a=4,3"},
    {"Normalizing zero", "operation=normalize&a=0,0"},
    {"Dot product: a right angle", "a=4,2&b=-2,4"},
    {"Dot product: facing away", "b=-5,2"},
    {"Cross product: clockwise", "operation=cross&a=1,3&b=5,1"},
    {"Cross product: parallel", "operation=cross&a=6,3&b=-4,-2"},
    {"In 3D: left-handed", "operation=cross3d&a=3,0&b=-0.5,3&handedness=left"},
    {"In 3D: the normal of a floor", "operation=cross3d&a=-0.5,0&az=2&b=1.5,0"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"dot product", "The sum of the products of the components. It equals |a| |b| cos θ."},
    {"cross product",
     "In 2D, the signed area of the parallelogram of a and b. In 3D, a vector perpendicular to "
     "both, as long as that area."},
    {"unit vector", "A vector of length 1."},
    {"projection", "The point on the line of a that is nearest to the tip of b."},
    {"t", "The factor that scales a to the projection of b."},
    {"normal", "A vector perpendicular to a surface."},
});

}  // namespace

constinit const LessonInfo vectors_info = {
    .name = "vectors",
    .title = "Vectors",
    .group = LessonGroup::three_d,
    .introduction =
        "A vector is a displacement in x and y. Drag the tips or pick an operation, and "
        "its formulas fill with the numbers. Can you make the dot product zero?",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .initial_step = 4,
    .steps_per_second = 1,
    .create = make_lesson<vectors::VectorsLesson>,
};

}  // namespace pixelstep
