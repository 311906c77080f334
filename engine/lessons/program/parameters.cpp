#include <array>

#include "lessons/framework/parameters.hpp"
#include "lessons/program/program_lesson.hpp"

namespace pixelstep {
namespace {

/// Enough for 32 KB of compressed sources in base 64.
constexpr double max_text_size = 45000;

constexpr Parameter make_text_parameter(std::string_view name, std::string_view label,
                                        ParameterRole role, std::string_view help) {
  return {.name = name,
          .label = label,
          .kind = ParameterKind::text,
          .role = role,
          .max = max_text_size,
          .help = help};
}

constexpr Parameter omit_default(Parameter parameter) {
  parameter.is_omitted_when_default = true;
  return parameter;
}

constexpr Parameter mark_advanced(Parameter parameter) {
  parameter.is_advanced = true;
  return parameter;
}

constexpr std::array parameters = std::to_array<Parameter>({
    make_choice_parameter(program_keys::example, "", ParameterRole::geometry,
                          "A built-in program, or file for the opened sources or bundle."),
    make_text_parameter(program_keys::code, "", ParameterRole::geometry,
                        "Edited sources, compressed. The editor writes it."),
    omit_default(
        make_text_parameter(program_keys::main, "", ParameterRole::option,
                            "The file whose main function runs, if several files define one.")),
    make_text_parameter(program_keys::args, "Arguments", ParameterRole::geometry,
                        "The program's command-line arguments, quoted as in a shell."),
    make_grid_parameter("32x24"),
    omit_default(
        make_text_parameter(program_keys::inputs, "", ParameterRole::geometry,
                            "The values of get_point and get_slider, as from:3,4;radius:0.5.")),
    {.name = program_keys::statement,
     .kind = ParameterKind::list,
     .default_text = "none",
     .max = debugger::max_statement_limit,
     .max_group_count = 1,
     .help = "How many statements are done. It overrides step, and setting step resets it."},
    {.name = program_keys::pixel,
     .kind = ParameterKind::list,
     .default_text = "none",
     .count = 2,
     .max = limits::max_image_size - 1,
     .max_group_count = 1,
     .help = "The pixel whose writes are listed, as 12,7."},
    make_text_parameter(program_keys::breakpoints, "Breakpoints", ParameterRole::option,
                        "Lines with optional conditions, as main.c:12,draw.c:40 if x == 3."),
    omit_default(make_text_parameter(
        program_keys::chart, "Chart", ParameterRole::option,
        "A numeric expression to chart at every write, as err or err@draw_line.")),
    omit_default(make_flag_parameter(program_keys::heatmap, "", ParameterRole::option,
                                     "Colors each write by the value of the charted expression.")),
    omit_default(make_text_parameter(program_keys::image, "", ParameterRole::option,
                                     "The image to debug, if the program writes several.")),
    omit_default(
        make_text_parameter(program_keys::buffer, "", ParameterRole::option,
                            "Another buffer of the image's size to show, such as a depth buffer.")),
    omit_default(mark_advanced(
        {.name = program_keys::frames,
         .label = "SDL frames",
         .kind = ParameterKind::numbers,
         .default_text = "2",
         .min = 1,
         .max = 100,
         .help = "How many frames an SDL program presents before it is asked to quit."})),
    omit_default({.name = program_keys::limit,
                  .kind = ParameterKind::numbers,
                  .default_text = "2000000000",
                  .min = 1,
                  .max = debugger::max_statement_limit,
                  .help = "The number of statements after which a run stops."}),
});

constexpr std::array presets = std::to_array<Preset>({
    {"Step a line", "example=bresenham&step=11",
     "This C program runs in your browser. Step through its pixels, or its statements. Then edit "
     "it: change > to >= and the image follows."},
    {"Stop at a breakpoint", "example=rectangle&grid=16x12&step=0",
     "Click a line number to set a breakpoint, and give it a condition such as x == 5. Continue "
     "and Reverse continue both stop there."},
    {"Color by a variable", "example=triangle&chart=alpha&heatmap=on",
     "Click any number under Variables to chart it at every write. Here it also colors the image."},
    {"Who wrote this pixel?", "example=zbuffer&pixel=18,12&step=264",
     "Click a pixel to list every write to it, with the line and the variables that made it."},
    {"Debug your own renderer", "example=sphere&grid=64x48",
     "Drop your renderer's directory here: C or C++, unmodified. It is compiled on this computer, "
     "and its image is found by itself."},
});

}  // namespace

constinit const LessonInfo program_info = {
    .name = "program",
    .title = "Program",
    .group = LessonGroup::own_work,
    .introduction =
        "Debug your own C or C++ renderer by pixel. Edit an example or drop a project, then click "
        "a pixel to stop on the line that wrote it.",
    .parameters = parameters,
    .presets = presets,
    .accepted_files = AcceptedFiles::program,
    .initial_step = 11,
    .steps_per_second = 3,
    .make_edit_query = program::make_example_query,
    .create = make_lesson<program::ProgramLesson>,
};

}  // namespace pixelstep
