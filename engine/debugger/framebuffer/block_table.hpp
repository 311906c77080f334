// The blocks of memory that a run used: heap allocations, large locals and globals.
#pragma once

#include <map>

#include "debugger/run/execution.hpp"

namespace pixelstep::debugger {

struct Block {
  GuestRange range;
  TypeIndex type = 0;  ///< of a variable; void for a heap allocation
  uint32_t site_id = no_index;
  /// It exists from after `first_event` to `last_event`, in the numbering of `is_block_event`.
  uint32_t first_event = 0;
  uint32_t last_event = UINT32_MAX;
  StatementIndex first_statement_count = 0;
  StatementIndex last_statement_count = UINT32_MAX;
};

/// The events that begin or end a block are numbered from 1, equally in every run.
inline bool is_block_event(const Event& event) {
  return event.kind >= guest_event_allocate && event.kind <= guest_event_release_frame;
}

class BlockTable {
 public:
  explicit BlockTable(const RunSetup& setup) : setup_(setup) {}

  void handle_event(const Event& event);

  /// Every block in order of allocation, but for small ones that were freed long ago.
  std::vector<Block> list_blocks() const;

 private:
  void end_block(uint32_t address, StatementIndex statement_count);

  const RunSetup& setup_;
  std::map<uint32_t, Block> live_blocks_;                 ///< by address
  std::vector<std::pair<uint32_t, uint32_t>> variables_;  ///< frame and address, innermost last
  std::vector<Block> ended_blocks_;
  uint32_t event_number_ = 0;
};

/// Where a buffer with one element for each pixel may lie.
struct BufferLayout {
  std::vector<Block> rows;  ///< a single one if the buffer is contiguous
  uint32_t element_size = 0;
};

/// The likeliest buffers for an image that was complete after `statement_count` statements.
std::vector<BufferLayout> find_buffer_layouts(const DebugInfo& info, std::span<const Block> blocks,
                                              uint32_t width, uint32_t height,
                                              StatementIndex statement_count);

}  // namespace pixelstep::debugger
