#include <array>

#include "lessons/common/author_style.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/pixels/pixels_lesson.hpp"

namespace pixelstep {
namespace {

constexpr std::array parameters = std::to_array<Parameter>({
    make_advanced(make_pixel_parameter(pixels_keys::corner, "Corner", "5,1",
                                       "The rectangle's top left pixel.")),
    make_advanced({.name = pixels_keys::size,
                   .label = "Size",
                   .kind = ParameterKind::numbers,
                   .role = ParameterRole::geometry,
                   .default_text = "6,4",
                   .count = 2,
                   .max = limits::max_coordinate,
                   .help = "The rectangle's width and height, in pixels."}),
    make_color_parameter(pixels_keys::color, "Color", "43,196,178",
                         "The rectangle's red, green and blue."),
    make_advanced(
        make_color_parameter(pixels_keys::background, "Clear to", "38,50,66",
                             "The red, green and blue of every pixel before the first step.")),
    make_advanced(make_grid_parameter("9x6")),
    make_advanced(
        {.name = pixels_keys::pick,
         .label = "Pick",
         .kind = ParameterKind::list,
         .default_text = "none",
         .count = 2,
         .max = limits::max_image_size - 1,
         .max_group_count = 1,
         .help =
             "The x and y of the pixel whose bytes are explained. With none, it is the step's."}),
    make_convention_parameter(
        pixels_keys::view, "View",
        "Beside the grid: the flat array, or the BMP file that Export would write."),
    make_convention_parameter(pixels_keys::tool, "Click to", "What a click on the grid does."),
    make_color_parameter(pixels_keys::brush, "Brush", "255,184,20",
                         "The red, green and blue to paint with.", "tool=paint"),
    {.name = pixels_keys::bits,
     .label = "Bits",
     .default_text = "32",
     .choices = pixels_keys::bits.choices,
     .visible_if = "view=bmp",
     .help = "Bits per pixel in the BMP view. Export writes 32; with 24, rows may need padding."},
    {.name = pixels_keys::byte,
     .kind = ParameterKind::list,
     .default_text = "22",
     .max = bmp_header_size + 4.0 * limits::max_image_size * limits::max_image_size,
     .max_group_count = 1,
     .help = "The offset of the byte that the BMP view explains, unless a pixel is picked."},
    make_advanced(make_flag_parameter(pixels_keys::line, "A line too", ParameterRole::geometry,
                                      "Draws a white line over the rectangle.")),
    make_pixel_parameter(pixels_keys::from, "From", "0,5", "The pixel where the line starts.",
                         "line=on"),
    make_pixel_parameter(pixels_keys::to, "To", "8,1", "The pixel where the line ends.", "line=on"),
    {.name = pixels_keys::paint,
     .kind = ParameterKind::list,
     .role = ParameterRole::geometry,
     .default_text = "none",
     .count = 3,
     .max = 0xFFFFFF,
     .max_group_count = PixelsLesson::max_painted_pixels,
     .help = "Painted pixels, drawn last: x, y and 0xRRGGBB as a decimal number, for each."},
});

constexpr std::array presets = std::to_array<Preset>({
    {"All inside", "corner=2,1&size=5,3&view=memory&tool=pick&step=7",
     "An image is one array of bytes, four per pixel, row after row. Step the fill and watch index "
     "= y * width + x."},
    {"Over the right side", "view=memory&tool=pick&step=15",
     "An index past the end of a row lands in the next row, so every write needs a bounds check."},
    {"Paint your own", "size=0,0&tool=paint&paint=3,2,16758804;5,2,16758804",
     "Click or drag on the grid to paint, and find each pixel's red, green and blue bytes in the "
     "array."},
    {"A BMP file: the header", "grid=4x3&corner=1,1&size=2,1&view=bmp",
     "A BMP file is a 54-byte header followed by the same pixels. Click a field to see what it "
     "means."},
    {"A BMP file: padded rows", "grid=3x3&corner=1,1&size=2,1&view=bmp&bits=24&byte=75",
     "With 24 bits per pixel, each row is padded to a multiple of 4 bytes. Forgetting that shears "
     "the image."},
    {"Over the top left corner", "corner=-2,-1&size=5,4"},
    {"The 800×600 reference image",
     "grid=800x600&background=32,32,32&color=0,255,0&corner=100,100&size=300,200&line=on&"
     "from=100,100&to=400,300&view=bmp"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"framebuffer", "The array in memory that holds the color of every pixel."},
    {"index", "A pixel's position in the array: y * width + x."},
    {"offset", "A position in bytes: 4 times the index."},
    {"bounds check", "The test that x and y are inside the image, before a write."},
    {"Little-endian", "A number is stored with its lowest byte first."},
});

}  // namespace

constinit const LessonInfo pixels_info = {
    .name = "pixels",
    .title = "Pixels",
    .introduction =
        "A framebuffer is one flat array of pixels, row after row. Click a pixel in the grid or "
        "the list to see "
        "its bytes, step the fill into the bounds check, or drag the rectangle.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = pixels_mistakes,
    .initial_step = 15,
    .steps_per_second = 3,
    .create = make_lesson<PixelsLesson>,
};

}  // namespace pixelstep
