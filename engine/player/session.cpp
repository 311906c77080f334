#include "player/session.hpp"

#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "player/figure_options.hpp"

namespace pixelstep {
namespace {

const LessonInfo& get_selected_lesson(const ParameterState& state) {
  return *get_all_lessons()[state.get_choice_index(keys::lesson)];
}

/// Returns the defaults of the lesson that `previous_state` selects, keeping its page-level
/// parameters.
ParameterState make_default_state(const ParameterState& previous_state) {
  ParameterState state;
  state.add_table(get_common_parameters());
  for (const std::string_view name : {"lesson", "theme", "panels", "autoplay", "hide", "palette"}) {
    if (previous_state.find_parameter(name))
      state.set(Key<std::string_view>{name}, previous_state.get_text(name));
  }
  state.add_table(get_selected_lesson(state).parameters);
  state.add_table(get_mistake_parameters(get_selected_lesson(state)));
  state.set(keys::speed, get_selected_lesson(state).steps_per_second);
  return state;
}

bool is_quiz_enabled(const ParameterState& state) {
  return state.find_parameter(keys::quiz) && state.get(keys::quiz);
}

constexpr Key<std::string_view> course_key{"course"};

/// Applies the preset whose query starts with the value of `course`.
void apply_course_preset(ParameterState& state) {
  const std::string prefix = format_text("course={}&", state.get(course_key));
  for (const Preset& preset : get_selected_lesson(state).presets) {
    if (preset.query.starts_with(prefix)) state.apply_query(preset.query);
  }
}

std::string format_lesson_query(const ParameterState& state) {
  return state.get_text(keys::lesson) + "?" + state.to_query_string(get_common_parameters().size());
}

/// Resets `samples` if the grid would have more samples than a framebuffer can hold, and returns an
/// error message. Otherwise returns an empty string.
std::string enforce_sample_limit(ParameterState& state) {
  constexpr std::string_view name = "samples";
  if (!state.find_parameter(name)) return {};
  const auto [width, height] = state.get(keys::grid);
  const int sample_count = 1 << state.get_choice_index(name);
  if (int64_t{width} * height * sample_count <= limits::max_sample_count) return {};
  state.reset(name);
  return format_text("samples={} with grid={}x{} exceeds the limit of {} samples.", sample_count,
                     width, height, limits::max_sample_count);
}

}  // namespace

std::vector<QueryParameter> parse_query(std::string_view query) {
  std::vector<QueryParameter> parameters;
  for (const std::string_view assignment : split_text(query, "&")) {
    const auto name_and_value = split_text(assignment, "=");
    if (name_and_value.size() == 2)
      parameters.push_back({std::string(name_and_value[0]), percent_decode(name_and_value[1])});
  }
  return parameters;
}

Session::Session() {
  load_parameters({});
  is_state_provisional_ = true;
}

std::vector<std::string> Session::load_parameters(const std::vector<QueryParameter>& parameters) {
  save_lesson_state();
  state_ = make_default_state({});
  // The defaults are only the base of `parameters`, so they are not a state to return to.
  is_state_provisional_ = true;
  has_explicit_step_ = has_explicit_geometry_ = false;
  auto_speed_ = state_.get(keys::speed);
  return apply_parameters(parameters);
}

std::vector<std::string> Session::apply_parameters(const std::vector<QueryParameter>& parameters,
                                                   bool atomic) {
  ParameterState state = state_;
  bool has_explicit_step = has_explicit_step_;
  bool has_explicit_geometry = has_explicit_geometry_;
  std::optional<double> auto_speed = auto_speed_;
  std::vector<std::string> errors;

  if (info_ == &get_selected_lesson(state) &&
      std::ranges::contains(parameters, keys::step.name, &QueryParameter::name))
    get_lesson().on_seek(state);

  // Apply `lesson` first, because it determines which other parameters exist, and then `course`,
  // because it sets defaults for the others.
  for (const std::string_view pass : {"lesson", "course", ""}) {
    for (const auto& [raw_name, value] : parameters) {
      const std::string name = to_lowercase(trim_whitespace(raw_name));
      if (pass != (name == "lesson" || name == "course" ? name : "")) continue;
      const Parameter* parameter = state.find_parameter(name);
      std::string text = value.value_or(parameter ? std::string(parameter->default_text) : "");
      if (!value && name == "speed")
        text = format_number(get_selected_lesson(state).steps_per_second);
      if (std::string error = validate_figure_parameter(state, name, text); !error.empty()) {
        errors.push_back(std::move(error));
      } else if (const auto result = state.set_from_text(name, text); !result) {
        errors.push_back(result.error());
      } else if (name == "course") {
        apply_course_preset(state);
      } else if (name == "step") {
        has_explicit_step = value.has_value();
      } else if (name == "speed") {
        auto_speed = value ? std::optional<double>() : state.get(keys::speed);
      } else if (parameter->role == ParameterRole::geometry && value) {
        has_explicit_geometry = true;
      }
    }
    if (pass == "lesson" && state.get_text(keys::lesson) != state_.get_text(keys::lesson)) {
      state = make_default_state(state);
      has_explicit_step = has_explicit_geometry = false;
      auto_speed = state.get(keys::speed);
    }
  }
  if (std::string error = enforce_sample_limit(state); !error.empty())
    errors.push_back(std::move(error));
  if (atomic && !errors.empty()) return errors;

  if (!has_explicit_step) {
    const double default_step =
        has_explicit_geometry ? INFINITY : 1.0 * get_selected_lesson(state).initial_step;
    state.set(keys::step, is_quiz_enabled(state) ? Quiz::first_step : default_step);
  }
  if (&get_selected_lesson(state) != &get_selected_lesson(state_)) save_lesson_state();
  state_ = std::move(state);
  is_state_provisional_ = false;
  auto_speed_ = auto_speed;
  refresh();
  has_explicit_step_ = has_explicit_step;
  has_explicit_geometry_ = has_explicit_geometry;
  applied_step_ = state_.get_text(keys::step);
  return errors;
}

std::optional<int> Session::find_matching_preset() const {
  for (int index = 0; const Preset& preset : info_->presets) {
    if (format_lesson_query(make_preset_state(preset)) == configured_query_) return index;
    ++index;
  }
  return {};
}

const Mistake* Session::get_mistake() const {
  const int mistake_index = info_->mistakes.empty() ? 0 : state_.get_choice_index(keys::mistake);
  return mistake_index > 0 ? &info_->mistakes[mistake_index - 1] : nullptr;
}

Image& Session::get_displayed_image() {
  return reference_runner_ && state_.get(keys::show) == MistakeView::difference
             ? reference_runner_->get_framebuffer()
             : get_framebuffer();
}

void Session::configure_runners() {
  ParameterState reference_state = state_;
  if (get_mistake()) reference_state.reset(keys::mistake);
  const bool runs_mistake = get_mistake() && state_.get(keys::show) != MistakeView::right;
  runner_->configure(runs_mistake ? state_ : reference_state, files_);
  if (!runs_mistake) return reference_runner_.reset();
  if (!reference_runner_) reference_runner_.emplace(*info_);
  reference_runner_->configure(reference_state, files_);
}

void Session::replay_lesson() {
  prepare_quiz_question();
  current_explanation_ = get_lesson().explain_initial_state(get_step_count());
  runner_->run_to_step(step_, 2, [&](int, Explanation&& next) {
    previous_explanation_ = std::exchange(current_explanation_, std::move(next));
  });
  if (step_ == 0) previous_explanation_ = current_explanation_;
  if (const auto selection = get_lesson().explain_selected_pixel())
    previous_explanation_ = current_explanation_ = *selection;
  if (quiz_.feedback_step == step_) current_explanation_.narration = quiz_.feedback;
  mismatch_count_ = 0;
  if (reference_runner_) {
    reference_runner_->run_to_step(step_ < get_step_count() ? step_
                                                            : reference_runner_->get_step_count());
    mismatch_count_ = draw_difference(reference_runner_->get_framebuffer(), get_framebuffer(),
                                      get_lesson().has_transparent_background());
  }
  ++image_version_;
}

void Session::update_auto_speed() {
  if (auto_speed_ != state_.get(keys::speed)) return auto_speed_.reset();
  // A power of ten at which playing all steps takes under 100 seconds.
  const double scaled_speed = std::pow(10, std::floor(std::log10(get_step_count() / 10.0)));
  state_.set(keys::speed, std::max(info_->steps_per_second, scaled_speed));
  auto_speed_ = state_.get(keys::speed);
}

bool Session::refresh() {
  if (info_ == &get_selected_lesson(state_)) get_lesson().update_state(state_);
  if (state_.to_query_string() == refreshed_query_ && !needs_replay_) return false;
  enforce_sample_limit(state_);  // a widget changes the state directly
  if (info_ != &get_selected_lesson(state_)) {
    info_ = &get_selected_lesson(state_);
    reference_runner_.reset();
    runner_.emplace(*info_);
    get_lesson().update_state(state_);
  }
  bool changed = std::exchange(needs_replay_, false);
  if (std::exchange(configured_query_, format_lesson_query(state_)) !=
      format_lesson_query(state_)) {
    configure_runners();
    quiz_ = {.is_enabled = is_quiz_enabled(state_)};
    preset_index_ = find_matching_preset();
    changed = true;
  }
  if (changed) {
    runner_->count_steps();
    if (reference_runner_) reference_runner_->count_steps();
  }
  // While a job is pending, the step count may still grow.
  if (state_.get(keys::step) > get_step_count() && !get_job_progress())
    state_.set(keys::step, INFINITY);
  const int step = static_cast<int>(std::min<double>(state_.get(keys::step), get_step_count()));
  if (std::exchange(step_, step) != step || changed) replay_lesson();
  update_auto_speed();
  refreshed_query_ = state_.to_query_string();
  has_explicit_step_ |= state_.get_text(keys::step) != applied_step_;
  return true;
}

Job* Session::find_pending_job() const {
  for (const auto* runner : {&runner_, &reference_runner_}) {
    Job* job = *runner ? (*runner)->get_lesson().get_job() : nullptr;
    if (job && !job->is_done()) return job;
  }
  return nullptr;
}

std::optional<JobProgress> Session::get_job_progress() const {
  const Job* job = find_pending_job();
  if (!job) return {};
  return JobProgress{job->get_label(), job->get_progress()};
}

void Session::advance_job() {
  Job* job = find_pending_job();
  if (!job) return;
  job->advance();
  needs_replay_ = true;
}

void Session::finish_jobs() {
  for (refresh(); get_job_progress(); refresh()) {
    while (get_job_progress()) advance_job();
  }
}

void Session::seek_to_step(double step) {
  if (info_ == &get_selected_lesson(state_)) get_lesson().on_seek(state_);
  state_.set(keys::step, step >= get_step_count() ? INFINITY : std::max(step, 0.0));
  has_explicit_step_ = true;
}

bool Session::seek_to_pixel(std::optional<Pixel> pixel) {
  StepController search = runner_->run_lesson({.seek_after = step_, .seek_pixel = pixel});
  if (!search.is_seek_target_found() && pixel)
    search = runner_->run_lesson({.seek_after = 0, .seek_pixel = pixel});
  if (search.is_seek_target_found()) {
    seek_to_step(search.get_step_count());
    step_ = search.get_step_count();
  }
  replay_lesson();
  return search.is_seek_target_found();
}

bool Session::seek_to_first_difference() {
  if (!reference_runner_) state_.set(keys::show, MistakeView::wrong);
  finish_jobs();
  std::optional<int> step = find_first_difference(*runner_, *reference_runner_);
  if (!step) {
    // If the steps explain one selected pixel that the mistake does not affect, selects one that it
    // does.
    const auto pixel =
        find_central_difference(get_framebuffer(), reference_runner_->get_framebuffer());
    if (pixel && get_lesson().on_click(*pixel, state_)) {
      finish_jobs();
      step = find_first_difference(*runner_, *reference_runner_);
    }
  }
  if (step) seek_to_step(*step);
  needs_replay_ = true;
  refresh();
  return step.has_value();
}

void Session::explain_steps(int first_step, int last_step,
                            const StepController::StepListener& listener) {
  runner_->run_lesson(
      {.stop_after = last_step, .explain_from = first_step, .on_explanation = listener});
  replay_lesson();
}

}  // namespace pixelstep
