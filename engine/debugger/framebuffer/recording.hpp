// Runs a program and finds its framebuffer: the buffer in which the image that it output was drawn.
#pragma once

#include "debugger/bundle.hpp"
#include "debugger/framebuffer/pixel_format.hpp"

namespace pixelstep::debugger {

struct RecordedBuffer {
  BufferLog log;
  FormatMatch match;
};

struct Recording {
  Trace trace;
  std::vector<Block> framebuffer_rows;        ///< empty if the program printed its pixels
  std::vector<RecordedBuffer> other_buffers;  ///< `trace.buffers` after the first
};

/// `sources` are searched for the image's size if the program ends before it outputs an image.
Recording record_run(RunSetup& setup, std::span<const BundleFile> sources);

}  // namespace pixelstep::debugger
