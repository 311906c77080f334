#include "core/text.hpp"
#include "lessons/common/fragment_replay.hpp"
#include "lessons/common/history_format.hpp"
#include "lessons/model/disabled_stages.hpp"
#include "lessons/model/model_lesson.hpp"

namespace pixelstep {
namespace {

std::string format_draw_statistics(const DrawStatistics& statistics) {
  return format_text("{} drawn, {} culled, and {} off screen or between samples{}.",
                     format_count(statistics.drawn_count, "triangle"), statistics.culled_count,
                     statistics.rejected_count,
                     statistics.clipped_count > 0
                         ? format_text("; {} had to be clipped", statistics.clipped_count)
                         : "");
}

/// Returns a sentence that explains why the primitive at `draw_index` visits no pixel.
std::string describe_skipped_primitive(const BinnedDraw& binned_draw, uint32_t draw_index) {
  const uint32_t primitive = binned_draw.get_primitive(draw_index);
  const std::string name = format_primitive_name(binned_draw.get_mesh(), primitive);
  const auto outlines = get_clipped_outlines(binned_draw, draw_index);
  if (outlines.empty())
    return name + " is behind the eye or outside the view frustum, and is clipped away.";
  if (primitive >= binned_draw.get_mesh().triangle_count) return name + " is off screen.";
  const TriangleSetup triangle(outlines[0], binned_draw.get_state().conventions);
  if (binned_draw.is_culled(triangle)) {
    return format_text("{} runs {} on the screen, so it is {} before any pixel is tested.", name,
                       triangle.doubled_area < 0 ? "clockwise" : "counter-clockwise",
                       colorize(ColorRole::warning, "culled"));
  }
  if (triangle.doubled_area == 0) return name + " has no area on the screen, so it covers nothing.";
  return name + (triangle.bounds.empty() ? " falls between the samples, so it has no pixel to test."
                                         : " is off screen.");
}

std::string describe_fragment_tests(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry) {
  const std::string distance = format_number(entry.fragment->distance, 4);
  const std::string stored_distance = format_depth(binned_draw, entry.stored_depth);
  if (entry.result == FragmentResult::depth_test_failed) {
    return format_text("At distance {} it fails the depth test against the stored {}, so it is {}.",
                       distance, stored_distance, colorize(ColorRole::warning, "hidden"));
  }
  if (entry.result == FragmentResult::discarded)
    return format_text("Its alpha is 0, so the fragment is {}.",
                       colorize(ColorRole::warning, "discarded"));
  std::string outcome =
      format_text("so the {} shader {} it {}.", binned_draw.get_state().shader->name,
                  colorize(ColorRole::accent, "colors"), format_hex_color(entry.color));
  if (!is_opaque(entry.color)) {
    outcome += format_text(" Blending with alpha {} gives {}.",
                           format_number(get_alpha_fraction(entry.color), 2),
                           format_hex_color(entry.color_after));
  }
  if (entry.stored_depth == DepthBuffer::far_depth)
    return "The depth buffer is empty there, " + outcome;
  if (!binned_draw.get_state().depth_test) return "The depth test is off, " + outcome;
  return format_text("At distance {} it passes the depth test against the stored {}, {}", distance,
                     stored_distance, outcome);
}

}  // namespace

ListingName ModelLesson::get_entry_function_name() const {
  return is_ready() && !get_inspected_primitive() && is_stepping_by_primitive()
             ? listing("rasterize_primitive")
             : listing("rasterize_mesh_triangle");
}

std::vector<std::string_view> ModelLesson::get_extra_listings() const {
  if (selected_primitive_) return {};
  const std::string_view shader = find_shader(state_.get(keys::shader))->name;
  if (shader == "flat") return {shader, listing("compute_diffuse")};
  if (shader == "gouraud" || shader == "phong")
    return {shader, listing("evaluate_blinn_phong"), listing("compute_diffuse")};
  return {shader};
}

void ModelLesson::append_status_text(Explanation& explanation, int step) const {
  std::string& text = explanation.narration;
  if (step == last_step_count_ && !get_inspected_primitive()) {
    text = format_text(
        "The image of {} is complete: {} {}", model_.get_display_name(),
        format_draw_statistics(get_binned_draw().get_statistics()),
        step == 0 ? "No pixel is left to visit." : "Click a pixel to see why it has its color.");
  }
  if (const PipelineState& pipeline_state = get_binned_draw().get_state();
      step == last_step_count_ && !get_inspected_primitive() &&
      has_disabled_stage(pipeline_state)) {
    text = format_text("The image of {} is complete. {}", model_.get_display_name(),
                       describe_disabled_stages(pipeline_state, changed_pixel_count_));
  }
  append_warnings(explanation);
}

void ModelLesson::append_warnings(Explanation& explanation) const {
  std::string& text = explanation.narration;
  if (selected_primitive_ && !get_inspected_primitive()) {
    text = format_text("There is no triangle {}: the last is {}. {}", *selected_primitive_,
                       get_binned_draw().get_mesh().get_primitive_count() - 1, text);
  } else if (!selected_primitive_ && is_stepping_by_primitive() &&
             state_.get(model_keys::unit) == ModelStepUnit::pixel) {
    text += " There are too many pixels to count, so each step is a triangle.";
  }
  if (!model_.get_warning_text().empty())
    text = format_text("{} {}", colorize(ColorRole::warning, model_.get_warning_text()), text);
}

Explanation ModelLesson::explain_initial_state(int step_count) const {
  Explanation explanation;
  if (!is_ready()) {
    explanation.narration = "Drawing the model…";
    return explanation;
  }
  const Mesh& mesh = get_binned_draw().get_mesh();
  explanation.add_row("Model").add_number("triangles", mesh.triangle_count);
  explanation.add_row("").add_number("vertices", static_cast<double>(mesh.vertices.size()));
  if (const auto primitive = get_inspected_primitive()) {
    explanation.narration =
        step_count == 0
            ? describe_skipped_primitive(get_binned_draw(), *primitive)
            : format_text("{} is next, over all that was drawn before it. Step to visit its {}.",
                          format_primitive_name(mesh, *selected_primitive_),
                          format_count(step_count, "pixel"));
  } else {
    explanation.narration = format_text(
        "The vertices of {} are on the screen, and the depth buffer is clear. Step to draw its "
        "{}.",
        model_.get_display_name(), format_count(mesh.triangle_count, "triangle"));
  }
  append_status_text(explanation, 0);
  return explanation;
}

Explanation ModelLesson::explain_pixel(const PixelHistoryEntry& entry, Pixel pixel) const {
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_number("primitive", entry.primitive, "triangle");
  add_fragment_rows(explanation, get_binned_draw(), entry);
  explanation.add_row("Verdict").add_text("verdict", get_result_name(entry.result));

  const std::string name = format_primitive_name(get_binned_draw().get_mesh(), entry.primitive) +
                           (entry.clipped ? ", after clipping," : "");
  const std::string pixel_text = format_pair(pixel.x, pixel.y);
  const std::string unchanged_text = colorize(ColorRole::warning, "not written");
  const int sample_count = get_binned_draw().get_state().conventions.sample_count;
  if (entry.result == FragmentResult::culled) {
    explanation.narration = describe_skipped_primitive(get_binned_draw(), entry.draw_index);
  } else if (entry.fragment) {
    if (entry.result >= FragmentResult::overwritten) explanation.add_color("color", entry.color);
    explanation.narration = format_text(
        "{} covers {}pixel {}. {}", name,
        sample_count > 1
            ? format_text("{} of {} samples of ", std::popcount(entry.coverage), sample_count)
            : "",
        pixel_text, describe_fragment_tests(get_binned_draw(), entry));
  } else if (sample_count > 1) {
    explanation.narration =
        format_text("{} covers none of the {} samples of pixel {}, so the pixel is {}.", name,
                    sample_count, pixel_text, unchanged_text);
  } else if (entry.result == FragmentResult::excluded_by_fill_rule) {
    explanation.narration = format_text(
        "{} has the sample of pixel {} exactly on edge {}, and the fill rule does not give it the "
        "tie, so the pixel is {}.",
        name, pixel_text, format_rejecting_edges(entry), unchanged_text);
  } else {
    explanation.narration = format_text(
        "{} has pixel {} in its bounding box, but the sample is outside edge {}, so the pixel is "
        "{}.",
        name, pixel_text, format_rejecting_edges(entry), unchanged_text);
  }
  return explanation;
}

std::optional<Explanation> ModelLesson::explain_selected_pixel() {
  if (!is_ready() || !selected_pixel_ || selected_primitive_ ||
      !get_binned_draw().bounds().contains(*selected_pixel_))
    return {};
  const Pixel pixel = *selected_pixel_;
  const auto history = history_panel_.update_entries(get_binned_draw(), pixel, draw_cursor_);
  Explanation explanation;
  if (const PixelHistoryEntry* entry = find_deciding_entry(history)) {
    explanation = explain_pixel(*entry, pixel);
    replay_fragment(get_binned_draw(), *entry, pixel, replay_framebuffer_, explanation);
    explanation.narration += " Choose a row of the history to step through that triangle.";
  } else {
    explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
    explanation.narration =
        format_text("No triangle has reached pixel {}, so it has the background color.",
                    format_pair(pixel.x, pixel.y));
  }
  explanation.pixel = pixel;
  append_warnings(explanation);
  return explanation;
}

Explanation ModelLesson::explain_primitive(uint32_t draw_index, const RasterStatistics& statistics,
                                           int step) const {
  const uint32_t primitive = get_binned_draw().get_primitive(draw_index);
  const auto as_double = [](int64_t pixel_count) { return static_cast<double>(pixel_count); };
  const auto outlines = get_clipped_outlines(get_binned_draw(), draw_index);
  Explanation explanation;
  explanation.add_row("Triangle").add_number("primitive", primitive, " ");
  explanation.add_text("verdict", statistics.visited_count > 0 ? "drawn"
                                  : statistics.cull_source     ? "culled"
                                                               : "missed");
  explanation.add_row("Pixels").add_number("visited", as_double(statistics.visited_count),
                                           "tested");
  explanation.add_number("hidden", as_double(statistics.occluded_count))
      .add_row("")
      .add_number("shaded", as_double(statistics.shaded_count));
  explanation.add_row("Vertices, screen");
  constexpr Triple<std::string_view> vertex_names = {"a", "b", "c"};
  for (int i = 0; i < 3 && outlines.size() == 1; ++i) {
    const auto [x, y] = to_pixel_coordinates(outlines[0][i]);
    explanation.add_text(vertex_names[i],
                         format_text("{}, {}", format_number(x, 1), format_number(y, 1)),
                         colorize(get_vertex_color_role(i), vertex_names[i]));
  }
  explanation.narration =
      statistics.visited_count == 0
          ? describe_skipped_primitive(get_binned_draw(), draw_index)
          : format_text(
                "{}{} has {} tested. It covers {}: {} failing the depth test, {}and {}.",
                format_primitive_name(get_binned_draw().get_mesh(), primitive),
                outlines.size() > 1 ? format_text(", clipped into {} triangles,", outlines.size())
                                    : "",
                format_count(as_double(statistics.visited_count), "pixel"),
                statistics.occluded_count + statistics.discarded_count + statistics.shaded_count,
                statistics.occluded_count,
                statistics.discarded_count > 0
                    ? format_text("{} discarded, ", statistics.discarded_count)
                    : "",
                colorize(ColorRole::accent, format_text("{} shaded", statistics.shaded_count)));
  append_status_text(explanation, step);
  return explanation;
}

std::optional<std::vector<Explanation>> ModelLesson::get_pixel_history(Pixel pixel) {
  std::vector<Explanation> entries;
  if (!is_ready()) return entries;
  for (const PixelHistoryEntry& entry :
       compute_pixel_history(get_binned_draw(), pixel, draw_cursor_)) {
    entries.push_back(explain_history_entry(get_binned_draw(), entry));
  }
  return entries;
}

}  // namespace pixelstep
