#include <cmath>

#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/line/line_lesson.hpp"

namespace pixelstep {

std::array<Pixel, 2> LineLesson::get_next_candidates(Pixel pixel) const {
  auto [dx, dy, sx, sy] = get_deltas();
  const bool is_y_major = dy > dx && !ignores_slope() && config_.method != LineMethod::columns &&
                          config_.method != LineMethod::swapped;
  // These methods iterate in increasing order along the major axis.
  if (!is_bresenham() && config_.method != LineMethod::lerp && (is_y_major ? sy : sx) < 0) {
    sx = -sx;
    sy = -sy;
  }
  const Pixel diagonal = {pixel.x + sx, pixel.y + sy};
  return {is_y_major ? Pixel{pixel.x, diagonal.y} : Pixel{diagonal.x, pixel.y}, diagonal};
}

void LineLesson::draw_candidates(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const LineStep& current_step = steps_[step - 1];
  const bool is_last_step = step == std::ssize(steps_);
  if (is_bresenham() ? current_step.pixel == line_.to || (has_mistake() && is_last_step)
                     : is_last_step)
    return;
  const bool is_diagonal = current_step.step_y && (current_step.step_x || !is_bresenham());
  const auto candidates = get_next_candidates(current_step.pixel);
  if (is_quiz_) {
    for (const Pixel candidate : candidates)
      painter.stroke_rect(view.get_screen_rect(candidate).inset(1),
                          painter.get_color(ColorRole::warning), 2);
    return;
  }
  const Rect selected_rect = view.get_screen_rect(candidates[is_diagonal ? 1 : 0]);
  const Rect rejected_rect = view.get_screen_rect(candidates[is_diagonal ? 0 : 1]);
  painter.fill_rect(selected_rect, painter.get_color(ColorRole::accent, 0.2));
  painter.stroke_rect(selected_rect.inset(1), painter.get_color(ColorRole::accent), 2);
  painter.fill_rect(rejected_rect, painter.get_color(ColorRole::warning, 0.1));
  painter.stroke_rect(rejected_rect.inset(1), painter.get_color(ColorRole::warning), 1);
  if (view.get_cell_size() < 12) return;

  // The ideal line crosses the segment between the two centers closer to the selected pixel.
  const double size = std::min(view.get_cell_size() * 0.14, 6.0);
  painter.draw_line(selected_rect.center(), rejected_rect.center(),
                    painter.get_color(ColorRole::muted, 0.7));
  painter.fill_circle(selected_rect.center(), size, painter.get_color(ColorRole::accent));
  for (const Point half_diagonal : {Point{size, size}, Point{size, -size}}) {
    painter.draw_line(rejected_rect.center() - half_diagonal,
                      rejected_rect.center() + half_diagonal, painter.get_color(ColorRole::warning),
                      1.5);
  }
}

/// Marks the positions before rounding, and labels pixels written more than once with their write
/// count.
void LineLesson::draw_exact_positions(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const auto get_screen_position = [&](int i) {
    return view.to_screen(get_exact_position(steps_[i]) + Point{0.5, 0.5});
  };
  for (int i = 0; i < step && view.get_cell_size() >= 12; ++i) {
    if (!view.get_visible_pixels().contains(steps_[i].pixel)) continue;
    painter.fill_circle(get_screen_position(i), 2, painter.get_color(ColorRole::text));
    if (view.get_cell_size() < 16 || (i + 1 < step && steps_[i + 1].pixel == steps_[i].pixel))
      continue;
    if (const int write_count = count_writes_through(i); write_count > 1) {
      // Offset the label along the minor axis, so that it does not cover the line.
      const Point label_offset = is_steep() ? Point{view.get_cell_size() / 2 + 12, 0}
                                            : Point{0, -view.get_cell_size() / 2 - 10};
      painter.draw_text(
          Rect::from_center(view.get_screen_center(steps_[i].pixel) + label_offset, 0),
          format_number(write_count), {ColorRole::warning, FontFace::bold, 14, Align::center});
    }
  }
  if (step == 0 || view.get_cell_size() < 12) return;
  painter.fill_circle(get_screen_position(step - 1), 5.5, painter.get_color(ColorRole::background));
  painter.fill_circle(get_screen_position(step - 1), 4, painter.get_color(ColorRole::text));
}

void LineLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const bool has_large_cells = view.get_cell_size() >= 5;
  for (int i = step; i < std::ssize(steps_) && has_large_cells && !is_quiz_; ++i) {
    if (i > 0 && steps_[i - 1].pixel == steps_[i].pixel) continue;
    painter.fill_rect(view.get_screen_rect(steps_[i].pixel),
                      painter.get_color(ColorRole::accent, 0.09));
  }
  // Black is the transparent color key, so a black line is drawn again.
  for (int i = 0; i < step && config_.options.color == black; ++i)
    painter.fill_rect(view.get_screen_rect(steps_[i].pixel), black);
  if (show_differences_ && !is_quiz_) {
    for (const Pixel pixel : missing_pixels_) {
      painter.fill_rect(view.get_screen_rect(pixel), painter.get_color(ColorRole::keyword, 0.25));
    }
    for (const Pixel pixel : extra_pixels_) {
      painter.stroke_rect(view.get_screen_rect(pixel), painter.get_color(ColorRole::keyword),
                          has_large_cells ? 2.5 : 1);
    }
  }
  if (step > 0 && !uses_rounding()) draw_candidates(overlay);

  painter.draw_line(view.get_screen_center(line_.from), view.get_screen_center(line_.to),
                    painter.get_color(ColorRole::text, 0.85), uses_rounding() ? 1 : 1.5);
  if (uses_rounding()) draw_exact_positions(overlay);
  for (const LineStep& line_step : steps_) {
    if (!has_large_cells || !is_tie(line_step)) continue;
    const auto [straight, diagonal] = get_next_candidates(line_step.pixel);
    const Point midpoint =
        mix(view.get_screen_center(straight), view.get_screen_center(diagonal), 0.5);
    painter.fill_diamond(midpoint, std::min(view.get_cell_size() * 0.3, 7.0),
                         painter.get_color(ColorRole::warning));
  }

  view.draw_cell_labels(painter, 8, 3, [&](Pixel pixel) {
    std::string text = format_text("{}, {}", pixel.x, pixel.y);
    const auto completed_steps = std::span(steps_).first(step);
    const auto match = std::ranges::find(completed_steps, pixel, &LineStep::pixel);
    if (match == completed_steps.end()) return text;
    const std::string_view name = !uses_rounding()                      ? "err"
                                  : config_.method == LineMethod::slope ? "sum"
                                                                        : "t";
    return format_text(
        "{}\n{}", text,
        colorize(ColorRole::text, format_text("{} {}", name, format_number(match->value, 2))));
  });
}

std::vector<std::string> LineLesson::get_legend() const {
  std::vector<std::string> items;
  const auto add_item = [&](ColorRole color_role, std::string_view symbol,
                            std::string_view description) {
    items.push_back(format_text("{} {}", colorize(color_role, symbol), description));
  };
  if (is_bresenham() && !has_mistake()) {
    if (swapped_) add_item(ColorRole::keyword, "□", "gained by the swap");
    if (swapped_) add_item(ColorRole::keyword, "■", "lost");
  } else if (show_differences_ && !is_quiz_) {
    if (!missing_pixels_.empty())
      add_item(ColorRole::keyword, "■", has_mistake() ? "missing" : "only in Bresenham's");
    if (!extra_pixels_.empty())
      add_item(ColorRole::keyword, "□", has_mistake() ? "extra" : "not in Bresenham's");
  }
  if (uses_rounding()) {
    add_item(ColorRole::text, "•", "exact position");
    if (config_.method == LineMethod::lerp) add_item(ColorRole::warning, "2", "writes");
  } else if (is_quiz_) {
    add_item(ColorRole::warning, "□", "candidates");
  } else {
    add_item(ColorRole::accent, "●", "next pixel");
    add_item(ColorRole::warning, "×", "rejected");
  }
  if (std::ranges::any_of(plot_points_, &PlotPoint::is_marked))
    add_item(ColorRole::warning, "◆", "exact tie");
  add_item(ColorRole::text, "—", "ideal line");
  return items;
}

void LineLesson::draw_chart(Ui& ui, Rect rect, int step) {
  if (is_quiz_ && step < std::ssize(steps_)) return;  // the plot would reveal the answers
  if (uses_rounding()) {
    const bool rounds_x = is_steep() && config_.method != LineMethod::columns &&
                          config_.method != LineMethod::swapped;
    std::vector<PlotPoint> rounding_errors;
    rounding_errors.reserve(steps_.size());
    for (const LineStep& line_step : steps_) {
      const Point position = get_exact_position(line_step);
      rounding_errors.push_back(
          {rounds_x ? position.x - line_step.pixel.x : position.y - line_step.pixel.y});
    }
    draw_plot(ui, rect, "Rounding error, by step", rounding_errors, step, Threshold{0, "0"});
  } else if (!is_bresenham()) {
    draw_plot(
        ui, rect, "error by step: it moves above the dashes", plot_points_, step,
        Threshold{get_error_threshold(), config_.method == LineMethod::floating ? "0.5" : "dx"});
  } else if (is_steep() && !ignores_slope()) {
    draw_plot(ui, rect, "err by step: x moves above the dashes", plot_points_, step,
              Threshold{static_cast<double>(get_deltas().dy) / -2, "-dy/2"});
  } else {
    draw_plot(
        ui, rect,
        format_text("err by step: y {} below the dashes", has_mistake() ? "should move" : "moves"),
        plot_points_, step, Threshold{static_cast<double>(get_deltas().dx) / 2, "dx/2"});
  }
}

std::vector<DragHandle> LineLesson::get_handles() const {
  const Point from = get_pixel_center(swapped_ ? line_.to : line_.from);
  const Point to = get_pixel_center(swapped_ ? line_.from : line_.to);
  const Point direction = from == to ? Point{0, 1} : to - from;
  // Offset the labels along the normal, so that they do not cover the line.
  const Point normal = from == to ? direction : Point{direction.y, -direction.x};
  return {{.name = line_keys::from,
           .position = from,
           .label_direction = normal * -1,
           .label = labels_[0]},
          {.name = line_keys::to, .position = to, .label_direction = normal, .label = labels_[1]}};
}

void LineLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  state.set_numbers(handle.name, {std::floor(to.x), std::floor(to.y)});
}

}  // namespace pixelstep
