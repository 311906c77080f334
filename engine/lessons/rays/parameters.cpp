#include <array>

#include "lessons/common/background.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/common/sampling_parameters.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/rays/rays_lesson.hpp"
#include "mistakes/rays_mistakes.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view sphere_view_condition = "view=sphere";
constexpr std::string_view scene_view_condition = "view=scene";
constexpr std::string_view bvh_views_condition = "view=build|walk|heat";
constexpr std::string_view geometry_views_condition = "view=scene|build|walk|heat|both";

constexpr Parameter add_condition(std::string_view condition, Parameter parameter) {
  parameter.visible_if = condition;
  return parameter;
}

constexpr Parameter make_geometry_choice(NamedChoices key, std::string_view label,
                                         std::string_view help) {
  return make_choice_parameter(key, label, ParameterRole::geometry, help);
}

constexpr Parameter make_effect_flag(std::string_view name, std::string_view label,
                                     std::string_view help) {
  return add_condition(
      scene_view_condition,
      set_initial_value("on", make_flag_parameter(name, label, ParameterRole::option, help)));
}

constexpr Parameter omit_when_default(Parameter parameter) {
  parameter.is_omitted_when_default = true;
  return parameter;
}

constexpr Parameter make_geometry_parameter() {
  Parameter parameter = make_model_parameter("balls");
  parameter.choices = "balls|teapot|cube|sphere|knot|file";
  parameter.help =
      "Analytic spheres, a built-in model, or the opened file. Spheres cannot be rasterized, so "
      "that view uses the teapot.";
  return parameter;
}

constexpr std::array parameters = {
    make_geometry_choice(
        rays_keys::view, "View",
        "One sphere; shadows and reflections; the BVH build; one ray's BVH traversal; the test "
        "count of every pixel; or a model rasterized and traced."),
    make_advanced(make_grid_parameter("384x384")),
    add_condition(
        sphere_view_condition,
        make_orbit_parameter(rays_keys::center, "Center", "0,0,-2.6", 3, -20, 20, 3,
                             "Of the one sphere. The eye is at the origin, and looks down -z.")),
    add_condition(sphere_view_condition, make_orbit_parameter(rays_keys::radius, "Radius", "1", 1,
                                                              0.05, 5, 2, "Of the one sphere.")),
    add_condition(geometry_views_condition, make_geometry_parameter()),
    add_condition("view=scene|build|walk|heat&model=balls",
                  set_initial_value("24", make_geometry_choice(rays_keys::count, "Spheres",
                                                               "How many spheres there are."))),
    add_condition("view=scene|build|walk|heat|both&model=sphere|knot", detail_parameter),
    add_condition("view=scene|build|walk|heat|both&model=file", up_parameter),
    add_condition(scene_view_condition,
                  make_orbit_parameter(rays_keys::bounces, "Bounces", "3", 1, 0, 8, 0,
                                       "The maximum number of consecutive reflection rays.")),
    add_condition(scene_view_condition,
                  make_orbit_parameter(
                      rays_keys::mirror, "Reflectivity", "0.7", 1, 0, 1, 2,
                      "The reflectivity of the most reflective sphere. A model has half of it.")),
    add_condition(scene_view_condition,
                  make_advanced(make_orbit_parameter(
                      rays_keys::offset, "Offset", "32", 1, 0, 100, 1,
                      "The distance above a surface at which its rays start, in ulps (float "
                      "rounding steps) of the point's coordinates, so that it suits any scale."))),
    make_effect_flag(rays_keys::shadows, "Shadows", "Whether each hit sends a shadow ray."),
    make_advanced(make_effect_flag(rays_keys::floor, "Floor", "A disk that receives shadows.")),
    add_condition(bvh_views_condition,
                  make_geometry_choice(rays_keys::split, "Split",
                                       "By the surface-area heuristic (SAH), or at the median.")),
    add_condition(bvh_views_condition,
                  make_orbit_parameter(rays_keys::leaf, "Leaf size", "4", 1, 1,
                                       rays::BuildOptions::max_leaf_size, 0,
                                       "A box with more primitives than this is split.")),
    add_condition("view=build|walk|heat&split=sah",
                  make_advanced(make_orbit_parameter(
                      rays_keys::bins, "Bins", "16", 1, 2, rays::max_bin_count, 0,
                      "SAH bins per axis. Each boundary between bins is a candidate plane."))),
    add_condition("view=both",
                  set_initial_value(
                      "phong", make_geometry_choice(keys::shader, "Shader",
                                                    "The fragment shader that both methods use."))),
    Parameter{
        .name = keys::pixel,
        .label = "Pixel",
        .kind = ParameterKind::list,
        .role = ParameterRole::geometry,
        .default_text = "none",
        .count = 2,
        .max = limits::max_image_size - 1,
        .max_group_count = 1,
        .visible_if = "view=scene|walk|heat|both",
        .help = "The pixel that is explained, as 200,150. With none, it is one near the middle."},
    add_condition("view=heat",
                  make_flag_parameter(rays_keys::measure, "Measure growth", ParameterRole::option,
                                      "Charts the tests and the time per ray for growing subsets "
                                      "of the scene, measured on this machine.")),
    add_condition(
        geometry_views_condition,
        make_advanced(make_flag_parameter(keys::timing, "Show frame time", ParameterRole::option,
                                          "Measures each stage of the frame on this machine."))),
    add_condition(
        "view=scene|build|walk&timing=on",
        set_initial_value(
            "threads",
            make_geometry_choice(
                rays_keys::method, "Method",
                "Scalar traversal; ray packets and a 4-wide BVH; or those on several threads, "
                "where the page is cross-origin isolated. The image is the same."))),
    add_condition(geometry_views_condition,
                  make_advanced(make_projection_parameter(/*has_direct=*/false))),
    add_condition(geometry_views_condition, distance_parameter),
    add_condition(geometry_views_condition, fov_parameter),
    add_condition(geometry_views_condition, orbit_parameter),
    add_condition(geometry_views_condition, target_parameter),
    add_condition(scene_view_condition, samples_parameter),
    add_condition("view=scene|both", omit_when_default(filter_parameter)),
    add_condition("view=scene|both", background_parameter),
    add_condition(geometry_views_condition, eye_parameter),
    add_condition(geometry_views_condition, look_at_parameter),
    add_condition(geometry_views_condition, view_up_parameter),
    add_condition(geometry_views_condition, matrix_parameter),
    add_condition(geometry_views_condition, viewport_parameter),
    light_parameter,
};

constexpr std::array presets = std::to_array<Preset>({
    {"One sphere", "step=101208",
     "Each pixel sends one ray from the eye. It hits the sphere where a quadratic in t has a "
     "root."},
    {"A miss", "grid=24x24&step=61",
     "Here the discriminant is negative. The parabola never reaches 0, so the ray misses."},
    {"Shadows and reflections", "view=scene",
     "Each hit sends a shadow ray to the light and a reflection ray onward. Click any pixel to see "
     "its ray tree."},
    {"Building the BVH", "view=build&model=teapot&step=1",
     "Testing every triangle is too slow. A BVH sorts them into nested boxes, one split at a "
     "time."},
    {"One ray's traversal", "view=walk&leaf=2&step=9",
     "A ray that misses a box skips everything inside it. Step through its tests."},
    {"Linear against logarithmic", "view=heat&model=knot&detail=100000&measure=on",
     "Ten times the triangles cost brute force ten times the tests, and a BVH only a few more."},
    {"Rasterized and traced", "view=both&model=teapot",
     "Both methods solve the same visibility problem, so they differ only along edges."},
    {"One sphere, in large pixels", "grid=24x24&step=229"},
    {"A grazing ray", "grid=25x25&center=0,-1,-3&step=313"},
    {"The eye inside the sphere", "grid=24x24&center=0,0,-0.6&radius=2&step=229"},
    {"The sphere behind the eye", "grid=24x24&center=0,0,2.6&step=229"},
    {"Shadow acne: no offset", "view=scene&offset=0"},
    {"A teapot with a shadow", "view=scene&model=teapot"},
    {"A million triangles", "view=scene&model=knot&detail=1000000&timing=on"},
    {"Median splits", "view=build&model=teapot&split=median&step=1"},
    {"Traversing 100,000 triangles", "view=walk&model=knot&detail=100000"},
    {"Tests per pixel", "view=heat&model=knot"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"t", "The position along a ray: the point is origin + t × direction."},
    {"discriminant", "b² − 4ac. The ray's line intersects the sphere only if it is at least 0."},
    {"primary ray", "The ray from the eye through a pixel."},
    {"shadow ray",
     "A ray from a hit point to the light. If it hits anything, the point is in shadow."},
    {"reflection ray", "The incoming ray, mirrored about the surface normal."},
    {"BVH", "Bounding volume hierarchy: a tree of boxes, each of which contains its children."},
    {"SAH",
     "Surface-area heuristic: a split's cost is each child's box area times its primitive count."},
    {"slab", "The space between two parallel faces of a box. A box is the intersection of three."},
    {"t_near", "The largest t at which the ray enters one of the box's three slabs."},
    {"t_far", "The smallest t at which the ray leaves a slab. The box is hit if t_near ≤ t_far."},
    {"shadow acne", "Speckles that appear where a shadow ray hits the surface that it started on."},
});

}  // namespace

constinit const LessonInfo rays_info = {
    .name = "rays",
    .title = "Rays",
    .group = LessonGroup::rays,
    .introduction =
        "A ray tracer finds what each pixel sees. Click a pixel and drag the image; the tour leads "
        "from one sphere to a BVH over a million triangles.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = rays::mistakes,
    .accepted_files = AcceptedFiles::model,
    .initial_step = 101208,
    .steps_per_second = 3,
    .create = make_lesson<RaysLesson>,
};

}  // namespace pixelstep
