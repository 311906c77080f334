#include "lessons/program/program_lesson.hpp"

#include <cmath>

#include "core/text.hpp"
#include "lessons/program/controls.hpp"
#include "lessons/program/history_panel.hpp"
#include "lessons/program/text_parameters.hpp"

namespace pixelstep::program {
namespace {

/// The offset from an input's coordinates to its handle: a pixel's handle is at its center.
double get_handle_offset(const debugger::ProgramInput& input) {
  return input.kind == debugger::InputKind::point ? 0.5 : 0;
}

}  // namespace

void ProgramLesson::update_state(ParameterState& state) { program_.write_parameters(state); }

void ProgramLesson::on_seek(ParameterState& state) {
  state.set(program_keys::statement, NumberList{});
}

void ProgramLesson::configure(const ParameterState& state) {
  program_.read_parameters(state);
  selected_pixel_ = state.get(program_keys::pixel);
  shows_heatmap_ = state.get(program_keys::heatmap);
}

void ProgramLesson::run(ImageView image, StepController& controller) {
  const auto writes = program_.get_writes();
  const int write_count = static_cast<int>(writes.size());
  while (!controller.is_stopped() && controller.get_step_count() < write_count) {
    const int index = controller.get_step_count();
    if (const int skipped_count = controller.get_skippable_step_count(); skipped_count > 0) {
      controller.skip_steps(std::min(skipped_count, write_count - index));
    } else {
      controller.report_step(program_.get_pixel(writes[index]), true, {},
                             [&] { return explain_write(index + 1); });
    }
  }
  if (!controller.is_count_only())
    composer_.draw(image, program_, controller.get_step_count(), shows_heatmap_);
}

/// Unused, because the lesson draws its own code panel.
ListingName ProgramLesson::get_entry_function_name() const { return listing("put_pixel"); }

void ProgramLesson::draw_code_panel(WidgetContext& context, Rect rect) {
  source_panel_.draw(context, rect, program_);
}

void ProgramLesson::draw_variables_panel(WidgetContext& context, Rect rect) {
  variables_panel_.draw(context, rect, program_);
  if (program_.is_stop_outdated())
    context.ui.fill_rect(rect.inset(0, 1), context.ui.get_color(ColorRole::page, 0.6));
}

void ProgramLesson::draw_tab_bar_buttons(WidgetContext& context, Rect rect) {
  source_panel_.draw_tab_bar_buttons(context, rect, program_);
}

void ProgramLesson::draw_overlay(const OverlayContext& overlay) const {
  if (!selected_pixel_ || !program_.get_trace()) return;
  const Rect cell = overlay.view.get_screen_rect(*selected_pixel_);
  const double radius = std::max(cell.width() * 0.85, 9.0);
  overlay.painter.stroke_circle(cell.center(), radius,
                                overlay.painter.get_color(ColorRole::background), 4);
  overlay.painter.stroke_circle(cell.center(), radius, overlay.painter.get_color(ColorRole::accent),
                                2);
}

std::vector<std::string> ProgramLesson::get_legend() const {
  const debugger::Trace* trace = program_.get_trace();
  if (!trace || trace->image.width == 0) return {};
  std::vector<std::string> legend;
  if (const std::optional<ValueRange> range = composer_.get_value_range()) {
    const bool is_buffer = program_.queries.get_result<debugger::BufferHistory>(QueryKind::buffer);
    legend.push_back(is_buffer ? format_text("Gray levels: {} to {}", range->min, range->max)
                               : format_text("Purple {} to yellow {}", range->min, range->max));
  }
  legend.emplace_back("Click a pixel for its writes");
  if (!program_.has_canvas()) {
    legend.push_back(format_text("{}, {}×{}", sanitize_text(trace->image.name), trace->image.width,
                                 trace->image.height));
  }
  return legend;
}

double ProgramLesson::get_secondary_view_fraction() const { return selected_pixel_ ? 0.4 : 0; }

void ProgramLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  if (selected_pixel_) draw_history_panel(context, rect, program_, *selected_pixel_);
}

bool ProgramLesson::has_transparent_background() const {
  return !program_.get_trace() || (program_.has_canvas() && !composer_.has_black_write());
}

void ProgramLesson::draw_custom_controls(WidgetContext& context, Rect& column) {
  draw_fields(context, column, program_);
  draw_bundle_button(context.ui, column);
}

std::vector<DragHandle> ProgramLesson::get_handles() const {
  std::vector<DragHandle> handles;
  const std::vector<debugger::ProgramInput> inputs = program_.get_inputs();
  int subpixel_point_count = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].kind == debugger::InputKind::slider) continue;
    const debugger::Trace& trace = *program_.get_trace();
    const double offset = get_handle_offset(inputs[i]);
    const Point position = {inputs[i].x + offset, inputs[i].y + offset};
    const Point outward = position - Point{trace.image.width / 2.0, trace.image.height / 2.0};
    const bool is_subpixel = inputs[i].kind == debugger::InputKind::subpixel_point;
    handles.push_back({.name = trace.inputs[i].name,
                       .position = position,
                       .color_role = is_subpixel ? get_vertex_color_role(subpixel_point_count++ % 3)
                                                 : ColorRole::text,
                       .keyboard_step = is_subpixel ? 0.5 : 1,
                       .label_direction = outward == Point{} ? Point{0, -1} : outward});
  }
  return handles;
}

void ProgramLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  for (debugger::ProgramInput input : program_.get_inputs()) {
    if (input.name != handle.name || input.kind == debugger::InputKind::slider) continue;
    const auto snap = [&](double value) {
      return input.kind == debugger::InputKind::point ? std::floor(value)
                                                      : std::round(value * 16) / 16;
    };
    input.x = snap(to.x);
    input.y = snap(to.y);
    set_input(state, input);
  }
}

bool ProgramLesson::on_click(Pixel pixel, ParameterState& state) {
  if (!program_.get_trace() || !get_grid_bounds(state).contains(pixel)) return true;
  state.set(program_keys::pixel, pixel);
  const std::vector<int> steps = program_.find_steps(pixel);
  if (!steps.empty()) program_.seek_to_write(steps.back());
  return true;
}

}  // namespace pixelstep::program
