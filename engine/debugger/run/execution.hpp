// One run of a program from its start. A run is deterministic, so each question about a program is
// answered by another run that stops and records in other places.
#pragma once

#include <functional>
#include <optional>

#include "debugger/debug_info.hpp"
#include "debugger/guest/abi.h"
#include "debugger/protocol.hpp"
#include "debugger/run/memory.hpp"

namespace pixelstep::debugger {

/// Everything that determines a run.
struct RunSetup {
  Host& host;
  const DebugInfo& info;
  RunRequest request;
  uint32_t max_frame = guest_guard_size;   ///< lowered once the engine's own stack has overflowed
  std::vector<uint32_t> global_addresses;  ///< parallel to `info.globals`
};

/// The start of a statement.
struct Position {
  StatementIndex statement = 0;
  uint32_t frame = 0;  ///< the address of the innermost `GuestFrame`; higher for a deeper call
  uint32_t site_id = 0;
  bool is_return = false;

  /// Orders positions by depth, with a return into a frame after that frame's own lines.
  uint32_t get_frame_key() const { return 2 * frame + is_return; }
};

struct Event {
  GuestEvent kind;
  uint32_t detail;                  ///< the rest of the first word
  std::span<const uint32_t> words;  ///< after the first

  /// The new bytes of a store event.
  std::span<const uint8_t> get_stored_bytes() const {
    return {reinterpret_cast<const uint8_t*>(words.data() + 3), detail};
  }
};

class Execution : ProcessObserver {
 public:
  explicit Execution(const RunSetup& setup, CheckMode mode = CheckMode::without_checks);

  // Each handler is optional.
  /// Called where `stop_at` and `search` asked, and possibly elsewhere. Returns false to halt.
  std::function<bool(const Position&)> on_stop;
  std::function<void(const Event&)> on_event;
  std::function<void(uint32_t file_index, uint32_t offset, GuestRange source)> on_output;
  std::function<void(GuestRange)> on_watch;
  std::function<void(const GuestImage&)> on_present;
  std::function<void(const ProgramInput&)> on_input;
  std::function<void(GuestCheck, int32_t detail)> on_check;

  /// The debugger's fields of it take effect when the program starts or resumes.
  GuestControl control = {};

  void stop_at(StatementIndex statement) { requested_stop_ = statement; }

  /// From `first_statement` on, stops at `site_ids`, and where the frame key is at most
  /// `max_frame_key`.
  void search(StatementIndex first_statement, std::span<const uint32_t> site_ids,
              uint32_t max_frame_key);

  /// Reports the stores in `ranges`, and possibly others near them.
  void watch(std::vector<GuestRange> ranges);

  /// From here on, emits an event for each statement and for each line of memory that it changes.
  void start_recording();

  /// Runs until the program ends or `on_stop` halts it.
  void run();

  /// Flushes the C library's buffers if the program did not exit by itself.
  void flush_output();

  const ProgramEnd& get_end() const { return end_; }
  bool has_overflowed_engine_stack() const { return has_overflowed_engine_stack_; }
  Position get_position();
  Process& get_process() { return *process_; }
  Memory& get_memory() { return memory_; }

 private:
  bool handle_call(uint32_t kind, uint32_t first, uint32_t second, uint32_t third) override;
  void handle_output(uint32_t file_index, uint32_t offset, uint32_t address,
                     uint32_t size) override;
  bool handle_stop();
  bool handle_present(uint32_t address);
  void handle_input(uint32_t address);
  void handle_fault(uint32_t fault, uint32_t text_address, uint32_t detail_address);
  void handle_trap(const ProcessResult& result);
  void read_control();
  void write_control();

  const RunSetup& setup_;
  std::unique_ptr<Process> process_;
  Memory memory_;
  ProgramEnd end_;
  std::vector<uint32_t> event_words_;
  StatementIndex requested_stop_ = no_index;
  StatementIndex next_progress_;
  int frame_count_ = 0;
  int partial_frame_count_ = 0;
  bool has_overflowed_engine_stack_ = false;
};

}  // namespace pixelstep::debugger
