// Keyboard input and playback. The screen is drawn in screen.cpp.
#include "player/player.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

/// How long looping playback pauses on the last step.
constexpr double loop_pause_seconds = 1.5;

}  // namespace

std::string format_errors(const std::vector<std::string>& errors) {
  constexpr size_t max_error_count = 3;
  std::string message;
  for (size_t i = 0; i < std::min(errors.size(), max_error_count); ++i)
    message += (i > 0 ? "\n" : "") + errors[i];
  if (errors.size() > max_error_count)
    message += format_text("\nAnd {} more.", errors.size() - max_error_count);
  return message;
}

bool Player::is_busy() const {
  return session.get_job_progress() || (playground && playground->get_pending_job());
}

void Player::advance_job() {
  Job* job = playground ? playground->get_pending_job() : nullptr;
  job ? job->advance() : session.advance_job();
}

WidgetContext Player::make_widget_context() {
  return {ui, session.get_state(), session.get_step(), session.get_step_count(), pending_query};
}

Theme Player::get_theme(PlayerMode mode) {
  const ParameterState& state = session.get_state();
  ThemeOverrides overrides = host_colors;
  if (mode != PlayerMode::playground) {
    const ThemeOverrides palette =
        parse_palette(state.get(keys::palette)).value_or(ThemeOverrides{});
    for (size_t i = 0; i < overrides.size(); ++i) {
      if (palette[i]) overrides[i] = palette[i];
    }
  }
  const std::string_view theme = state.get(keys::theme);
  return make_theme(theme == "auto" ? environment.prefers_dark : theme == "dark", overrides);
}

void Player::update() {
  session.refresh();
  if (environment.display.width <= 0 || environment.display.height <= 0) return;
  environment.display.is_static = environment.mode == PlayerMode::figure;
  is_after_widget_input_ = false;
  // Input can change the state, the state the layout, and the layout the scroll position.
  for (int iteration = 0; iteration < 8; ++iteration) {
    if (!notice.snippet.empty() && notice.query != session.get_state().to_query_string())
      notice = {};
    const LessonInfo* lesson = &session.get_lesson_info();
    const bool had_secondary_view = session.get_lesson().get_secondary_view_fraction() > 0;
    const Rect screen = ui.begin_frame(environment.display, get_theme(environment.mode));
    draw_screen(screen);
    draw_popover(ui, screen);
    const bool needs_repeat = ui.end_frame();
    const bool has_query = !pending_query.empty();
    if (has_query) {
      playing_ = false;
      error_message =
          format_errors(session.apply_parameters(parse_query(std::exchange(pending_query, ""))));
    }
    const bool has_changed = session.refresh() || has_query;
    if (!has_changed && !needs_repeat) return;
    is_after_widget_input_ |= has_changed;
    if (lesson != &session.get_lesson_info()) {
      selected_tab_.clear();
    } else if (!had_secondary_view && session.get_lesson().get_secondary_view_fraction() > 0) {
      selected_tab_ = "Detail";  // such as a pixel history that a click has just opened
    }
  }
}

void Player::seek_to_step(double step) {
  playing_ = false;
  session.seek_to_step(step);
  viewport_.request_auto_pan();
}

void Player::set_playing(bool enabled) {
  const bool is_animated = session.get_lesson().is_animated();
  playing_ = enabled && (is_animated || session.get_step_count() > 0 || session.get_job_progress());
  step_accumulator_ = 0;
  if (playing_ && !is_animated && session.get_step() == session.get_step_count())
    session.seek_to_step(0);
}

bool Player::advance_playback(double seconds) {
  if (!playing_ || session.get_job_progress()) return false;
  if (session.get_lesson().is_animated()) {
    session.get_lesson().advance_animation(seconds, session.get_state());
    return true;
  }
  const double speed = session.get_state().get(keys::speed);
  step_accumulator_ += seconds * speed;
  if (session.get_step() == session.get_step_count()) {
    playing_ = session.get_state().get(keys::autoplay) && session.get_step_count() > 0;
    if (playing_ && step_accumulator_ < loop_pause_seconds * speed) return false;
    if (playing_) set_playing(true);
    return true;
  }
  const double whole_steps = std::floor(step_accumulator_);
  if (whole_steps == 0) return false;
  step_accumulator_ -= whole_steps;
  session.seek_to_step(session.get_step() + whole_steps);
  viewport_.request_auto_pan();
  if (session.get_step() + whole_steps >= session.get_step_count())
    playing_ = session.get_state().get(keys::autoplay);
  return true;
}

void Player::zoom_view(double factor, Point anchor) {
  ParameterState& state = session.get_state();
  if (state.get(keys::zoom) != 1 || !session.get_lesson().on_zoom(factor, state)) {
    viewport_.zoom_at(state, factor, anchor);
  }
}

bool Player::handle_key(std::string_view key_name, bool shift) {
  const bool had_popover = !std::exchange(ui.open_popover_id, "").empty();
  if (key_name == "Escape" && (had_popover || !error_message.empty())) {
    error_message.clear();
    return true;
  }
  if (playground && playground->handle_key(key_name)) return true;
  const bool page_keys_step = environment.mode == PlayerMode::presentation;
  const bool vertical_arrows_step = environment.mode != PlayerMode::embed;
  const std::optional<Point> arrow = get_arrow_direction(key_name);
  if (arrow && shift) {
    viewport_.drag_with_keyboard(session, *arrow);
  } else if (key_name == "ArrowRight" || (vertical_arrows_step && key_name == "ArrowDown") ||
             (page_keys_step && key_name == "PageDown")) {
    seek_to_step(session.get_step() + 1);
  } else if (key_name == "ArrowLeft" || (vertical_arrows_step && key_name == "ArrowUp") ||
             (page_keys_step && key_name == "PageUp")) {
    seek_to_step(session.get_step() - 1);
  } else if (key_name == "Home" || key_name == "End") {
    seek_to_step(key_name == "Home" ? 0 : INFINITY);
  } else if (key_name == " ") {
    set_playing(!playing_);
  } else if (key_name == "+" || key_name == "=" || key_name == "-") {
    viewport_.zoom_at_current_pixel(session, key_name == "-" ? 0.5 : 2);
  } else if (key_name == "0") {
    Viewport::reset_view(session.get_state());
  } else {
    return false;
  }
  return true;
}

}  // namespace pixelstep
