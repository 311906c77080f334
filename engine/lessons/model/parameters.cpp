#include <array>

#include "lessons/common/background.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/common/sampling_parameters.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/model/model_lesson.hpp"
#include "mistakes/model_mistakes.hpp"

namespace pixelstep {
namespace {

/// Returns an option parameter whose default is the first of `choices`.
constexpr Parameter make_option_parameter(NamedChoices key, std::string_view label,
                                          std::string_view help, std::string_view shown_if = {}) {
  return make_choice_parameter(key, label, ParameterRole::option, help, shown_if);
}

constexpr Parameter make_stage_flag(std::string_view name, std::string_view label,
                                    std::string_view help) {
  return set_initial_value("on", make_flag_parameter(name, label, ParameterRole::option, help));
}

/// Returns a parameter that holds `count` integers up to `max_value`, or `none`.
constexpr Parameter make_selection_parameter(std::string_view name, int count, double max_value,
                                             std::string_view help) {
  return {.name = name,
          .kind = ParameterKind::list,
          .default_text = "none",
          .count = count,
          .max = max_value,
          .max_group_count = 1,
          .help = help};
}

constexpr std::array parameters = {
    make_model_parameter("knot"),
    detail_parameter,
    up_parameter,
    set_initial_value("phong", make_option_parameter(
                                   keys::shader, "Shader",
                                   "The fragment shader: the function that colors each pixel.")),
    make_option_parameter(model_keys::unit, "Step by",
                          "Whether a step visits one pixel, or draws one whole triangle.",
                          "triangle=none"),
    make_option_parameter(model_keys::view, "View",
                          "The image, the depth buffer, or how many triangles cover each pixel."),
    make_option_parameter(keys::cull, "Cull",
                          "Which triangles are discarded before any pixel is tested."),
    make_stage_flag(keys::depth_test, "Depth test", "If off, the last triangle drawn is visible."),
    make_stage_flag(model_keys::clipping, "Clipping",
                    "If off, a vertex behind the eye is projected to the mirrored position."),
    make_stage_flag(model_keys::correction, "Perspective correction",
                    "If off, attributes are interpolated in screen space, and textures bend."),
    make_advanced(make_projection_parameter()),
    distance_parameter,
    fov_parameter,
    set_initial_value("14,16", orbit_parameter),
    target_parameter,
    eye_parameter,
    look_at_parameter,
    view_up_parameter,
    matrix_parameter,
    viewport_parameter,
    set_initial_value("-38,30", light_parameter),
    make_advanced(make_grid_parameter("800x600")),
    filter_parameter,
    samples_parameter,
    background_parameter,
    make_advanced(make_convention_parameter(keys::sample, "Sample",
                                            "The point of each pixel that is tested.")),
    make_advanced(make_convention_parameter(
        keys::edges, "Edges",
        "The fill rule: which edges own a sample that lies exactly on them.")),
    make_advanced(origin_parameter),
    make_advanced(make_flag_parameter(keys::timing, "Show frame time", ParameterRole::option,
                                      "Measures each stage of the frame on this machine.")),
    set_initial_value(
        "threads",
        make_option_parameter(
            model_keys::method, "Method",
            "The reference rasterizer; tiles, four pixels at a time; or those on several threads, "
            "where the page is cross-origin isolated. The image is the same.",
            "timing=on")),
    make_selection_parameter(keys::pixel, 2, limits::max_image_size - 1,
                             "The pixel whose history is shown, as 400,300."),
    make_selection_parameter(
        model_keys::triangle, 1, limits::max_primitive_count - 1,
        "The one triangle, line or point to step through, counted from 0 in file order."),
    Parameter{.name = model_keys::resume,
              .kind = ParameterKind::step,
              .default_text = "end",
              .max = 1e300,
              .help = "The step of the whole model to return to from that triangle."},
};

constexpr std::array presets = std::to_array<Preset>({
    {"A textured knot", "speed=30000",
     "A model is a list of triangles. Each is projected to the screen and filled, as in the "
     "triangle lesson."},
    {"One triangle at a time", "model=teapot&distance=0.8&unit=triangle&step=600&speed=100",
     "Triangles are drawn in file order. Those that face away are culled before any pixel is "
     "tested."},
    {"No depth test", "depth-test=off",
     "Without a depth test, the last triangle drawn wins, however far away it is."},
    {"The depth buffer", "view=depth",
     "The depth buffer (z-buffer) stores the nearest depth so far at each pixel. A farther "
     "fragment fails the test."},
    {"Why is this pixel this color?", "pixel=480,262",
     "A pixel's history lists every triangle that reached it. Choose a row to step through that "
     "triangle."},
    {"No perspective correction", "model=cube&fov=80&orbit=35,25&correction=off",
     "Interpolating in screen space bends a texture. Dividing by w first corrects it: switch it "
     "back on."},
    {"Antialiasing, 4 samples", "model=teapot&distance=0.8&samples=4"},
    {"Wireframe", "model=teapot&distance=0.8&shader=wireframe"},
    {"Gouraud shading", "model=sphere&detail=200&shader=gouraud"},
    {"Inside the cube", "model=cube&distance=0.2&fov=90&cull=none"},
    {"Inside the cube, with no clipping", "model=cube&distance=0.2&fov=90&cull=none&clipping=off"},
    {"Overdraw with no culling", "view=overdraw&cull=none"},
    {"A first renderer", "model=teapot&projection=direct&shader=faces"},
    {"A million triangles", "detail=1000000&timing=on"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"fragment", "One triangle's candidate color and depth at one pixel."},
    {"depth buffer", "Also z-buffer: for each pixel, the depth of the nearest fragment so far."},
    {"depth",
     "The value that the depth test compares: −1/distance in perspective, which is linear on the "
     "screen. Smaller is nearer."},
    {"distance", "From the camera plane, in world units."},
    {"culled", "Dropped because its vertices run clockwise on the screen, so it faces away."},
    {"clipping", "Cutting a triangle at the near plane, so that no vertex is behind the eye."},
    {"α", "Barycentric coordinate: the weight of vertex a. α + β + γ = 1."},
    {"β", "Barycentric coordinate: the weight of vertex b."},
    {"γ", "Barycentric coordinate: the weight of vertex c."},
    {"texel", "A pixel of a texture."},
    {"shader", "The function that computes a fragment's color."},
});

}  // namespace

constinit const LessonInfo model_info = {
    .name = "model",
    .title = "Model",
    .group = LessonGroup::three_d,
    .introduction =
        "A model is many triangles and a depth buffer. Click any pixel to see every fragment that "
        "reached it. Drag to orbit, or switch a stage off to see what it is for.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = model_mistakes,
    .accepted_files = AcceptedFiles::model,
    .initial_step = INT_MAX,
    .steps_per_second = ModelLesson::pixel_speed,
    .create = make_lesson<ModelLesson>,
};

}  // namespace pixelstep
