// The links from the built-in lessons to the examples.
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "lessons/program/program_lesson.hpp"
#include "lessons/program/text_parameters.hpp"

namespace pixelstep::program {
namespace {

struct ExampleLink {
  std::string_view lesson;
  Example example;
  /// The lesson's point parameters, which are also the names of the example's inputs.
  std::string_view point_names;
};

constexpr std::array example_links = std::to_array<ExampleLink>({
    {"pixels", Example::rectangle, "from,to"},
    {"line", Example::bresenham, "from,to"},
    {"triangle", Example::triangle, "a,b,c"},
    {"vectors", Example::sphere},
    {"cube", Example::zbuffer},
    {"model", Example::zbuffer},
    {"rays", Example::sphere},
});

}  // namespace

std::string_view get_example_query(Example example) {
  constexpr std::array<std::string_view, 6> queries = {
      "example=bresenham&grid=32x24", "example=rectangle&grid=16x12", "example=triangle&grid=32x24",
      "example=zbuffer&grid=32x24",   "example=sphere&grid=64x48",    "example=file"};
  return queries[static_cast<size_t>(example)];
}

std::string make_example_query(const ParameterState& state) {
  const auto link = std::ranges::find(example_links, state.get(keys::lesson), &ExampleLink::lesson);
  if (link == example_links.end()) return "lesson=program&example=triangle";
  std::string query = format_text("lesson=program&{}", get_example_query(link->example));
  if (link->point_names.empty()) return query;
  std::string inputs;
  for (const std::string_view name : split_text(link->point_names, ",")) {
    const NumberList& coordinates = state.get_numbers(name);
    Point point = {coordinates[0], coordinates[1]};
    // The examples have their origin at the top left.
    if (state.find_parameter(keys::origin) && has_y_up_origin(state))
      point.y = get_grid_size(state).y - (link->lesson == "triangle" ? 0 : 1) - point.y;
    inputs =
        replace_input(inputs, {std::string(name), debugger::InputKind::point, point.x, point.y});
  }
  return format_text("{}&grid={}&inputs={}", query, state.get_text(keys::grid), inputs);
}

}  // namespace pixelstep::program
