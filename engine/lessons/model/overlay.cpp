#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/common/history_format.hpp"
#include "lessons/common/time_slice.hpp"
#include "lessons/model/model_lesson.hpp"
#include "pipeline/debug_views.hpp"

namespace pixelstep {
namespace {

/// Draws the overdraw view's color legend along the bottom of the image.
void draw_overdraw_legend(const OverlayContext& overlay) {
  const auto& [painter, view, step] = overlay;
  Rect row =
      view.get_screen_rect(view.get_grid()).intersect(view.get_viewport()).inset(8).cut_bottom(22);
  for (int count = 8; count > 0 && row.width() >= 24; --count) {
    const Rect cell = row.cut_right(24);
    painter.fill_rect(cell, get_overdraw_color(count));
    const bool is_dark_cell = count < 4;
    painter.draw_text(
        cell, count == 8 ? "8+" : format_number(count),
        {.color_role =
             is_dark_cell == painter.is_dark_theme() ? ColorRole::text : ColorRole::background,
         .font_face = FontFace::bold,
         .align = Align::center});
  }
}

std::string format_milliseconds(double milliseconds) {
  return format_number(milliseconds, 1) + " ms";
}

}  // namespace

/// Outlines the current primitive, and draws a ring around it if its edges are under 24 screen
/// pixels.
void ModelLesson::draw_current_primitive(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  if (!current_primitive_ || step == last_step_count_) return;
  for (const Triple<FixedPoint2>& outline :
       get_clipped_outlines(get_binned_draw(), *current_primitive_)) {
    const auto vertices = outline.map(
        [&](FixedPoint2 position) { return view.to_screen(to_pixel_coordinates(position)); });
    const auto [a, b, c] = vertices;
    if (std::max({length(b - a), length(c - b), length(a - c)}) < 24) {
      painter.stroke_circle((a + b + c) / 3, 18, painter.get_color(ColorRole::background), 3.5);
      painter.stroke_circle((a + b + c) / 3, 18, painter.get_color(ColorRole::accent), 1.5);
    }
    for (const bool is_halo : {true, false}) {
      for (int i = 0; i < 3; ++i) {
        painter.draw_line(
            vertices[(i + 1) % 3], vertices[(i + 2) % 3],
            painter.get_color(is_halo ? ColorRole::background : get_vertex_color_role(i)),
            is_halo ? 3.5 : 1.5);
      }
    }
  }
}

void ModelLesson::draw_overlay(const OverlayContext& overlay) const {
  viewport_rect_ = overlay.view.get_viewport();
  if (!is_ready()) return;
  if (get_inspected_primitive()) return inspector_.draw(overlay);
  const auto& [painter, view, step] = overlay;
  draw_current_primitive(overlay);
  if (selected_pixel_ && view.get_cell_size() >= 16) view.draw_cursor(painter, *selected_pixel_);
  view.draw_cell_labels(painter, 9, 2, [&](Pixel pixel) {
    return format_text("{}, {}\n{}", pixel.x, pixel.y,
                       format_depth(get_binned_draw(), depth_buffer_.get_depth(pixel)));
  });
  if (state_.get(model_keys::view) == ViewMode::overdraw) draw_overdraw_legend(overlay);
}

std::vector<std::string> ModelLesson::get_legend() const {
  if (get_inspected_primitive()) return inspector_.get_legend();
  std::vector<std::string> items;
  if (state_.get(keys::timing) && is_ready())
    items.push_back(format_milliseconds(render_job_.times().get_total_ms()));
  if (state_.get(model_keys::view) == ViewMode::depth) items.emplace_back("Near is white");
  if (state_.get(model_keys::view) == ViewMode::overdraw)
    items.emplace_back("Triangles over each pixel");
  if (accepts_drag()) items.insert(items.end(), {"Drag to orbit", "Shift-drag to pan"});
  return items;
}

void ModelLesson::draw_chart(Ui& ui, Rect rect, int /*step*/) {
  if (!is_ready()) return;
  if (state_.get(keys::timing)) {
    const FrameTimes& times = render_job_.times();
    const auto make_bar = [](std::string_view name, double time) {
      return Bar{name, time, format_milliseconds(time), true};
    };
    std::vector bars = {make_bar("vertices", times.vertex_ms)};
    if (state_.get(model_keys::method) == RenderMethod::scan) {
      bars.push_back(make_bar("scan and shading", times.coverage_ms));
    } else {
      bars.insert(bars.end(), {make_bar("culling and binning", times.binning_ms),
                               make_bar("coverage and depth", times.coverage_ms),
                               make_bar("shading", times.shading_ms)});
    }
    const std::string thread_suffix =
        state_.get(model_keys::method) == RenderMethod::threads ? ", " + format_thread_count() : "";
    return draw_bar_chart(
        ui, rect, "Frame time: " + format_milliseconds(times.get_total_ms()) + thread_suffix, bars);
  }
  const DrawStatistics& statistics = get_binned_draw().get_statistics();
  const auto make_bar = [](std::string_view name, uint32_t count) {
    return Bar{name, 1.0 * count, format_number(count), name == "drawn"};
  };
  const std::array bars = {make_bar("drawn", statistics.drawn_count),
                           make_bar("culled", statistics.culled_count),
                           make_bar("missed every sample", statistics.rejected_count),
                           make_bar("clipped", statistics.clipped_count)};
  draw_bar_chart(ui, rect,
                 "Of " + format_count(get_binned_draw().get_mesh().triangle_count, "triangle"),
                 bars);
}

}  // namespace pixelstep
