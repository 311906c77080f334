// A lazy copy of a stopped process's memory.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "debugger/run/process.hpp"

namespace pixelstep::debugger {

class Memory {
 public:
  explicit Memory(Process& process) : process_(process) {}

  /// Returns false if part of the range is outside the process's memory.
  bool read(uint32_t address, std::span<uint8_t> bytes);

  template <class T>
  std::optional<T> read(uint32_t address) {
    T value;
    if (!read(address, {reinterpret_cast<uint8_t*>(&value), sizeof value})) return std::nullopt;
    return value;
  }

  /// The text at `address`, up to a null byte or `max_size` bytes.
  std::string read_text(uint32_t address, uint32_t max_size);

  /// Exchanges `bytes` with the copy's bytes at `address`. They must lie within one page.
  void exchange(uint32_t address, std::span<uint8_t> bytes);

  /// Drops the copy, after the process has run on.
  void invalidate() { pages_.clear(); }

 private:
  static constexpr uint32_t page_size = 256;
  using Page = std::array<uint8_t, page_size>;

  Page* find_page(uint32_t address);

  Process& process_;
  std::unordered_map<uint32_t, Page> pages_;
};

}  // namespace pixelstep::debugger
