#include "debugger/framebuffer/buffer_log.hpp"

#include <algorithm>
#include <cstring>

namespace pixelstep::debugger {
namespace {

constexpr size_t max_write_count = 16 << 20;
constexpr size_t max_values_size = 192 << 20;

}  // namespace

uint32_t Orientation::get_pixel_index(uint32_t element_index) const {
  uint32_t row = element_index / get_row_length();
  uint32_t column = element_index % get_row_length();
  if (reverses_rows) row = get_row_count() - 1 - row;
  if (reverses_columns) column = get_row_length() - 1 - column;
  return is_transposed ? column * width + row : row * width + column;
}

uint32_t Orientation::get_element_index(uint32_t pixel_index) const {
  uint32_t row = is_transposed ? pixel_index % width : pixel_index / width;
  uint32_t column = is_transposed ? pixel_index / width : pixel_index % width;
  if (reverses_rows) row = get_row_count() - 1 - row;
  if (reverses_columns) column = get_row_length() - 1 - column;
  return row * get_row_length() + column;
}

BufferLog::BufferLog(BufferLayout layout, Process& process) : layout_(std::move(layout)) {
  const uint32_t row_size = layout_.rows[0].range.size;
  initial_.resize(layout_.rows.size() * row_size);
  for (uint32_t index = 0; index < layout_.rows.size(); ++index) {
    const Block& row = layout_.rows[index];
    sorted_rows_.emplace_back(row.range.address, index);
    if (row.first_event != 0) continue;
    process.read(row.range.address, std::span(initial_).subspan(index * row_size, row_size));
  }
  std::ranges::sort(sorted_rows_);
  const uint32_t begin = sorted_rows_.front().first;
  extent_ = {begin, sorted_rows_.back().first + row_size - begin};
  contents_ = initial_;
}

void BufferLog::handle_store(const Event& event, uint32_t event_number) {
  const std::span<const uint8_t> bytes = event.get_stored_bytes();
  const uint32_t begin = event.words[2];
  const uint32_t end = begin + bytes.size();
  if (end <= extent_.address || begin >= extent_.address + extent_.size) return;
  // A global's constructor stores outside any of the user's functions.
  const bool is_initial =
      event.words[0] == 0 || (event.words[1] == guest_root_frame_address && writes_.empty());
  auto entry = std::ranges::upper_bound(sorted_rows_, std::pair{begin, no_index});
  if (entry != sorted_rows_.begin()) --entry;
  for (; entry != sorted_rows_.end() && entry->first < end; ++entry) {
    const Block& row = layout_.rows[entry->second];
    const uint32_t first = std::max(begin, row.range.address);
    const uint32_t last = std::min(end, row.range.address + row.range.size);
    if (first >= last || event_number < row.first_event || event_number >= row.last_event) continue;
    const uint32_t offset = entry->second * row.range.size + (first - row.range.address);
    const std::span<const uint8_t> part = bytes.subspan(first - begin, last - first);
    if (is_initial) {
      std::ranges::copy(part, &initial_[offset]);
      std::ranges::copy(part, &contents_[offset]);
    } else {
      store(offset, part, event.words[0] - 1);
    }
  }
}

void BufferLog::store(uint32_t offset, std::span<const uint8_t> bytes, StatementIndex statement) {
  const uint32_t element_size = layout_.element_size;
  std::ranges::copy(bytes, &contents_[offset]);
  for (const uint32_t end = offset + bytes.size(); offset < end;) {
    const uint32_t index = offset / element_size;
    const uint32_t size = std::min(end, (index + 1) * element_size) - offset;
    const uint64_t mask = (~0ULL >> (64 - size)) << offset % element_size;
    offset += size;
    // A store to other bytes of a recent write's element is another channel of that write. Two
    // writes are open at a time, for code that swaps two pixels channel by channel.
    size_t age = 0;
    while (age < 2 && (age >= writes_.size() || (stored_masks_[age] & mask) != 0 ||
                       writes_[writes_.size() - 1 - age].element_index != index)) {
      ++age;
    }
    if (age == 2) {
      const bool repeats = !writes_.empty() && writes_.back().element_index == index;
      stored_masks_ = {0, repeats ? ~0ULL : stored_masks_[0]};
      writes_.push_back({statement, index});
      values_.resize(values_.size() + element_size);
      age = 0;
    }
    stored_masks_[age] |= mask;
    std::memcpy(&values_[(writes_.size() - 1 - age) * element_size], get_final(index),
                element_size);
  }
  if (writes_.size() > max_write_count || values_.size() > max_values_size) {
    dropped_count_ += writes_.size() / 2;
    fold_into_initial(writes_.size() / 2);
  }
}

Bytes BufferLog::replay(size_t write_count) const {
  Bytes contents = initial_;
  const uint32_t size = layout_.element_size;
  for (size_t write = 0; write < write_count; ++write) {
    std::memcpy(&contents[writes_[write].element_index * size], get_written(write), size);
  }
  return contents;
}

void BufferLog::fold_into_initial(size_t write_count) {
  initial_ = replay(write_count);
  writes_.erase(writes_.begin(), writes_.begin() + static_cast<ptrdiff_t>(write_count));
  values_.erase(values_.begin(),
                values_.begin() + static_cast<ptrdiff_t>(write_count * layout_.element_size));
}

void BufferLog::drop_initial_clear() {
  const uint32_t count = get_element_count();
  const auto is_zero = [](uint8_t byte) { return byte == 0; };
  while (writes_.size() >= count && writes_[count - 1].statement == writes_[0].statement &&
         std::ranges::all_of(std::span(values_).first(contents_.size()), is_zero)) {
    fold_into_initial(count);
  }
}

bool BufferLog::drop_flip(const Orientation& mirror) {
  const uint32_t count = get_element_count();
  const uint32_t line_count = mirror.reverses_rows ? mirror.height : mirror.width;
  // Swapping leaves the middle line of an odd count alone; copying back from a second buffer
  // writes it.
  for (const uint32_t flip_count : {count / line_count * (line_count / 2 * 2), count}) {
    if (flip_count < 2 || writes_.size() < flip_count) continue;
    const size_t kept_count = writes_.size() - flip_count;
    const uint32_t opposite = mirror.get_pixel_index(writes_[kept_count].element_index);
    const bool swaps =
        writes_[kept_count + 1].element_index == opposite ||
        writes_[kept_count + std::min(count / line_count, flip_count - 1)].element_index ==
            opposite;
    Bytes before = replay(kept_count);
    // Redrawing a symmetric image is not a flip.
    bool is_flip = swaps || before != contents_;
    for (uint32_t index = 0; index < count && is_flip; ++index) {
      is_flip = std::memcmp(&before[index * layout_.element_size],
                            get_final(mirror.get_pixel_index(index)), layout_.element_size) == 0;
    }
    if (!is_flip) continue;
    contents_ = std::move(before);
    writes_.resize(kept_count);
    values_.resize(kept_count * layout_.element_size);
    return true;
  }
  return false;
}

Orientation BufferLog::drop_final_flips(Orientation orientation) {
  const uint32_t row_length = orientation.get_row_length();
  const uint32_t row_count = orientation.get_row_count();
  for (int flip = 0; flip < 2; ++flip) {
    if (drop_flip({.width = row_length, .height = row_count, .reverses_rows = true})) {
      orientation.reverses_rows = !orientation.reverses_rows;
    } else if (drop_flip({.width = row_length, .height = row_count, .reverses_columns = true})) {
      orientation.reverses_columns = !orientation.reverses_columns;
    } else {
      break;
    }
  }
  return orientation;
}

}  // namespace pixelstep::debugger
