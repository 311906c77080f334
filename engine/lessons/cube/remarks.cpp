// Explains degenerate or unusual images. Each function returns one sentence, or an empty string.
#include "core/text.hpp"
#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

const Transform& get_factor(const CubeTransforms& transforms, char letter) {
  return transforms.factors[transforms.order.find(letter)];
}

std::string describe_projection(const CubeTrace& trace) {
  const CubeTransforms& transforms = trace.transforms;
  if (transforms.far_adjusted)
    return format_text(
        "Far must lie beyond near, or P would divide by 0 or reverse depth, so it is taken as "
        "{}.",
        transforms.far_depth);
  if (transforms.projection.focal != 0) return {};
  return "With a focal length of 0, focal * x is 0, so all that is in front of the eye lands on "
         "the middle of the screen.";
}

std::string describe_camera(const CubeTrace& trace) {
  const CubeTransforms& transforms = trace.transforms;
  if (transforms.target_adjusted)
    return "The target is at the eye, which gives no view direction, so the camera looks along the "
           "z axis.";
  if (!transforms.view_up_adjusted) return {};
  return format_text(
      "The cross product of view-up and the view direction is 0, which gives no x axis, so the {} "
      "axis is taken as view-up.",
      transforms.camera->view_up.y != 0 ? "y" : "z");
}

std::string describe_scale(const CubeTrace& trace) {
  const auto& rows = get_factor(trace.transforms, 's').rows;
  const std::array scales = {rows[0][0], rows[1][1], rows[2][2]};
  constexpr auto collapse_texts =
      std::to_array<std::string_view>({"along one axis flattens the cube into a sheet",
                                       "along two axes squeezes the cube into a line",
                                       "along all three axes shrinks the cube to a point"});
  if (const auto zero_count = std::ranges::count(scales, 0.0); zero_count > 0)
    return format_text("A scale of 0 {}.", collapse_texts[zero_count - 1]);
  return scales[0] * scales[1] * scales[2] < 0 ? "A negative scale mirrors the cube." : "";
}

std::string describe_vertex_at_eye(const CubeTrace& trace) {
  if (trace.transforms.projection.method == ProjectionMethod::orthographic) return {};
  for (int vertex = 0; vertex < 8; ++vertex) {
    const Point3 view = trace.vertices[vertex].get_view_position();
    if (std::abs(trace.get_depth(vertex)) > 1e-9 || length(Point{view.x, view.y}) > 1e-9) continue;
    return format_text("Vertex {} is at the eye, where projecting it would divide by 0.", vertex);
  }
  return {};
}

std::string describe_clipping(const CubeTrace& trace) {
  int too_near_count = 0;
  int too_far_count = 0;
  for (int vertex = 0; vertex < 8; ++vertex) {
    if (!trace.is_in_depth_range(vertex))
      ++(trace.get_depth(vertex) > trace.transforms.far_depth ? too_far_count : too_near_count);
  }
  if (too_near_count + too_far_count == 0) return {};
  const int count = too_near_count > 0 ? too_near_count : too_far_count;
  constexpr auto count_names = std::to_array<std::string_view>(
      {"One", "Two", "Three", "Four", "Five", "Six", "Seven", "All"});
  const std::string subject = format_text(
      "{} {} {}", count_names[count - 1], count == 1 ? "vertex is" : "vertices are",
      too_near_count > 0 ? "on the eye's side of the near plane" : "beyond the far plane");
  const auto clipped_count = std::ranges::count_if(trace.edges, &EdgeTrace::is_clipped);
  if (clipped_count == 0)
    return subject + ", and nothing is clipped: edges that pass behind the eye are drawn mirrored.";
  if (count == 8) return subject + ", so nothing is left to draw.";
  return format_text("{}, so {} edges are clipped.", subject, clipped_count);
}

std::string describe_off_screen(const CubeTrace& trace) {
  const bool has_unclipped_part = std::ranges::any_of(trace.edges, [](const EdgeTrace& edge_trace) {
    return edge_trace.clip_result.edge.has_value();
  });
  const bool has_visible_pixels = std::ranges::any_of(trace.edges, &EdgeTrace::pixel_count);
  return has_unclipped_part && !has_visible_pixels ? "Every edge misses the grid." : "";
}

std::string describe_w(const CubeTrace& trace) {
  if (trace.transforms.w == 1) return {};
  return "With w = 0 the translation in M's last column is multiplied by 0, so the cube turns and "
         "scales but cannot move.";
}

std::string describe_order(const CubeTrace& trace) {
  const std::string order = trace.transforms.get_effective_order();
  if (order == "trs") return {};
  const auto get_verb = [&](int i) {
    return order[i] == 't' ? "moved" : order[i] == 'r' ? "rotated" : "scaled";
  };
  return format_text(
      "The matrix on the right acts first, so the cube is {}, then {}, then {}, all about the "
      "world's origin.",
      get_verb(2), get_verb(1), get_verb(0));
}

std::string describe_handedness(const CubeTrace& trace) {
  return trace.transforms.left_handed
             ? "In a left-handed world z points away from you, so the same "
               "numbers give the cube's mirror image in depth."
             : "";
}

}  // namespace

std::string format_remarks(const CubeTrace& trace) {
  std::string text;
  for (const auto describe :
       {describe_camera, describe_projection, describe_scale, describe_vertex_at_eye,
        describe_off_screen, describe_clipping, describe_w, describe_order, describe_handedness}) {
    const std::string sentence = describe(trace);
    if (sentence.empty()) continue;
    // Add a second sentence only if the text still fits a phone screen.
    if (!text.empty())
      return text.size() + sentence.size() < 160 ? format_text("{} {}", text, sentence) : text;
    text = sentence;
  }
  return text;
}

}  // namespace pixelstep::cube
