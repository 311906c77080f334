#include <array>

#include "lessons/common/orbit.hpp"
#include "lessons/compare/compare_lesson.hpp"
#include "lessons/compare/sample_scene.hpp"
#include "lessons/framework/parameters.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view shapes_condition = "model=none";
constexpr std::string_view model_condition = "model=teapot|cube|sphere|knot|file";
constexpr std::string_view camera_condition =
    "model=teapot|cube|sphere|knot|file&projection=perspective|orthographic";

/// Marks `parameter` so that its value persists when a preset of conventions is applied.
constexpr Parameter make_persistent(Parameter parameter,
                                    std::string_view visibility_condition = {}) {
  parameter.role = ParameterRole::convention;
  if (!visibility_condition.empty()) parameter.visible_if = visibility_condition;
  return parameter;
}

constexpr Parameter omit_when_default(Parameter parameter) {
  parameter.is_omitted_when_default = true;
  return parameter;
}

constexpr Parameter make_fitted_viewport_parameter() {
  Parameter parameter = make_persistent(viewport_parameter, model_condition);
  parameter.choices = "fit";
  parameter.help =
      "The x,y,width,height of your viewport. With fit, its scale and offset are fitted to the "
      "image and reported. With none, the whole image.";
  return parameter;
}

constexpr Parameter make_shape_list_parameter(std::string_view name, std::string_view label,
                                              int component_count, double max_magnitude,
                                              int decimals, std::string_view help) {
  return make_persistent({.name = name,
                          .label = label,
                          .kind = ParameterKind::list,
                          .default_text = "none",
                          .count = component_count,
                          .min = -max_magnitude,
                          .max = max_magnitude,
                          .decimals = decimals,
                          .max_group_count = max_shapes_per_kind,
                          .help = help},
                         shapes_condition);
}

constexpr Parameter make_color_list_parameter(
    std::string_view name, std::string_view label, int max_length, std::string_view help,
    std::string_view visibility_condition = shapes_condition) {
  return make_persistent({.name = name,
                          .label = label,
                          .kind = ParameterKind::list,
                          .default_text = "none",
                          .count = 3,
                          .max = 255,
                          .max_group_count = max_length,
                          .is_advanced = true,
                          .help = help},
                         visibility_condition);
}

constexpr std::array parameters = {
    make_convention_parameter(
        compare_keys::picture, "Theirs",
        "The file that you have opened, or a sample that the mistake of this name draws."),
    make_convention_parameter(
        {keys::model, "none|teapot|cube|sphere|knot|file"}, "Model",
        "What your program draws: the shapes, a built-in model, or the file that you have "
        "opened."),
    make_shape_list_parameter(
        compare_keys::lines, "Lines", 4, limits::max_coordinate, 0,
        "The endpoints of each line, as x0,y0,x1,y1, with semicolons between lines."),
    make_shape_list_parameter(
        compare_keys::triangles, "Triangles", 6, limits::max_vertex_coordinate, 6,
        "The vertices of each triangle, as ax,ay,bx,by,cx,cy, with semicolons between triangles."),
    make_shape_list_parameter(
        compare_keys::rects, "Rects", 4, limits::max_coordinate, 0,
        "Each rectangle as x,y,width,height, with semicolons between rectangles."),
    make_persistent({.name = compare_keys::depths,
                     .label = "Depths",
                     .kind = ParameterKind::list,
                     .default_text = "none",
                     .min = -1e9,
                     .max = 1e9,
                     .decimals = 7,
                     .max_group_count = max_shapes_per_kind,
                     .is_advanced = true,
                     .is_omitted_when_default = true,
                     .help = "The depth of each triangle, between semicolons; smaller is nearer. "
                             "With none, overlapping triangles may be in any order."},
                    shapes_condition),
    make_persistent(make_grid_parameter("42x28")),
    omit_when_default(make_convention_parameter(
        compare_keys::course, "",
        "Sets that course's origin, sample position, fill rule and camera, and accepts the "
        "variants of its published code. Other parameters override it.")),
    make_convention_parameter(
        compare_keys::origin, "Origin",
        "Where x and y are 0. From the bottom left or the center, y points up."),
    make_advanced(make_convention_parameter(keys::sample, "Sample",
                                            "The point of each pixel that is tested.")),
    make_advanced(make_convention_parameter(
        keys::edges, "Edges",
        "The fill rule: which edges own a sample that lies exactly on them.")),
    make_advanced(make_convention_parameter(
        keys::ties, "Ties",
        "Whether our lines stay or advance where they pass midway between two pixels.",
        shapes_condition)),
    omit_when_default(
        make_advanced(make_flag_parameter(compare_keys::strict, "Strict", ParameterRole::convention,
                                          "Only the stated conventions are right."))),
    make_color_list_parameter(
        compare_keys::colors, "Colors", 3 * max_shapes_per_kind,
        "The r,g,b of each shape: rectangles, then triangles, then lines. The last serves for "
        "the rest. With none, only coverage is compared."),
    make_color_list_parameter(
        compare_keys::corners, "Vertex colors", 3,
        "The r,g,b of vertices a, b and c, if your triangles interpolate them."),
    make_color_list_parameter(compare_keys::background, "Clear to", 1,
                              "The r,g,b of the background. With none, it is found in the image.",
                              {}),
    make_persistent(detail_parameter),
    make_persistent(up_parameter),
    make_persistent({.name = keys::shader,
                     .label = "Shader",
                     .default_text = "phong",
                     .choices = keys::shader.choices,
                     .help = "How your program colors the model. With phong, any known shading is "
                             "accepted. A wireframe has no hidden-line removal."},
                    model_condition),
    make_convention_parameter(keys::cull, "Cull", "Which triangles are culled.", model_condition),
    make_persistent({.name = keys::depth_test,
                     .label = "Depth test",
                     .kind = ParameterKind::flag,
                     .default_text = "on",
                     .help = "Off, whatever is drawn last is seen."},
                    model_condition),
    make_advanced(make_convention_parameter(
        keys::filter, "Filter", "The texture filter of your program.", model_condition)),
    make_persistent(make_projection_parameter(), model_condition),
    make_persistent(orbit_parameter, camera_condition),
    make_persistent(distance_parameter, camera_condition),
    make_persistent(target_parameter, camera_condition),
    make_persistent(fov_parameter, camera_condition),
    make_persistent(eye_parameter, model_condition),
    make_persistent(look_at_parameter, model_condition),
    make_persistent(view_up_parameter, model_condition),
    make_persistent(matrix_parameter, model_condition),
    make_fitted_viewport_parameter(),
    make_persistent(light_parameter),
    Parameter{.name = compare_keys::view,
              .label = "Stage",
              .default_text = "difference",
              .choices = compare_keys::view.choices,
              .help = "Which of the three images is on the grid."},
};

#define DEFAULT_CAMERA "eye=none&look-at=0,0,0&view-up=0,1,0&matrix=none&viewport=none&fov=35"
#define OUR_CONVENTIONS                                                  \
  "course=none&origin=top-left&sample=center&edges=top-left&projection=" \
  "perspective&" DEFAULT_CAMERA
#define SAMPLE(mistake, grid, scene) \
  "picture=" mistake "&grid=" grid "&model=none&depths=none&strict=off&" scene "&" OUR_CONVENTIONS

// A preset whose query starts with `course` defines that course's parameters.
constexpr std::array presets = std::to_array<Preset>({
    {"Sample: steep lines go astray", SAMPLE("x-always", "42x28", SAMPLE_SCENE),
     "Compare finds why your renderer's image is wrong. The fields describe this sample's scene; "
     "its program draws steep lines at 45°."},
    {"Sample: lines a little off", SAMPLE("e2-twice", "42x28", SAMPLE_SCENE),
     "A few pixels are enough to name a cause. Click one that differs to see the step that should "
     "have drawn it."},
    {"Sample: upside down", SAMPLE("upside-down", "42x28", SAMPLE_SCENE),
     "Some differences may be intended. The verdict then offers the parameter that states your "
     "convention."},
    {"Sample: a sheared BMP file", SAMPLE("no-padding", "42x28", SAMPLE_SCENE),
     "The drawing can be right and the file wrong. These rows lack their padding."},
    {"Sample: a model inside out", SAMPLE("culling-reversed", "400x300", EMPTY_SCENE),
     "For a model, the visible triangles, the lighting and the texture are judged too. Now choose "
     "your course's preset, and drop in your own image."},
    {"Pixelstep's conventions", OUR_CONVENTIONS},
    {"tinyrenderer",
     "course=tinyrenderer&origin=bottom-left&sample=corner&edges=inclusive&projection="
     "direct&" DEFAULT_CAMERA},
    {"GAMES101",
     "course=games101&origin=bottom-left&sample=center&edges=top-left&projection="
     "perspective&" DEFAULT_CAMERA "&eye=0,0,5&fov=45"},
    {"Gambetta",
     "course=gambetta&origin=center&sample=corner&edges=inclusive&projection="
     "perspective&" DEFAULT_CAMERA "&eye=0,0,0&look-at=0,0,1&fov=53.1301"},
    {"Scratchapixel",
     "course=scratchapixel&origin=top-left&sample=center&edges=inclusive&projection="
     "perspective&" DEFAULT_CAMERA "&fov=50.0393"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"convention", "A choice on which correct renderers differ, such as the sample position."},
    {"silhouette", "The pixels that a model covers, whatever their colors."},
    {"viewport", "The rectangle of the image to which the view is mapped."},
    {"Unverified", "The silhouette matches, but the interior could not be judged."},
});

}  // namespace

constinit const LessonInfo compare_info = {
    .name = "compare",
    .title = "Compare",
    .group = LessonGroup::own_work,
    .introduction =
        "Why is my image wrong? Type what your program draws, and drop in its output: BMP, TGA, "
        "PNG or PPM. Click a pixel that differs to see what should have drawn it.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .accepted_files = AcceptedFiles::model_and_image,
    .initial_step = INT_MAX,
    .steps_per_second = 3,
    .create = make_lesson<CompareLesson>,
};

}  // namespace pixelstep
