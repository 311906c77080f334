#include "lessons/rays/build_view.hpp"

#include <utility>

#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/rays/diagram.hpp"

namespace pixelstep::rays {
namespace {

std::string format_axis_name(int axis) {
  return colorize(get_vertex_color_role(axis), std::string(1, "xyz"[axis]));
}

/// Returns the 1-based step that splits `node`.
int get_split_step(const BvhNode& node) { return static_cast<int>(node.first_child + 1) / 2; }

}  // namespace

void BuildView::update_lookup_tables() {
  if (std::exchange(indexed_bvh_version_, renderer_.get_bvh_version()) ==
      renderer_.get_bvh_version())
    return;
  split_node_indices_.resize(get_bvh().get_split_count());
  for (uint32_t index = 0; const BvhNode& node : get_bvh().nodes()) {
    if (!node.is_leaf()) split_node_indices_[get_split_step(node) - 1] = index;
    ++index;
  }
  ref_indices_.resize(renderer_.geometry().get_primitive_count());
  for (uint32_t ref_index = 0;
       const PrimitiveRef& ref : get_bvh().get_node_refs(get_bvh().nodes()[0])) {
    ref_indices_[ref.get_primitive_index()] = ref_index++;
  }
  split_cache_.clear();
}

void BuildView::run(ImageView image, StepController& controller) {
  has_current_split_ = false;
  if (!renderer_.is_ready()) return;
  update_lookup_tables();
  renderer_.copy_image_to(image);
  controller.skip_steps(
      std::min(controller.get_skippable_step_count(), get_bvh().get_split_count()));
  while (!controller.is_stopped() && controller.get_step_count() < get_bvh().get_split_count()) {
    load_split(split_node_indices_[controller.get_step_count()]);
    controller.report_step({}, true, current_split_.source, [&] { return explain_split(); });
  }
  if (controller.is_count_only() || controller.get_step_count() == 0) return;
  load_split(split_node_indices_[controller.get_step_count() - 1]);
  has_current_split_ = true;
  tint_children(image);
}

void BuildView::load_split(uint32_t index) {
  const auto found = std::ranges::find(split_cache_, index, &SplitRecord::node_index);
  if (found != split_cache_.end()) {
    current_split_ = *found;
    return;
  }
  replay_split(index);
  if (split_cache_.size() == 2) split_cache_.erase(split_cache_.begin());
  split_cache_.push_back(current_split_);
}

std::vector<uint32_t> BuildView::find_path_to_leaf(uint32_t ref_index) const {
  std::vector<uint32_t> path = {0};
  for (const std::span nodes = get_bvh().nodes(); !nodes[path.back()].is_leaf();) {
    const uint32_t lower_child = nodes[path.back()].first_child;
    path.push_back(ref_index < nodes[lower_child + 1].first_ref ? lower_child : lower_child + 1);
  }
  return path;
}

bool BuildView::on_click(Pixel pixel, ParameterState& state) {
  if (!renderer_.is_done() || !renderer_.grid().contains(pixel)) return true;
  const int32_t primitive = renderer_.pixel_data()[pixel.y * renderer_.grid().width() + pixel.x];
  if (primitive < 0) return true;
  int next_step = 1;
  for (const uint32_t index : find_path_to_leaf(ref_indices_[primitive])) {
    next_step = get_split_step(get_bvh().nodes()[index]);
    if (next_step > state.get(keys::step)) break;
  }
  state.set(keys::step, std::max(1.0, 1.0 * next_step));
  return true;
}

float BuildView::get_candidate_plane(const SplitCandidate& candidate) const {
  return get_bvh()
      .make_bin_mapping(get_current_node(), current_split_.centroid_bounds)
      .get_bin_plane(candidate.axis, candidate.bin);
}

float BuildView::get_chosen_plane() const {
  return current_split_.is_sah_split ? get_candidate_plane(*std::ranges::min_element(
                                           current_split_.candidates, {}, &SplitCandidate::cost))
                                     : current_split_.median_plane;
}

double BuildView::to_expected_tests(float cost) const {
  const double area = get_current_node().box.compute_half_area();
  return area > 0 ? cost / area : get_current_node().ref_count;
}

double BuildView::compute_chosen_cost() const {
  const auto compute_child_cost = [&](int child_index) {
    return Bin{get_child(child_index).box, static_cast<int>(get_child(child_index).ref_count)}
        .compute_cost();
  };
  return to_expected_tests(compute_child_cost(0) + compute_child_cost(1));
}

ListingName BuildView::get_entry_function_name() const {
  return get_bvh().options().method == SplitMethod::sah ? listing("find_best_sah_split")
                                                        : listing("split_at_median");
}

Explanation BuildView::explain_initial_state(int step_count) const {
  const std::string primitive_count_text =
      format_count(renderer_.geometry().get_primitive_count(), renderer_.get_primitive_noun());
  Explanation explanation;
  explanation.add_row("Root").add_number("count", renderer_.geometry().get_primitive_count());
  if (!renderer_.is_ready()) {
    explanation.narration = format_text("The BVH of {} is being built.", primitive_count_text);
  } else if (step_count == 0) {
    explanation.narration = format_text("{}One leaf can hold {}, so there is nothing to split.",
                                        renderer_.get_warning_text(), primitive_count_text);
  } else {
    explanation.add_row("Whole BVH")
        .add_number("leaves", step_count + 1)
        .add_number("depth", get_bvh().get_depth());
    explanation.narration = format_text(
        "{}A bounding volume hierarchy (BVH) starts as one box around all {}. Step to split it "
        "until no box has more than {}: {} in all.",
        renderer_.get_warning_text(), primitive_count_text, get_bvh().options().leaf_size,
        format_count(step_count, "split"));
  }
  return explanation;
}

Explanation BuildView::explain_split() const {
  const int axis = get_current_node().axis;
  Explanation explanation = {.watched = current_split_.watched};
  explanation.add_row("Node")
      .add_number("node", current_split_.node_index, "index")
      .add_number("depth", get_current_node().depth)
      .add_number("count", get_current_node().ref_count);
  explanation.add_row("Plane, mesh")
      .add_text("axis", format_axis_name(axis))
      .add_number("plane", get_chosen_plane(), "at");
  explanation.add_row("Children")
      .add_number("lower", get_child(0).ref_count)
      .add_number("upper", get_child(1).ref_count);
  explanation.add_row("Fraction of area")
      .add_number("lower_area", to_expected_tests(get_child(0).box.compute_half_area()), "lower")
      .add_number("upper_area", to_expected_tests(get_child(1).box.compute_half_area()), "upper");
  explanation.add_row("Expected tests").add_number("cost", compute_chosen_cost());

  const std::string plane_text = format_text("{} = {}", format_axis_name(axis), get_chosen_plane());
  const std::string partition_text =
      format_text("{} into {} and {}",
                  format_count(get_current_node().ref_count, renderer_.get_primitive_noun()),
                  colorize(child_color_roles[0], format_number(get_child(0).ref_count)),
                  colorize(child_color_roles[1], format_number(get_child(1).ref_count)));
  if (current_split_.candidates.empty()) {
    explanation.narration =
        format_text("No plane can separate centroids that coincide, so their list is halved: {}.",
                    partition_text);
  } else if (current_split_.is_sah_split) {
    explanation.narration = format_text(
        "Of {}, {} is the cheapest. It divides {}, and a ray in this box can expect to test {} "
        "of them.",
        format_count(static_cast<double>(current_split_.candidates.size()), "plane"), plane_text,
        partition_text, format_number(compute_chosen_cost(), 1));
  } else {
    explanation.narration = format_text(
        "The median, {}, divides {}. A ray in this box can expect to test {} of them; the best "
        "SAH plane gives {}.",
        plane_text, partition_text, format_number(compute_chosen_cost(), 1),
        format_number(
            to_expected_tests(
                std::ranges::min(current_split_.candidates, {}, &SplitCandidate::cost).cost),
            1));
  }
  return explanation;
}

void BuildView::draw_overlay(const OverlayContext& overlay) const {
  if (!renderer_.is_ready()) return;
  const OverlayPainter3d painter_3d(overlay, renderer_.scene().uniforms());
  if (!has_current_split_)
    return painter_3d.draw_aabb(get_bvh().nodes()[0].box, get_overlay_color(ColorRole::text, 0.8),
                                1.5);
  const int axis = get_current_node().axis;
  painter_3d.draw_aabb(get_current_node().box, get_overlay_color(ColorRole::text, 0.45));
  for (int child_index = 0; child_index < 2; ++child_index)
    painter_3d.draw_aabb(get_child(child_index).box,
                         get_overlay_color(child_color_roles[child_index]), 1.5);
  painter_3d.draw_aabb(flatten_box(get_current_node().box, axis, get_chosen_plane()),
                       get_overlay_color(get_vertex_color_role(axis)), 2);

  // A ring highlights a node with less than 1/1000 of the root's area.
  const Float4 centroid = get_current_node().box.get_centroid();
  const auto screen_point = painter_3d.project_point({centroid.x, centroid.y, centroid.z});
  if (screen_point && get_current_node().box.compute_half_area() <
                          get_bvh().nodes()[0].box.compute_half_area() / 1000)
    overlay.painter.stroke_circle(*screen_point, 18, get_overlay_color(ColorRole::text), 1.5);
}

std::vector<std::string> BuildView::get_legend() const {
  return {colorize(child_color_roles[0], "■") + " lower child",
          colorize(child_color_roles[1], "■") + " upper child",
          format_text("planes across {}, {}, {}", format_axis_name(0), format_axis_name(1),
                      format_axis_name(2)),
          "○ chosen"};
}

void BuildView::draw_costs(Ui& ui, Rect rect) const {
  const double max_tests = get_current_node().ref_count;
  double min_tests = compute_chosen_cost();
  for (const SplitCandidate& candidate : current_split_.candidates)
    min_tests = std::min(min_tests, to_expected_tests(candidate.cost));
  min_tests = std::floor(min_tests * 0.9);
  const TextStyle label_style = {
      .color_role = ColorRole::muted, .font_face = FontFace::mono, .align = Align::right};
  rect = rect.inset(10, 13);
  const Rect labels = rect.cut_left(ui.measure_text_width(format_number(max_tests), label_style));
  rect.cut_left(8);
  const auto to_chart_point = [&](int axis, float plane, double tests) {
    const float extent = get_current_node().box.high[axis] - get_current_node().box.low[axis];
    return Point{mix(rect.left, rect.right,
                     extent > 0 ? (plane - get_current_node().box.low[axis]) / extent : 0.5),
                 mix(rect.bottom, rect.top, (tests - min_tests) / (max_tests - min_tests))};
  };
  for (const auto [value, y] : {Point{max_tests, rect.top}, Point{min_tests, rect.bottom}}) {
    ui.draw_top_border({rect.left, y, rect.right, y + 1}, ColorRole::grid);
    ui.draw_text({labels.left, y, labels.right, y}, format_number(value), label_style);
  }
  Point previous_point;
  for (const SplitCandidate& candidate : current_split_.candidates) {
    const Point screen_point = to_chart_point(candidate.axis, get_candidate_plane(candidate),
                                              to_expected_tests(candidate.cost));
    const Color color = ui.get_color(get_vertex_color_role(candidate.axis));
    if (candidate.bin > 1)
      ui.draw_line(previous_point, screen_point, color,
                   candidate.axis == get_current_node().axis ? 2 : 1);
    ui.fill_circle(screen_point, 2.25, color);
    previous_point = screen_point;
  }
  ui.stroke_circle(
      to_chart_point(get_current_node().axis, get_chosen_plane(), compute_chosen_cost()), 7,
      ui.get_color(ColorRole::text), 2);
}

void BuildView::draw_secondary_view(WidgetContext& context, Rect rect) {
  if (!renderer_.is_ready() || renderer_.geometry().get_primitive_count() == 0) return;
  Ui& ui = context.ui;
  const auto [upper_pane, lower_pane] = split_into_panes(rect, 0.55);
  const BvhNode& displayed_node = has_current_split_ ? get_current_node() : get_bvh().nodes()[0];
  int horizontal_axis =
      has_current_split_ ? displayed_node.axis : displayed_node.box.get_longest_axis();
  int vertical_axis = get_longer_other_axis(displayed_node.box, horizontal_axis);
  if (horizontal_axis == 1 || vertical_axis == 0) std::swap(horizontal_axis, vertical_axis);
  const Rect node_pane = begin_pane(
      ui, upper_pane,
      format_text("The node, seen along {}", format_axis_name(3 - horizontal_axis - vertical_axis)),
      "Its candidate planes, and the boxes of its children.");
  const OverlayPainter3d painter_3d(ui, node_pane.inset(12), displayed_node.box, horizontal_axis,
                                    vertical_axis);
  painter_3d.draw_aabb(displayed_node.box, ui.get_color(ColorRole::muted));
  if (has_current_split_) {
    for (const SplitCandidate& candidate : current_split_.candidates) {
      if (candidate.axis != horizontal_axis && candidate.axis != vertical_axis) continue;
      painter_3d.draw_aabb(
          flatten_box(displayed_node.box, candidate.axis, get_candidate_plane(candidate)),
          ui.get_color(get_vertex_color_role(candidate.axis), 0.15));
    }
    for (int child_index = 0; child_index < 2; ++child_index) {
      painter_3d.draw_primitives(renderer_.geometry(),
                                 get_bvh().get_node_refs(get_child(child_index)),
                                 ui.get_color(child_color_roles[child_index], 0.55));
      painter_3d.draw_aabb(get_child(child_index).box, ui.get_color(child_color_roles[child_index]),
                           1.5);
    }
    painter_3d.draw_aabb(flatten_box(displayed_node.box, displayed_node.axis, get_chosen_plane()),
                         ui.get_color(get_vertex_color_role(displayed_node.axis)), 2);
  } else {
    painter_3d.draw_primitives(renderer_.geometry(), get_bvh().get_node_refs(displayed_node),
                               ui.get_color(ColorRole::muted));
  }
  ui.pop_clip();

  const Rect cost_pane =
      begin_pane(ui, lower_pane, "Cost of each plane",
                 "The tests that a ray can expect, by the plane's position in the box.");
  if (has_current_split_) draw_costs(ui, cost_pane);
  ui.pop_clip();
}

void BuildView::draw_chart(Ui& ui, Rect rect, int step) {
  if (renderer_.draw_timing_chart(ui, rect) || !renderer_.is_ready()) return;
  draw_chart_title(ui, rect, "The BVH so far", format_count(step, "split"));
  // Marks the first four levels and the path from the root to the current split.
  std::vector<NodeMark> marks;
  for (uint32_t index = 0; index <= 2u * step && get_bvh().nodes()[index].depth < 4; ++index) {
    marks.push_back({index, ui.get_color(ColorRole::muted)});
  }
  const auto set_mark = [&](NodeMark new_mark) {
    std::erase_if(
        marks, [&](const NodeMark& existing_mark) { return existing_mark.node == new_mark.node; });
    marks.push_back(new_mark);
  };
  if (has_current_split_) {
    for (const uint32_t index : find_path_to_leaf(get_current_node().first_ref)) {
      const bool is_current = index == current_split_.node_index;
      set_mark({index, ui.get_color(ColorRole::text), is_current});
      for (uint32_t child_index = 0; child_index < 2; ++child_index) {
        set_mark({get_bvh().nodes()[index].first_child + child_index,
                  ui.get_color(is_current ? child_color_roles[child_index] : ColorRole::muted)});
      }
      if (is_current) break;
    }
  }
  draw_bvh_diagram(ui, rect.inset(4), get_bvh(), marks);
}

}  // namespace pixelstep::rays
