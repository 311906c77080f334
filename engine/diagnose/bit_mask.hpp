#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace pixelstep {

/// One bit per pixel of an image, at index `y * width + x`. The coverage of two images is compared
/// 64 pixels at a time.
struct BitMask {
  std::vector<uint64_t> words;

  void reset(int64_t bit_count) { words.assign((bit_count + 63) / 64, 0); }
  bool operator[](int index) const { return (words[index / 64] >> index % 64 & 1) != 0; }
  void set(int index) { words[index / 64] |= uint64_t{1} << index % 64; }

  /// Sets [first, end), which must not be empty.
  void set(int first, int end) {
    const uint64_t first_mask = ~uint64_t{0} << first % 64;
    const uint64_t last_mask = ~uint64_t{0} >> (63 - (end - 1) % 64);
    uint64_t* word = &words[first / 64];
    uint64_t* last = &words[(end - 1) / 64];
    *word |= word == last ? first_mask & last_mask : first_mask;
    if (word == last) return;
    while (++word < last) *word = ~uint64_t{0};
    *last |= last_mask;
  }

  int count() const {
    int sum = 0;
    for (const uint64_t word : words) sum += std::popcount(word);
    return sum;
  }

  /// Counts the bits that are set in this mask and clear in `other`.
  int count_difference(const BitMask& other) const {
    int sum = 0;
    for (size_t i = 0; i < words.size(); ++i) sum += std::popcount(words[i] & ~other.words[i]);
    return sum;
  }

  /// Calls `visit(first, end)` for each run of set bits. Runs are split at word boundaries.
  void for_each_run(auto visit) const {
    for (size_t i = 0; i < words.size(); ++i) {
      for (uint64_t word = words[i]; word != 0; word &= word + (word & -word)) {
        const int trailing_zeros = std::countr_zero(word);
        const int first = static_cast<int>(i * 64) + trailing_zeros;
        visit(first, first + std::countr_one(word >> trailing_zeros));
      }
    }
  }

  /// Calls `visit` with the index of each bit that is set.
  void for_each_set_bit(auto visit) const {
    for (size_t i = 0; i < words.size(); ++i) {
      for (uint64_t word = words[i]; word != 0; word &= word - 1) {
        visit(static_cast<int>(i * 64) + std::countr_zero(word));
      }
    }
  }
};

}  // namespace pixelstep
