// One ray's BVH traversal, one intersection test per step, drawn over the geometry or the heat map.
#include "bvh/traversal.hpp"
#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/rays/diagram.hpp"
#include "lessons/rays/heat_map_panes.hpp"
#include "lessons/rays/renderer_view.hpp"
#include "mistakes/rays_mistakes.hpp"

namespace pixelstep::rays {
namespace {

/// Indexed by `BoxTestResult`.
constexpr std::array result_color_roles = {ColorRole::accent, ColorRole::warning,
                                           ColorRole::keyword};
constexpr std::array<std::string_view, 3> result_names = {"entered", "missed", "skipped"};
constexpr ColorRole primitive_color_role = ColorRole::b;

/// Drawing more tests than this would be illegible.
constexpr size_t max_drawn_tests = 400;

/// One intersection test, recorded for drawing.
struct TestRecord {
  uint32_t node;
  BoxTestResult result;
  int32_t primitive = -1;  ///< -1 for a box test
};

/// The state of a traversal, updated by calling it with each probe event.
struct TraversalState {
  TestCounter counter;
  TestRecord last_test{};
  Hit closest_hit;
  Hit previous_closest_hit;  ///< before the last primitive test

  void operator()(const BoxTested& event) {
    counter(event);
    last_test = {event.node, event.result};
  }
  void operator()(const PrimitiveTested& event) {
    counter(event);
    last_test.primitive = event.primitive;
    previous_closest_hit = closest_hit;
    if (event.hit.is_closer_than(closest_hit)) closest_hit = event.hit;
  }
};

class TraversalView : public RendererView {
 public:
  TraversalView(ProgressiveRenderer& renderer, bool shows_heat_map)
      : RendererView(renderer), shows_heat_map_(shows_heat_map) {}

  void configure(const ParameterState& state) override {
    RendererView::configure(state);
    is_measuring_ = shows_heat_map_ && state.get(rays_keys::measure);
    panes_.update_benchmark(is_measuring_, renderer_);
    tests_.clear();
  }
  Job* get_job() override { return renderer_.is_done() ? panes_.get_job() : &renderer_; }

  void run(ImageView image, StepController& controller) override {
    renderer_.copy_image_to(image);
    panes_.update_benchmark(is_measuring_, renderer_);
    current_state_ = {};
    if (!renderer_.is_ready()) return;
    ray_ = renderer_.scene().ray_generator().generate_ray(renderer_.get_selected_pixel());
    if (tests_.empty()) {
      final_state_ = {};
      traverse_selected_ray([&](const auto& event) {
        final_state_(event);
        if (tests_.size() < max_drawn_tests) tests_.push_back(final_state_.last_test);
        return false;
      });
    }
    if (controller.is_count_only()) return controller.skip_steps(final_state_.counter.get_total());
    if (controller.is_stopped()) return;
    traverse_selected_ray(StepProbe{controller, [&](const auto& event, SourceLocation source) {
                                      current_state_(event);
                                      return controller.report_step(
                                          renderer_.get_selected_pixel(),
                                          current_state_.last_test.primitive >= 0, source,
                                          [&] { return explain_event(event); });
                                    }});
  }

  Explanation explain_initial_state(int step_count) const override {
    const Pixel pixel = renderer_.get_selected_pixel();
    Explanation explanation = {.pixel = pixel};
    explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
    if (!renderer_.is_ready()) return explanation;
    explanation.add_row("Origin, mesh").add_text("origin", format_vec3(ray_.origin));
    explanation.add_row("Direction, mesh").add_text("direction", format_vec3(ray_.direction));
    explanation.narration = format_text(
        "{}The ray of pixel {} needs {} to find the closest hit among {}. Step through them, or "
        "click "
        "another pixel.",
        renderer_.get_warning_text(), format_pair(pixel.x, pixel.y),
        format_count(step_count, "test"),
        format_count(renderer_.geometry().get_primitive_count(), renderer_.get_primitive_noun()));
    return explanation;
  }

  std::string_view get_step_unit() const override { return "test"; }
  ListingName get_entry_function_name() const override { return listing("traverse_bvh"); }
  std::vector<std::string_view> get_extra_listings() const override {
    if (renderer_.geometry().has_spheres())
      return {listing("intersect_slabs"), listing("solve_ray_sphere")};
    return {listing("intersect_slabs"), listing("intersect_triangle")};
  }

  std::vector<std::string> get_legend() const override {
    if (shows_heat_map_) return panes_.get_legend();
    std::vector<std::string> items(3);
    for (size_t i = 0; i < 3; ++i)
      items[i] = format_text("{} {}", colorize(result_color_roles[i], "□"), result_names[i]);
    items.push_back(format_text("{} {} tested", colorize(primitive_color_role, "○"),
                                renderer_.get_primitive_noun()));
    return items;
  }

  void draw_overlay(const OverlayContext& overlay) const override {
    if (renderer_.is_ready() && !shows_heat_map_)
      draw_tests({overlay, renderer_.scene().uniforms()}, overlay.step, get_overlay_color);
  }

  void draw_chart(Ui& ui, Rect rect, int /*step*/) override {
    if (renderer_.draw_timing_chart(ui, rect) || !renderer_.is_ready()) return;
    const TestCounter& total_tests = final_state_.counter;
    const std::string_view noun = renderer_.get_primitive_noun();
    const uint32_t primitive_count = renderer_.geometry().get_primitive_count();
    draw_bar_chart(ui, rect, "Tests that this ray needs",
                   std::array{Bar{"BVH", 1.0 * total_tests.get_total(),
                                  format_text("{}, {}", format_box_count(total_tests.box_count),
                                              format_count(total_tests.primitive_count, noun)),
                                  true},
                              Bar{"brute force", 1.0 * primitive_count,
                                  format_count(primitive_count, noun), false}});
  }

  void draw_secondary_view(WidgetContext& context, Rect rect) override {
    if (!renderer_.is_ready()) return;
    if (shows_heat_map_) return panes_.draw(context, rect, renderer_);
    const auto [upper_pane, lower_pane] = split_into_panes(rect, 0.52);
    draw_side_view(context.ui, upper_pane, context.step);
    draw_visited_nodes(context.ui, lower_pane, context.step);
  }

 private:
  const Bvh& get_bvh() const { return renderer_.bvhs().binary; }

  void traverse_selected_ray(auto probe) const {
    visit_ray_policy(renderer_.mistake(),
                     [&]<class Policy>(Policy) { traverse_bvh<Policy>(get_bvh(), ray_, probe); });
  }

  /// Appends the rows common to all steps and, at the last step, the final result.
  Explanation append_summary(Explanation explanation) const {
    const auto& [counter, last_test, closest_hit, previous_closest_hit] = current_state_;
    explanation.add_row("Closest hit")
        .add_text("nearest", closest_hit.is_valid()
                                 ? renderer_.format_primitive_name(closest_hit.primitive)
                                 : "none yet");
    if (closest_hit.is_valid()) explanation.add_number("distance", closest_hit.distance, "t");
    explanation.add_row("Tests so far")
        .add_number("boxes", counter.box_count)
        .add_number("primitives", counter.primitive_count,
                    format_text("{}s", renderer_.get_primitive_noun()));
    if (counter.get_total() == final_state_.counter.get_total()) {
      explanation.narration += format_text(
          " That ends the traversal: after {}, the ray {}.",
          format_count(counter.get_total(), "test"),
          closest_hit.is_valid() ? "hits " + renderer_.format_primitive_name(closest_hit.primitive)
                                 : "hits nothing");
    }
    return explanation;
  }

  Explanation begin_node_explanation() const {
    const BvhNode& node = get_bvh().nodes()[current_state_.last_test.node];
    Explanation explanation;
    explanation.add_row(node.is_leaf() ? "Leaf" : "Node")
        .add_number("node", current_state_.last_test.node, "index")
        .add_number("depth", node.depth)
        .add_number("count", node.ref_count);
    return explanation;
  }

  Explanation explain_event(const BoxTested& event) const {
    const BvhNode& node = get_bvh().nodes()[event.node];
    const auto result_index = static_cast<size_t>(event.result);
    const std::string result_text =
        colorize(result_color_roles[result_index], result_names[result_index]);
    const float t_near = event.interval.t_near.x;
    const float t_far = event.interval.t_far.x;
    const bool is_finite_interval = std::isfinite(t_near) && std::isfinite(t_far);
    Explanation explanation = begin_node_explanation();
    explanation.add_row("Slabs, in t");
    if (is_finite_interval)
      explanation.add_number("enter", t_near, "t_near").add_number("leave", t_far, "t_far");
    explanation.add_row("Verdict").add_text("verdict", result_text);

    const std::string box_text = format_text(
        "A box of {} is {}:", format_count(node.ref_count, renderer_.get_primitive_noun()),
        result_text);
    std::string& text = explanation.narration;
    if (event.result == BoxTestResult::skipped) {
      text = format_text("{} it begins at t = {}, behind the hit at {}.", box_text, t_near,
                         current_state_.closest_hit.distance);
    } else if (event.result == BoxTestResult::entered) {
      text = format_text(
          "{} the ray is in it from t = {} to {}, so {}.", box_text, t_near, t_far,
          node.is_leaf() ? "each is tested" : "its two children are pushed on the stack");
    } else if (!is_finite_interval) {
      text = box_text + " the ray is parallel to a slab and outside it.";
    } else if (any(RayPolicy::overlaps(event.interval))) {
      text = format_text("{} it is flat, so the ray enters and leaves at once, at t = {}.",
                         box_text, t_near);
    } else if (t_far < ray_.t_min) {
      text = box_text + " it is behind the eye.";
    } else {
      text = format_text("{} the ray leaves one slab at t = {}, before it enters another at {}.",
                         box_text, t_far, t_near);
    }
    return append_summary(std::move(explanation));
  }

  Explanation explain_event(const PrimitiveTested& event) const {
    const std::string name = renderer_.format_primitive_name(event.primitive);
    Explanation explanation = begin_node_explanation();
    explanation.add_row("Tested").add_number("primitive", event.primitive,
                                             renderer_.get_primitive_noun());
    if (event.hit.is_valid()) explanation.add_number("t", event.hit.distance);
    explanation.add_row("Verdict").add_text("verdict", event.hit.is_valid() ? "hit" : "miss");
    explanation.narration =
        !event.hit.is_valid()
            ? format_text("The ray misses {}.", colorize(primitive_color_role, name))
            : format_text("The ray hits {} at t = {}, {}.", colorize(primitive_color_role, name),
                          event.hit.distance,
                          event.hit.is_closer_than(current_state_.previous_closest_hit)
                              ? "the closest so far"
                              : "which is not closer than the previous hit");
    return append_summary(std::move(explanation));
  }

  /// Draws the first `step` tests at low opacity, and the current test at full opacity.
  void draw_tests(const OverlayPainter3d& painter_3d, int step, auto get_color) const {
    const auto draw_test = [&](const TestRecord& test, double opacity, double width) {
      if (test.primitive >= 0) {
        painter_3d.draw_primitive(renderer_.geometry(), test.primitive,
                                  get_color(primitive_color_role, std::max(opacity, 0.7)), width);
      } else {
        painter_3d.draw_aabb(
            get_bvh().nodes()[test.node].box,
            get_color(result_color_roles[static_cast<size_t>(test.result)], opacity), width);
      }
    };
    for (const TestRecord& test : std::span(tests_).first(std::min<size_t>(step, tests_.size())))
      draw_test(test, 0.3, 1);
    if (step == 0) return;
    draw_test({current_state_.last_test.node, current_state_.last_test.result}, 1, 2);
    if (current_state_.last_test.primitive >= 0) draw_test(current_state_.last_test, 1, 2);
  }

  void draw_side_view(Ui& ui, Rect rect, int step) const {
    // Projects along the ray direction's smallest axis, so that the boxes appear as rectangles.
    const Float4 direction = {ray_.direction.x, ray_.direction.y, ray_.direction.z, 0};
    const Aabb direction_extent = {0, max(direction, -direction)};
    const int horizontal_axis = direction_extent.get_longest_axis();
    const int vertical_axis = get_longer_other_axis(direction_extent, horizontal_axis);
    const Rect pane =
        begin_pane(ui, rect,
                   format_text("The ray, seen along {}",
                               std::string(1, "xyz"[3 - horizontal_axis - vertical_axis])),
                   "The ray among the boxes that it has tested.");
    const BvhNode& root = get_bvh().nodes()[0];
    if (root.ref_count > 0) {
      const OverlayPainter3d painter_3d(ui, pane.inset(12), root.box, horizontal_axis,
                                        vertical_axis, direction[horizontal_axis] < 0);
      painter_3d.draw_primitives(renderer_.geometry(), get_bvh().get_node_refs(root),
                                 ui.get_color(ColorRole::muted, 0.4));
      draw_tests(painter_3d, step,
                 [&](ColorRole role, double opacity) { return ui.get_color(role, opacity); });
      const Vec3 far_point = ray_.at(100 + 2 * length(ray_.origin));
      const Vec3 end = current_state_.closest_hit.is_valid()
                           ? ray_.at(current_state_.closest_hit.distance)
                           : far_point;
      painter_3d.draw_segment(ray_.origin, far_point, ui.get_color(ColorRole::text, 0.3));
      painter_3d.draw_segment(ray_.origin, end, ui.get_color(ColorRole::text), 1.5);
      if (const auto screen_point = painter_3d.project_point(end);
          screen_point && current_state_.closest_hit.is_valid())
        ui.fill_circle(*screen_point, 4, ui.get_color(ColorRole::text));
    }
    ui.pop_clip();
  }

  void draw_visited_nodes(Ui& ui, Rect rect, int step) const {
    std::vector<NodeMark> marks;
    for (int index = 0; const TestRecord& test : tests_) {
      const bool is_executed = index++ < step;
      if (test.primitive >= 0) continue;
      marks.push_back({test.node,
                       is_executed
                           ? ui.get_color(result_color_roles[static_cast<size_t>(test.result)])
                           : ui.get_color(ColorRole::border),
                       step > 0 && test.node == current_state_.last_test.node});
    }
    const Rect pane =
        begin_pane(ui, rect, "BVH nodes visited",
                   format_text("It tests {} of {} boxes.", final_state_.counter.box_count,
                               get_bvh().nodes().size()));
    draw_bvh_diagram(ui, pane.inset(8), get_bvh(), marks);
    ui.pop_clip();
  }

  bool shows_heat_map_;
  bool is_measuring_ = false;
  HeatMapPanes panes_;
  Ray ray_;
  std::vector<TestRecord> tests_;  ///< the first `max_drawn_tests` tests of the traversal
  TraversalState final_state_;
  TraversalState current_state_;
};

}  // namespace

std::unique_ptr<Lesson> make_traversal_view(ProgressiveRenderer& renderer, bool shows_heat_map) {
  return std::make_unique<TraversalView>(renderer, shows_heat_map);
}

}  // namespace pixelstep::rays
