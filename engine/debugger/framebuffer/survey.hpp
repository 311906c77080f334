// The first run of a program: how it ends, what it allocates, and what it outputs.
#pragma once

#include "debugger/framebuffer/block_table.hpp"
#include "debugger/framebuffer/output_tracker.hpp"

namespace pixelstep::debugger {

struct Survey {
  Trace trace;  ///< without the framebuffer's history and the list of buffers
  OutputImage image;
  StatementIndex image_statement_count = 0;  ///< when the image was complete
  uint32_t image_file_index = no_index;
  std::vector<GuestRange> image_sources;  ///< the memory from which its file was written
  std::vector<Block> blocks;
  OutputTracker standard_output;
};

/// Also completes `setup` with the globals' addresses and the limit on the call depth.
Survey run_survey(RunSetup& setup);

}  // namespace pixelstep::debugger
