#include <array>

#include "lessons/common/author_style.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/line/line_lesson.hpp"

namespace pixelstep {
namespace {

constexpr std::array parameters = std::to_array<Parameter>({
    make_pixel_parameter(line_keys::from, "From", "3,3", "The pixel where the line starts."),
    make_pixel_parameter(line_keys::to, "To", "27,13", "The pixel where the line ends."),
    make_advanced(make_grid_parameter("32x18")),
    {.name = line_keys::method,
     .label = "Method",
     .role = ParameterRole::convention,
     .default_text = "bresenham",
     .choices = line_keys::method.choices,
     .visible_if = "mistake=none",
     .help = "Nine methods that lead to Bresenham's algorithm, each fixing a defect of the "
             "previous one. slope is the DDA."},
    {.name = line_keys::dt,
     .label = "Step of t",
     .kind = ParameterKind::numbers,
     .default_text = "0.02",
     .min = 0.001,
     .max = 0.25,
     .decimals = 3,
     .visible_if = "method=lerp&mistake=none",
     .help = "The lerp method's increment of t, as a fraction of the line."},
    make_advanced(
        make_convention_parameter(line_keys::rounding, "Rounding",
                                  "How the first five methods convert a coordinate to an integer: "
                                  "as round() does, or as a cast "
                                  "to int does.",
                                  "method=lerp|columns|swapped|transposed|slope&mistake=none")),
    make_advanced(make_convention_parameter(
        keys::ties, "Ties",
        "Where Bresenham's line passes midway between two pixels, strict tests (> and <) "
        "stay and inclusive ones (>= and <=) advance.",
        "method=bresenham")),
    make_advanced(origin_parameter),
    make_advanced(
        make_flag_parameter(line_keys::swap, "Swap ends", ParameterRole::option,
                            "Draws from the other end, and marks the pixels that change.")),
    make_flag_parameter(line_keys::race, "Race", ParameterRole::convention,
                        "Times all nine methods on the same random lines, in this browser."),
    make_advanced(
        {.name = line_keys::differences,
         .label = "Differences",
         .kind = ParameterKind::flag,
         .role = ParameterRole::convention,
         .default_text = "on",
         .visible_if =
             "method=lerp|columns|swapped|transposed|slope|float|integer|branchless&mistake=none",
         .help = "Marks the pixels in which another method differs from Bresenham's."}),
    quiz_parameter,
    make_style_parameter(make_color_parameter(line_keys::color, "Color", "43,196,178",
                                              "The line's red, green and blue, or #RRGGBB.")),
    make_labels_parameter("The labels of from and to, as in A,B."),
});

constexpr std::array presets = std::to_array<Preset>({
    {"One pixel for each x", "method=columns&grid=16x9&from=1,1&to=14,6&step=4",
     "For each x, compute the line's exact y (the dot) and round it to the nearest pixel. Step to "
     "the next x."},
    {"Swapped ends: steep and dotted", "method=swapped&from=19,1&to=14,16",
     "A steep line has more rows than columns, so one pixel for each x leaves gaps. The fix is to "
     "exchange x and y."},
    {"DDA: add the slope", "method=slope&grid=16x9&from=1,1&to=14,6&step=4",
     "The DDA avoids a division per pixel: each step adds the slope to y."},
    {"An integer error", "method=integer&grid=16x9&from=1,1&to=14,6&step=4",
     "Keep y an integer, and track only the error: how far the line is from it. When that passes "
     "half a pixel, y advances."},
    {"A gentle slope", "method=bresenham&step=11",
     "Bresenham's algorithm does this in every direction with one integer, err. Turn on Quiz to "
     "predict its next pixel."},
    {"A tie at every other step", "from=4,3&to=26,14&swap=on&method=bresenham",
     "Midway between two pixels, either is right. Swapping the endpoints then moves pixels."},
    {"Octant 1: +x +y, shallow", "from=16,9&to=30,14"},
    {"Octant 2: +x +y, steep", "from=16,9&to=19,17"},
    {"Octant 3: -x +y, steep", "from=16,9&to=13,17"},
    {"Octant 4: -x +y, shallow", "from=16,9&to=2,14"},
    {"Octant 5: -x -y, shallow", "from=16,9&to=2,4"},
    {"Octant 6: -x -y, steep", "from=16,9&to=13,1"},
    {"Octant 7: +x -y, steep", "from=16,9&to=19,1"},
    {"Octant 8: +x -y, shallow", "from=16,9&to=30,4"},
    {"Horizontal", "from=4,9&to=27,9"},
    {"Vertical", "from=16,2&to=16,15"},
    {"Diagonal", "from=9,2&to=22,15"},
    {"A single point", "from=16,9&to=16,9"},
    {"Partly off screen", "from=-14,-3&to=24,13&step=1"},
    {"Fixed steps of t: gaps", "method=lerp&from=2,3&to=29,14&dt=0.1"},
    {"Fixed steps of t: double writes", "method=lerp&from=6,6&to=25,12"},
    {"One pixel for each x: right to left", "method=columns&from=27,13&to=3,3"},
    {"Transposed: no gaps", "method=transposed&from=19,1&to=14,16"},
    {"A floating-point error that misses a tie", "method=float&from=2,4&to=30,14"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"err",
     "The error term: the line's signed distance from the next diagonal pixel, scaled to an "
     "integer. Its value selects the next pixel."},
    {"e2", "Twice err, so that the comparison with half a pixel needs no fraction."},
    {"error",
     "The distance from the pixel's center to the line. The integer methods scale it by 2 dx."},
    {"dx", "The distance between the endpoints along x."},
    {"dy", "The distance between the endpoints along y."},
    {"sx", "The direction of a step in x: 1 or -1."},
    {"sy", "The direction of a step in y: 1 or -1."},
    {"t", "The position along the line, from 0 at its start to 1 at its end."},
    {"DDA", "Digital differential analyzer: it adds the slope to y at each step in x."},
});

}  // namespace

constinit const LessonInfo line_info = {
    .name = "line",
    .title = "Line",
    .introduction =
        "To rasterize a line is to pick the pixels nearest to it. Step along it, drag an endpoint, "
        "or click a pixel.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = line_mistakes,
    .initial_step = 11,
    .steps_per_second = 3,
    .create = make_lesson<LineLesson>,
};

}  // namespace pixelstep
