#include <array>

#include "lessons/common/author_style.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/triangle/triangle_lesson.hpp"

namespace pixelstep {
namespace {

constexpr Parameter make_vertex_parameter(std::string_view name, std::string_view label,
                                          std::string_view default_value, std::string_view help,
                                          std::string_view shown_if = {}) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::numbers,
          .role = ParameterRole::geometry,
          .default_text = default_value,
          .count = 2,
          .min = -limits::max_vertex_coordinate,
          .max = limits::max_vertex_coordinate,
          .decimals = 6,
          .visible_if = shown_if,
          .help = help};
}

constexpr std::array parameters = {
    make_vertex_parameter(triangle_keys::a, "Vertex a", "13,1.5",
                          "The first vertex, in pixels. Vertices snap to 1/16 pixel."),
    make_vertex_parameter(triangle_keys::b, "Vertex b", "4,16", "The second vertex."),
    make_vertex_parameter(triangle_keys::c, "Vertex c", "28.5,12", "The third vertex."),
    make_vertex_parameter(triangle_keys::d, "Vertex d", "27,16",
                          "The second triangle's own vertex.", "pair=on"),
    make_advanced(make_grid_parameter("32x18")),
    make_convention_parameter(
        triangle_keys::method, "Method",
        "Test every pixel of the bounding box, classify 8×8 tiles by their corners first, or "
        "fill each row between two edges.",
        "mistake=none"),
    make_advanced(make_convention_parameter(keys::sample, "Sample",
                                            "The point of each pixel that is tested.")),
    make_advanced(make_convention_parameter(keys::edges, "Edges",
                                            "The fill rule: which edges include a sample that lies "
                                            "exactly on them: top and left ones, all, or none.")),
    make_advanced(origin_parameter),
    make_advanced(make_flag_parameter(triangle_keys::snap, "Snap to whole pixels",
                                      ParameterRole::convention,
                                      "A dragged vertex lands on whole numbers.")),
    make_advanced(
        make_flag_parameter(triangle_keys::cull, "Cull back faces", ParameterRole::option,
                            "Skips a triangle whose vertices run clockwise on the screen.")),
    make_advanced(
        make_flag_parameter(triangle_keys::pair, "Second triangle", ParameterRole::option,
                            "Adds the triangle d, c, b, which shares the edge from b to c.")),
    quiz_parameter,
    make_style_parameter(
        {.name = triangle_keys::colors,
         .label = "Colors",
         .kind = ParameterKind::list,
         .default_text = "232,56,141;255,184,20;79,134,255",
         .count = 3,
         .max = 255,
         .max_group_count = 4,
         .help = "The r,g,b or #RRGGBB of vertices a, b, c and d. The last one repeats up to c, "
                 "and d defaults to the color of a. With none, they are white."}),
    make_labels_parameter("The labels of vertices a, b, c and d, as in P,Q,R."),
};

constexpr std::array presets = std::to_array<Preset>({
    {"One triangle", "step=211",
     "A pixel is inside if its three areas have one sign. As fractions of the total they are the "
     "barycentric coordinates α, β, γ, which mix the vertex colors."},
    {"The other winding", "b=28.5,12&c=4,16&step=211",
     "With the vertices in clockwise order, every area is negative. That sign is how a renderer "
     "recognizes a back face."},
    {"Shared edge: drawn twice",
     "a=5.5,2.5&b=9.5,15.5&c=22.5,2.5&d=26.5,15.5&pair=on&edges=inclusive&sample=center",
     "Here samples lie exactly on a shared edge. If every edge includes them, both triangles draw "
     "those pixels."},
    {"Shared edge: each pixel once",
     "a=5.5,2.5&b=9.5,15.5&c=22.5,2.5&d=26.5,15.5&pair=on&edges=top-left&sample=center",
     "The top-left rule gives such a sample to exactly one triangle, so a mesh has no cracks and "
     "no overlaps."},
    {"Large enough for tiles", "grid=96x54&a=40,2&b=6,51&c=92,38&method=tiles&step=1500",
     "A GPU first tests the corners of a tile, to skip or fill all of its pixels at once."},
    {"Row by row", "a=17,1&b=3.5,11&c=27,16.5&method=scanline&step=75",
     "Scanline rasterization finds where each row crosses two edges, and fills the span between "
     "them."},
    {"Shared edge: cracks",
     "a=5.5,2.5&b=9.5,15.5&c=22.5,2.5&d=26.5,15.5&pair=on&edges=exclusive&sample=center"},
    {"A sliver", "a=2,3&b=29,15.5&c=30,14.75"},
    {"The other winding, culled", "b=28.5,12&c=4,16&cull=on"},
    {"Zero area", "a=4,3&b=16,9&c=28,15"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"barycentric coordinates",
     "The weights α, β, γ of the three vertices at a point. They sum to 1, and none is negative "
     "inside the triangle."},
    {"α", "The weight of the first vertex: the area opposite it, divided by the total."},
    {"β", "The weight of the second vertex."},
    {"γ", "The weight of the third vertex."},
    {"sample", "The point of a pixel that is tested, by default its center."},
    {"edge_a",
     "An edge function: twice the area between an edge and the sample, in units of 1/256 px². It "
     "is positive on the inner side."},
    {"bounding box", "The smallest axis-aligned rectangle around the triangle."},
    {"top-left rule",
     "A sample exactly on an edge is inside only if that is a top or a left edge."},
});

}  // namespace

constinit const LessonInfo triangle_info = {
    .name = "triangle",
    .title = "Triangle",
    .introduction =
        "Edge functions decide which pixels a triangle covers. Its three areas at a sample give "
        "the barycentric coordinates α, β, γ. Step across an edge, or drag a vertex.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = triangle_mistakes,
    .initial_step = 211,
    .steps_per_second = 30,
    .can_skip_unfilled = true,
    .create = make_lesson<TriangleLesson>,
};

}  // namespace pixelstep
