// A recording of consecutive statements. It keeps the process as it was at the window's end and a
// log of the bytes that each statement replaced, so the memory at any statement is a lookup.
#pragma once

#include "debugger/run/execution.hpp"

namespace pixelstep::debugger {

class Window {
 public:
  /// Replays the program, and records the statements around `center`.
  Window(const RunSetup& setup, StatementIndex center);

  bool contains(StatementIndex statement) const {
    return statement >= first_statement_ && statement - first_statement_ < records_.size();
  }

  /// `statement` must be in the window.
  Position get_position(StatementIndex statement) const;

  /// The memory as it was before `statement`, which must be in the window. Valid until the next
  /// call.
  Memory& seek(StatementIndex statement);

 private:
  struct StatementRecord {
    uint32_t frame;
    uint32_t site_id;
    uint32_t first_undo;
    bool is_return;
  };

  struct UndoRecord {
    uint32_t address;
    std::array<uint8_t, guest_undo_line_size> bytes;
  };

  void record_event(const Event& event, StatementIndex center);

  Execution execution_;
  StatementIndex first_statement_;
  std::vector<StatementRecord> records_;
  std::vector<UndoRecord> undo_log_;
  size_t applied_count_ = 0;  ///< the log's records whose change is in the memory
};

}  // namespace pixelstep::debugger
