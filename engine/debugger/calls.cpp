#include "debugger/calls.hpp"

#include <algorithm>

namespace pixelstep::debugger {
namespace {

struct OpenCall {
  uint32_t function_index;
  StatementIndex first_statement;
  uint32_t first_write;
};

/// Follows the calls of a replay, and counts the writes before each entry and return.
class CallTracker {
 public:
  using EndHandler = std::function<void(const OpenCall&, StatementIndex end, uint32_t write_count)>;

  CallTracker(const Session& session, Execution& execution, EndHandler on_end)
      : session_(session), execution_(execution), on_end_(std::move(on_end)) {}

  void run() {
    execution_.control.reports_calls = 1;
    execution_.on_event = [&](const Event& event) {
      if (event.kind == guest_event_leave) end_call(event.words[0]);
      if (event.kind != guest_event_enter) return;
      const Site* site = session_.get_debug_info().find_site(event.words[1]);
      stack_.push_back({site ? site->function : 0, event.words[0], count_writes(event.words[0])});
    };
    execution_.run();
    while (!stack_.empty()) end_call(execution_.control.statement_count);
  }

 private:
  uint32_t count_writes(StatementIndex statement) {
    const std::vector<PixelWrite>& writes = session_.get_trace().framebuffer.writes;
    while (write_count_ < writes.size() && writes[write_count_].statement < statement)
      ++write_count_;
    return write_count_;
  }

  void end_call(StatementIndex end) {
    if (stack_.empty()) return;
    on_end_(stack_.back(), end, count_writes(end) - stack_.back().first_write);
    stack_.pop_back();
  }

  const Session& session_;
  Execution& execution_;
  EndHandler on_end_;
  std::vector<OpenCall> stack_;
  uint32_t write_count_ = 0;
};

Call describe_call(const FrameView& frame) {
  Call call = {frame.get_entry_statement()};
  if (const std::optional<FrameView> caller = frame.get_caller()) {
    call.caller = frame.get_info().get_location(caller->get_site());
  }
  for (const NamedObject& variable : frame.list_variables()) {
    if (!variable.is_parameter) continue;
    call.arguments.push_back(describe_value(frame, variable.object, variable.name,
                                            {.max_element_count = 9, .follows_pointers = true}));
  }
  return call;
}

}  // namespace

std::vector<FunctionSummary> summarize_functions(const Session& session) {
  const DebugInfo& info = session.get_debug_info();
  if (info.functions.empty()) return {};
  std::map<std::tuple<uint32_t, int, std::string_view>, size_t> indices;
  std::vector<size_t> summary_indices;
  std::vector<std::pair<StatementIndex, FunctionSummary>> entries;
  for (const Function& function : info.functions) {
    const auto [entry, is_new] = indices.emplace(
        std::tuple<uint32_t, int, std::string_view>(function.file, function.line, function.name),
        entries.size());
    if (is_new)
      entries.push_back({no_index, {function.name, {info.files[function.file], function.line}}});
    entries[entry->second].second.function_indices.push_back(summary_indices.size());
    summary_indices.push_back(entry->second);
  }
  Execution execution(session.get_setup());
  CallTracker(session, execution, [&](const OpenCall& call, StatementIndex, uint32_t write_count) {
    auto& [first_statement, summary] = entries[summary_indices[call.function_index]];
    first_statement = std::min(first_statement, call.first_statement);
    ++summary.call_count;
    summary.writing_call_count += write_count != 0;
    summary.write_count += write_count;
    summary.max_write_count = std::max(summary.max_write_count, write_count);
  }).run();
  std::ranges::sort(entries, {}, [](const auto& entry) { return entry.first; });
  std::vector<FunctionSummary> summaries;
  for (auto& [first_statement, summary] : entries) {
    if (summary.call_count != 0) summaries.push_back(std::move(summary));
  }
  return summaries;
}

std::vector<std::vector<Call>> list_calls(const Session& session,
                                          std::span<const FunctionSummary> functions,
                                          size_t max_count) {
  const DebugInfo& info = session.get_debug_info();
  std::vector<std::vector<Call>> calls(functions.size());
  if (functions.empty()) return calls;
  std::vector<std::vector<Call>*> lists(info.functions.size());
  std::vector<uint32_t> first_site_ids;
  for (size_t index = 0; index < functions.size(); ++index) {
    for (const uint32_t function_index : functions[index].function_indices) {
      lists[function_index] = &calls[index];
      first_site_ids.push_back(info.get_site_id(info.functions[function_index].entry_site + 1));
    }
  }
  Execution execution(session.get_setup());
  execution.search(0, first_site_ids, 0);
  execution.on_stop = [&](const Position& position) {
    const auto frame =
        FrameView::create(session.get_setup(), execution.get_memory(), position.frame);
    if (!frame || frame->get_entry_statement() != position.statement) return true;
    std::vector<Call>* list = lists[frame->get_site().function];
    if (list && list->size() < max_count) list->push_back(describe_call(*frame));
    return true;
  };
  CallTracker(session, execution, [&](const OpenCall& open, StatementIndex end, uint32_t count) {
    std::vector<Call>* list = lists[open.function_index];
    if (!list) return;
    const auto call =
        std::ranges::lower_bound(*list, open.first_statement, {}, &Call::first_statement);
    if (call == list->end() || call->first_statement != open.first_statement) return;
    call->end_statement = end;
    call->first_write = open.first_write;
    call->write_count = count;
  }).run();
  return calls;
}

}  // namespace pixelstep::debugger
