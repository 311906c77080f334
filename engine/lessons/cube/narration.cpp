#include "core/text.hpp"
#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

bool is_finite(Point4 p) { return std::isfinite(p.x + p.y + p.z + p.w); }

std::string format_position(const VertexTrace& vertex_trace, Space space) {
  const auto [x, y, z, w] = vertex_trace.get_position(space);
  const int decimals = space == Space::ndc ? 3 : 2;
  const std::string xy_text =
      format_text("({}, {}", format_number(x, decimals), format_number(y, decimals));
  return space == Space::screen ? xy_text + ")"
                                : format_text("{}, {})", xy_text, format_number(z, decimals));
}

void add_position_row(Explanation& explanation, const VertexTrace& vertex_trace, Space space) {
  const std::string_view name = space_names[static_cast<size_t>(space)];
  explanation.add_row(space == Space::ndc ? std::string(name) : format_text("{} space", name));
  const Point4 position = vertex_trace.get_position(space);
  const std::array values = {position.x, position.y, position.z, position.w};
  for (int i = 0; i < get_component_count(space); ++i) {
    const std::string_view axis = std::string_view("xyzw").substr(i, 1);
    const std::string key =
        format_text("{}_{}", space == Space::ndc ? "normalized" : to_lowercase(name), axis);
    if (is_finite(position)) {
      explanation.add_number(key, values[i], axis);
      explanation.rows.back().variables.back().display_text =
          format_number(values[i], space == Space::ndc ? 3 : 2);
    } else {
      explanation.add_text(key, "none", axis);
    }
  }
}

std::string describe_screen_mapping(const CubeTrace& trace, int vertex) {
  const VertexTrace& vertex_trace = trace.vertices[vertex];
  const CubeProjection& projection = trace.transforms.projection;
  const std::string position_text =
      colorize(ColorRole::accent, format_position(vertex_trace, Space::screen));
  if (!is_finite(vertex_trace.get_position(Space::screen))) {
    return format_text(
        "Vertex {} is at depth 0, in the eye's plane. Dividing by 0 gives it no screen position, "
        "so its edges must be clipped first.",
        vertex);
  }
  if (projection.method != ProjectionMethod::orthographic && trace.get_depth(vertex) < 0) {
    return format_text(
        "Vertex {} is behind the eye. Dividing by its negative depth flips it to {}, so its edges "
        "must be clipped first.",
        vertex, position_text);
  }
  const std::string_view clipping_note =
      trace.is_in_depth_range(vertex) ? ""
                                      : " Its depth is out of range, so its edges will be clipped.";
  if (projection.method == ProjectionMethod::simple) {
    const Point3 view = vertex_trace.get_view_position();
    return format_text(
        "Vertex {}: focal * x / (focal + z) + half = {} * {} / ({} {} {}) + {} = {}. With y "
        "likewise, it lands on {}.{}",
        vertex, projection.focal, format_number(view.x, 2), projection.focal,
        view.z < 0 ? "-" : "+", format_number(std::abs(view.z), 2), projection.half_size.x,
        format_number(vertex_trace.get_screen_position().x, 2), position_text, clipping_note);
  }
  return format_text(
      "Vertex {}: the viewport transform maps -1 to 1 onto the {} by {} pixels, with y down, so "
      "NDC {} lands on {}.{}",
      vertex, 2 * projection.half_size.x, 2 * projection.half_size.y,
      format_position(vertex_trace, Space::ndc), position_text, clipping_note);
}

std::string describe_vertex_transform(const CubeTrace& trace, int vertex, Space space) {
  const CubeTransforms& transforms = trace.transforms;
  const VertexTrace& vertex_trace = trace.vertices[vertex];
  const std::string position_text =
      colorize(ColorRole::accent, format_position(vertex_trace, space));
  const std::string w = format_consistent(vertex_trace.get_position(Space::clip).w, 2);
  const bool is_perspective = transforms.projection.method == ProjectionMethod::perspective;
  switch (space) {
    case Space::model:
      return format_text(
          "Vertex {} starts at {} in model space, where the cube is axis-aligned. Its homogeneous "
          "w is "
          "{}.",
          vertex, position_text, transforms.w == 1 ? "1: it is a point" : "0: it is a direction");
    case Space::world:
      return format_text(
          "The model matrix M takes it to {} in world space. M's last column, the translation, is "
          "multiplied by w = "
          "{}{}.",
          position_text, transforms.w, transforms.w == 1 ? " and added" : " and so is lost");
    case Space::view:
      if (transforms.projection.method == ProjectionMethod::simple) {
        return format_text("In view space it is {}. Here z is the depth behind the screen, {}.",
                           position_text,
                           transforms.left_handed ? "just as the left-handed world has it"
                                                  : "so V negates the right-handed world's z");
      }
      return format_text(
          "The view matrix V takes it to {} in view space, where the eye is at the origin and "
          "looks along {}z.",
          position_text, transforms.left_handed ? "+" : "-");
    case Space::clip:
      return format_text(
          "The projection matrix P takes it to {} in clip space, {}. The frustum spans -w to w.",
          position_text,
          is_perspective ? format_text("and puts its depth, {}, in w", w) : "and leaves w at 1");
    case Space::ndc:
      if (!is_finite(vertex_trace.get_position(space)))
        return "Its w is 0, so the perspective divide is undefined: it has no NDC position.";
      return format_text("Dividing by w = {} gives {} in normalized device coordinates (NDC). {}",
                         w, position_text,
                         is_perspective ? "This division is what makes far things small."
                                        : "That changes nothing, so far things keep their size.");
    case Space::screen: break;
  }
  return describe_screen_mapping(trace, vertex);
}

Explanation make_edge_explanation(const CubeTrace& trace, int edge) {
  const auto& [clipped_edge, line] = trace.edges[edge].clip_result;
  Explanation explanation;
  explanation.add_row("Edge")
      .add_number("edge", edge, " ")
      .add_number("from", cube_edges[edge].from, "from")
      .add_number("to", cube_edges[edge].to, "to");
  explanation.add_row("Depth of ends")
      .add_number("from_depth", trace.get_depth(cube_edges[edge].from), "from")
      .add_number("to_depth", trace.get_depth(cube_edges[edge].to), "to");
  if (!clipped_edge) return explanation;
  explanation.add_row("Line, in pixels")
      .add_text("from_pixel", format_pair(line.from.x, line.from.y), "from")
      .add_text("to_pixel", format_pair(line.to.x, line.to.y), "to");
  return explanation;
}

std::string format_edge_name(int edge) {
  return colorize(
      get_vertex_color_role(cube_edges[edge].get_axis()),
      format_text("edge from vertex {} to {}", cube_edges[edge].from, cube_edges[edge].to));
}

}  // namespace

Explanation explain_vertex(const CubeTrace& trace, int vertex, Space space) {
  const VertexTrace& vertex_trace = trace.vertices[vertex];
  Explanation explanation = {describe_vertex_transform(trace, vertex, space)};
  explanation.add_row("Vertex").add_number("vertex", vertex, " ");
  // Show the position in the previous space, then in the current space.
  if (space != Space::model) {
    const bool skips_clip_space =
        trace.transforms.projection.method == ProjectionMethod::simple && space == Space::screen;
    add_position_row(
        explanation, vertex_trace,
        skips_clip_space ? Space::view : static_cast<Space>(static_cast<int>(space) - 1));
  }
  add_position_row(explanation, vertex_trace, space);
  return explanation;
}

Explanation explain_edge(const CubeTrace& trace, int edge) {
  const EdgeTrace& edge_trace = trace.edges[edge];
  const auto& [clipped_edge, line] = edge_trace.clip_result;
  const auto [min_depth, max_depth] =
      std::minmax({trace.get_depth(cube_edges[edge].from), trace.get_depth(cube_edges[edge].to)});
  const bool too_near = min_depth < trace.transforms.near_depth;
  const std::string_view planes = !too_near                                ? "far plane"
                                  : max_depth > trace.transforms.far_depth ? "near and far planes"
                                                                           : "near plane";
  const std::string extent_text = format_text(
      "runs from {} to {}{}", format_pair(line.from.x, line.from.y),
      format_pair(line.to.x, line.to.y),
      edge_trace.pixel_count == 0 ? ", and misses the grid"
                                  : ": " + format_count(edge_trace.pixel_count, "pixel"));
  Explanation explanation = make_edge_explanation(trace, edge);
  if (!clipped_edge) {
    explanation.narration =
        format_text("The {} is wholly {}, so it is {}.", format_edge_name(edge),
                    too_near ? "on the eye's side of the near plane" : "beyond the far plane",
                    colorize(ColorRole::warning, "rejected"));
  } else if (edge_trace.is_clipped) {
    explanation.narration =
        format_text("The {} is {} at the {}. What is left {}.", format_edge_name(edge),
                    colorize(ColorRole::warning, "clipped"), planes, extent_text);
  } else {
    explanation.narration =
        format_text("The {} {}.{}", format_edge_name(edge), extent_text,
                    too_near ? " It should have been clipped at the near plane." : "");
  }
  return explanation;
}

Explanation explain_pixel(const CubeTrace& trace, int edge, const PixelPlotted& event,
                          int pixel_number) {
  const auto [pixel, err, step_x, step_y] = event;
  const int pixel_count = trace.edges[edge].pixel_count;
  Explanation explanation = make_edge_explanation(trace, edge);
  explanation.add_row("Screen pixel")
      .add_number("x", pixel.x)
      .add_number("y", pixel.y)
      .add_number("err", static_cast<double>(err));
  const std::string_view step_text = step_x && step_y ? "x and y both advance"
                                     : step_x         ? "x advances"
                                                      : "y advances";
  explanation.narration = format_text(
      "{} is pixel {} of {} on the {}. {}", format_pair(pixel.x, pixel.y), pixel_number,
      pixel_count, format_edge_name(edge),
      pixel_number == pixel_count ? "That completes it."
                                  : format_text("Bresenham's err is {}, so {}.", err, step_text));
  return explanation;
}

Explanation explain_summary(const CubeTrace& trace) {
  int clipped_count = 0;
  int rejected_count = 0;
  int pixel_count = 0;
  for (const EdgeTrace& edge_trace : trace.edges) {
    if (edge_trace.is_clipped) ++(edge_trace.clip_result.edge ? clipped_count : rejected_count);
    pixel_count += edge_trace.pixel_count;
  }
  Explanation explanation = {.narration = format_remarks(trace),
                             .watched = trace.projection_variables};
  explanation.add_row("Edges")
      .add_number("whole", 12 - clipped_count - rejected_count)
      .add_number("cut", clipped_count, "clipped")
      .add_number("dropped", rejected_count, "rejected");
  explanation.add_row("Pixels written").add_number("pixels", pixel_count, " ");
  if (!explanation.narration.empty()) return explanation;
  constexpr auto projection_summaries = std::to_array<std::string_view>(
      {"Each x and y was multiplied by focal / (focal + z), so the far edges are the shorter ones.",
       "Depth had no part in x and y, so parallel edges stay parallel and equally long.",
       "The matrix put each depth in w, and dividing by w made the far edges the shorter ones."});
  explanation.narration =
      format_text("All 12 edges are drawn. {} The code projects vertex {}.",
                  projection_summaries[static_cast<size_t>(trace.transforms.projection.method)],
                  trace.tracked_vertex);
  return explanation;
}

Explanation CubeLesson::explain_initial_state(int /*count*/) const {
  Explanation explanation = {format_remarks(trace_)};
  explanation.add_row("Cube").add_number("vertices", 8).add_number("edges", 12);
  if (explanation.narration.empty()) {
    explanation.narration = format_text(
        "Step to {}transform the 8 vertices, vertex {} one space at a time, and then to draw the "
        "12 "
        "edges between them.",
        trace_.transforms.camera ? "build the camera's view matrix, then to " : "",
        trace_.tracked_vertex);
  }
  return explanation;
}

}  // namespace pixelstep::cube
