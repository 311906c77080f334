#include "player/viewport.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "player/legend.hpp"
#include "player/quiz_bar.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

/// The maximum zoom, as the size of a grid cell in CSS pixels.
constexpr double max_cell_size = 400;

/// Returns true if a drag is sent to the lesson instead of panning the view.
bool does_lesson_handle_drag(Session& session) {
  return session.get_lesson().accepts_drag() && session.get_state().get(keys::zoom) <= 1;
}

/// Splits the secondary view off `rect`, on the side that leaves the larger grid.
Rect cut_secondary_view(Rect& rect, double fraction) {
  // In a small viewport, neither view would be legible.
  if (fraction <= 0 || (rect.width() < 560 && rect.height() < 230)) return {};
  if (rect.width() < 560 || rect.width() < rect.height()) {
    return rect.cut_bottom(std::round(rect.height() * fraction));
  }
  return rect.cut_right(std::round(rect.width() * fraction));
}

}  // namespace

std::optional<Point> get_arrow_direction(std::string_view key) {
  if (key == "ArrowLeft") return Point{-1, 0};
  if (key == "ArrowRight") return Point{1, 0};
  if (key == "ArrowUp") return Point{0, -1};
  if (key == "ArrowDown") return Point{0, 1};
  return {};
}

void Viewport::pan_view(ParameterState& state, Point delta) const {
  // Clamp the pan offset so that the grid stays near the viewport.
  const Point unclamped_pan = state.get(keys::pan) + view_.to_grid({}) - view_.to_grid(delta);
  const Point clamped_pan = Rect::from_center({}, 0)
                                .inset(-view_.get_grid().width(), -view_.get_grid().height())
                                .clamp_point(unclamped_pan);
  state.set(keys::pan, clamped_pan);
}

void Viewport::zoom_at(ParameterState& state, double factor, Point anchor) const {
  const double previous_zoom = state.get(keys::zoom);
  state.set(keys::zoom,
            previous_zoom * std::min(factor, std::max(1.0, max_cell_size / view_.get_cell_size())));
  pan_view(state,
           (view_.get_viewport().center() - anchor) * (1 - previous_zoom / state.get(keys::zoom)));
}

void Viewport::drag_with_keyboard(Session& session, Point delta) const {
  if (!does_lesson_handle_drag(session)) return pan_view(session.get_state(), delta * -60);
  const Point center = view_.get_viewport().center();
  session.get_lesson().on_drag(view_.to_grid(center), view_.to_grid(center + delta * 20), false,
                               session.get_state());
}

void Viewport::center_on_pixel(ParameterState& state, Pixel pixel) const {
  state.set(keys::pan, {pixel.x + 0.5 - view_.get_grid().width() / 2.0,
                        pixel.y + 0.5 - view_.get_grid().height() / 2.0});
}

void Viewport::zoom_at_current_pixel(Session& session, double factor) const {
  ParameterState& state = session.get_state();
  zoom_at(state, factor, view_.get_viewport().center());
  const std::optional<Pixel> pixel = session.get_current_explanation().pixel;
  if (state.get(keys::zoom) <= 1) {
    state.set(keys::pan, {});
  } else if (pixel && factor > 1 && view_.get_visible_pixels().contains(*pixel)) {
    center_on_pixel(state, *pixel);
  }
}

/// An off-screen handle is clamped to the viewport's edge, so that it can be dragged back.
Point Viewport::get_handle_position(const DragHandle& handle) const {
  return view_.get_viewport().inset(4).clamp_point(view_.to_screen(handle.position));
}

void Viewport::draw_handles(Ui& ui, Session& session) {
  for (const DragHandle& handle : session.get_lesson().get_handles()) {
    const Point position = get_handle_position(handle);
    const bool is_visible = position == view_.to_screen(handle.position);
    const Rect hit_rect = Rect::from_center(position, min_touch_size / 2);
    const std::string name(handle.name);
    Interaction interaction;
    if (!ui.is_static()) {
      const ParameterState& state = session.get_state();
      const std::string coordinates = state.find_parameter(name)
                                          ? state.get_text(name)
                                          : format_pair(handle.position.x, handle.position.y);
      interaction = ui.register_control(
          {.role = "handle",
           .name = "Move " + name,
           .rect = hit_rect,
           .description = format_text("At {}. The arrow keys move it.", coordinates)});
    }
    const double radius = view_.get_cell_size() < 8 ? 4.5 : view_.get_cell_size() < 14 ? 5.5 : 7;
    ui.fill_circle(position, radius + 2.5, ui.get_color(ColorRole::background, 0.9));
    ui.fill_circle(position, radius + 1, ui.get_color(handle.color_role, is_visible ? 1 : 0.45));
    ui.fill_circle(position, radius - 2, ui.get_color(ColorRole::background));
    if (interaction.focused)
      ui.stroke_circle(position, radius + 5, ui.get_color(ColorRole::text), 2);

    const TextStyle style = {.color_role = handle.color_role, .font_face = FontFace::bold};
    const Point label_direction =
        normalize(Point{handle.label_direction.x,
                        view_.is_y_up() ? -handle.label_direction.y : handle.label_direction.y});
    const std::string& label = handle.label.empty() ? name : handle.label;
    const double half_width = ui.measure_text_width(label, style) / 2 + 4;
    Rect label_bounds = view_.get_viewport();
    // The rulers are left of the grid and above it.
    const Rect grid_rect = view_.get_screen_rect(view_.get_grid());
    if (session.get_lesson().has_rulers() && grid_rect.contains(position))
      label_bounds = label_bounds.intersect({grid_rect.left, grid_rect.top, 1e9, 1e9});
    label_bounds = label_bounds.inset(half_width, 10);
    const Point label_offset = {label_direction.x * (half_width + 14), label_direction.y * 25};
    const Point fallback_offset = {
        std::copysign(half_width + 14, label_bounds.center().x - position.x), 0};
    ui.draw_label(
        label_bounds.clamp_point(position + (label_bounds.contains(position + label_offset)
                                                 ? label_offset
                                                 : fallback_offset)),
        label, style);

    if (const auto arrow = get_arrow_direction(interaction.native_value.value_or(""))) {
      const Point grid_direction = {arrow->x, view_.is_y_up() ? -arrow->y : arrow->y};
      session.get_lesson().move_handle(
          handle, handle.position + grid_direction * handle.keyboard_step, session.get_state());
    }
  }
}

void draw_playground_link(Ui& ui, Rect rect) {
  draw_button(
      ui, rect,
      {.name = "Open in the playground", .icon = Icon::open, .icon_only = true, .role = "link"});
}

void Viewport::draw_footer(Ui& ui, Rect rect, Session& session, const Options& options) const {
  ParameterState& state = session.get_state();
  const bool is_view_changed = state.get(keys::zoom) != 1 || state.get(keys::pan) != Point{};
  const int button_count =
      (options.has_zoom_buttons ? (is_view_changed ? 3 : 2) : 0) + (options.has_link ? 1 : 0);
  Rect row = rect.cut_right(button_count * min_touch_size + 4);
  rect.cut_left(rect.width() < 400 ? 12 : panel_padding);
  if (const std::optional<JobProgress> job = session.get_job_progress();
      job && !job->label.empty()) {
    draw_progress_bar(ui, rect.cut_left(std::min(96.0, rect.width() / 3)), job->fraction);
    ui.draw_truncated_text(rect.inset(10, 0), job->label, {.color_role = ColorRole::muted});
  } else if (!options.hidden.legend) {
    draw_legend(ui, rect, session);
  }

  const auto draw_icon_button = [&](std::string_view name, Icon icon) {
    return options.has_zoom_buttons && draw_button(ui, row.cut_left(min_touch_size),
                                                   {.name = name, .icon = icon, .icon_only = true});
  };
  if (is_view_changed && draw_icon_button("Fit the grid", Icon::fit)) reset_view(state);
  if (draw_icon_button("Zoom out", Icon::minus)) zoom_at_current_pixel(session, 0.5);
  if (draw_icon_button("Zoom in", Icon::plus)) zoom_at_current_pixel(session, 2);
  if (options.has_link) draw_playground_link(ui, row.cut_left(min_touch_size));
}

bool Viewport::handle_pointer(Ui& ui, Rect rect, Session& session, bool is_embedded) {
  const Interaction interaction = ui.add_hit_area("stage", rect);
  const Point pointer = ui.get_pointer_position();
  const std::vector<DragHandle> handles = session.get_lesson().get_handles();
  if (interaction.pressed) {
    drag_ = {pointer, pointer};
    double nearest_distance = min_touch_size;
    for (size_t i = 0; i < handles.size(); ++i) {
      const Point offset = get_handle_position(handles[i]) - pointer;
      if (!Rect::from_center({}, min_touch_size / 2).contains(offset) ||
          length(offset) > nearest_distance)
        continue;
      nearest_distance = length(offset);
      drag_.handle_index = i;
      drag_.offset = offset;
    }
  }
  if (interaction.held && pointer != drag_.last_position) {
    if (!drag_.has_moved) {
      const Point displacement = pointer - drag_.start_position;
      if (length(displacement) <= (ui.is_touch_input() ? 6 : 3)) return false;
      drag_.has_moved = true;
      // Any other touch gesture scrolls the page.
      drag_.can_pan =
          !ui.is_touch_input() ||
          ((session.get_state().get(keys::zoom) > 1 || does_lesson_handle_drag(session)) &&
           (!is_embedded || std::abs(displacement.x) > std::abs(displacement.y)));
    }
    if (drag_.handle_index && *drag_.handle_index < handles.size()) {
      const Point grid_position = view_.to_grid(rect.clamp_point(pointer + drag_.offset));
      session.get_lesson().move_handle(handles[*drag_.handle_index], grid_position,
                                       session.get_state());
    } else if (drag_.can_pan && does_lesson_handle_drag(session)) {
      session.get_lesson().on_drag(view_.to_grid(drag_.last_position), view_.to_grid(pointer),
                                   ui.is_shift_down(), session.get_state());
    } else if (drag_.can_pan) {
      pan_view(session.get_state(), pointer - drag_.last_position);
    }
    drag_.last_position = pointer;
  }
  if (!interaction.clicked || drag_.has_moved || !view_.get_viewport().contains(pointer))
    return false;
  ui.request_rebuild();
  return session.click_pixel(view_.get_pixel_at(pointer));
}

void draw_secondary_view(WidgetContext& context, Rect rect, Lesson& lesson) {
  Ui& ui = context.ui;
  ui.fill_rect(rect, ui.get_color(ColorRole::viewport));
  const double pixel_ratio = ui.get_pixel_ratio();
  const auto draw_scaled = [&](double scale, Rect clip_rect) {
    ui.push_clip(clip_rect);
    ui.set_pixel_ratio(pixel_ratio * scale);
    ui.has_overflow = false;
    lesson.draw_secondary_view(
        context, {rect.left / scale, rect.top / scale, rect.right / scale, rect.bottom / scale});
    ui.set_pixel_ratio(pixel_ratio);
    ui.pop_clip();
  };
  // An export cannot scroll. An empty clip rectangle measures the content without drawing it.
  int percentage = 100;
  for (; ui.is_static() && percentage > 50; percentage -= 5) {
    draw_scaled(percentage / 100.0, {});
    if (!ui.has_overflow) break;
  }
  draw_scaled(percentage / 100.0, rect);
  if (!ui.is_static() || !ui.has_overflow) return;
  const Rect note_rect = rect.cut_bottom(20);
  ui.fill_rect(note_rect, ui.get_color(ColorRole::viewport));
  ui.draw_text(note_rect, "…", {.color_role = ColorRole::muted, .align = Align::center});
}

bool Viewport::draw(WidgetContext& context, Rect rect, Session& session, const Options& options) {
  Ui& ui = context.ui;
  ParameterState& state = session.get_state();
  Lesson& lesson = session.get_lesson();
  const ImageView image = session.get_displayed_image().get_view();
  const std::optional<Pixel> pixel = session.get_current_explanation().pixel;
  ui.fill_rect(rect, ui.get_color(ColorRole::viewport));
  ui.push_clip(rect);
  const Rect footer = rect.cut_bottom(std::max(options.footer_height, 8.0));
  const bool has_quiz = session.get_quiz().is_enabled && !ui.is_static();
  const Rect quiz_rect = rect.cut_bottom(has_quiz ? min_touch_size : 0);
  const Rect secondary_rect = cut_secondary_view(
      rect, options.has_secondary_view ? lesson.get_secondary_view_fraction() : 0);

  const HiddenParts& hidden = options.hidden;
  const bool has_rulers =
      lesson.has_rulers() && !hidden.rulers && rect.height() >= 170 && rect.width() >= 200;
  view_ = GridView(rect, ui.get_pixel_ratio(), image.bounds(),
                   {state.get(keys::zoom), state.get(keys::pan), lesson.is_y_up(), has_rulers,
                    lesson.get_grid_margin(), !hidden.grid});
  if (std::exchange(auto_pan_requested_, false) && pixel && view_.get_grid().contains(*pixel) &&
      state.get(keys::zoom) > 1 &&
      !view_.get_viewport()
           .inset(view_.get_cell_size() / 2)
           .contains(view_.get_screen_center(*pixel))) {
    center_on_pixel(state, *pixel);
  }
  const Interaction interaction = ui.register_control(
      {.role = "stage",
       .name = "Stage",
       .rect = rect,
       .value = state.get(keys::zoom) > 1 || lesson.accepts_drag() ? "grabs" : "",
       .description = format_text(
           "{} on a grid of {} pixels. The arrow keys step, Space plays, and + and - zoom.{}",
           session.get_lesson_info().title, state.get_text(keys::grid),
           does_lesson_handle_drag(session) ? " With Shift, the arrow keys drag." : "")});

  ui.push_clip(view_.get_viewport());
  view_.draw_cells(ui, image, lesson.has_transparent_background() ? black : 0,
                   session.get_image_version());
  ui.set_labels_hidden(hidden.labels);
  // The exclusion applies to cells that are too small to contain a label of their own.
  if (pixel && view_.get_cell_size() < 40)
    ui.set_label_exclusion(view_.get_screen_rect(*pixel).inset(-4));
  if (!hidden.marks) lesson.draw_overlay({ui, view_, session.get_step()});
  if (pixel && !hidden.marks) view_.draw_cursor(ui, *pixel);
  ui.pop_clip();
  ui.push_clip(rect);
  if (has_rulers) view_.draw_rulers(ui, pixel);
  ui.pop_clip();
  draw_handles(ui, session);
  ui.set_label_exclusion({});
  ui.set_labels_hidden(false);
  draw_focus_ring(ui, interaction, rect.inset(4));
  if (!secondary_rect.empty()) draw_secondary_view(context, secondary_rect, lesson);
  if (has_quiz) draw_quiz(ui, quiz_rect, view_, session);
  if (options.footer_height > 0) draw_footer(ui, footer, session, options);
  const bool step_changed = handle_pointer(ui, rect, session, options.is_embedded);
  ui.pop_clip();
  return step_changed;
}

}  // namespace pixelstep
