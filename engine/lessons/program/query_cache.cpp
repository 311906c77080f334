#include "lessons/program/query_cache.hpp"

#include <utility>

namespace pixelstep::program {

void QueryCache::set_request(QueryKind kind, const debugger::Request& request) {
  get_query(kind).request = debugger::serialize(request);
}

void QueryCache::clear(QueryKind kind) {
  Query& query = get_query(kind);
  if (!query.request.empty()) query = {.version = query.version + 1};
}

std::optional<std::pair<QueryKind, debugger::Bytes>> QueryCache::take_request() {
  for (size_t i = 0; i < queries_.size() && !in_flight_; ++i) {
    const auto kind = static_cast<QueryKind>(i);
    if (is_pending(kind)) return in_flight_ = {kind, queries_[i].request};
  }
  return {};
}

std::optional<QueryKind> QueryCache::receive_response(debugger::Response response) {
  if (!in_flight_) return {};
  auto [kind, request] = *std::exchange(in_flight_, std::nullopt);
  Query& query = get_query(kind);
  if (query.request.empty()) return {};
  if (kind == QueryKind::run) {
    for (Query& dependent_query : queries_) dependent_query.answered_request.clear();
  }
  query.answered_request = std::move(request);
  query.response = std::move(response);
  ++query.version;
  return kind;
}

bool QueryCache::has_pending_request() const {
  return std::ranges::any_of(
      queries_, [](const Query& query) { return query.request != query.answered_request; });
}

bool QueryCache::is_superseded() const {
  return in_flight_ && in_flight_->second != get_query(in_flight_->first).request;
}

std::string_view QueryCache::get_error(QueryKind kind) const {
  const auto* error = get_result<debugger::RequestError>(kind);
  return error ? error->message : std::string_view();
}

}  // namespace pixelstep::program
