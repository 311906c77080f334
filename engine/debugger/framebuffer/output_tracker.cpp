#include "debugger/framebuffer/output_tracker.hpp"

#include <algorithm>

#include "core/color.hpp"

namespace pixelstep::debugger {

void OutputTracker::add_buffer(GuestRange buffer) {
  constexpr uint32_t max_buffer_size = 64 << 20;
  if (buffer.size > max_buffer_size || buffers_.size() >= guest_max_range_count) return;
  buffers_.push_back({buffer, std::vector<StatementIndex>(buffer.size, no_index)});
}

void OutputTracker::handle_store(const Event& event) {
  if (event.kind != guest_event_store) return;
  for (Buffer& buffer : buffers_) {
    const uint32_t begin = std::max(event.words[2], buffer.range.address);
    const uint32_t end =
        std::min(event.words[2] + event.detail, buffer.range.address + buffer.range.size);
    for (uint32_t address = begin; address < end; ++address) {
      buffer.statements[address - buffer.range.address] = event.words[0] - 1;
    }
  }
}

void OutputTracker::handle_output(uint32_t offset, GuestRange source, StatementIndex statement) {
  const auto buffer = std::ranges::find_if(buffers_, [&](const Buffer& candidate) {
    return source.address >= candidate.range.address &&
           uint64_t{source.address} + source.size <= candidate.range.address + candidate.range.size;
  });
  if (buffer == buffers_.end()) return runs_.push_back({offset, statement});
  for (uint32_t index = 0; index < source.size; ++index) {
    const StatementIndex stored =
        std::min(buffer->statements[source.address - buffer->range.address + index], statement);
    if (index == 0 || runs_.back().statement != stored) runs_.push_back({offset + index, stored});
  }
}

BufferHistory OutputTracker::build_history(const OutputImage& image) {
  std::ranges::stable_sort(runs_, {}, &Run::offset);
  BufferHistory history = {std::vector<uint32_t>(image.pixels.size(), black)};
  for (uint32_t index = 0; index < image.pixel_offsets.size(); ++index) {
    const uint32_t offset = image.pixel_offsets[index];
    const auto next_run = std::ranges::upper_bound(runs_, offset, {}, &Run::offset);
    if (offset == no_index || next_run == runs_.begin()) continue;
    history.writes.push_back({next_run[-1].statement, index, image.pixels[index]});
  }
  std::ranges::stable_sort(history.writes, {}, &PixelWrite::statement);
  return history;
}

}  // namespace pixelstep::debugger
