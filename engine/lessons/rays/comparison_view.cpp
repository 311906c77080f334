// Shows one model rasterized and ray traced, and their differences, in the grid's four quadrants.
#include <utility>

#include "bvh/traversal.hpp"
#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/common/fragment_replay.hpp"
#include "lessons/rays/diagram.hpp"
#include "lessons/rays/raster_trace_comparison.hpp"
#include "lessons/rays/renderer_view.hpp"
#include "mistakes/rays_mistakes.hpp"

namespace pixelstep::rays {
namespace {

/// The result of the rasterizer or the ray tracer at the selected pixel.
struct PixelResult {
  int32_t primitive = -1;
  float distance = 0;
  Vec3 barycentrics;
  Color color = black;
  std::string narration;
  Explanation code_state;  ///< only the source location and the watched variables
  std::vector<std::pair<int32_t, float>> other_hits;  ///< other triangles hit, with distances
};

/// Draws as much of `result` as fits in `pane`.
void draw_pixel_result(Ui& ui, Rect pane, const PixelResult& result) {
  const auto draw_hit_row = [&](int32_t primitive, float distance, TextStyle style) {
    Rect row = pane.cut_top(24);
    row.cut_left(26);
    ui.draw_truncated_text(row, primitive < 0 ? "nothing" : format_text("triangle {}", primitive),
                           style);
    if (primitive < 0 || row.width() < 200) return;
    ui.draw_text(row, format_text("{} away", distance),
                 {.color_role = style.color_role, .align = Align::right});
  };
  ui.fill_rect(Rect(pane).cut_top(24).inset(0, 3).cut_left(18), result.color, 3);
  draw_hit_row(result.primitive, result.distance, {.font_face = FontFace::bold});
  const double narration_height = ui.measure_paragraph_height(pane.width(), result.narration) + 8;
  const bool narration_fits = narration_height <= pane.height();
  for (const auto& [primitive, distance] : result.other_hits) {
    if (pane.height() >= 24 + (narration_fits ? narration_height : 0))
      draw_hit_row(primitive, distance, {.color_role = ColorRole::muted});
  }
  if (narration_fits) ui.draw_paragraph(pane.translate({0, 8}), result.narration);
}

class ComparisonView : public RendererView, private Job {
 public:
  using RendererView::RendererView;

  void configure(const ParameterState& state) override {
    RendererView::configure(state);
    quadrant_ = {0, 0, std::max(1, renderer_.grid().width() / 2),
                 std::max(1, renderer_.grid().height() / 2)};
    selected_pixel_ = !state.get(keys::pixel)
                          ? Pixel{quadrant_.right * 9 / 20, quadrant_.bottom * 11 / 20}
                          : Pixel{renderer_.get_selected_pixel().x % quadrant_.right,
                                  renderer_.get_selected_pixel().y % quadrant_.bottom};
    pipeline_state_ = {.view_setup = renderer_.view_setup(),
                       .shader = &get_shaders()[state.get_choice_index(keys::shader)],
                       .cull = CullMode::none};
    is_timed_ = state.get(keys::timing);
    results_.clear();
    // Runs for up to 25 ms, so that a drag shows an image before the next move restarts the job.
    for (const Stopwatch stopwatch;
         renderer_.is_ready() && !is_done() && stopwatch.get_elapsed_ms() < 25;)
      advance();
  }

  Job* get_job() override { return renderer_.is_ready() ? static_cast<Job*>(this) : &renderer_; }
  bool is_started() const {
    return renderer_.is_ready() && started_image_version_ == renderer_.get_image_version();
  }
  bool is_done() const override { return is_started() && comparison_.is_done(); }
  double get_progress() const override { return is_started() ? comparison_.get_progress() : 0; }
  std::string get_label() const override { return "Rasterizing and tracing"; }

  void advance() override {
    if (std::exchange(started_image_version_, renderer_.get_image_version()) !=
        renderer_.get_image_version()) {
      comparison_.start(renderer_.bvhs(), pipeline_state_, quadrant_, renderer_.mistake());
    }
    comparison_.advance();
  }

  bool on_click(Pixel pixel, ParameterState& state) override {
    return !renderer_.grid().contains(pixel) ||
           RendererView::on_click({pixel.x % quadrant_.right, pixel.y % quadrant_.bottom}, state);
  }

  void run(ImageView image, StepController& controller) override {
    comparison_.copy_image_to(image);
    if (!is_done()) return;
    if (results_.empty()) results_ = {rasterize_selected_pixel(), trace_selected_pixel()};
    for (int method_index = 0; method_index < 2 && !controller.is_stopped(); ++method_index) {
      controller.report_step(
          Pixel{selected_pixel_.x + method_index * quadrant_.right, selected_pixel_.y}, true,
          results_[method_index].code_state.source, [&] { return explain_method(method_index); });
    }
  }

  Explanation explain_initial_state(int /*step_count*/) const override {
    Explanation explanation;
    explanation.add_row("Screen pixel")
        .add_number("x", selected_pixel_.x)
        .add_number("y", selected_pixel_.y);
    explanation.narration = format_text(
        "{}The rasterizer asks which pixels a triangle covers, and a ray asks which triangle a "
        "pixel sees. Step to see both for {}, or click another pixel.",
        renderer_.get_warning_text(), format_pair(selected_pixel_.x, selected_pixel_.y));
    return explanation;
  }

  std::string_view get_step_unit() const override { return "method"; }
  ListingName get_entry_function_name() const override {
    return listing("rasterize_mesh_triangle");
  }

  void draw_overlay(const OverlayContext& overlay) const override {
    constexpr std::array<std::string_view, 4> titles = {"Rasterized", "Traced", "Difference × 8",
                                                        "Different triangle"};
    const auto& [painter, view, step] = overlay;
    for (const auto [column, row] : Rect2i{0, 0, 2, 2}) {
      const Pixel quadrant_origin = {column * quadrant_.right, row * quadrant_.bottom};
      const Rect rect = view.get_screen_rect(Rect2i{quadrant_origin.x, quadrant_origin.y,
                                                    quadrant_origin.x + quadrant_.right,
                                                    quadrant_origin.y + quadrant_.bottom});
      painter.stroke_rect(rect, get_overlay_color(ColorRole::border));
      const std::string_view title = titles[2 * row + column];
      if (painter.measure_text_width(title) + 12 < rect.width())
        painter.draw_label({rect.center().x, rect.top + 14}, title);
      painter.stroke_circle(view.get_screen_center({quadrant_origin.x + selected_pixel_.x,
                                                    quadrant_origin.y + selected_pixel_.y}),
                            std::max(5.0, view.get_cell_size()),
                            get_overlay_color(ColorRole::accent));
    }
  }

  std::vector<std::string> get_legend() const override {
    if (!is_done()) return {};
    const double agreement_percent = 100 - 100.0 * comparison_.get_coverage_mismatch_count() /
                                               static_cast<double>(quadrant_.area());
    return {format_text("Coverage agrees on {}%", format_number(agreement_percent, 2)),
            format_text("{} different triangle: {}", colorize(ColorRole::warning, "■"),
                        format_count(comparison_.get_triangle_mismatch_count(), "pixel"))};
  }

  void draw_chart(Ui& ui, Rect rect, int /*step*/) override {
    if (!is_timed_ || !is_done()) return;
    const auto make_bar = [](std::string_view name, double ms) {
      return Bar{name, ms, format_number(ms, 1) + " ms", false};
    };
    draw_bar_chart(ui, rect, "Time for one image",
                   std::array{make_bar("rasterized", comparison_.get_times_ms()[0]),
                              make_bar("traced", comparison_.get_times_ms()[1])});
  }

  void draw_secondary_view(WidgetContext& context, Rect rect) override {
    Ui& ui = context.ui;
    const std::array panes = split_into_panes(rect, 0.5);
    for (size_t method_index = 0; method_index < 2; ++method_index) {
      const PixelResult result = results_.empty() ? PixelResult{} : results_[method_index];
      const Rect pane =
          begin_pane(ui, panes[method_index], method_index == 0 ? "The rasterizer" : "The ray",
                     result.narration)
              .inset(12, 8);
      if (!results_.empty()) draw_pixel_result(ui, pane, result);
      ui.pop_clip();
    }
  }

 private:
  PixelResult rasterize_selected_pixel();
  PixelResult trace_selected_pixel();

  Explanation explain_method(int method_index) const {
    Explanation explanation = results_[method_index].code_state;
    explanation.add_row("Screen pixel")
        .add_number("x", selected_pixel_.x)
        .add_number("y", selected_pixel_.y);
    for (int i = 0; i <= method_index; ++i) {
      const PixelResult& result = results_[i];
      const auto make_key = [&](std::string_view suffix) {
        return format_text("{}_{}", i == 0 ? "raster" : "ray", suffix);
      };
      explanation.add_row(i == 0 ? "Rasterizer" : "Ray")
          .add_number(make_key("triangle"), result.primitive, "triangle");
      explanation.add_text(make_key("color"), format_hex_color(result.color))
          .rows.back()
          .variables.back()
          .swatch = result.color;
      if (result.primitive < 0) continue;
      explanation.add_row("").add_text(make_key("weights"), format_vec3(result.barycentrics),
                                       "α β γ");
    }
    explanation.narration = results_[method_index].narration;
    if (method_index == 1) explanation.narration += " " + format_comparison();
    return explanation;
  }

  std::string format_comparison() const {
    const PixelResult& raster_result = results_[0];
    const PixelResult& trace_result = results_[1];
    if (raster_result.primitive == trace_result.primitive) {
      return colorize(ColorRole::accent, raster_result.color == trace_result.color
                                             ? "The rasterizer agrees."
                                             : "The rasterizer has the same triangle.");
    }
    if (renderer_.mistake() != 0) return colorize(ColorRole::warning, "The rasterizer differs.");
    return colorize(ColorRole::warning, "The rasterizer differs:") +
           " it snaps vertices to 1/16 pixel.";
  }

  Rect2i quadrant_;
  Pixel selected_pixel_;
  PipelineState pipeline_state_;
  bool is_timed_ = false;
  int started_image_version_ = 0;  ///< the renderer's image version when `comparison_` was started
  RasterTraceComparison comparison_;
  std::vector<PixelResult> results_;
};

PixelResult ComparisonView::rasterize_selected_pixel() {
  const BinnedDraw& binned_draw = comparison_.binned_draw();
  const std::vector<PixelHistoryEntry> history =
      compute_pixel_history(binned_draw, selected_pixel_, binned_draw.get_mesh().triangle_count);
  const auto covering_count = std::ranges::count_if(
      history, [](const PixelHistoryEntry& entry) { return entry.fragment.has_value(); });
  const auto visible_entry =
      std::ranges::find(history, FragmentResult::visible, &PixelHistoryEntry::result);
  const std::string prefix =
      format_text("It iterates over all {}, and finds {} at the pixel's sample.",
                  format_count(binned_draw.get_mesh().triangle_count, "triangle"),
                  covering_count > 0 ? format_number(static_cast<double>(covering_count)) : "none");
  if (visible_entry == history.end() || !visible_entry->fragment)
    return {.color = renderer_.view_setup().background, .narration = prefix};
  const Fragment& fragment = *visible_entry->fragment;
  PixelResult result = {static_cast<int32_t>(visible_entry->primitive), fragment.distance,
                        fragment.barycentrics, fragment.color,
                        format_text("{} The depth buffer keeps the nearest: triangle {}, {} away.",
                                    prefix, visible_entry->primitive, fragment.distance)};

  for (const PixelHistoryEntry& entry : history) {
    if (!entry.fragment || entry.result == FragmentResult::visible) continue;
    result.other_hits.emplace_back(entry.primitive, entry.fragment->distance);
  }

  Framebuffer scratch;
  replay_fragment(binned_draw, *visible_entry, selected_pixel_, scratch, result.code_state);
  return result;
}

PixelResult ComparisonView::trace_selected_pixel() {
  const RayGenerator& ray_generator = comparison_.ray_generator();
  PixelResult result;
  TestCounter counter;
  const auto probe = [&]<class Event>(const Event& event,
                                      SourceLocation source = SourceLocation::current()) {
    if (counter.primitive_count == 0 || std::is_same_v<Event, PrimitiveTested>)
      result.code_state.source = source;
    if constexpr (std::is_same_v<Event, PrimitiveTested>) {
      if (event.hit.is_valid())
        result.other_hits.emplace_back(event.primitive,
                                       ray_generator.to_view_distance(event.hit.distance).x);
    }
    return counter(event);
  };
  const Hit hit = visit_ray_policy(renderer_.mistake(), [&]<class Policy>(Policy) {
    return traverse_bvh<Policy>(renderer_.bvhs().binary,
                                ray_generator.generate_ray(selected_pixel_), probe);
  });
  result.narration =
      format_text("One ray tests {} and {}, and hits ", format_box_count(counter.box_count),
                  format_count(counter.primitive_count, "triangle"));
  std::erase_if(result.other_hits,
                [&](const auto& other_hit) { return other_hit.first == hit.primitive; });
  result.primitive = hit.primitive;
  result.distance = ray_generator.to_view_distance(hit.distance).x;
  result.barycentrics = hit.barycentrics;
  result.color = hit.is_valid() ? comparison_.get_traced_color(selected_pixel_)
                                : renderer_.view_setup().background;
  result.narration += hit.is_valid()
                          ? format_text("triangle {}, {} away.", hit.primitive, result.distance)
                          : "nothing.";
  return result;
}

}  // namespace

std::unique_ptr<Lesson> make_comparison_view(ProgressiveRenderer& renderer) {
  return std::make_unique<ComparisonView>(renderer);
}

}  // namespace pixelstep::rays
