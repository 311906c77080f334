// The shadows and reflections view: the ray tree of one pixel.
#include "core/text.hpp"
#include "lessons/rays/diagram.hpp"
#include "lessons/rays/renderer_view.hpp"
#include "mistakes/rays_mistakes.hpp"
#include "raytrace/whitted.hpp"

namespace pixelstep::rays {
namespace {

constexpr ColorRole ray_color_role = ColorRole::accent;
constexpr ColorRole lit_color_role = ColorRole::b;
constexpr ColorRole occluded_color_role = ColorRole::a;

/// A primary or reflection ray and its results. Step numbers are 1-based; 0 means no such step.
struct BounceRecord {
  RayTraced ray_event;
  ShadowRayTraced shadow_event{};
  Color color = black;  ///< the color returned along the ray
  int ray_step = 0;
  int shadow_step = 0;
  int color_step = 0;

  bool is_lit() const { return shadow_event.faces_light && !shadow_event.occluder.is_valid(); }
  ColorRole get_shadow_color_role() const {
    return is_lit() ? lit_color_role : occluded_color_role;
  }
};

class SceneView : public RendererView {
 public:
  using RendererView::RendererView;

  void run(ImageView image, StepController& controller) override {
    renderer_.copy_image_to(image);
    bounces_.clear();
    if (!renderer_.is_ready()) return;
    // Records the whole ray tree first, so that its layout is the same at every step.
    int step = 0;
    int depth = 0;
    trace_selected_pixel([&](const auto& event) {
      record_event(event, ++step, depth);
      return false;
    });
    trace_selected_pixel(StepProbe{
        controller, [&](const auto& event, SourceLocation source) {
          return controller.is_stopped() ||
                 controller.report_step(renderer_.get_selected_pixel(), true, source, [&] {
                   return explain_event(event, find_depth_for_step(controller.get_step_count()));
                 });
        }});
  }

  std::string_view get_step_unit() const override { return "ray"; }

  Explanation explain_initial_state(int /*step_count*/) const override {
    const Pixel pixel = renderer_.get_selected_pixel();
    Explanation explanation = {.pixel = pixel};
    explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
    explanation.narration = format_text(
        "{}Each hit sends a shadow ray to the light and a reflection ray onward. Step through "
        "those of pixel {}, or click another.",
        renderer_.get_warning_text(), format_pair(pixel.x, pixel.y));
    return explanation;
  }

  ListingName get_entry_function_name() const override { return listing("trace_whitted"); }
  void draw_chart(Ui& ui, Rect rect, int /*step*/) override {
    renderer_.draw_timing_chart(ui, rect);
  }

  void configure(const ParameterState& state) override {
    RendererView::configure(state);
    light_handle_ = make_light_handle(state);
  }
  std::vector<DragHandle> get_handles() const override { return {light_handle_}; }
  void move_handle(const DragHandle& /*handle*/, Point to, ParameterState& state) const override {
    move_light(to, state);
  }

  std::vector<std::string> get_legend() const override {
    return {colorize(ray_color_role, "—") + " primary or reflection ray",
            colorize(lit_color_role, "—") + " reaches the light",
            colorize(occluded_color_role, "—") + " in shadow"};
  }

  void draw_overlay(const OverlayContext& overlay) const override {
    if (!renderer_.is_ready()) return;
    const OverlayPainter3d painter_3d(overlay, renderer_.scene().uniforms());
    const auto draw_ray = [&](const Ray& ray, const Hit& hit, ColorRole color_role) {
      const float miss_distance = 1.2f /
                                  static_cast<float>(renderer_.scene().uniforms().world_scale) /
                                  length(ray.direction);
      const Vec3 end = ray.at(hit.is_valid() ? hit.distance : miss_distance);
      painter_3d.draw_segment(ray.origin, end, replace_alpha(black, 150), 4);
      painter_3d.draw_segment(ray.origin, end, get_overlay_color(color_role), 2);
      if (const auto screen_point = painter_3d.project_point(end); screen_point && hit.is_valid()) {
        overlay.painter.fill_circle(*screen_point, 4.5, replace_alpha(black, 180));
        overlay.painter.fill_circle(*screen_point, 3, get_overlay_color(color_role));
      }
    };
    for (const BounceRecord& bounce : bounces_) {
      if (bounce.ray_step > 1 && bounce.ray_step <= overlay.step)
        draw_ray(bounce.ray_event.ray, bounce.ray_event.hit, ray_color_role);
      if (bounce.shadow_event.faces_light && bounce.shadow_step <= overlay.step)
        draw_ray(bounce.shadow_event.ray, bounce.shadow_event.occluder,
                 bounce.get_shadow_color_role());
    }
  }

  void draw_secondary_view(WidgetContext& context, Rect rect) override;

 private:
  void trace_selected_pixel(auto probe) const {
    const Scene& scene = renderer_.scene();
    const Ray ray = scene.ray_generator()
                        .select_sample(0, renderer_.get_sample_count())
                        .generate_ray(renderer_.get_selected_pixel());
    visit_ray_policy(renderer_.mistake(), [&]<class Policy>(Policy) {
      const ScalarIntersector<Policy> intersector{scene};
      trace_whitted(intersector, ray, intersector(ray), scene.options().max_bounces, probe);
    });
  }

  void record_event(const RayTraced& ray_event, int step, int& depth) {
    depth = static_cast<int>(bounces_.size());
    bounces_.push_back({.ray_event = ray_event,
                        .color = to_color(ray_event.color),
                        .ray_step = step,
                        .color_step = step});
  }
  void record_event(const ShadowRayTraced& shadow_event, int step, int& depth) {
    BounceRecord& bounce = bounces_[depth];
    bounce.shadow_event = shadow_event;
    bounce.color = to_color(shadow_event.color);
    bounce.shadow_step = bounce.color_step = step;
  }
  void record_event(const ColorsBlended& blend_event, int step, int& depth) {
    BounceRecord& bounce = bounces_[--depth];
    bounce.color = to_color(blend_event.color);
    bounce.color_step = step;
  }

  int find_depth_for_step(int step) const {
    const auto found = std::ranges::find_if(bounces_, [&](const BounceRecord& bounce) {
      return step == bounce.ray_step || step == bounce.shadow_step || step == bounce.color_step;
    });
    return static_cast<int>(found - bounces_.begin());
  }

  std::string_view get_ray_kind(int depth) const {
    if (depth == 0) return "primary ray";
    return bounces_[depth].ray_event.ray.layer_count > 0 ? "transmitted ray" : "reflection ray";
  }

  std::string format_ray_name(int depth) const {
    return depth == 0 ? "primary ray" : format_text("{} {}", get_ray_kind(depth), depth);
  }

  std::string format_hit_name(int depth) const {
    const Hit& hit = bounces_[depth].ray_event.hit;
    return hit.is_valid() ? renderer_.format_primitive_name(hit.primitive) : "the sky";
  }

  Explanation begin_explanation(std::string_view kind, int depth) const {
    Explanation explanation;
    explanation.add_row("Screen pixel")
        .add_number("x", renderer_.get_selected_pixel().x)
        .add_number("y", renderer_.get_selected_pixel().y);
    explanation.add_row("Step").add_text("kind", kind).add_number("bounce", depth);
    return explanation;
  }

  void add_ray_rows(Explanation& explanation, const Ray& ray, const Hit& hit) const {
    explanation.add_row("Origin, mesh").add_text("origin", format_vec3(ray.origin));
    explanation.add_row("Direction, mesh").add_text("direction", format_vec3(ray.direction));
    explanation.add_row("Hit").add_text(
        "hit", hit.is_valid() ? renderer_.format_primitive_name(hit.primitive) : "nothing");
    if (hit.is_valid()) explanation.add_number("t", hit.distance);
  }

  Explanation explain_event(const RayTraced& ray_event, int depth) const {
    Explanation explanation = begin_explanation(get_ray_kind(depth), depth);
    add_ray_rows(explanation, ray_event.ray, ray_event.hit);
    const std::string ray_text =
        depth == 0 ? format_text("The {}", colorize(ray_color_role, "primary ray"))
                   : format_text("From {}, the {}", format_hit_name(depth - 1),
                                 colorize(ray_color_role, get_ray_kind(depth)));
    explanation.narration =
        ray_event.hit.is_valid()
            ? format_text("{} first hits {}, at t = {}.", ray_text, format_hit_name(depth),
                          ray_event.hit.distance)
            : format_text("{} hits nothing, so it returns the sky color, {}.", ray_text,
                          format_hex_color(to_color(ray_event.color)));
    return explanation;
  }

  Explanation explain_event(const ShadowRayTraced& shadow_event, int depth) const {
    const BounceRecord& bounce = bounces_[depth];
    const Color color = to_color(shadow_event.color);
    Explanation explanation = begin_explanation("shadow ray", depth);
    add_ray_rows(explanation, shadow_event.ray, shadow_event.occluder);
    explanation.add_color("color", color);
    const std::string ray_text =
        format_text("The {} from {}", colorize(bounce.get_shadow_color_role(), "shadow ray"),
                    format_hit_name(depth));
    std::string& text = explanation.narration;
    if (!shadow_event.faces_light) {
      text = format_text("Here {} faces away from the light, so it needs no shadow ray.",
                         format_hit_name(depth));
    } else if (!renderer_.scene().options().has_shadows) {
      text = format_text("Shadows are off, so {} is lit here without a shadow ray.",
                         format_hit_name(depth));
    } else if (!shadow_event.occluder.is_valid()) {
      text = ray_text + " reaches the light unoccluded.";
    } else if (shadow_event.occluder.distance < 0) {
      text = format_text("{} is occluded by {}, although that is behind its origin.", ray_text,
                         renderer_.format_primitive_name(shadow_event.occluder.primitive));
    } else if (shadow_event.occluder.primitive == bounce.ray_event.hit.primitive &&
               shadow_event.occluder.distance < 1e-2f) {
      text = format_text(
          "{} hits that same surface at t = {}: rounding put its origin below it (shadow acne).",
          ray_text, format_number(shadow_event.occluder.distance, 9));
    } else {
      text = format_text("{} is occluded by {}, so the point is in shadow.", ray_text,
                         renderer_.format_primitive_name(shadow_event.occluder.primitive));
    }
    text += format_text(" Its local color is {}.", format_hex_color(color));
    return explanation;
  }

  Explanation explain_event(const ColorsBlended& blend_event, int depth) const {
    const Color color = to_color(blend_event.color);
    Explanation explanation = begin_explanation("mix", depth);
    explanation.add_row("Local, next ray")
        .add_color("own", to_color(blend_event.local_color))
        .add_color("seen", to_color(blend_event.next_color));
    explanation.add_row("Blend").add_number("mirror", blend_event.weight).add_color("color", color);
    explanation.narration =
        format_text("Back at {}, {} of the local color {} and {} of the next ray's {} make {}{}.",
                    format_hit_name(depth), 1 - blend_event.weight,
                    format_hex_color(to_color(blend_event.local_color)), blend_event.weight,
                    format_hex_color(to_color(blend_event.next_color)), format_hex_color(color),
                    depth > 0                          ? ""
                    : renderer_.get_sample_count() > 1 ? ", the color of the pixel's first sample"
                                                       : ", the pixel's color");
    return explanation;
  }

  std::vector<BounceRecord> bounces_;
  DragHandle light_handle_;
};

void SceneView::draw_secondary_view(WidgetContext& context, Rect rect) {
  Ui& ui = context.ui;
  const Pixel pixel = renderer_.get_selected_pixel();
  std::string description;
  for (int depth = 0; depth < std::ssize(bounces_); ++depth)
    description += format_text("{}: {}. ", format_ray_name(depth), format_hit_name(depth));
  const Rect pane =
      begin_pane(ui, rect.inset(10, 4),
                 format_text("Ray tree of pixel {}", format_pair(pixel.x, pixel.y)), description);

  // The primary and reflection rays are drawn vertically, with a horizontal shadow ray at each hit.
  const double bounce_count = static_cast<double>(bounces_.size());
  const double row_spacing =
      std::clamp((pane.height() - 36) / std::max(bounce_count, 1.0), 22.0, 88.0);
  const int current_depth = context.step > 0 ? find_depth_for_step(context.step) : 0;
  const double overflow = std::max(0.0, (current_depth + 1) * row_spacing + 32 - pane.height());
  Point parent_position = {
      pane.left + 26,
      std::max(pane.top + 16, pane.center().y - bounce_count * row_spacing / 2) - overflow};
  ui.fill_circle(parent_position, 4, ui.get_color(ColorRole::text));
  ui.draw_text(Rect::from_center(parent_position + Point{18, 0}, 0), "eye");
  for (int depth = 0; depth < std::ssize(bounces_); ++depth) {
    const BounceRecord& bounce = bounces_[depth];
    const auto get_step_color = [&](ColorRole color_role, int event_step) {
      return event_step <= context.step ? ui.get_color(color_role)
                                        : ui.get_color(ColorRole::border);
    };
    const Point node_position = parent_position + Point{0, row_spacing};
    const bool is_traced = bounce.ray_step <= context.step;
    const double node_radius = std::min(10.0, row_spacing / 3);
    if (row_spacing > 40) {
      ui.draw_arrow(parent_position + Point{0, node_radius + 2},
                    node_position - Point{0, node_radius + 3},
                    get_step_color(ray_color_role, bounce.ray_step));
    } else {
      ui.draw_line(parent_position + Point{0, node_radius}, node_position,
                   get_step_color(ray_color_role, bounce.ray_step), 2);
    }
    if (row_spacing > 60) {
      ui.draw_text(Rect::from_center(mix(parent_position, node_position, 0.5) + Point{18, 0}, 0),
                   format_ray_name(depth),
                   {.color_role = is_traced ? ray_color_role : ColorRole::muted});
    }
    const bool has_local_color = bounce.shadow_step > 0 && bounce.shadow_step <= context.step;
    ui.fill_circle(node_position, node_radius + 1,
                   get_step_color(ColorRole::muted, bounce.ray_step));
    ui.fill_circle(node_position, node_radius,
                   bounce.color_step <= context.step ? bounce.color
                   : has_local_color                 ? to_color(bounce.shadow_event.color)
                                                     : ui.get_color(ColorRole::background));
    if (context.step > 0 && depth == current_depth)
      ui.stroke_circle(node_position, node_radius + 4, ui.get_color(ColorRole::text), 1.5);
    parent_position = node_position;

    Rect row = {node_position.x + 18, node_position.y, pane.right - 10, node_position.y};
    const std::string hit_name = format_hit_name(depth);
    ui.draw_text(row.cut_left(std::max(84.0, ui.measure_text_width(hit_name) + 8)), hit_name,
                 {.color_role = is_traced ? ColorRole::text : ColorRole::muted});
    if (bounce.shadow_step == 0) continue;
    const Rect shadow_arrow_rect = row.cut_left(std::clamp(row.width() - 140, 20.0, 60.0));
    if (bounce.shadow_event.faces_light)
      ui.draw_arrow(shadow_arrow_rect.top_left(), {shadow_arrow_rect.right - 6, node_position.y},
                    get_step_color(bounce.get_shadow_color_role(), bounce.shadow_step));
    const std::string shadow_label =
        bounce.is_lit() ? "the light"
        : bounce.shadow_event.faces_light
            ? renderer_.format_primitive_name(bounce.shadow_event.occluder.primitive)
            : "faces away";
    if (has_local_color)
      ui.draw_truncated_text(row, shadow_label, {.color_role = bounce.get_shadow_color_role()});
  }
  ui.pop_clip();
}

}  // namespace

std::unique_ptr<Lesson> make_scene_view(ProgressiveRenderer& renderer) {
  return std::make_unique<SceneView>(renderer);
}

}  // namespace pixelstep::rays
