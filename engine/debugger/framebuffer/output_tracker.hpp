// Finds the statement that printed each byte of a file. A stream buffers its bytes, so that is the
// statement that stored the byte in the stream's buffer, not the one that flushed it.
#pragma once

#include "debugger/framebuffer/output_image.hpp"

namespace pixelstep::debugger {

class OutputTracker {
 public:
  /// Starts to attribute the bytes of `buffer`, whose stores the caller must have reported.
  void add_buffer(GuestRange buffer);

  void handle_store(const Event& event);

  /// The bytes of `source` go to `offset` in the tracked file during statement `statement`.
  void handle_output(uint32_t offset, GuestRange source, StatementIndex statement);

  /// One write for each pixel that the file has.
  BufferHistory build_history(const OutputImage& image);

 private:
  struct Buffer {
    GuestRange range;
    std::vector<StatementIndex> statements;  ///< of each byte's latest store
  };

  /// The file's bytes from `offset` to the next run's were printed by `statement`.
  struct Run {
    uint32_t offset;
    StatementIndex statement;
  };

  std::vector<Buffer> buffers_;
  std::vector<Run> runs_;
};

}  // namespace pixelstep::debugger
