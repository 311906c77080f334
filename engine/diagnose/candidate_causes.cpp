#include "diagnose/candidate_causes.hpp"

#include "core/text.hpp"
#include "diagnose/mesh_causes.hpp"
#include "mistakes/triangle_mistakes.hpp"

namespace pixelstep {
namespace {

void add_image_mistakes(CauseTable& causes, const SceneDescription& scene) {
  const auto add_mistake = [&](PixelsMistake kind, CauseGroup group,
                               ApplyFunction apply) -> CandidateCause& {
    return add_cause(causes, "pixels", pixels_mistakes, kind, group, std::move(apply));
  };
  add_cause(
      causes, "blank", "Nothing is drawn",
      "The image is one color all over. Check that it is saved after the drawing, and that the "
      "shapes' color is not the background's.",
      CauseGroup::independent, [](RendererModel& renderer) { renderer.blank = true; }, 9);
  CandidateCause& flip =
      add_mistake(PixelsMistake::upside_down, CauseGroup::independent,
                  [](RendererModel& renderer) { renderer.output_transform.flipped = true; });
  // A model is upright for either row order.
  if (!scene.mesh)
    flip.fix_parameters = scene.conventions.y_up ? "origin=top-left" : "origin=bottom-left";
  flip.cost = 9.5;
  add_cause(
      causes, "mirrored", "Left and right mirrored",
      "x runs from right to left. Look for a width - x, or a wrong sign in the camera's x axis.",
      CauseGroup::independent,
      [](RendererModel& renderer) { renderer.output_transform.mirrored = true; });
  if (scene.grid.width() == scene.grid.height()) {
    add_cause(
        causes, "x-y-swapped", "x and y swapped",
        "Each pixel lands at (y, x). The index is y * width + x, and a transposed line must be "
        "transposed back when it is drawn.",
        CauseGroup::independent,
        [](RendererModel& renderer) { renderer.output_transform.transposed = true; });
  } else {
    add_mistake(PixelsMistake::swapped_size, CauseGroup::layout,
                [](RendererModel& renderer) { renderer.layout = PixelsMistake::swapped_size; });
  }
  if (!scene.is_solid()) {
    for (const bool clamped : {false, true}) {
      if (clamped && scene.triangles.empty()) break;
      add_mistake(PixelsMistake::no_bounds_check, CauseGroup::layout, [=](RendererModel& renderer) {
        renderer.layout = PixelsMistake::no_bounds_check;
        renderer.fills.clamps_bounds = clamped;
      });
    }
  }
  for (const UnpaddedRowOrder order :
       {UnpaddedRowOrder::bottom_first, UnpaddedRowOrder::top_first}) {
    if (scene.grid.width() % 4 == 0) break;
    add_mistake(PixelsMistake::no_padding, CauseGroup::padding, [=](RendererModel& renderer) {
      renderer.output_transform.unpadded = order;
    }).cost = 11.5;
  }
  for (const Pixel delta : Rect2i{-1, -1, 2, 2}) {
    if (delta == Pixel{}) continue;
    add_cause(
        causes, "offset", format_text("Everything moved by ({}, {})", delta.x, delta.y),
        "Pixels count from 0, and the last row is height - 1. Look for a 1 too many or too few "
        "where a pixel is written, or where the image is flipped.",
        CauseGroup::offset,
        [=](RendererModel& renderer) {
          renderer.offset = {renderer.offset.x + delta.x, renderer.offset.y + delta.y};
        },
        delta.x * delta.y == 0 ? 11 : 11.2);
  }

  add_mistake(PixelsMistake::red_blue, CauseGroup::channels, [](RendererModel& renderer) {
    renderer.channels = {2, 1, 0};
  }).symptoms = affects_colors;
  for (std::array order = {0, 1, 2}; std::ranges::next_permutation(order).found;) {
    if (order == std::array{2, 1, 0}) continue;
    const auto get_channel_letter = [&](int i) {
      return std::string_view("RGB").substr(order[i], 1);
    };
    add_cause(
        causes, "channel-order",
        format_text("Channels in the order {}, {}, {}", get_channel_letter(0),
                    get_channel_letter(1), get_channel_letter(2)),
        "The bytes of a pixel are written in another order than the file's format has them. BMP "
        "and TGA store B, G, R; PNG and PPM store R, G, B.",
        CauseGroup::channels, [=](RendererModel& renderer) { renderer.channels = order; })
        .symptoms = affects_colors;
  }
}

void add_line_mistakes(CauseTable& causes, const SceneDescription& scene) {
  for (const LineMistake kind :
       {LineMistake::first_octant, LineMistake::x_always, LineMistake::e2_twice}) {
    for (const TieBreak ties : {TieBreak::strict, TieBreak::inclusive}) {
      for (const bool overruns : {false, true}) {
        if (overruns && kind == LineMistake::first_octant) break;
        add_cause(causes, "line", line_mistakes, kind, CauseGroup::line_loop,
                  [=](RendererModel& renderer) {
                    renderer.lines.accepts_any_valid = false;
                    renderer.lines.mistake = kind;
                    renderer.lines.ties = ties;
                    renderer.lines.overruns_endpoint = overruns;
                  });
      }
    }
  }
  for (const LineEndpoint endpoint :
       {LineEndpoint::to, LineEndpoint::major_max, LineEndpoint::from}) {
    add_cause(causes, "line", line_mistakes, LineMistake::no_last_pixel, CauseGroup::line_end,
              [=](RendererModel& renderer) { renderer.lines.omitted_endpoint = endpoint; });
  }

  const auto add_method = [&](LineMethod kind, std::string_view title, std::string_view advice,
                              double dt = 0.02) {
    const std::string_view name = split_text(line_method_names, "|")[static_cast<int>(kind)];
    CandidateCause& added =
        add_cause(causes, name, title, advice, CauseGroup::line_loop, [=](RendererModel& renderer) {
          renderer.lines.accepts_any_valid = false;
          renderer.lines.method = kind;
          renderer.lines.dt = dt;
        });
    added.lesson = "line";
    added.example_query = format_text("method={}&dt={}", name, dt);
  };
  add_method(
      LineMethod::swapped, "One pixel for each x",
      "A steep line needs more pixels than it has columns, so it has gaps. Go along y when the "
      "line is steep.");
  add_method(
      LineMethod::columns, "One pixel for each x, left to right only",
      "The loop never starts for a line that goes left, and leaves gaps in a steep one. Swap the "
      "endpoints, and go along y when the line is steep.");
  for (const double dt : {0.1, 0.05, 0.02, 0.01, 0.001}) {
    // A wireframe's lines are short, so a smaller dt would draw the same pixels more slowly.
    if (scene.mesh && dt < 0.01) break;
    add_method(
        LineMethod::lerp, format_text("Fixed steps of t = {}", dt),
        "The number of steps does not depend on the line's length, so long lines have gaps and "
        "short ones are thick. Take one step for each pixel of the longer axis.",
        dt);
  }
  for (const LineEndpoint origin :
       {LineEndpoint::none, LineEndpoint::from, LineEndpoint::major_min}) {
    if (scene.course == Course::tinyrenderer) break;  // a convention of that course
    CandidateCause& added = add_cause(
        causes, "truncate", "Truncated instead of rounded",
        "A cast to int, or an integer division, drops the fraction, so pixels lie up to a whole "
        "pixel to one side of the line. Round to the nearest.",
        CauseGroup::line_rounding,
        [=](RendererModel& renderer) {
          renderer.lines.accepts_any_valid = false;
          renderer.lines.truncates = true;
          renderer.lines.truncation_origin = origin;
        },
        11.5);
    added.lesson = "line";
    added.example_query = "method=transposed&rounding=truncate";
  }
}

void add_triangle_mistakes(CauseTable& causes, const SceneDescription& scene) {
  const auto add_mistake = [&](TriangleMistake kind, CauseGroup group,
                               ApplyFunction apply) -> CandidateCause& {
    return add_cause(causes, "triangle", triangle_mistakes, kind, group, std::move(apply));
  };
  if (scene.conventions.fill_rule != FillRule::exclusive &&
      (can_have_cracks(scene, SamplePosition::center) ||
       can_have_cracks(scene, SamplePosition::corner))) {
    add_mistake(TriangleMistake::cracks, CauseGroup::independent,
                [](RendererModel& renderer) { renderer.fills.rule = FillRule::exclusive; });
    if (!scene.mesh) causes.push_back(make_rounding_holes_cause());
  }
  if (scene.mesh) return;

  for (const BoundsEnd bounds_end : {BoundsEnd::off_by_one, BoundsEnd::truncated}) {
    add_mistake(TriangleMistake::short_box, CauseGroup::bounds, [=](RendererModel& renderer) {
      renderer.fills.bounds_end = bounds_end;
    }).cost = 5;
  }
  // 32-bit integers with 4 fractional bits per coordinate, or with 8, which is equivalent to 16-bit
  // integers with none.
  for (const int bit_count : {32, 24}) {
    add_mistake(TriangleMistake::overflow, CauseGroup::independent,
                [=](RendererModel& renderer) { renderer.fills.edge_bits = bit_count; });
  }
  for (const int sign : {-1, 1}) {
    add_cause(
        causes, "one-winding", "Only one winding is filled",
        "With the vertices in the other order, all three edge functions are negative inside. Flip "
        "their signs when the area is negative, unless you mean to cull.",
        CauseGroup::winding,
        [=](RendererModel& renderer) { renderer.fills.culled_area_sign = sign; });
  }
  for (const Rounding rounding : {Rounding::truncate, Rounding::nearest}) {
    const bool truncates = rounding == Rounding::truncate;
    add_cause(
        causes, truncates ? "vertices-truncated" : "vertices-rounded",
        truncates ? "Vertices truncated to whole pixels" : "Vertices rounded to whole pixels",
        "The vertices lose their fractions, which moves the edges. Keep them as floats, or in "
        "fixed point.",
        CauseGroup::vertices,
        [=](RendererModel& renderer) { renderer.fills.vertex_rounding = rounding; });
  }
  for (const FilledRows rows : {FilledRows::before_middle, FilledRows::after_middle}) {
    add_cause(
        causes, "half-triangle", "Only one half of each triangle is filled",
        "A scanline fill splits the triangle at its middle vertex, and needs a loop for the rows "
        "on each side of it.",
        CauseGroup::bounds,
        [=](RendererModel& renderer) {
          renderer.fills.filled_rows = rows;
          renderer.fills.tolerance = std::max(renderer.fills.tolerance, EdgeTolerance::span_ends);
        },
        14);
  }
  add_cause(causes, "dark-seams", "Dark seams where triangles meet",
            "A partly covered pixel is blended with black, not with the triangle behind it. Keep a "
            "color and a depth for each sample, and average them at the end.",
            CauseGroup::independent,
            [](RendererModel& renderer) { renderer.fills.has_dark_seams = true; });
  // This cause matches many images, so any matching pair of other causes ranks above it.
  CandidateCause& span_ends = add_cause(
      causes, "span-ends", "Each span's ends are off by up to a pixel",
      "A scanline fill that truncates or rounds where an edge crosses the row does this. Fill just "
      "the pixels whose samples lie between the two crossings.",
      CauseGroup::independent,
      [](RendererModel& renderer) { renderer.fills.tolerance = EdgeTolerance::span_ends; }, 25);
  span_ends.lesson = "triangle";
  span_ends.example_query = "method=scanline";

  if (!scene.vertex_colors) return;
  CandidateCause& gamma = causes.emplace_back(
      make_convention("gamma", "colors are gamma-encoded after interpolation",
                      [](RendererModel& renderer) { renderer.shading.is_gamma_encoded = true; }));
  gamma.group = CauseGroup::gamma;
  gamma.symptoms = affects_colors;
  for (const int shift : {1, 2}) {
    CandidateCause& added =
        add_mistake(TriangleMistake::wrong_vertices, CauseGroup::barycentrics,
                    [=](RendererModel& renderer) { renderer.vertex_color_shift = shift; });
    added.symptoms = affects_colors;
  }
  CandidateCause& integer_division =
      add_mistake(TriangleMistake::integer_weights, CauseGroup::barycentrics,
                  [](RendererModel& renderer) { renderer.fills.integer_barycentrics = true; });
  integer_division.symptoms = affects_coverage | affects_colors;
  integer_division.cost = 7;
}

void add_endpoint_mistakes(CauseTable& causes) {
  const auto add_mistake = [&](std::string_view name, std::string_view title,
                               std::string_view advice, EndpointMistake kind) {
    add_cause(
        causes, name, title, advice, CauseGroup::line_loop,
        [=](RendererModel& renderer) { renderer.lines.endpoint_mistake = kind; }, 11.2);
  };
  add_mistake("not-transposed-back", "Steep lines are not transposed back",
              "x and y are swapped to draw a steep line, so they must be swapped again for each "
              "pixel that is written.",
              EndpointMistake::not_transposed_back);
  for (const auto kind : {EndpointMistake::not_swapped, EndpointMistake::leftward_skipped}) {
    add_mistake("endpoints-not-swapped", "Lines that run leftward are missing",
                "The loop counts up from the first endpoint, so it never starts if the second is "
                "smaller. Swap the endpoints first.",
                kind);
  }
  for (const auto kind :
       {EndpointMistake::minor_always_increases, EndpointMistake::y_always_increases}) {
    add_mistake("y-one-way", "y always steps one way",
                "A line whose y decreases is mirrored, because the step is always +1. Step by the "
                "sign of y1 - y0.",
                kind);
  }
}

void add_depth_mistakes(CauseTable& causes) {
  // They change no coverage, so they must rank above the causes that change nothing at all.
  constexpr double cost = 4.9;
  add_cause(causes, "model", model_mistakes, ModelMistake::depth_test_reversed, CauseGroup::depth,
            [](RendererModel& renderer) { renderer.fills.depth_rule = DepthRule::farthest; })
      .cost = cost;
  causes.back().lesson = {};
  add_no_depth_test_cause(causes, [](RendererModel& renderer) {
    renderer.fills.depth_rule = DepthRule::last_drawn;
  }).cost = cost;
}

}  // namespace

CandidateCause& add_cause(CauseTable& causes, std::string_view name, std::string_view title,
                          std::string_view advice, CauseGroup group, ApplyFunction apply,
                          double cost) {
  return causes.emplace_back(name, std::string(title), advice, group, affects_coverage, cost,
                             std::move(apply));
}

CandidateCause& add_cause(CauseTable& causes, std::string_view lesson, const Mistake& mistake,
                          CauseGroup group, ApplyFunction apply) {
  CandidateCause& added =
      add_cause(causes, mistake.name, mistake.title, mistake.cause, group, std::move(apply), 10);
  added.lesson = lesson;
  added.example_query = format_text("mistake={}", mistake.name);
  added.mistake = &mistake;
  return added;
}

CandidateCause& add_no_depth_test_cause(CauseTable& causes, ApplyFunction apply) {
  return add_cause(causes, "no-depth-test", "No depth test",
                   "The triangle drawn last is visible, however far away it is. Store each pixel's "
                   "depth, and draw only what is nearer.",
                   CauseGroup::depth, std::move(apply));
}

CandidateCause make_rounding_holes_cause() {
  CauseTable causes;
  return add_cause(
      causes, "rounding-holes", "Holes from rounding in 1 - u - v",
      "For a sample exactly on a shared edge, 1 - u - v can round to just below 0 in both "
      "triangles. Test the three edge functions before dividing by the area.",
      CauseGroup::independent,
      [](RendererModel& renderer) {
        renderer.fills.tolerance = EdgeTolerance::ties;
        renderer.fills.has_seam_holes = true;
      },
      13);
}

CandidateCause make_double_edges_cause() {
  CauseTable causes;
  return add_cause(causes, "triangle", triangle_mistakes, TriangleMistake::double_edges,
                   CauseGroup::independent, [](RendererModel&) {});
}

std::vector<CandidateCause> list_candidate_mistakes(const SceneDescription& scene) {
  CauseTable causes;
  add_image_mistakes(causes, scene);
  if (!scene.rects.empty()) {
    add_cause(causes, "wide-rects", "Rectangles one too large",
              "The loops include x + width and y + height. Stop before them, with <.",
              CauseGroup::independent,
              [](RendererModel& renderer) { renderer.oversized_rects = true; });
  }
  if (scene.has_lines()) add_line_mistakes(causes, scene);
  if (scene.has_lines()) add_endpoint_mistakes(causes);
  if (!scene.depths.empty()) add_depth_mistakes(causes);
  if (scene.is_solid() || !scene.triangles.empty()) add_triangle_mistakes(causes, scene);
  if (scene.mesh) add_mesh_mistakes(causes, scene);
  return causes;
}

}  // namespace pixelstep
