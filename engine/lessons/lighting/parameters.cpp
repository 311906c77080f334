#include <array>

#include "lessons/common/axes.hpp"
#include "lessons/common/return_link.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/lighting/lighting_lesson.hpp"
#include "mistakes/lighting_mistakes.hpp"

namespace pixelstep {
namespace {

constexpr Parameter make_vector_parameter(SliderSpec spec, int component_count,
                                          std::string_view help) {
  Parameter parameter = make_slider_parameter(spec, help);
  parameter.count = component_count;
  return parameter;
}

constexpr std::array parameters = {
    make_slider_parameter({lighting_keys::shininess, "Shininess", "16", 1, 1000, 0},
                          "The specular exponent. A larger one gives a smaller highlight."),
    make_vector_parameter({lighting_keys::albedo, "Albedo", "217,115,77", 0, 255, 2}, 3,
                          "The surface's diffuse color: red, green and blue."),
    make_vector_parameter({lighting_keys::specular, "Specular color", "160,160,160", 0, 255, 2}, 3,
                          "The color of the highlight: red, green and blue."),
    make_vector_parameter({keys::light, "Light", "-60,15", -180, 180, 3}, 2,
                          "The light's azimuth and elevation relative to the eye, in degrees."),
    make_advanced(
        make_vector_parameter({lighting_keys::normal, "Normal", "0.1,0.42,0.9", -1, 1, 5}, 3,
                              "Selects the point that is explained, by its normal in view space.")),
    make_advanced(make_grid_parameter("320x320")),
    back_parameter,
};

constexpr std::array presets = std::to_array<Preset>({
    {"Three terms", "step=end",
     "A point's color is the sum of three terms, computed from four unit vectors. Drag the light, "
     "or the point."},
    {"Ambient", "step=1",
     "Ambient light is the same everywhere, so alone it shows only an outline."},
    {"Diffuse", "step=2",
     "A surface that tilts away spreads the same light over more area. Its brightness follows N·L "
     "(Lambert's law)."},
    {"Specular", "shininess=128&normal=-0.49,0.15,0.86",
     "The highlight is where N equals H, halfway between L and V. Shininess sets how quickly it "
     "falls off."},
    {"Flat, Gouraud and Phong", "shininess=200&specular=255,255,255",
     "Flat shading lights each face, and Gouraud each vertex, which can miss a small highlight. "
     "Phong lights each pixel."},
    {"The unlit side", "light=-80,10&normal=0.7,-0.2,0.686"},
    {"Gold", "albedo=150,110,30&specular=255,210,110&shininess=12"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"albedo", "The fraction of red, green and blue light that a surface scatters: its own color."},
    {"normal", "The unit vector perpendicular to the surface."},
    {"N·L", "The cosine of the angle between the normal and the direction to the light."},
    {"N·H", "The cosine of the angle between the normal and the half vector, normalize(L + V)."},
    {"shininess", "The exponent of N·H. A larger one gives a smaller, sharper highlight."},
    {"diffuse", "Light that is scattered equally in all directions."},
    {"specular", "Light that is reflected mostly in the mirror direction."},
});

}  // namespace

extern constinit const LessonInfo lighting_info = {
    .name = "lighting",
    .title = "Lighting",
    .group = LessonGroup::three_d,
    .introduction =
        "Ambient, diffuse and specular light add up to a color. Step through the terms, and drag "
        "the light or the point.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = shaders::LightingMistakes::table,
    .initial_step = INT_MAX,
    .steps_per_second = 1,
    .create = make_lesson<LightingLesson>,
};

}  // namespace pixelstep
