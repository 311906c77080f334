#pragma once

#include <array>

#include "debugger/protocol.hpp"
#include "debugger/serialization.hpp"

namespace pixelstep::program {

/// In order of priority. Every other query refers to the result of `run`.
enum class QueryKind : uint8_t { run, motion, stop, history, buffer, series };

/// The latest request of each kind and its response. The worker gets one request at a time, so a
/// request that is replaced while it waits, as during a drag or playback, is never sent.
class QueryCache {
 public:
  void set_request(QueryKind kind, const debugger::Request& request);
  /// Withdraws the request and discards its response.
  void clear(QueryKind kind);
  /// Makes the request pending again. The old response remains until the new one arrives.
  void invalidate(QueryKind kind) { get_query(kind).answered_request.clear(); }

  /// Returns the most urgent pending request, which is in flight until `receive_response`.
  std::optional<std::pair<QueryKind, debugger::Bytes>> take_request();
  /// Returns the kind of the request that `response` answers, if that is still of use.
  std::optional<QueryKind> receive_response(debugger::Response response);
  /// Leaves the request in flight pending.
  void cancel_request() { in_flight_.reset(); }
  /// Returns whether the request in flight has since been replaced.
  bool is_superseded() const;

  bool has_pending_request() const;
  bool is_pending(QueryKind kind) const {
    return get_query(kind).request != get_query(kind).answered_request;
  }

  /// Returns the latest response, which answers an earlier request while `is_pending(kind)`.
  template <class Result>
  const Result* get_result(QueryKind kind) const {
    return std::get_if<Result>(&get_query(kind).response);
  }
  std::string_view get_error(QueryKind kind) const;
  /// Incremented whenever the response of `kind` changes.
  uint32_t get_version(QueryKind kind) const { return get_query(kind).version; }

 private:
  struct Query {
    debugger::Bytes request;
    debugger::Bytes answered_request;
    debugger::Response response;
    uint32_t version = 0;
  };

  Query& get_query(QueryKind kind) { return queries_[static_cast<size_t>(kind)]; }
  const Query& get_query(QueryKind kind) const { return queries_[static_cast<size_t>(kind)]; }

  std::array<Query, static_cast<size_t>(QueryKind::series) + 1> queries_;
  std::optional<std::pair<QueryKind, debugger::Bytes>> in_flight_;
};

}  // namespace pixelstep::program
