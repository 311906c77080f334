// Four-lane SIMD types. Operators apply per lane, and the functions have scalar and SIMD overloads,
// so one template handles one pixel or four. A comparison returns a mask with all bits set in the
// lanes where it is true.
#pragma once

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include <bit>
#include <cstdint>
#include <cstring>

namespace pixelstep {

inline constexpr int lane_count = 4;

template <class T>
using Lanes = T __attribute__((ext_vector_type(lane_count)));
using Int4 = Lanes<int32_t>;
using Uint4 = Lanes<uint32_t>;
using Float4 = Lanes<float>;
using Mask = Int4;

inline constexpr Int4 lane_index = {0, 1, 2, 3};

/// Returns a mask with lanes 0 to `count` - 1 active.
inline Mask make_prefix_mask(int count) { return lane_index < count; }

/// Loads four consecutive values from `source`, which may be unaligned.
template <class T>
Lanes<T> load(const T* source) {
  Lanes<T> lanes;
  std::memcpy(&lanes, source, sizeof lanes);
  return lanes;
}

template <class T>
void store(T* destination, Lanes<T> lanes) {
  std::memcpy(destination, &lanes, sizeof lanes);
}

inline float to_float(int32_t value) { return static_cast<float>(value); }
inline Float4 to_float(Int4 value) { return __builtin_convertvector(value, Float4); }

inline uint32_t to_bits(float value) { return std::bit_cast<uint32_t>(value); }
inline Uint4 to_bits(Float4 value) { return std::bit_cast<Uint4>(value); }

// The scalar and SIMD overloads return `a` if either operand is NaN. That takes one instruction on
// x86; the IEEE minimum takes eight.
inline float min(float a, float b) { return b < a ? b : a; }
inline float max(float a, float b) { return a < b ? b : a; }

/// Multiplies both 16-bit fields of each word by `factor`. Each product must fit in 16 bits.
inline uint32_t multiply_u16_pairs(uint32_t u16_pairs, uint32_t factor) {
  return u16_pairs * factor;
}

/// Returns the high byte of each 16-bit field, shifted to the low byte. `extract_low_bytes` masks
/// the low bytes without a shift.
inline uint32_t extract_high_bytes(uint32_t u16_pairs) { return u16_pairs >> 8 & 0x00FF00FFu; }
inline auto extract_low_bytes(auto u16_pairs) { return u16_pairs & 0x00FF00FFu; }

inline Float4 round_down(Float4 value) { return __builtin_elementwise_floor(value); }

/// Rounds `value` to the nearest integer, ties to even. `value` must be within ±2^22.
inline Int4 round_to_int(Float4 value) {
  constexpr float rounding_bias = 0x1.8p23f;  // floats of this magnitude have no fractional bits
  return std::bit_cast<Int4>(to_bits(value + rounding_bias) - to_bits(rounding_bias));
}

#ifdef __wasm_simd128__

inline bool any(Mask mask) { return wasm_v128_any_true(std::bit_cast<v128_t>(mask)); }

/// Returns a bit mask in which bit i is set if lane i of `mask` is active.
inline unsigned movemask(Mask mask) { return wasm_i32x4_bitmask(std::bit_cast<v128_t>(mask)); }

/// Returns `if_true` in the active lanes of `mask` and `if_false` in the others.
template <class T>
Lanes<T> select(Mask mask, Lanes<T> if_true, Lanes<T> if_false) {
  return std::bit_cast<Lanes<T>>(wasm_v128_bitselect(std::bit_cast<v128_t>(if_true),
                                                     std::bit_cast<v128_t>(if_false),
                                                     std::bit_cast<v128_t>(mask)));
}

inline Float4 min(Float4 a, Float4 b) {
  return std::bit_cast<Float4>(wasm_f32x4_pmin(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
}
inline Float4 max(Float4 a, Float4 b) {
  return std::bit_cast<Float4>(wasm_f32x4_pmax(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
}

inline Uint4 multiply_u16_pairs(Uint4 u16_pairs, Uint4 factor) {
  return std::bit_cast<Uint4>(wasm_i16x8_mul(std::bit_cast<v128_t>(u16_pairs),
                                             std::bit_cast<v128_t>(factor | factor << 16)));
}

inline Uint4 extract_high_bytes(Uint4 u16_pairs) {
  return std::bit_cast<Uint4>(wasm_u16x8_shr(std::bit_cast<v128_t>(u16_pairs), 8));
}

/// Loads four bytes from `source` and zero-extends each to 32 bits.
inline Uint4 load_bytes(const uint8_t* source) {
  return std::bit_cast<Uint4>(
      wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(source))));
}

#else  // Portable fallbacks for native builds, such as the fuzzer.

inline unsigned movemask(Mask mask) { return __builtin_reduce_or(mask & (1 << lane_index)); }
inline bool any(Mask mask) { return __builtin_reduce_or(mask) != 0; }
template <class T>
Lanes<T> select(Mask mask, Lanes<T> if_true, Lanes<T> if_false) {
  return mask ? if_true : if_false;
}
inline Float4 min(Float4 a, Float4 b) { return select(b < a, b, a); }
inline Float4 max(Float4 a, Float4 b) { return select(a < b, b, a); }
inline Uint4 multiply_u16_pairs(Uint4 u16_pairs, Uint4 factor) { return u16_pairs * factor; }
inline Uint4 extract_high_bytes(Uint4 u16_pairs) { return extract_low_bytes(u16_pairs >> 8); }
inline Uint4 load_bytes(const uint8_t* source) {
  return __builtin_convertvector(load(source), Uint4);
}

#endif

inline bool are_lanes_equal(auto lanes) { return !any(lanes != lanes.x); }

}  // namespace pixelstep
