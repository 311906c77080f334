#include "lessons/framework/parameters.hpp"
#include "lessons/cube/cube_lesson.hpp"
#include "mistakes/cube_mistakes.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view matrix_projection_condition = "projection=orthographic|perspective";

constexpr Parameter make_camera_parameter(std::string_view name, std::string_view label,
                                          std::string_view default_text, std::string_view help) {
  Parameter parameter = make_slider_parameter({name, label, default_text, -1000, 1000, 3}, help,
                                              "projection=orthographic|perspective&camera=look-at");
  parameter.count = 3;
  return make_omittable(parameter);
}

constexpr std::array parameters = {
    make_choice_parameter(
        cube_keys::projection, "Projection", ParameterRole::geometry,
        "simple is focal * x / (focal + z) plus half the screen. The others use a matrix."),
    make_omittable(make_choice_parameter(cube_keys::camera, "Camera", ParameterRole::geometry,
                                         "fixed is on the z axis, at distance. look-at is built "
                                         "from eye, look-at and view-up, in the first four steps.",
                                         matrix_projection_condition)),
    make_camera_parameter(cube_keys::eye, "Eye", "70,50,85",
                          "The camera's position in world space."),
    make_camera_parameter(cube_keys::look_at, "Look at", "0,0,0",
                          "The point in world space that the camera looks at."),
    make_camera_parameter(cube_keys::view_up, "View up", "0,1,0",
                          "The direction in world space that appears upward."),
    make_slider_parameter({cube_keys::focal, "Focal", "120", 0, 500, 1},
                          "The focal length: how far the eye is in front of the screen, in pixels.",
                          "projection=simple"),
    make_slider_parameter({keys::fov, "Field of view", "45", 1, 179, 1},
                          "The vertical field of view, in degrees.", "projection=perspective"),
    make_slider_parameter({keys::distance, "Distance", "120", 0, 500, 1},
                          "From the eye to the world's origin.",
                          "projection=orthographic|perspective&camera=fixed"),
    make_advanced(
        make_slider_parameter({cube_keys::near, "Near", "10", 0.1, 300, 1},
                              "The depth of the near plane, at which edges are clipped.")),
    make_advanced(make_slider_parameter({cube_keys::far, "Far", "200", 1, 1000, 1},
                                        "The depth of the far plane, at which edges are clipped.",
                                        matrix_projection_condition)),
    make_advanced(make_slider_parameter({cube_keys::rx, "Rotate x", "20", -360, 360, 1},
                                        "The rotation about x, in degrees. It comes second.")),
    make_slider_parameter({cube_keys::ry, "Rotate y", "-30", -360, 360, 1},
                          "The rotation about y, in degrees. It comes first."),
    make_advanced(make_slider_parameter({cube_keys::rz, "Rotate z", "0", -360, 360, 1},
                                        "The rotation about z, in degrees. It comes last.")),
    make_choice_parameter(
        cube_keys::order, "Order", ParameterRole::geometry,
        "Translation, rotation and scaling, as their product is written. The last acts first."),
    make_advanced(make_slider_parameter({cube_keys::tx, "Translate x", "0", -200, 200, 1},
                                        "The translation along x.")),
    make_advanced(
        make_slider_parameter({cube_keys::sx, "Scale x", "1", -4, 4, 2}, "The scaling along x.")),
    make_advanced(make_slider_parameter({cube_keys::ty, "Translate y", "0", -200, 200, 1},
                                        "The translation along y.")),
    make_advanced(
        make_slider_parameter({cube_keys::sy, "Scale y", "1", -4, 4, 2}, "The scaling along y.")),
    make_advanced(make_slider_parameter({cube_keys::tz, "Translate z", "0", -200, 200, 1},
                                        "The translation along z.")),
    make_advanced(
        make_slider_parameter({cube_keys::sz, "Scale z", "1", -4, 4, 2}, "The scaling along z.")),
    make_advanced(make_choice_parameter(
        cube_keys::w, "Vertex w", ParameterRole::geometry,
        "1 makes each vertex a point. 0 makes it a direction, which translation cannot move.")),
    make_advanced(make_handedness_parameter()),
    make_advanced(Parameter{
        .name = cube_keys::follow,
        .label = "Follow",
        .default_text = "7",
        .choices = cube_keys::follow.choices,
        .help =
            "The vertex that takes a step for each space. A click on a vertex chooses it too."}),
    make_advanced(
        make_choice_parameter(cube_keys::unit, "Step by", ParameterRole::option,
                              "Whether an edge is drawn a pixel at a time, or in one step.")),
    make_advanced(make_choice_parameter(
        cube_keys::motion, "Play", ParameterRole::option,
        "Whether playing spins the cube about y, or goes through the steps.")),
    make_advanced(make_choice_parameter(
        cube_keys::beside, "Beside", ParameterRole::option,
        "What is shown beside the image: the camera from the side, the matrices, or both.")),
    make_advanced(make_grid_parameter("96x96")),
};

constexpr std::array presets = std::to_array<Preset>({
    {"The simplest projection", "",
     "Perspective is one division: x and y shrink as the depth z grows. Drag the cube, or change "
     "the focal length."},
    {"Order: rotate, then translate",
     "projection=orthographic&tx=24&rx=0&ry=0&rz=45&sx=0.5&sy=0.5&sz=0.5",
     "The model matrix is a product of translation, rotation and scaling. Change their order: the "
     "one on the right acts first."},
    {"A look-at camera",
     "projection=perspective&camera=look-at&rx=0&ry=0&motion=steps&speed=1&unit=edge&step=1",
     "A camera is a position and three axes. Step to build them with cross products, and watch "
     "them become the view matrix."},
    {"The perspective matrix", "projection=perspective",
     "A GPU projects with a matrix. It copies the depth into the homogeneous coordinate w, and "
     "then divides by w."},
    {"One vertex through every space", "projection=perspective&tx=8&unit=edge&motion=steps&step=8",
     "Step one vertex through model space, world space, view space, clip space and NDC to the "
     "screen."},
    {"Edges pass behind the camera",
     "projection=perspective&fov=110&distance=12&near=2&rx=8&ry=12&follow=3",
     "A point behind the eye cannot be projected, so edges are first clipped at the near plane."},
    {"A short focal length", "focal=50&sx=0.8&sy=0.8&sz=0.8"},
    {"Orthographic", "projection=orthographic"},
    {"Order: translate, then rotate",
     "projection=orthographic&tx=24&rx=0&ry=0&rz=45&sx=0.5&sy=0.5&sz=0.5&order=rts"},
    {"Order: scaling last shears", "projection=orthographic&rx=0&ry=0&rz=30&sy=0.4&order=tsr"},
    {"w = 0: translation is lost", "tx=30&w=0"},
    {"Left-handed", "projection=perspective&handedness=left"},
    {"A vertex at the eye",
     "projection=perspective&fov=110&rx=0&ry=0&tx=-20&ty=-20&tz=10&distance=30"},
    {"Focal length 0", "focal=0"},
    {"Scale 0", "sz=0"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"focal length",
     "The distance from the eye to the screen. A shorter one gives a stronger perspective."},
    {"model space", "The cube's own coordinates, before it is scaled, rotated and translated."},
    {"world space", "The coordinates of the scene, after the model matrix M."},
    {"view space", "Coordinates relative to the camera, after the view matrix V."},
    {"clip space",
     "Homogeneous coordinates after the projection matrix P. A visible point has x, y and z from "
     "-w to w."},
    {"NDC",
     "Normalized device coordinates: clip space divided by w, so that all that is visible lies "
     "from -1 to 1."},
    {"homogeneous",
     "With a fourth coordinate w, which lets a matrix translate and project. It is 1 for a point "
     "and 0 for a direction."},
    {"frustum", "The volume that the camera sees, between the near and far planes."},
    {"viewport transform", "The mapping from NDC to pixels."},
    {"orthonormal basis", "Three mutually perpendicular axes of length 1."},
    {"err", "Bresenham's error term, which selects the next pixel. The Line lesson explains it."},
});

}  // namespace

constinit const LessonInfo cube_info = {
    .name = "cube",
    .title = "Cube",
    .group = LessonGroup::three_d,
    .introduction =
        "Matrices move a cube's vertices from 3D to the screen. Drag the cube or press Play to "
        "spin it, shorten the focal length, or click a vertex to follow it.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = cube_mistakes,
    .initial_step = 376,
    .steps_per_second = 30,
    .create = make_lesson<cube::CubeLesson>,
};

}  // namespace pixelstep
