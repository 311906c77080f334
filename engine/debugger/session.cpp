#include "debugger/session.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "debugger/framebuffer/output_image.hpp"
#include "debugger/undefined_behavior.hpp"

namespace pixelstep::debugger {
namespace {

template <class T>
Response to_response(std::expected<T, std::string> result) {
  if (!result) return RequestError{std::move(result.error())};
  return std::move(*result);
}

/// The C++ library reports what it would have thrown on standard error, and aborts.
void explain_library_abort(Trace& trace) {
  const std::string_view errors = trim_whitespace(trace.standard_error);
  const std::string_view line = errors.substr(errors.rfind('\n') + 1);
  const size_t marker = line.find(" was thrown in -fno-exceptions mode");
  if (!trace.end.message.contains("abort()") || marker == line.npos) return;
  const std::string_view name = line.substr(0, marker).substr(line.rfind(' ', marker - 1) + 1);
  const size_t message = line.find('"', marker);
  trace.end.kind = EndKind::exception;
  trace.end.message =
      format_text("The standard library threw std::{}{}{}.", name, message == line.npos ? "" : ": ",
                  message == line.npos ? "" : line.substr(message));
}

}  // namespace

std::string Session::compile(CheckMode mode) {
  bool& is_compiled = is_compiled_[static_cast<size_t>(mode)];
  if (is_compiled) return "";
  const auto wasm = rewrite_wasm(bundle_.wasm, mode);
  if (!wasm) return format_text("The program {}.", wasm.error());
  const std::string error = host_.compile(mode, *wasm);
  is_compiled = error.empty();
  return error;
}

std::string Session::run(const RunRequest& request) {
  if (std::min(request.grid_width, request.grid_height) < 1 ||
      std::max(request.grid_width, request.grid_height) > static_cast<int>(max_image_size)) {
    return format_text("The grid is {}×{}; each side must be from 1 to {}.", request.grid_width,
                       request.grid_height, max_image_size);
  }
  if (std::string error = compile(CheckMode::without_checks); !error.empty()) return error;
  navigator_.reset();
  recording_ = {};
  setup_.emplace(host_, bundle_.debug_info, request);
  setup_->request.statement_limit = std::min(request.statement_limit, max_statement_limit);
  recording_ = record_run(*setup_, bundle_.sources);
  explain_library_abort(recording_.trace);
  navigator_.emplace(*setup_, recording_.trace);
  return "";
}

void Session::visit_statements(
    std::span<const StatementIndex> statements,
    const std::function<void(size_t, Memory&, const Position&)>& visit) const {
  if (statements.empty()) return;
  Execution execution(*setup_);
  size_t index = 0;
  execution.stop_at(statements[0]);
  execution.on_stop = [&](const Position& position) {
    for (; index < statements.size() && statements[index] <= position.statement; ++index) {
      visit(index, execution.get_memory(), position);
    }
    if (index < statements.size()) execution.stop_at(statements[index]);
    return index < statements.size();
  };
  execution.run();
}

PixelHistory Session::get_pixel_history(const PixelHistoryRequest& request,
                                        DescribeOptions options) const {
  const std::vector<PixelWrite>& writes = get_trace().framebuffer.writes;
  PixelHistory history = {request.pixel_index};
  std::vector<StatementIndex> statements;
  for (auto step = static_cast<uint32_t>(writes.size()); step > 0; --step) {
    const PixelWrite& write = writes[step - 1];
    if (write.pixel_index != request.pixel_index) continue;
    if (history.write_count++ >= request.max_write_count) continue;
    history.entries.push_back({step, write.color});
    statements.push_back(write.statement);
  }
  std::ranges::reverse(history.entries);
  std::ranges::reverse(statements);
  options.has_globals = false;
  visit_statements(statements, [&](size_t index, Memory& memory, const Position& position) {
    history.entries[index].stop = build_stop(*setup_, memory, position, options);
  });
  return history;
}

std::expected<Series, std::string> Session::get_series(const SeriesRequest& request) const {
  constexpr int max_frame_count = 16;
  const auto expression = Expression::parse(request.expression);
  if (!expression) return std::unexpected(expression.error());
  std::vector<StatementIndex> statements;
  for (const PixelWrite& write : get_trace().framebuffer.writes)
    statements.push_back(write.statement);
  Series series = {request.expression, std::vector<float>(statements.size(), NAN)};
  // A name that is out of scope fails equally at each visit of a site.
  std::vector<bool> has_failed(bundle_.debug_info.sites.size());
  visit_statements(statements, [&](size_t index, Memory& memory, const Position& position) {
    if (index > 0 && statements[index - 1] == statements[index]) {
      series.values[index] = series.values[index - 1];
      return;
    }
    std::optional<FrameView> frame = FrameView::create(*setup_, memory, position.frame);
    for (int depth = 0; frame && depth < max_frame_count; frame = frame->get_caller(), ++depth) {
      const size_t site_index = &frame->get_site() - bundle_.debug_info.sites.data();
      if (has_failed[site_index]) continue;
      if (!request.function.empty() && frame->get_function().name != request.function) continue;
      const auto number = expression->evaluate_number(*frame);
      if (number) {
        series.values[index] = static_cast<float>(number->to_double());
        return;
      }
      has_failed[site_index] = number.error().starts_with("There is no variable");
    }
  });
  return series;
}

std::expected<std::vector<UndefinedBehavior>, std::string> Session::find_undefined_behavior() {
  if (std::string error = compile(CheckMode::with_checks); !error.empty()) {
    return std::unexpected(error);
  }
  return run_checks(*setup_, recording_);
}

Response Session::handle_request(const Request& request) {
  if (const auto* run_request = std::get_if<RunRequest>(&request)) {
    if (std::string error = run(*run_request); !error.empty()) return RequestError{error};
    return get_trace();
  }
  if (!navigator_) return RequestError{"The program has not been run."};
  if (const auto* stop = std::get_if<StopRequest>(&request)) return to_response(get_stop(*stop));
  if (const auto* pixel = std::get_if<PixelHistoryRequest>(&request))
    return get_pixel_history(*pixel);
  if (const auto* series = std::get_if<SeriesRequest>(&request))
    return to_response(get_series(*series));
  if (const auto* evaluation = std::get_if<EvaluateRequest>(&request)) {
    return to_response(navigator_->evaluate(*evaluation));
  }
  if (const auto* buffer = std::get_if<BufferRequest>(&request)) {
    if (buffer->buffer_index == 0) return get_trace().framebuffer;
    if (buffer->buffer_index > recording_.other_buffers.size()) {
      return RequestError{format_text("There is no buffer {}.", buffer->buffer_index)};
    }
    const RecordedBuffer& recorded = recording_.other_buffers[buffer->buffer_index - 1];
    return decode_history(recorded.log, recorded.match);
  }
  return to_response(find_undefined_behavior());
}

}  // namespace pixelstep::debugger
