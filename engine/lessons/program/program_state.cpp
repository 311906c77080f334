#include "lessons/program/program_state.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "lessons/program/text_parameters.hpp"

namespace pixelstep::program {
namespace {

using debugger::Motion;
using debugger::StatementIndex;

constexpr std::array view_queries = {QueryKind::motion, QueryKind::stop, QueryKind::history,
                                     QueryKind::buffer, QueryKind::series};

bool has_fault(const debugger::Trace& trace) { return !trace.end.message.empty(); }

StatementIndex get_last_position(const debugger::Trace& trace) {
  return trace.statement_count - (has_fault(trace) && trace.statement_count > 0 ? 1 : 0);
}

}  // namespace

template <class Value>
Value ProgramState::unwrap_parameter(std::expected<Value, std::string> parsed) {
  if (parsed) return std::move(*parsed);
  parameter_error_ = parsed.error();
  return {};
}

void ProgramState::read_parameters(const ParameterState& state) {
  if (source_request_.example != state.get_text(program_keys::example)) discard_program();
  const SourceRequest source_request = {state.get_text(program_keys::example),
                                        state.get_text(program_keys::code),
                                        state.get_text(program_keys::main)};
  if (source_request != source_request_) {
    source_request_ = source_request;
    is_load_requested_ = true;
  }
  if (state.get(keys::grid) != image_size_) canvas_size_ = state.get(keys::grid);
  parameter_error_.clear();
  breakpoints_ = unwrap_parameter(
      parse_breakpoints(state.get_text(program_keys::breakpoints), program_.main_path));
  update_run_request(state);
  read_position(state);
  update_view_requests(state);
}

void ProgramState::update_run_request(const ParameterState& state) {
  input_overrides_ = unwrap_parameter(parse_inputs(state.get_text(program_keys::inputs)));
  const std::string& arguments = state.get_text(program_keys::args);
  debugger::RunRequest request = {
      .arguments =
          arguments.empty() ? program_.arguments : unwrap_parameter(parse_arguments(arguments)),
      .grid_width = canvas_size_.x,
      .grid_height = canvas_size_.y,
      .inputs = input_overrides_,
      .statement_limit = static_cast<StatementIndex>(state.get(program_keys::limit)),
      .frame_limit = state.get(program_keys::frames),
      .image_name = state.get_text(program_keys::image)};
  const debugger::Bytes request_bytes = debugger::serialize(debugger::Request(request));
  if (std::exchange(uninterrupted_run_, request_bytes) != request_bytes) interrupted_at_.reset();
  request.statement_limit = interrupted_at_.value_or(request.statement_limit);
  if (has_executable_) queries.set_request(QueryKind::run, request);
}

void ProgramState::read_position(const ParameterState& state) {
  const debugger::Trace* trace = get_trace();
  if (!trace) return;
  const auto writes = get_writes();
  const StatementIndex previous_statement = statement_;
  const NumberList statement = state.get(program_keys::statement);
  is_at_statement_ = !statement.empty();
  if (is_at_statement_) {
    statement_ = std::min(static_cast<StatementIndex>(statement[0]), get_last_position(*trace));
    step_ = static_cast<int>(debugger::count_writes_before(writes, statement_));
  } else {
    step_ = static_cast<int>(std::min(state.get(keys::step), static_cast<double>(writes.size())));
    statement_ = step_ > 0 ? writes[step_ - 1].statement : 0;
    if (has_fault(*trace) && step_ == std::ssize(writes)) statement_ = get_last_position(*trace);
  }
  if (statement_ != previous_statement) {
    selected_frame_index_.reset();
    motion_error_.clear();
  }
}

void ProgramState::update_view_requests(const ParameterState& state) {
  const debugger::Trace* trace = get_trace();
  if (!trace) {
    for (const QueryKind kind : view_queries) queries.clear(kind);
    return;
  }
  debugger::StopRequest stop = {.statement = statement_, .expanded = expanded_};
  if (!is_at_statement_ && step_ > 1 && !is_at_fault())
    stop.baseline = get_writes()[step_ - 2].statement;
  queries.set_request(QueryKind::stop, stop);

  if (!motions_.empty()) {
    queries.set_request(QueryKind::motion,
                        debugger::StopRequest{statement_, motions_.front().motion, breakpoints_});
  }

  const std::optional<Pixel> pixel = state.get(program_keys::pixel);
  if (pixel && Rect2i{0, 0, trace->image.width, trace->image.height}.contains(*pixel)) {
    queries.set_request(QueryKind::history, debugger::PixelHistoryRequest{static_cast<uint32_t>(
                                                pixel->y * trace->image.width + pixel->x)});
  } else {
    queries.clear(QueryKind::history);
  }

  const auto buffer = std::ranges::find(trace->buffers, state.get_text(program_keys::buffer),
                                        &debugger::BufferInfo::name);
  if (buffer != trace->buffers.end() && buffer != trace->buffers.begin()) {
    queries.set_request(
        QueryKind::buffer,
        debugger::BufferRequest{static_cast<uint32_t>(buffer - trace->buffers.begin())});
  } else {
    queries.clear(QueryKind::buffer);
  }

  if (const std::string& chart = state.get_text(program_keys::chart); !chart.empty()) {
    queries.set_request(QueryKind::series, parse_chart(chart));
  } else {
    queries.clear(QueryKind::series);
  }
}

void ProgramState::write_parameters(ParameterState& state) {
  if (const auto position = std::exchange(next_position_, std::nullopt)) {
    state.set(keys::step, position->step);
    state.set(program_keys::statement, position->statement
                                           ? NumberList{static_cast<double>(*position->statement)}
                                           : NumberList{});
  }
  read_parameters(state);
  update_grid(state);
  if (is_at_statement_ && get_trace() && is_done())
    state.set(keys::step, step_ < std::ssize(get_writes()) ? step_ : INFINITY);
}

void ProgramState::update_grid(ParameterState& state) {
  const debugger::Trace* trace = get_trace();
  if (trace && trace->image.width > 0 && !has_canvas()) {
    state.set(keys::grid, Pixel{trace->image.width, trace->image.height});
    image_size_ = state.get(keys::grid);
  } else if (std::exchange(image_size_, std::nullopt)) {
    state.set(keys::grid, canvas_size_);
  }
}

void ProgramState::advance() {
  discard_program();
  take_source_request();
  finish_load({.error = "This player has no worker in which to run a program."});
}

void ProgramState::set_progress(const std::string& label, double fraction) {
  progress_label_ = sanitize_text(label);
  progress_ = fraction;
}

void ProgramState::discard_program() {
  queries.clear(QueryKind::run);
  program_ = {};
  has_executable_ = false;
  is_load_requested_ = is_program_replaced_ = true;
  expanded_.clear();
  set_progress("Loading the program", 0);
}

void ProgramState::restart() {
  is_load_requested_ = stops_at_first_breakpoint_ = true;
  seek_to_end();
}

std::optional<SourceRequest> ProgramState::take_source_request() {
  if (!std::exchange(is_load_requested_, false)) return {};
  is_load_in_flight_ = true;
  is_program_replaced_ = false;
  return source_request_;
}

void ProgramState::finish_load(LoadResult result) {
  if (!std::exchange(is_load_in_flight_, false) || is_program_replaced_) return;
  program_ = std::move(result);
  has_executable_ |= program_.is_built;
  if (program_.is_built) {
    queries.invalidate(QueryKind::run);
    interrupted_at_.reset();
  }
  stops_at_first_breakpoint_ &= program_.is_built;
  if (!progress_label_.empty()) set_progress("Running", 0);
}

bool ProgramState::is_task_superseded() const {
  if (is_load_in_flight_) return is_program_replaced_;
  return is_load_requested_ || (queries.is_pending(QueryKind::run) && queries.is_superseded());
}

std::optional<std::pair<QueryKind, debugger::Bytes>> ProgramState::take_worker_request() {
  if (is_loading()) return {};
  return queries.take_request();
}

void ProgramState::receive_response(debugger::Response response) {
  const bool is_superseded = queries.is_superseded();
  const std::optional<QueryKind> kind = queries.receive_response(std::move(response));
  progress_label_.clear();
  if (kind == QueryKind::motion) {
    // A seek during the motion takes precedence over it.
    if (is_superseded) motions_.clear();
    finish_motion();
  } else if (kind == QueryKind::run) {
    undo_stack_.clear();
    motions_.clear();
    queries.clear(QueryKind::motion);
    if (std::exchange(stops_at_first_breakpoint_, false) && !breakpoints_.empty()) {
      next_position_ = {.statement = 0};
      motions_.push_back({Motion::resume, true});
    }
  }
}

void ProgramState::handle_interruption(StatementIndex statement_count) {
  const bool was_running = queries.is_pending(QueryKind::run) && !is_task_superseded();
  queries.cancel_request();
  if (was_running) interrupted_at_ = std::max<StatementIndex>(statement_count, 1);
  // The worker has been terminated, and its run with it.
  queries.invalidate(QueryKind::run);
}

bool ProgramState::can_extend_run() const {
  const debugger::Trace* trace = get_trace();
  return trace && trace->end.kind == debugger::EndKind::statement_limit &&
         trace->statement_count < debugger::max_statement_limit;
}

void ProgramState::extend_run(ParameterState& state) {
  if (!std::exchange(interrupted_at_, std::nullopt))
    state.set(program_keys::limit,
              state.get(program_keys::limit) + debugger::default_statement_limit);
  seek_to_end();
}

ProgramState::Position ProgramState::get_position() const {
  return {1.0 * step_, is_at_statement_ ? std::optional(statement_) : std::nullopt};
}

void ProgramState::move(Motion motion) {
  if (!get_trace() || !is_done()) return;
  const bool is_relative_to_frame = motion == Motion::over || motion == Motion::out;
  const size_t return_count = is_relative_to_frame && motions_.empty() ? get_frame_index() : 0;
  for (size_t i = 0; i <= return_count; ++i)
    motions_.push_back({i < return_count ? Motion::out : motion, i == 0});
}

void ProgramState::seek_to_write(int step) {
  // After a fault, the last step is the faulty statement and not the last write.
  if (has_fault(*get_trace()) && step == std::ssize(get_writes()))
    return seek_to_statement(get_writes().back().statement);
  next_position_ = {.step = 1.0 * step};
}

void ProgramState::finish_motion() {
  const auto* stop = queries.get_result<debugger::Stop>(QueryKind::motion);
  motion_error_ = queries.get_error(QueryKind::motion);
  if (stop && !motions_.empty()) {
    const auto [motion, starts_action] = motions_.front();
    motions_.erase(motions_.begin());
    if (!undo_stack_.empty() && undo_stack_.back().statement_after != statement_)
      undo_stack_.clear();
    next_position_ = {.statement = stop->statement};
    if (motion == Motion::back && !undo_stack_.empty()) {
      next_position_ = undo_stack_.back().before;
      undo_stack_.pop_back();
    } else if (motion == Motion::back || motion == Motion::resume || motion == Motion::reverse) {
      undo_stack_.clear();
    } else if (!starts_action && !undo_stack_.empty()) {
      undo_stack_.back().statement_after = stop->statement;
    } else if (stop->statement != statement_) {
      undo_stack_.push_back({get_position(), stop->statement});
    }
  } else {
    motions_.clear();
  }
  queries.clear(QueryKind::motion);
}

std::span<const debugger::PixelWrite> ProgramState::get_writes() const {
  if (const debugger::Trace* trace = get_trace()) return trace->framebuffer.writes;
  return {};
}

Pixel ProgramState::get_pixel(const debugger::PixelWrite& write) const {
  const int index = static_cast<int>(write.pixel_index);
  return {index % get_trace()->image.width, index / get_trace()->image.width};
}

std::vector<int> ProgramState::find_steps(Pixel pixel) const {
  std::vector<int> steps;
  if (!get_trace() || pixel.x >= get_trace()->image.width) return steps;
  const uint32_t pixel_index = pixel.y * get_trace()->image.width + pixel.x;
  for (int step = 1; const debugger::PixelWrite& write : get_writes()) {
    if (write.pixel_index == pixel_index) steps.push_back(step);
    ++step;
  }
  return steps;
}

std::vector<debugger::ProgramInput> ProgramState::get_inputs() const {
  if (!get_trace()) return {};
  std::vector<debugger::ProgramInput> inputs = get_trace()->inputs;
  if (!queries.is_pending(QueryKind::run)) return inputs;
  // A handle follows the pointer before the rerun has finished.
  for (debugger::ProgramInput& input : inputs) {
    const auto match =
        std::ranges::find(input_overrides_, input.name, &debugger::ProgramInput::name);
    if (match == input_overrides_.end()) continue;
    input.x = match->x;
    input.y = match->y;
  }
  return inputs;
}

std::string ProgramState::get_error() const {
  for (const std::string_view message :
       {std::string_view(parameter_error_), std::string_view(program_.error),
        queries.get_error(QueryKind::run), queries.get_error(QueryKind::stop),
        std::string_view(motion_error_)}) {
    if (!message.empty()) return sanitize_text(message);
  }
  return {};
}

bool ProgramState::is_at_fault() const {
  const debugger::Trace* trace = get_trace();
  return trace && has_fault(*trace) && statement_ == get_last_position(*trace);
}

bool ProgramState::is_stop_outdated() const {
  // Within the worker's recorded window, the next stop arrives before the screen is presented.
  constexpr StatementIndex window_radius = 50'000;
  const debugger::Stop* stop = get_stop();
  return stop && queries.is_pending(QueryKind::stop) &&
         std::max(stop->statement, statement_) - std::min(stop->statement, statement_) >
             window_radius;
}

size_t ProgramState::get_frame_index() const {
  const debugger::Stop* stop = get_stop();
  if (!stop || stop->frames.empty()) return 0;
  const size_t default_index = is_at_statement_ || is_at_fault() ? 0 : stop->drawing_frame_index;
  return std::min(selected_frame_index_.value_or(default_index), stop->frames.size() - 1);
}

const debugger::Frame* ProgramState::get_frame() const {
  const debugger::Stop* stop = get_stop();
  return stop && !stop->frames.empty() ? &stop->frames[get_frame_index()] : nullptr;
}

bool ProgramState::is_expanded(const std::string& expression) const {
  return std::ranges::contains(expanded_, expression);
}

void ProgramState::toggle_expanded(const std::string& expression) {
  if (std::erase(expanded_, expression) == 0) expanded_.push_back(expression);
}

}  // namespace pixelstep::program
