#include "core/text.hpp"
#include "lessons/common/triangle/triangle_stepper.hpp"

namespace pixelstep {
namespace {

/// Returns the names of the edges whose functions in `values` satisfy `predicate`, as in "bc and
/// ca".
std::string format_matching_edges(const LessonTriangle& triangle, Triple<int64_t> values,
                                  bool (*predicate)(int64_t value)) {
  std::string names;
  for (int i = 0; i < 3; ++i) {
    if (!predicate(values[i])) continue;
    names += (names.empty() ? "" : " and ") + triangle.format_edge_name(i);
  }
  return names;
}

std::string_view describe_fill_rule(FillRule rule, bool inside) {
  switch (rule) {
    case FillRule::top_left:
      return inside ? "The top-left rule includes top and left edges"
                    : "The top-left rule excludes bottom and right edges";
    case FillRule::inclusive: return "Every edge is inclusive";
    case FillRule::exclusive: return "Every edge is exclusive";
  }
  return {};
}

/// Returns the edge functions of `pixel`. Only bounding-box traversal evaluates them for each
/// pixel.
Triple<int64_t> get_edges(const LessonTriangle& triangle, Pixel pixel, FillMethod method,
                          const StepController& controller) {
  if (method != FillMethod::bounding_box) return triangle.evaluate_edges(pixel);
  const auto& edges = controller.get_watched("edges").components;
  return Triple{edges[0], edges[1], edges[2]}.map(
      [](double edge) { return static_cast<int64_t>(edge); });
}

/// Returns the barycentric coordinates of `pixel`. The traversal has none for a rejected pixel, and
/// holds them in SIMD lanes for a tile.
Triple<float> get_barycentrics(const LessonTriangle& triangle, Pixel pixel,
                               const StepController& controller) {
  if (!std::ranges::contains(controller.get_all_watched(), "alpha", &WatchedVariable::name))
    return triangle.compute_barycentrics(pixel);
  return Triple<std::string_view>{"alpha", "beta", "gamma"}.map([&](std::string_view name) {
    return static_cast<float>(controller.get_watched(name).get_number());
  });
}

/// Formats the weighted sum of the vertex colors, which gives `color`.
std::string format_color_mix(const LessonTriangle& triangle, Triple<float> barycentrics,
                             Color color) {
  std::string text;
  for (int i = 0; i < 3; ++i) {
    text += i > 0 ? " + " : "";
    text += colorize(triangle.color_roles[i],
                     format_text("{} {}", format_consistent(barycentrics[i], 2),
                                 format_hex_color(triangle.shader.colors[i])));
  }
  return format_text("{} = {}.", text, format_hex_color(color));
}

std::string describe_empty_result(const LessonTriangle& triangle) {
  if (triangle.setup.doubled_area == 0) {
    return "The vertices lie on one line, so the area is zero. There is nothing to fill, and the "
           "barycentric coordinates would divide by zero.";
  }
  if (triangle.culled) {
    return format_text(
        "The area is {}: the vertices run clockwise, so this is a back face, and culling "
        "skips it before any pixel is tested.",
        triangle.get_signed_area());
  }
  return "The triangle covers no sample on the grid, so there is no pixel to visit.";
}

}  // namespace

std::string LessonTriangle::format_edge_name(int index) const {
  const std::string& from = labels[(index + 1) % 3];
  const std::string& to = labels[(index + 2) % 3];
  return colorize(color_roles[index],
                  format_text(from.size() + to.size() == 2 ? "{}{}" : "{}-{}", from, to));
}

ListingName TriangleStepper::get_entry_function_name() const {
  if (method_ == FillMethod::bounding_box) return listing("rasterize_bounding_box");
  return method_ == FillMethod::tiles ? listing("rasterize_tiles") : listing("rasterize_scanlines");
}

Explanation TriangleStepper::explain_initial_state(int step_count) const {
  // In a pair, the first triangle may have no pixels to test.
  const LessonTriangle& triangle =
      step_count > 0 && triangles_[0].bounds.empty() ? triangles_[1] : triangles_[0];
  const Rect2i bounds = triangle.bounds;
  Explanation explanation;
  explanation.add_row("Signed area, px²").add_number("area", triangle.get_signed_area(), "total");
  if (step_count == 0) {
    explanation.narration = describe_empty_result(triangle);
    return explanation;
  }
  explanation.add_row("Box, screen")
      .add_number("left", bounds.left)
      .add_number("right", bounds.right - 1);
  explanation.add_row("")
      .add_number("top", bounds.top, "first row")
      .add_number("bottom", bounds.bottom - 1, "last row");
  explanation.narration = format_text(
      "The vertices run {}, so the area is {}. Only the {}×{} pixels of the bounding box can be "
      "inside. Step to {}.",
      triangle.get_signed_area() > 0 ? "counterclockwise" : "clockwise", triangle.get_signed_area(),
      bounds.width(), bounds.height(),
      std::array{"visit them", "visit them, a tile at a time",
                 "fill each row between two edges"}[static_cast<size_t>(method_)]);
  return explanation;
}

std::string TriangleStepper::format_summary(int filled_count) const {
  if (triangles_.size() == 1)
    return format_text(" In all, {} filled.", format_count(filled_count, "pixel"));
  return format_text(" In all, {} covered once, {} twice, and {} left between the two.",
                     format_count(filled_count - statistics_.overlap_count, "pixel"),
                     statistics_.overlap_count, statistics_.crack_count);
}

std::string TriangleStepper::describe_span(const LessonTriangle& triangle, Pixel pixel) const {
  const SpanComputed span = compute_span(triangle.setup, triangle.bounds, pixel.y);
  const auto [left_crossing, right_crossing] = triangle.find_edge_crossings(pixel.y);
  const Point first_sample = get_sample_position({0, pixel.y});
  return format_text(
      "At y = {}, edge {} has x = {} and edge {} has x = {}, so pixels {} to {} are {} with no "
      "test:",
      first_sample.y, triangle.format_edge_name(left_crossing.edge_index),
      format_number(left_crossing.x + first_sample.x, 2),
      triangle.format_edge_name(right_crossing.edge_index),
      format_number(right_crossing.x + first_sample.x, 2), span.left, span.right - 1,
      colorize(ColorRole::accent, "filled"));
}

/// Describes the effect of the mistake at `pixel`, or returns an empty string.
std::string TriangleStepper::describe_mistake(const LessonTriangle& triangle, Pixel pixel) const {
  const bool inside = triangle.is_covered(pixel);
  const auto edges = RasterPolicy::evaluate_edges(triangle.setup, pixel);
  const bool is_misclassified = inside != RasterPolicy::is_covered(triangle.setup, edges);
  const auto format_warning = [](std::string_view text) {
    return colorize(ColorRole::warning, text);
  };
  const std::string_view outcome = inside ? "filled:" : "rejected.";
  switch (mistake_) {
    case TriangleMistake::none: break;
    case TriangleMistake::wrong_vertices:
      if (!inside) break;
      return format_text(
          "Vertex {} is weighted by the area on edge {}, {}, and not by the one opposite, on {}:",
          triangle.labels.a, triangle.format_edge_name(2), format_warning("beside it"),
          triangle.format_edge_name(0));
    case TriangleMistake::integer_weights:
      if (!inside) break;
      return format_text("As integers, {} / {} is {}, and so on for the other two:", edges.a,
                         std::abs(triangle.setup.doubled_area),
                         format_warning(format_number(triangle.compute_barycentrics(pixel).a)));
    case TriangleMistake::short_box:
      if (pixel.x != triangle.setup.bounds.right - 2) break;
      return format_text("The row stops here, {}: x = {} is never tested. This pixel is {}",
                         format_warning("one short"), pixel.x + 1, outcome);
    case TriangleMistake::cracks:
    case TriangleMistake::double_edges:
      if (!is_misclassified) break;
      return format_text(
          "The sample is exactly on edge {}. With {} 0, {} edge includes such samples, so the "
          "pixel is {}",
          format_matching_edges(triangle, edges, [](int64_t value) { return value == 0; }),
          inside ? ">=" : ">", inside ? "every" : "no", format_warning(outcome));
    case TriangleMistake::overflow:
      for (int i = 0; i < 3; ++i) {
        if (edges[i] == triangle.evaluate_edges(pixel)[i]) continue;
        return format_text(
            "The function of edge {} is {}, which 32 bits {} to {}, so the pixel is {}",
            triangle.format_edge_name(i), edges[i], format_warning("wrap around"),
            triangle.evaluate_edges(pixel)[i], outcome);
      }
  }
  return {};
}

Explanation TriangleStepper::explain_step(const PixelVisit& visit, const StepController& controller,
                                          int filled_count) const {
  const LessonTriangle& triangle = triangles_[visit.triangle_index];
  const Pixel pixel = visit.pixel;
  const Point sample = get_sample_position(pixel);
  const auto edges = get_edges(triangle, pixel, method_, controller);
  const auto barycentrics = get_barycentrics(triangle, pixel, controller);
  const bool inside = triangle.policy.is_covered(triangle.setup, edges);
  const Color color = triangle.shader(barycentrics) | opaque_alpha;

  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_text("sample", format_pair(sample.x, sample.y), "sample");
  // The keys end in a, b and c for any labels, and for the second triangle.
  const auto make_key = [](std::string_view prefix, int i) {
    return format_text("{}_{}", prefix, std::string_view("abc").substr(i, 1));
  };
  const auto add_triple = [&](std::string_view prefix, auto values, const auto& labels) {
    for (int i = 0; i < 3; ++i) {
      const auto value = static_cast<double>(values[i]);
      explanation.add_number(make_key(prefix, i), value,
                             colorize(triangle.color_roles[i], labels[i]));
      explanation.rows.back().variables.back().display_text = format_consistent(value);
    }
  };
  explanation.add_row("Signed area, px²");
  add_triple("area", triangle.to_sub_areas(edges), triangle.labels);
  explanation.add_number("area", triangle.get_signed_area(), "total").add_row("Barycentric");
  add_triple("weight", barycentrics, barycentric_names);

  const std::string interpolation_text = format_color_mix(triangle, barycentrics, color);
  const std::string negative_edges =
      format_matching_edges(triangle, edges, [](int64_t value) { return value < 0; });
  const std::string zero_edges =
      format_matching_edges(triangle, edges, [](int64_t value) { return value == 0; });
  const std::string subject = format_text("The sample {}", format_pair(sample.x, sample.y));
  const std::string_view sign = triangle.get_signed_area() > 0 ? "positive" : "negative";

  std::string result = "inside";
  std::string& text = explanation.narration;
  if (!negative_edges.empty()) {
    result = "outside " + negative_edges;
    text = format_text(
        "{} is outside edge {}: the area there is {}, so the pixel is {}.", subject, negative_edges,
        triangle.get_signed_area() > 0 ? "negative" : "positive, against a negative total",
        colorize(ColorRole::warning, "rejected"));
  } else if (!zero_edges.empty()) {
    result = format_text("on {}, {} by rule", zero_edges, inside ? "inside" : "outside");
    const FillRule rule = mistake_ == TriangleMistake::cracks         ? FillRule::exclusive
                          : mistake_ == TriangleMistake::double_edges ? FillRule::inclusive
                                                                      : conventions_.fill_rule;
    text = format_text(
        "{} is exactly on edge {}. {}, so the pixel is {}", subject, zero_edges,
        describe_fill_rule(rule, inside),
        inside ? format_text("{}: {}", colorize(ColorRole::accent, "filled"), interpolation_text)
               : colorize(ColorRole::warning, "rejected") + ".");
  } else if (method_ == FillMethod::scanline) {
    text = format_text("{} {}", describe_span(triangle, pixel), interpolation_text);
  } else if (method_ == FillMethod::tiles && visit.tile.coverage == TileCoverage::full) {
    text = format_text("The whole tile is inside, so this pixel is {} with no test: {}",
                       colorize(ColorRole::accent, "filled"), interpolation_text);
  } else {
    text = format_text(
        "{} is {}: all three areas are {}. Its barycentric coordinates α, β, γ mix the vertex "
        "colors: {}",
        subject, colorize(ColorRole::accent, "inside"), sign, interpolation_text);
  }
  if (const std::string mistake_text = describe_mistake(triangle, pixel); !mistake_text.empty()) {
    text = inside ? format_text("{} {}", mistake_text, interpolation_text) : mistake_text;
  }
  if (controller.get_step_count() == get_step_count()) text += format_summary(filled_count);

  explanation.add_row("Verdict").add_text("verdict", result);
  if (inside) {
    explanation.add_color("color", color);
  } else {
    explanation.add_text("color", "");
  }
  explanation.add_row("Vertex colors");
  for (int i = 0; i < 3; ++i) {
    explanation.add_color(make_key("color", i), triangle.shader.colors[i]);
    explanation.rows.back().variables.back().label =
        colorize(triangle.color_roles[i], triangle.labels[i]);
  }
  explanation.add_row("Edge functions");
  add_triple("edge", edges, triangle.labels);
  if (is_quiz_) explanation.quiz_question = make_question(visit, explanation.narration);
  return explanation;
}

QuizQuestion TriangleStepper::make_question(const PixelVisit& visit,
                                            const std::string& reason) const {
  const LessonTriangle& triangle = triangles_[visit.triangle_index];
  const auto [x, y] = visit.pixel;
  if (method_ != FillMethod::scanline)
    return make_coverage_question(visit.pixel, triangle.is_covered(visit.pixel), reason);
  // Every visited pixel is inside, so the question is whether the span continues or a new one
  // starts.
  const bool starts_span = x == compute_span(triangle.setup, triangle.bounds, y).left;
  const SpanComputed other_span =
      compute_span(triangle.setup, triangle.bounds, starts_span ? y - 1 : y + 1);
  return make_pixel_question(
      visit.pixel, {{starts_span ? other_span.right : other_span.left, other_span.y}}, reason);
}

std::string TriangleStepper::explain_unvisited_pixel(Pixel pixel) const {
  if (get_step_count() == 0) return describe_empty_result(triangles_[0]);
  const bool is_in_bounds = std::ranges::any_of(
      triangles_, [&](const LessonTriangle& triangle) { return triangle.bounds.contains(pixel); });
  if (is_in_bounds) {
    return method_ == FillMethod::tiles
               ? "Its whole tile is outside an edge, so the tile is skipped."
               : "It is outside its row's span, which runs from one edge to the other.";
  }
  if (triangles_.size() > 1)
    return "It is outside the bounding box of each drawn triangle, so it is never tested.";
  const Rect2i bounds = triangles_[0].bounds;
  return format_text(
      "It is outside the bounding box, x from {} to {} and y from {} to {}, so it is never tested.",
      bounds.left, bounds.right - 1, bounds.top, bounds.bottom - 1);
}

}  // namespace pixelstep
