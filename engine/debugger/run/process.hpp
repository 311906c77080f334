// What the debugger needs from its environment: a way to run WebAssembly with WASI.
#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "debugger/instrument/wasm_rewriter.hpp"

namespace pixelstep::debugger {

class ProcessObserver {
 public:
  virtual ~ProcessObserver() = default;

  /// Handles the program's import. Returns false to halt the program.
  virtual bool handle_call(uint32_t kind, uint32_t first, uint32_t second, uint32_t third) = 0;

  /// The program is writing `size` bytes at `address` to `offset` in an output file.
  virtual void handle_output(uint32_t file_index, uint32_t offset, uint32_t address,
                             uint32_t size) = 0;
};

struct ProcessResult {
  int exit_code = 0;
  std::string trap_message;  ///< the engine's own words; empty if the program exited or was halted
  uint32_t stack_pointer = 0;
};

inline constexpr uint32_t standard_output_index = 0;
inline constexpr uint32_t standard_error_index = 1;

/// One instance of a program. Its memory stays readable after it has ended.
class Process {
 public:
  virtual ~Process() = default;

  virtual ProcessResult run(ProcessObserver& observer) = 0;

  /// Writes what the C library still buffers after the program was halted or has trapped.
  virtual void flush_output(ProcessObserver& observer) = 0;

  /// Returns false, and reads nothing, if the range is outside the memory.
  virtual bool read(uint32_t address, std::span<uint8_t> bytes) = 0;
  virtual void write(uint32_t address, std::span<const uint8_t> bytes) = 0;

  /// The address of an exported variable; 0 if there is none.
  virtual uint32_t find_symbol(const std::string& name) = 0;

  /// The standard streams, then each file as it was opened for writing. An entry is empty if its
  /// file was later overwritten.
  virtual std::vector<std::string> get_output_names() = 0;
  virtual Bytes get_output(uint32_t file_index) = 0;

  /// The paths that the program tried to read, and that are not among its files.
  virtual std::vector<std::string> get_missing_paths() = 0;
};

class Host {
 public:
  virtual ~Host() = default;

  /// Compiles the program for `mode`. Returns an error message, or nothing.
  virtual std::string compile(CheckMode mode, std::span<const uint8_t> wasm) = 0;
  virtual std::unique_ptr<Process> create_process(CheckMode mode,
                                                  const std::vector<std::string>& arguments) = 0;
  virtual void report_progress(uint32_t statement_count) = 0;
};

}  // namespace pixelstep::debugger
