#include <array>

#include "lessons/common/vertex_handles.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/sampling/sampling_lesson.hpp"
#include "mistakes/sampling_mistakes.hpp"

namespace pixelstep {
namespace {

/// Every sample is a step, so the grid is small.
constexpr int max_grid_size = 128;
constexpr std::string_view triangle_condition = "shape=triangle";

constexpr Parameter make_small_grid_parameter() {
  Parameter parameter = make_advanced(make_grid_parameter("14x10"));
  parameter.max = max_grid_size;
  return parameter;
}

constexpr std::array parameters = {
    make_choice_parameter(sampling_keys::shape, "Shape", ParameterRole::option,
                          "A triangle with several samples per pixel, or Wu's antialiased line."),
    set_initial_value("4", make_choice_parameter(keys::samples, "Samples", ParameterRole::option,
                                                 "Samples per pixel, in the standard patterns.",
                                                 triangle_condition)),
    make_choice_parameter(sampling_keys::method, "Method", ParameterRole::option,
                          "Multisampling shades once per pixel; supersampling shades every sample.",
                          triangle_condition),
    make_choice_parameter(sampling_keys::average, "Average", ParameterRole::option,
                          "Whether the sRGB bytes are averaged, or the light that they encode."),
    make_choice_parameter(sampling_keys::fill, "Fill", ParameterRole::option,
                          "The shader: white, or stripes that are finer than two pixels.",
                          triangle_condition),
    make_position_parameter(sampling_keys::vertices.a, "Vertex a", "5.25,0.75", 1024,
                            triangle_condition),
    make_position_parameter(sampling_keys::vertices.b, "Vertex b", "1.25,9", 1024,
                            triangle_condition),
    make_position_parameter(sampling_keys::vertices.c, "Vertex c", "12.75,6.5", 1024,
                            triangle_condition),
    make_position_parameter(sampling_keys::from, "From", "1.5,7.5", 1024, "shape=line"),
    make_position_parameter(sampling_keys::to, "To", "12.5,3", 1024, "shape=line"),
    make_small_grid_parameter(),
};

constexpr std::array presets = std::to_array<Preset>({
    {"Four samples per pixel", "step=370",
     "Antialiasing tests several points in each pixel, and averages them. Step through one pixel's "
     "samples to its resolve."},
    {"One sample: aliasing", "samples=1",
     "With one sample a pixel is all or nothing, so edges are jagged. That is aliasing."},
    {"Sixteen samples", "samples=16",
     "More samples estimate the covered area better: 16 give 17 levels of gray."},
    {"A sliver between samples", "a=1,4.5625&b=13,4.9375&c=13,5.0625&samples=1",
     "A thin triangle can miss every sample and vanish. Raise Samples to find it."},
    {"Supersampling", "fill=stripes&method=supersample&samples=16",
     "Multisampling smooths only edges. Supersampling also smooths the stripes, and shades every "
     "sample to do it."},
    {"Linear light", "samples=16&average=linear",
     "sRGB bytes are not proportional to light. Half of white is 188, not 128, so averaging bytes "
     "darkens edges."},
    {"Wu's line", "shape=line",
     "For a line, coverage follows from the distance to each pixel center, with no samples."},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"sample", "A point of a pixel at which coverage is tested."},
    {"coverage mask", "One bit per sample, set if the sample is inside the triangle."},
    {"mask", "The coverage mask: bit i is set if sample i is inside the triangle."},
    {"resolve", "Averaging a pixel's samples into its final color."},
    {"coverage", "The fraction of a pixel that a shape covers."},
    {"sRGB", "The encoding of displays, which spends more byte values on dark colors."},
    {"linear light", "Values proportional to the light emitted, which can be averaged."},
});

}  // namespace

extern constinit const LessonInfo sampling_info = {
    .name = "sampling",
    .title = "Sampling",
    .introduction =
        "Several samples per pixel smooth jagged edges. Step through them, or drag a vertex.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = SamplingMistakes::table,
    .initial_step = 370,
    .steps_per_second = 10,
    .can_skip_unfilled = true,
    .create = make_lesson<SamplingLesson>,
};

}  // namespace pixelstep
