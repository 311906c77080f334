#include "lessons/cube/cube_lesson.hpp"

namespace pixelstep::cube {
namespace {

/// Selects the events that are steps and records their data in `trace`. Every run records the same
/// values, up to the step where it stops.
struct CubeProbe {
  StepController& controller;
  CubeTrace& trace;
  Rect2i grid;
  bool steps_by_pixel;
  int vertex = -1;
  int edge = -1;
  int pixel_number = 0;  ///< within the current edge

  bool is_watching() const {
    return controller.is_watching() || (vertex == trace.tracked_vertex && edge < 0);
  }
  void watch(std::string_view names, std::initializer_list<WatchedValue> values) {
    controller.watch(names, values);
  }

  template <class Event>
  bool operator()(const Event& event, SourceLocation source = SourceLocation::current()) {
    // When stepping by edge, an edge's pixels are drawn after its step has stopped the run.
    const bool is_ignored = std::is_same_v<Event, PixelPlotted> && !steps_by_pixel;
    const bool must_stop = !is_ignored && (controller.is_stopped() || handle_event(event, source));
    controller.clear_watched();
    return must_stop;
  }

  bool handle_event(const CameraStepDone& event, SourceLocation source) {
    trace.camera_values[static_cast<size_t>(event.step)] = event.value;
    return controller.report_step({}, false, source,
                                  [&] { return explain_camera_step(trace, event.step); });
  }

  bool handle_event(const VertexTransformed& event, SourceLocation source) {
    if (event.space == Space::model) ++vertex;
    VertexTrace& vertex_trace = trace.vertices[vertex];
    const auto space = static_cast<size_t>(event.space);
    vertex_trace.positions[space] = event.position;
    if (vertex != trace.tracked_vertex && event.space != Space::screen) return false;
    if (vertex == trace.tracked_vertex && event.space == Space::screen) {
      trace.projection_source = source;
      trace.projection_variables = controller.get_all_watched();
    }
    vertex_trace.steps[space] = controller.get_step_count() + 1;
    return controller.report_step({}, false, source,
                                  [&] { return explain_vertex(trace, vertex, event.space); });
  }

  bool handle_event(const EdgeClipped& event, SourceLocation source) {
    EdgeTrace& edge_trace = trace.edges[++edge];
    const EdgeIndices indices = cube_edges[edge];
    pixel_number = 0;
    edge_trace.clip_result = event;
    edge_trace.is_clipped = !event.edge ||
                            event.edge->from != trace.vertices[indices.from].get_view_position() ||
                            event.edge->to != trace.vertices[indices.to].get_view_position();
    edge_trace.pixel_count = event.edge ? clip_line(event.line, grid).count : 0;
    const int pixel_step_count = steps_by_pixel ? edge_trace.pixel_count : 0;
    edge_trace.first_step = controller.get_step_count() + 1;
    edge_trace.last_step = edge_trace.first_step + pixel_step_count;
    const bool must_stop = controller.report_step({}, !steps_by_pixel, source,
                                                  [&] { return explain_edge(trace, edge); });
    if (controller.is_count_only()) controller.skip_steps(pixel_step_count);
    return must_stop && steps_by_pixel;
  }

  bool handle_event(const PixelPlotted& event, SourceLocation source) {
    ++pixel_number;
    return controller.report_step(event.pixel, true, source,
                                  [&] { return explain_pixel(trace, edge, event, pixel_number); });
  }

  /// The summary is about the projection, so it shows that code.
  bool handle_event(WireframeFinished /*event*/, SourceLocation /*source*/) {
    return controller.report_step({}, false, trace.projection_source,
                                  [&] { return explain_summary(trace); });
  }
};

}  // namespace

void CubeLesson::configure(const ParameterState& state) {
  trace_ = {parse_cube_transforms(state), state.get(cube_keys::follow)};
  secondary_view_ = state.get(cube_keys::beside);
  steps_by_pixel_ = state.get(cube_keys::unit) == cube::StepUnit::pixel;
  spin_enabled_ = state.get(cube_keys::motion) == cube::Motion::spin;
  grid_ = get_grid_bounds(state);

  // One complete run fills `trace_`.
  StepController controller({.count_only = true});
  run({}, controller);
}

void CubeLesson::run(ImageView image, StepController& controller) {
  CubeProbe probe = {controller, trace_, grid_, steps_by_pixel_};
  if (trace_.transforms.camera) build_view_matrix(*trace_.transforms.camera, probe);
  // An empty image clips all pixels, whose steps the probe counts instead.
  draw_wireframe(controller.is_count_only() ? ImageView{} : image, trace_.transforms, probe);
}

ListingName CubeLesson::get_entry_function_name() const {
  if (trace_.transforms.camera) return listing("build_view_matrix");
  return trace_.transforms.projection.method == ProjectionMethod::simple
             ? listing("project_simple")
             : listing("project_by_matrix");
}

}  // namespace pixelstep::cube
