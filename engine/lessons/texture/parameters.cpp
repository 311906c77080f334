#include <array>

#include "lessons/common/return_link.hpp"
#include "lessons/common/vertex_handles.hpp"
#include "lessons/framework/parameters.hpp"
#include "lessons/texture/texture_lesson.hpp"
#include "mistakes/texture_mistakes.hpp"

namespace pixelstep {
namespace {

constexpr Parameter make_uv_parameter(std::string_view name, std::string_view label,
                                      std::string_view default_text) {
  Parameter parameter = make_position_parameter(name, label, default_text, 100'000);
  parameter.decimals = 7;
  parameter.help =
      "A vertex's texture coordinates. 0,0 is the bottom left of the image and 1,1 its top right.";
  return parameter;
}

constexpr std::array parameters = {
    make_choice_parameter(
        texture_keys::image, "Image", ParameterRole::option,
        "A built-in texture, the opened image, or a texture of the opened model."),
    Parameter{.name = texture_keys::material,
              .kind = ParameterKind::numbers,
              .default_text = "0",
              .max = 1e7,
              .is_omitted_when_default = true,
              .help = "For `image=model`: the index of the material."},
    set_initial_value(
        "trilinear",
        make_choice_parameter(
            keys::filter, "Filter", ParameterRole::option,
            "The nearest texel; a weighted average of four; or that in two mipmap levels.",
            "all-filters=off")),
    make_flag_parameter(texture_keys::all_filters, "All three filters", ParameterRole::option,
                        "Draws the triangle once per filter, side by side."),
    make_choice_parameter(texture_keys::wrap, "Wrap", ParameterRole::option,
                          "Outside 0 to 1, the image repeats, or its edge continues."),
    set_initial_value("on",
                      make_flag_parameter(texture_keys::correction, "Perspective correction",
                                          ParameterRole::option,
                                          "If off, u and v are interpolated in screen space.")),
    Parameter{.name = texture_keys::w,
              .label = "Distances w",
              .kind = ParameterKind::numbers,
              .role = ParameterRole::geometry,
              .default_text = "8,1,1",
              .count = 3,
              .min = 1e-5,
              .max = 1e6,
              .decimals = 6,
              .is_advanced = true,
              .help = "The distances of a, b and c from the camera. Only their ratios matter."},
    make_position_parameter(texture_keys::vertices.a, "Vertex a", "48,6",
                            limits::max_vertex_coordinate),
    make_position_parameter(texture_keys::vertices.b, "Vertex b", "4,66",
                            limits::max_vertex_coordinate),
    make_position_parameter(texture_keys::vertices.c, "Vertex c", "92,66",
                            limits::max_vertex_coordinate),
    make_uv_parameter(texture_keys::uv.a, "uv of a", "0.5,3"),
    make_uv_parameter(texture_keys::uv.b, "uv of b", "0,0"),
    make_uv_parameter(texture_keys::uv.c, "uv of c", "1,0"),
    make_advanced(make_grid_parameter("96x72")),
    Parameter{
        .name = keys::pixel,
        .kind = ParameterKind::list,
        .role = ParameterRole::geometry,
        .default_text = "none",
        .count = 2,
        .max = limits::max_image_size - 1,
        .max_group_count = 1,
        .help = "The pixel whose lookup is shown, as 48,30. With none, it is that of the step."},
    back_parameter,
};

constexpr std::array presets = std::to_array<Preset>({
    {"A checkered floor", "pixel=53,31",
     "Each vertex has a position u, v in an image, and each pixel interpolates it to look up a "
     "color. Click any pixel."},
    {"The nearest texel", "image=small&filter=nearest&w=1,1,1&uv-a=0.5,1&pixel=44,44",
     "A magnified texture shows its texels as blocks, if each pixel reads only the nearest one."},
    {"Bilinear filtering", "image=small&filter=bilinear&w=1,1,1&uv-a=0.5,1&pixel=44,44",
     "Bilinear filtering weights the four nearest texels by distance, which turns blocks into "
     "gradients."},
    {"No perspective correction", "correction=off&pixel=53,31",
     "Interpolated on the screen, the rows do not shrink with distance. Correction interpolates uv "
     "/ w and 1 / w instead."},
    {"Aliasing in the distance", "filter=bilinear&w=24,1,1&uv-a=0.5,8&pixel=48,18",
     "A distant pixel spans many texels, but four are read. The rest are skipped, and false "
     "patterns appear."},
    {"Mipmaps: three filters", "all-filters=on&grid=288x84&w=24,1,1&uv-a=0.5,8&pixel=240,24",
     "Mipmaps are prefiltered copies at half the size each. Trilinear filtering reads the two that "
     "match the footprint."},
    {"Clamping",
     "image=cube&wrap=clamp&w=1,1,1&uv-a=0.5,2&uv-b=-0.5,-0.3&uv-c=1.5,-0.3&pixel=20,60"},
});

constexpr std::array glossary = std::to_array<GlossaryEntry>({
    {"uv",
     "Texture coordinates: u runs from 0 to 1 across the image, and v from its bottom to its top."},
    {"texel", "A pixel of a texture."},
    {"footprint",
     "The area of the texture that one screen pixel covers. The number is its longer side, in "
     "texels."},
    {"mip level", "log2 of the footprint: the mipmap in which one texel is as large as the pixel."},
    {"mip_level", "log2 of the footprint: the mipmap in which one texel is as large as the pixel."},
    {"aliasing", "False patterns that appear when detail is finer than the samples."},
});

}  // namespace

extern constinit const LessonInfo texture_info = {
    .name = "texture",
    .title = "Texture",
    .group = LessonGroup::three_d,
    .introduction =
        "Each pixel looks up its color in an image. Click one to see its texels, footprint and mip "
        "level, or drop an image of your own.",
    .parameters = parameters,
    .presets = presets,
    .glossary = glossary,
    .mistakes = TextureMistakes::table,
    .accepted_files = AcceptedFiles::image,
    .initial_step = INT_MAX,
    .steps_per_second = 300,
    .create = make_lesson<TextureLesson>,
};

}  // namespace pixelstep
