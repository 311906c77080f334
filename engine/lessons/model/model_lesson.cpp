#include <type_traits>
#include <utility>

#include "core/text.hpp"
#include "lessons/common/background.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/model/disabled_stages.hpp"
#include "lessons/model/model_lesson.hpp"
#include "mistakes/model_mistakes.hpp"
#include "pipeline/debug_views.hpp"
#include "pipeline/reference_rasterizer.hpp"

namespace pixelstep {
namespace {

/// Returns the parameter values that determine the frame, joined into one key.
std::string make_render_key(const ParameterState& state) {
  constexpr auto ignored_parameters = std::to_array<std::string_view>(
      {model_keys::unit, keys::pixel, model_keys::triangle, model_keys::resume});
  std::string key = state.get_text(keys::mistake);
  for (const Parameter& parameter : model_info.parameters) {
    if (!std::ranges::contains(ignored_parameters, parameter.name))
      key += "&" + state.get_text(parameter.name);
  }
  return key;
}

PipelineState make_pipeline_state(const ParameterState& state, const ModelSelection& model) {
  PipelineState pipeline_state = {
      .view_setup = make_orbit_view(state, model),
      .shader = find_shader(state.get_text(keys::shader)),
      .cull = state.get(keys::cull),
      .depth_test = state.get(keys::depth_test),
      .clipping = state.get(model_keys::clipping),
      .perspective_correction = state.get(model_keys::correction),
      .conventions = get_raster_conventions(state),
  };
  pipeline_state.view_setup.filter = state.get(keys::filter);
  pipeline_state.view_setup.background = get_background(state).value_or(black);
  pipeline_state.conventions.sample_count = state.get(keys::samples);
  return pipeline_state;
}

}  // namespace

void ModelLesson::set_files(const LoadedFiles& files) {
  model_.set_files(files);
  if (std::exchange(last_model_file_, files.model.get()) != files.model.get()) render_key_.clear();
}

void ModelLesson::on_files_opened(const LoadedFiles& opened, ParameterState& state) const {
  set_default_background(opened, state);
  ModelSelection::on_files_opened(opened, state);
}

void ModelLesson::configure(const ParameterState& state) {
  state_ = state;
  selected_pixel_ = state.get(keys::pixel);
  selected_primitive_ = state.get(model_keys::triangle);
  if (std::string key = make_render_key(state); key != render_key_) {
    render_key_ = std::move(key);
    is_stale_ = true;
    // A frame in progress is completed first, so that a drag shows images, unless it has exceeded
    // 250 ms.
    if (!render_job_.is_done() && render_job_.times().get_total_ms() > 250) start_rendering();
  }
  // Most frames complete within 30 ms, so no progress indicator appears for them.
  advance_job_for(30);
  if (is_ready()) preview_ = {};
}

void ModelLesson::start_rendering() {
  model_.configure(state_);
  RenderJob::RenderRequest request = {
      model_.get_shared_mesh(),
      make_pipeline_state(state_, model_),
      state_.get(keys::grid),
      state_.get(model_keys::method) == RenderMethod::scan,
      state_.get(model_keys::method) == RenderMethod::threads ? get_available_thread_count() : 1,
      state_.get(keys::timing)};
  const auto mistake = static_cast<ModelMistake>(state_.get_choice_index(keys::mistake));
  apply_mistake(mistake, request.pipeline_state);
  if (auto faulty_mesh = apply_index_mistake(mistake, *request.mesh))
    request.mesh = std::make_shared<Mesh>(std::move(*faulty_mesh));
  all_stages_job_.reset();
  if (has_disabled_stage(request.pipeline_state)) {
    RenderJob::RenderRequest all_stages_request = request;
    all_stages_request.pipeline_state = enable_all_stages(request.pipeline_state);
    all_stages_job_.emplace().start(std::move(all_stages_request));
  }
  render_job_.start(std::move(request));
  history_panel_.invalidate_cache();
  is_stale_ = false;
}

void ModelLesson::advance_job_for(double milliseconds) {
  for (const Stopwatch stopwatch; !is_ready() && stopwatch.get_elapsed_ms() < milliseconds;) {
    if (!render_job_.is_done()) {
      render_job_.advance();
    } else if (!is_stale_ && !all_stages_job_->is_done()) {
      all_stages_job_->advance();
    } else if (!is_stale_) {
      changed_pixel_count_ = render_job_.count_different_pixels(*all_stages_job_);
      all_stages_job_.reset();
    } else {
      if (model_.has_mesh()) {
        // The previous image and its depth buffer are displayed until the next frame is complete.
        preview_.resize(get_binned_draw().bounds().width(), get_binned_draw().bounds().height());
        const RenderTarget target = {preview_.get_view(), depth_buffer_, &sample_buffer_};
        render_job_.render_complete_image(target);
        if (state_.get(model_keys::view) == ViewMode::overdraw)
          overdraw_counts_ = count_overdraw(get_binned_draw());
        apply_view_mode(target);
      }
      start_rendering();
    }
  }
}

std::optional<uint32_t> ModelLesson::get_inspected_primitive() const {
  return is_ready() && selected_primitive_ &&
                 *selected_primitive_ < get_binned_draw().get_mesh().get_primitive_count()
             ? std::optional(get_binned_draw().get_draw_index(*selected_primitive_))
             : std::nullopt;
}

bool ModelLesson::is_stepping_by_primitive() const {
  return state_.get(model_keys::unit) == ModelStepUnit::triangle ||
         render_job_.step_index().get_step_count() >= INT_MAX - 1;
}

int ModelLesson::compute_step_count() const {
  if (const auto primitive = get_inspected_primitive())
    return static_cast<int>(count_primitive_steps(get_binned_draw(), *primitive));
  return static_cast<int>(is_stepping_by_primitive()
                              ? get_binned_draw().get_mesh().get_primitive_count()
                              : render_job_.step_index().get_step_count());
}

DrawCursor ModelLesson::get_draw_cursor_after(double steps) const {
  if (is_stepping_by_primitive())
    return {static_cast<uint32_t>(
        std::min<double>(steps, get_binned_draw().get_mesh().get_primitive_count()))};
  return render_job_.step_index().find_cursor(static_cast<int64_t>(
      std::min(steps, static_cast<double>(render_job_.step_index().get_step_count()))));
}

/// Rasterizes from `draw_cursor_` up to, but excluding, `end_primitive`, or until `controller`
/// stops.
void ModelLesson::rasterize_primitives(RenderTarget target, uint32_t end_primitive,
                                       StepController& controller) {
  const bool is_inspecting = get_inspected_primitive().has_value();
  const bool steps_by_primitive = !is_inspecting && is_stepping_by_primitive();
  RasterStatistics statistics;
  const auto on_pixel_event = [&]<class Event>(const Event& event, SourceLocation source) {
    constexpr bool is_shaded = std::is_same_v<Event, FragmentShaded>;
    constexpr bool is_covered = !std::is_same_v<Event, SampleOutside>;
    const Pixel pixel = event.pixel;
    ++statistics.visited_count;
    ++draw_cursor_.step_count;
    constexpr bool is_discarded = std::is_same_v<Event, FragmentDiscarded>;
    if (is_covered)
      ++(is_shaded      ? statistics.shaded_count
         : is_discarded ? statistics.discarded_count
                        : statistics.occluded_count);
    if (is_covered && !overdraw_counts_.empty())
      ++overdraw_counts_[pixel.y * target.image.width + pixel.x];
    if (is_shaded && is_inspecting) inspector_.record_written_pixel(pixel);
    return !steps_by_primitive && controller.report_step(pixel, is_shaded, source, [&] {
      PixelHistoryEntry entry = compute_step_entry(get_binned_draw(), draw_cursor_.primitive_count,
                                                   draw_cursor_.step_count - 1, pixel);
      if constexpr (is_covered) {
        entry.stored_depth = event.stored_depth;
        entry.result = is_discarded             ? FragmentResult::discarded
                       : !is_shaded             ? FragmentResult::depth_test_failed
                       : is_opaque(entry.color) ? FragmentResult::visible
                                                : FragmentResult::blended;
        entry.color_after = target.image[pixel];
      }
      current_primitive_ = draw_cursor_.primitive_count;
      Explanation explanation = explain_pixel(entry, pixel);
      append_status_text(explanation, controller.get_step_count());
      return explanation;
    });
  };
  StepProbe probe{controller, [&]<class Event>(const Event& event, SourceLocation source) {
                    if constexpr (std::is_same_v<Event, TriangleCulled>) {
                      statistics.cull_source = source;
                      return false;
                    } else if constexpr (std::is_same_v<Event, PrimitiveFinished>) {
                      if (statistics.visited_count == 0)
                        source = statistics.cull_source.value_or(source);
                      return steps_by_primitive &&
                             controller.report_step({}, statistics.shaded_count > 0, source, [&] {
                               current_primitive_ = draw_cursor_.primitive_count;
                               return explain_primitive(draw_cursor_.primitive_count, statistics,
                                                        controller.get_step_count());
                             });
                    } else {
                      return on_pixel_event(event, source);
                    }
                  }};
  while (draw_cursor_.primitive_count < end_primitive && !controller.is_stopped()) {
    statistics = {};
    const bool was_stopped =
        rasterize_primitive(target, get_binned_draw(), draw_cursor_.primitive_count, probe);
    if (steps_by_primitive || !was_stopped) draw_cursor_ = {draw_cursor_.primitive_count + 1};
  }
}

void ModelLesson::apply_view_mode(RenderTarget target) const {
  switch (state_.get(model_keys::view)) {
    case ViewMode::color: break;
    case ViewMode::depth: draw_depth_view(target, get_binned_draw()); break;
    case ViewMode::overdraw: draw_overdraw_view(target.image, overdraw_counts_); break;
  }
}

void ModelLesson::run(ImageView image, StepController& controller) {
  if (is_ready()) last_step_count_ = compute_step_count();
  if (controller.is_count_only()) return controller.skip_steps(last_step_count_);
  if (!is_ready()) {
    if (preview_.get_view().bounds() == image.bounds()) copy_rows(preview_.get_view(), image);
    return;
  }

  // The primitives before the first requested step are drawn by the fast path.
  const std::optional<uint32_t> inspected_primitive = get_inspected_primitive();
  const int skipped_count =
      inspected_primitive ? 0 : std::min(controller.get_skippable_step_count(), last_step_count_);
  const DrawCursor start_cursor =
      inspected_primitive ? DrawCursor{*inspected_primitive} : get_draw_cursor_after(skipped_count);
  controller.skip_steps(skipped_count - static_cast<int>(start_cursor.step_count));
  draw_cursor_ = {start_cursor.primitive_count};
  const RenderTarget target = {image, depth_buffer_, &sample_buffer_};
  render_job_.restore_target(target, start_cursor.primitive_count);
  overdraw_counts_.clear();
  if (state_.get(model_keys::view) == ViewMode::overdraw)
    overdraw_counts_ = count_overdraw(get_binned_draw(), start_cursor.primitive_count);

  current_primitive_.reset();
  inspector_.clear();
  rasterize_primitives(target,
                       inspected_primitive ? *inspected_primitive + 1
                                           : get_binned_draw().get_mesh().get_primitive_count(),
                       controller);
  if (inspected_primitive)
    inspector_.seek_to_step(get_binned_draw(), *inspected_primitive, controller.get_step_count(),
                            state_);
  apply_view_mode(target);
}

}  // namespace pixelstep
