#include "lessons/rays/heat_map_panes.hpp"

#include <utility>

#include "core/text.hpp"
#include "lessons/rays/diagram.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::rays {

void HeatMapPanes::draw_scale(Ui& ui, Rect rect, const ProgressiveRenderer& renderer) {
  const int max_test_count = renderer.get_heat_map_max();
  const bool is_complete = renderer.is_done();
  if (is_complete && std::exchange(histogram_image_version_, renderer.get_image_version()) !=
                         renderer.get_image_version()) {
    histogram_.assign(max_test_count + 1, 0);
    mean_test_count_ = 0;
    for (const int32_t test_count : renderer.pixel_data()) {
      ++histogram_[std::min(test_count, max_test_count)];
      mean_test_count_ += test_count / static_cast<double>(renderer.pixel_data().size());
    }
  }
  const std::string title =
      is_complete ? format_text("{} tests per pixel on average", format_number(mean_test_count_, 1))
                  : "Tests per pixel";
  rect = begin_pane(ui, rect, title, "How many pixels need each number of tests.").inset(12, 4);
  const Rect labels = rect.cut_bottom(20);
  ui.draw_text(labels, "0", {.color_role = ColorRole::muted});
  ui.draw_text(labels, format_text("{} or more", max_test_count),
               {.color_role = ColorRole::muted, .align = Align::right});
  const Rect scale_rect = rect.cut_bottom(8);
  // Excludes test counts 0 and 1: background pixels, whose rays miss the root node.
  const int max_bar_value =
      is_complete ? std::max(1, *std::max_element(histogram_.begin() + 2, histogram_.end())) : 1;
  for (int test_count = 0; test_count <= max_test_count; ++test_count) {
    const auto get_edge_x = [&](int edge) {
      return mix(rect.left, rect.right, edge / (max_test_count + 1.0));
    };
    ui.fill_rect(
        {get_edge_x(test_count), scale_rect.top, get_edge_x(test_count + 1), scale_rect.bottom},
        get_heat_map_color(1.0 * test_count / max_test_count));
    const double height =
        is_complete
            ? std::min(1.0, 1.0 * histogram_[test_count] / max_bar_value) * (rect.height() - 8)
            : 0;
    if (height > 0)
      ui.fill_rect({get_edge_x(test_count), rect.bottom - 2 - height, get_edge_x(test_count + 1),
                    rect.bottom - 2},
                   ui.get_color(ColorRole::muted, 0.6));
  }
  ui.pop_clip();
}

void HeatMapPanes::draw(WidgetContext& context, Rect rect, const ProgressiveRenderer& renderer) {
  Ui& ui = context.ui;
  if (benchmark_) {
    if (rect.height() > 400) draw_scale(ui, rect.cut_top(76).inset(10, 4), renderer);
    const auto [tests_pane, times_pane] = split_into_panes(rect, 0.5);
    return benchmark_->draw(ui, tests_pane, times_pane);
  }
  const auto [upper_pane, lower_pane] = split_into_panes(rect, 0.5);
  draw_scale(ui, upper_pane, renderer);
  Rect pane = begin_pane(ui, lower_pane, "As a scene grows", "").inset(14, 8);
  constexpr std::string_view prompt_text =
      "Time brute force and both kinds of BVH on growing subsets of this scene, on this machine.";
  const double text_height = ui.measure_paragraph_height(pane.width(), prompt_text) + 10;
  const bool text_fits = text_height + min_touch_size <= pane.height();
  pane.cut_top((pane.height() - min_touch_size - (text_fits ? text_height : 0)) / 2);
  if (text_fits) ui.draw_paragraph(pane.cut_top(text_height), prompt_text);
  const ButtonOptions measure_button = {.name = "Measure", .variant = ButtonVariant::filled};
  if (draw_button(ui,
                  pane.cut_top(min_touch_size).cut_left(measure_button_width(ui, measure_button)),
                  measure_button))
    context.state.apply_query("measure=on");
  ui.pop_clip();
}

}  // namespace pixelstep::rays
