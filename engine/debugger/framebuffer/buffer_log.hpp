// The writes to one buffer, as raw elements: what they mean is decided after the run.
#pragma once

#include "debugger/framebuffer/block_table.hpp"

namespace pixelstep::debugger {

/// How the elements of a buffer map to the pixels of an image as a viewer shows it.
struct Orientation {
  uint32_t width = 0;
  uint32_t height = 0;
  bool reverses_rows = false;
  bool reverses_columns = false;
  bool is_transposed = false;  ///< a row of the buffer is a column of the image

  uint32_t get_row_length() const { return is_transposed ? height : width; }
  uint32_t get_row_count() const { return is_transposed ? width : height; }
  uint32_t get_pixel_index(uint32_t element_index) const;
  uint32_t get_element_index(uint32_t pixel_index) const;
};

struct ElementWrite {
  StatementIndex statement;
  uint32_t element_index;
};

class BufferLog {
 public:
  /// `process` has not started, and supplies the initial value of a global.
  BufferLog(BufferLayout layout, Process& process);

  /// `event_number` is that of the latest block event.
  void handle_store(const Event& event, uint32_t event_number);

  /// Makes a fill with zeros before anything else part of the initial contents.
  void drop_initial_clear();

  /// If the last writes only mirrored the buffer in place, as is done before saving a bottom-up
  /// image, drops them and returns the orientation that the buffer had before.
  Orientation drop_final_flips(Orientation orientation);

  const BufferLayout& get_layout() const { return layout_; }
  const std::vector<ElementWrite>& get_writes() const { return writes_; }
  uint32_t get_element_count() const { return contents_.size() / layout_.element_size; }
  size_t get_dropped_count() const { return dropped_count_; }

  const uint8_t* get_initial(size_t index) const { return &initial_[index * layout_.element_size]; }
  const uint8_t* get_final(size_t index) const { return &contents_[index * layout_.element_size]; }
  const uint8_t* get_written(size_t write) const { return &values_[write * layout_.element_size]; }

 private:
  void store(uint32_t offset, std::span<const uint8_t> bytes, StatementIndex statement);
  Bytes replay(size_t write_count) const;
  void fold_into_initial(size_t write_count);
  bool drop_flip(const Orientation& mirror);

  BufferLayout layout_;
  std::vector<std::pair<uint32_t, uint32_t>> sorted_rows_;  ///< address and row index
  GuestRange extent_;
  Bytes initial_;
  Bytes contents_;
  std::vector<ElementWrite> writes_;
  Bytes values_;                               ///< the element after each write
  std::array<uint64_t, 2> stored_masks_ = {};  ///< the bytes that the last two writes have stored
  size_t dropped_count_ = 0;
};

}  // namespace pixelstep::debugger
