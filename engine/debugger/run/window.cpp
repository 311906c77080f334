#include "debugger/run/window.hpp"

#include <cstring>

namespace pixelstep::debugger {
namespace {

constexpr StatementIndex window_radius = 50'000;

/// A window is cut short when its statements change this many lines of memory: 80 MB of records.
constexpr size_t max_undo_count = 4'000'000;

}  // namespace

Window::Window(const RunSetup& setup, StatementIndex center)
    : execution_(setup), first_statement_(center - std::min(center, window_radius)) {
  const StatementIndex end = center + window_radius;
  execution_.stop_at(first_statement_);
  execution_.on_stop = [&](const Position& position) {
    if (!execution_.control.is_recording && position.statement == first_statement_) {
      execution_.start_recording();
      execution_.stop_at(end);
    }
    const bool is_full = position.statement > center && undo_log_.size() > max_undo_count;
    return position.statement < end && !is_full;
  };
  execution_.on_event = [&](const Event& event) { record_event(event, center); };
  execution_.run();
  execution_.on_stop = nullptr;
  execution_.on_event = nullptr;
  applied_count_ = undo_log_.size();
}

void Window::record_event(const Event& event, StatementIndex center) {
  const bool is_full = undo_log_.size() > max_undo_count;
  if (event.kind == guest_event_statement) {
    if (is_full && first_statement_ + records_.size() <= center) {
      first_statement_ += records_.size();
      records_.clear();
      undo_log_.clear();
    }
    records_.push_back({event.words[0], event.words[1], static_cast<uint32_t>(undo_log_.size()),
                        event.detail != 0});
  } else if (event.kind == guest_event_undo) {
    UndoRecord& record = undo_log_.emplace_back(event.words[0]);
    std::memcpy(record.bytes.data(), &event.words[1], record.bytes.size());
    if (is_full && contains(center)) execution_.stop_at(0);
  }
}

Position Window::get_position(StatementIndex statement) const {
  const StatementRecord& record = records_[statement - first_statement_];
  return {statement, record.frame, record.site_id, record.is_return};
}

Memory& Window::seek(StatementIndex statement) {
  Memory& memory = execution_.get_memory();
  const size_t count = records_[statement - first_statement_].first_undo;
  // An exchange both undoes and redoes a change.
  while (applied_count_ != count) {
    UndoRecord& record = undo_log_[applied_count_ > count ? --applied_count_ : applied_count_++];
    memory.exchange(record.address, record.bytes);
  }
  return memory;
}

}  // namespace pixelstep::debugger
