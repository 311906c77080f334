// Parameter changes made by pointer input and by the lesson's widgets.
#include "core/text.hpp"
#include "lessons/common/history_format.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/model/lesson_links.hpp"
#include "lessons/model/model_lesson.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

namespace {

struct LessonLink {
  std::string_view name;
  std::string query;  ///< empty if the link does not apply
};

/// Draws a button for each link that applies, in a row cut from the bottom of `rect`.
void draw_lesson_links(WidgetContext& context, Rect& rect, const std::array<LessonLink, 2>& links) {
  if (links[0].query.empty() && links[1].query.empty()) return;
  Rect row = rect.cut_bottom(min_touch_size + 4).inset(8, 2);
  for (const auto& [name, query] : links) {
    if (query.empty()) continue;
    const ButtonOptions button = {.name = name, .variant = ButtonVariant::filled};
    if (draw_button(context.ui,
                    row.cut_left(std::min(row.width(), measure_button_width(context.ui, button))),
                    button))
      context.pending_query = query;
    row.cut_left(6);
  }
}

}  // namespace

void ModelLesson::inspect_primitive(const PixelHistoryEntry& entry, WidgetContext& context) const {
  ParameterState& state = context.state;
  if (!selected_primitive_) state.set(model_keys::resume, state.get(keys::step));
  state.set(model_keys::triangle, static_cast<int>(entry.primitive));
  state.set(keys::step, static_cast<double>(entry.steps_before + 1));
  state.set(keys::speed, inspection_speed);

  // Zooms so that the triangle's on-screen bounds fill 85% of the viewport, excluding the rulers.
  const Point grid = get_grid_size(state);
  const auto [a, b, c] = entry.vertices.map(to_pixel_coordinates);
  const Rect triangle_bounds = Rect{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}),
                                    std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}
                                   .intersect({0, 0, grid.x, grid.y});
  const auto compute_cell_size = [&](double width, double height) {
    return std::min(std::max(viewport_rect_.width() - 50, 1.0) / width,
                    std::max(viewport_rect_.height() - 30, 1.0) / height);
  };
  const double zoom = 0.85 *
                      compute_cell_size(triangle_bounds.width() + 2, triangle_bounds.height() + 2) /
                      compute_cell_size(grid.x, grid.y);
  const auto [x, y] = zoom > 1 ? triangle_bounds.center() - grid / 2 : Point{};
  state.set(keys::zoom, std::max(zoom, 1.0));
  state.set(keys::pan, {x, y});
}

void ModelLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  Ui& ui = context.ui;
  ui.fill_rect(rect, ui.get_color(ColorRole::page));
  ui.draw_left_border(rect);
  Rect toolbar = rect.cut_top(min_touch_size + 4).inset(8, 2);
  if (selected_primitive_) {
    const ButtonOptions back_button = {
        .name = "Back to the model", .icon = Icon::previous, .variant = ButtonVariant::filled};
    if (draw_button(
            ui, toolbar.cut_left(std::min(toolbar.width(), measure_button_width(ui, back_button))),
            back_button)) {
      context.state.apply_query(format_text(
          "triangle=none&zoom=1&pan=0,0&step={}&resume=end&speed={}",
          state_.get_text(model_keys::resume),
          state_.get(model_keys::unit) == ModelStepUnit::pixel ? pixel_speed : triangle_speed));
    }
  } else if (draw_button(ui, toolbar.cut_right(min_touch_size),
                         {.name = "Close the history", .icon = Icon::close, .icon_only = true})) {
    context.state.apply_query("pixel=none");
  }
  if (!selected_pixel_) return;
  toolbar.cut_left(8);
  const std::string pixel_text = format_pair(selected_pixel_->x, selected_pixel_->y);
  ui.draw_truncated_text(toolbar,
                         selected_primitive_ ? pixel_text : "History of pixel " + pixel_text,
                         {.font_face = FontFace::bold});
  if (!is_ready()) return;

  // While a triangle is inspected, the list shows the history at the step where it was selected.
  const DrawCursor draw_cursor =
      selected_primitive_ ? get_draw_cursor_after(state_.get(model_keys::resume)) : draw_cursor_;
  if (const PixelHistoryEntry* entry = find_deciding_entry(
          history_panel_.update_entries(get_binned_draw(), *selected_pixel_, draw_cursor));
      entry && entry->result >= FragmentResult::blended && !selected_primitive_) {
    draw_lesson_links(
        context, rect,
        {{{"Texture lookup",
           make_texture_query(get_binned_draw(), *entry, *selected_pixel_, context.state)},
          {"Lighting", make_lighting_query(get_binned_draw(), *entry, context.state)}}});
  }
  if (const PixelHistoryEntry* entry = history_panel_.draw(
          ui, rect, get_binned_draw(), *selected_pixel_, draw_cursor, selected_primitive_))
    inspect_primitive(*entry, context);
}

void ModelLesson::draw_custom_controls(WidgetContext& context, Rect& /*column*/) {
  // If the `unit` parameter has just changed, converts `step` so that the draw position is
  // preserved.
  if (!is_ready() || context.state.get(model_keys::unit) == state_.get(model_keys::unit)) return;
  const bool is_pixel_unit = context.state.get(model_keys::unit) == ModelStepUnit::pixel;
  context.state.set(keys::speed, is_pixel_unit ? pixel_speed : triangle_speed);
  if (context.step == context.step_count) return context.state.set(keys::step, INFINITY);
  const uint32_t completed_primitive_count = draw_cursor_.primitive_count;
  context.state.set(keys::step,
                    static_cast<double>(is_pixel_unit ? render_job_.step_index().get_first_step(
                                                            completed_primitive_count)
                                                      : completed_primitive_count));
}

std::vector<DragHandle> ModelLesson::get_handles() const {
  if (selected_primitive_) return {};
  // While no pixel is selected, the pixel handle is in a corner of the image.
  const Point grid = get_grid_size(state_);
  const Point position = selected_pixel_ ? Point{selected_pixel_->x + 0.5, selected_pixel_->y + 0.5}
                                         : Point{grid.x * 0.08, grid.y * (is_y_up() ? 0.08 : 0.92)};
  std::vector<DragHandle> handles = {
      {"pixel", position, ColorRole::accent, 1, {0, is_y_up() ? 1.0 : -1.0}}};
  const std::string& shader = state_.get_text(keys::shader);
  if (state_.get(model_keys::view) == ViewMode::color &&
      (shader == "flat" || shader == "gouraud" || shader == "phong")) {
    handles.push_back(make_light_handle(state_, is_y_up()));
  }
  return handles;
}

void ModelLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  if (handle.name == "light") return move_light(to, state, is_y_up());
  const Point grid = get_grid_size(state);
  // The first arrow key press moves the selection to the image center.
  if (!selected_pixel_ && std::abs(length(to - handle.position) - handle.keyboard_step) < 1e-6)
    to = grid / 2;
  const auto [x, y] = Rect{0, 0, grid.x - 1, grid.y - 1}.clamp_point(to);
  state.set(keys::pixel, Pixel{static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))});
}

bool ModelLesson::on_click(Pixel pixel, ParameterState& state) {
  if (selected_primitive_) return false;
  const auto [width, height] = state.get(keys::grid);
  if (Rect2i{0, 0, width, height}.contains(pixel)) state.set(keys::pixel, pixel);
  return true;
}

bool ModelLesson::accepts_drag() const {
  return !selected_primitive_ && model_.has_mesh() &&
         state_.get(keys::projection) != Projection::direct;
}

void ModelLesson::on_drag(Point from, Point to, bool shift, ParameterState& state) {
  apply_orbit_drag(from, to, shift, state, model_, is_y_up());
}

bool ModelLesson::on_zoom(double factor, ParameterState& state) const {
  return !selected_primitive_ && apply_orbit_zoom(factor, state);
}

}  // namespace pixelstep
