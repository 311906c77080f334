#include "debugger/navigator.hpp"

#include <algorithm>
#include <climits>
#include <map>

#include "core/text.hpp"

namespace pixelstep::debugger {

/// The positions at which a motion ends: those of breakpoints, and those up to a call depth.
class Navigator::Search {
 public:
  explicit Search(const RunSetup& setup) : setup_(setup) {}

  uint32_t max_frame_key = 0;
  std::string error;  ///< of a condition

  void add_breakpoint(const Breakpoint& breakpoint) {
    std::optional<Expression> condition;
    if (!trim_whitespace(breakpoint.condition).empty()) {
      auto parsed = Expression::parse(breakpoint.condition);
      if (parsed) condition = std::move(*parsed);
      if (!parsed) error = parsed.error();
    }
    const DebugInfo& info = setup_.info;
    const auto is_candidate = [&](uint32_t index) {
      const Site& site = info.sites[index];
      return info.files[site.file] == breakpoint.location.file &&
             site.line >= breakpoint.location.line &&
             info.functions[site.function].entry_site != index;
    };
    int line = INT_MAX;
    for (uint32_t index = 0; index < info.sites.size(); ++index) {
      if (is_candidate(index)) line = std::min(line, info.sites[index].line);
    }
    for (uint32_t index = 0; index < info.sites.size(); ++index) {
      if (!is_candidate(index) || info.sites[index].line != line) continue;
      conditions_.emplace(info.get_site_id(index), condition);
    }
  }

  void apply_to(Execution& execution, StatementIndex first_statement) const {
    std::vector<uint32_t> site_ids;
    for (const auto& [site_id, condition] : conditions_) site_ids.push_back(site_id);
    execution.search(first_statement, site_ids, max_frame_key);
  }

  bool is_empty() const { return max_frame_key == 0 && conditions_.empty(); }

  /// `get_memory` is called only to evaluate a condition.
  bool matches(const Position& position, auto get_memory) {
    if (position.get_frame_key() <= max_frame_key) return true;
    if (position.is_return) return false;
    const auto [first, last] = conditions_.equal_range(position.site_id);
    return std::any_of(first, last, [&](const auto& entry) {
      if (!entry.second) return true;
      const auto frame = FrameView::create(setup_, get_memory(), position.frame);
      if (!frame) return false;
      const auto value = entry.second->evaluate_number(*frame);
      if (!value && !has_evaluated_) evaluation_error_ = value.error();
      has_evaluated_ |= value.has_value();
      return value && value->to_double() != 0;
    });
  }

  /// A loop's variable is undeclared on the first visit of its line, so a condition is an error
  /// only if it could never be evaluated.
  std::string get_error() const {
    return error.empty() && !has_evaluated_ ? evaluation_error_ : error;
  }

 private:
  const RunSetup& setup_;
  std::multimap<uint32_t, std::optional<Expression>> conditions_;  ///< by site ID
  std::string evaluation_error_;
  bool has_evaluated_ = false;
};

StatementIndex Navigator::get_last_position() const {
  return trace_.statement_count - (!trace_.end.message.empty() && trace_.statement_count > 0);
}

bool Navigator::load_window(StatementIndex statement) {
  if (statement >= trace_.statement_count) return false;
  if (!window_ || !window_->contains(statement)) window_.emplace(setup_, statement);
  return window_->contains(statement);
}

StatementIndex Navigator::search_forward(StatementIndex from, Search& search) {
  if (search.is_empty()) return get_last_position();
  StatementIndex statement = from + 1;
  for (; window_ && window_->contains(statement); ++statement) {
    const auto get_memory = [&]() -> Memory& { return window_->seek(statement); };
    if (search.matches(window_->get_position(statement), get_memory)) return statement;
  }
  StatementIndex found = get_last_position();
  if (statement >= trace_.statement_count) return found;
  Execution execution(setup_);
  search.apply_to(execution, statement);
  execution.on_stop = [&](const Position& position) {
    const auto get_memory = [&]() -> Memory& { return execution.get_memory(); };
    if (position.statement < statement || !search.matches(position, get_memory)) return true;
    found = position.statement;
    return false;
  };
  execution.run();
  return found;
}

/// The last match in [first, from), or else the statement before `first`.
StatementIndex Navigator::search_backward(StatementIndex from, StatementIndex first,
                                          Search& search) {
  StatementIndex found = std::max(first, 1u) - 1;
  if (search.is_empty()) return found;
  StatementIndex end = from;
  for (; end > first && window_ && window_->contains(end - 1); --end) {
    const auto get_memory = [&]() -> Memory& { return window_->seek(end - 1); };
    if (search.matches(window_->get_position(end - 1), get_memory)) return end - 1;
  }
  if (end <= first) return found;
  Execution execution(setup_);
  search.apply_to(execution, first);
  execution.stop_at(end);
  execution.on_stop = [&](const Position& position) {
    if (position.statement >= end) return false;
    const auto get_memory = [&]() -> Memory& { return execution.get_memory(); };
    if (position.statement >= first && search.matches(position, get_memory)) {
      found = position.statement;
    }
    return true;
  };
  execution.run();
  return found;
}

std::expected<StatementIndex, std::string> Navigator::move(const StopRequest& request) {
  const StatementIndex from = std::min(request.statement, get_last_position());
  const Motion motion = request.motion;
  if (motion == Motion::none) return from;
  if (motion == Motion::into) return std::min(from + 1, get_last_position());
  if (motion == Motion::back) return std::max(from, 1u) - 1;

  Search search(setup_);
  for (const Breakpoint& breakpoint : request.breakpoints) search.add_breakpoint(breakpoint);
  if (!search.error.empty()) return std::unexpected(search.error);
  const bool is_forward =
      motion == Motion::over || motion == Motion::out || motion == Motion::resume;
  StatementIndex first = 0;
  if (motion != Motion::resume && motion != Motion::reverse) {
    if (!load_window(from)) return is_forward ? from : std::max(from, 1u) - 1;
    const Position position = window_->get_position(from);
    if (const auto frame = FrameView::create(setup_, window_->seek(from), position.frame)) {
      first = frame->get_entry_statement();
    }
    if (motion != Motion::back_out) {
      search.max_frame_key = 2 * position.frame - (motion == Motion::out);
    }
  }
  const StatementIndex found =
      is_forward ? search_forward(from, search) : search_backward(from, first, search);
  if (!search.get_error().empty() && search.max_frame_key == 0) {
    return std::unexpected(search.get_error());
  }
  return found;
}

/// The start of the previous line of the call that `statement` is in, if the window has it.
std::optional<StatementIndex> Navigator::find_previous_line(StatementIndex statement) const {
  const uint32_t frame = window_->get_position(statement).frame;
  while (window_->contains(--statement)) {
    const Position position = window_->get_position(statement);
    if (position.frame < frame) break;
    if (position.frame == frame && !position.is_return) return statement;
  }
  return std::nullopt;
}

Stop Navigator::describe(StatementIndex statement, const DescribeOptions& options) {
  return build_stop(setup_, window_->seek(statement), window_->get_position(statement), options);
}

std::expected<Stop, std::string> Navigator::get_stop(const StopRequest& request) {
  const auto statement = move(request);
  if (!statement) return std::unexpected(statement.error());
  if (!load_window(*statement)) return Stop{.statement = *statement};
  const DescribeOptions options = {.expanded = request.expanded};
  Stop stop = describe(*statement, options);
  const std::optional<StatementIndex> baseline =
      request.baseline ? request.baseline : find_previous_line(*statement);
  if (baseline && window_->contains(*baseline)) {
    mark_changes(stop, describe(*baseline, options));
  } else if (previous_stop_.statement == baseline.value_or(request.statement) &&
             (baseline || request.motion == Motion::over)) {
    mark_changes(stop, previous_stop_);
  }
  return previous_stop_ = std::move(stop);
}

std::expected<Value, std::string> Navigator::evaluate(const EvaluateRequest& request) {
  const auto expression = Expression::parse(request.expression);
  if (!expression) return std::unexpected(expression.error());
  const StatementIndex statement = std::min(request.statement, get_last_position());
  if (!load_window(statement)) return std::unexpected("The program has ended.");
  auto frame =
      FrameView::create(setup_, window_->seek(statement), window_->get_position(statement).frame);
  for (uint32_t index = 0; index < request.frame_index && frame; ++index)
    frame = frame->get_caller();
  if (!frame) return std::unexpected(format_text("There is no frame {}.", request.frame_index));
  const Expression::Result operand = expression->evaluate(*frame);
  if (!operand) return std::unexpected(operand.error());
  return describe_value(*frame, *operand, request.expression, {.follows_pointers = true});
}

}  // namespace pixelstep::debugger
