// Conversions between array-of-structures data in memory and structure-of-arrays data in SIMD
// lanes.
#pragma once

#include <array>

#include "core/simd.hpp"
#include "core/vector.hpp"

namespace pixelstep {

/// Structure-of-arrays vectors: one vector per SIMD lane.
using Vec2x4 = Vector2<Float4>;
using Vec3x4 = Vector3<Float4>;
using Vec4x4 = Vector4<Float4>;

using Uint64x2 = uint64_t __attribute__((ext_vector_type(2)));

/// Copies `vector` to all lanes.
inline Vec3x4 broadcast(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline Vec3 extract_lane(const Vec3x4& vectors, int lane) {
  return {vectors.x[lane], vectors.y[lane], vectors.z[lane]};
}

inline Vec3x4 select(Mask mask, const Vec3x4& if_true, const Vec3x4& if_false) {
  return {select(mask, if_true.x, if_false.x), select(mask, if_true.y, if_false.y),
          select(mask, if_true.z, if_false.z)};
}

/// Returns the index of the lowest active lane. `mask` must not be empty.
inline int find_first_lane(Mask mask) { return std::countr_zero(movemask(mask)); }

/// Selects lanes from `a` (indices 0 to 3) and `b` (4 to 7). The intrinsic is opaque to the
/// optimizer, which prevents it from merging several shuffles into one that has no native
/// instruction.
template <int... lane_indices>
Float4 shuffle_lanes(Float4 a, Float4 b) {
#ifdef __wasm_simd128__
  constexpr std::array indices = {lane_indices...};
  return std::bit_cast<Float4>(wasm_i32x4_shuffle(std::bit_cast<v128_t>(a),
                                                  std::bit_cast<v128_t>(b), indices[0], indices[1],
                                                  indices[2], indices[3]));
#else
  return __builtin_shufflevector(a, b, lane_indices...);
#endif
}

/// Transposes the 4×4 matrix `rows`.
inline Vec4x4 transpose(const Vec4x4& rows) {
  const Float4 a = shuffle_lanes<0, 4, 1, 5>(rows.x, rows.y);
  const Float4 b = shuffle_lanes<0, 4, 1, 5>(rows.z, rows.w);
  const Float4 c = shuffle_lanes<2, 6, 3, 7>(rows.x, rows.y);
  const Float4 d = shuffle_lanes<2, 6, 3, 7>(rows.z, rows.w);
  return {shuffle_lanes<0, 1, 4, 5>(a, b), shuffle_lanes<2, 3, 6, 7>(a, b),
          shuffle_lanes<0, 1, 4, 5>(c, d), shuffle_lanes<2, 3, 6, 7>(c, d)};
}

/// Returns byte `index` of each lane of `words`, converted to float.
inline Float4 extract_byte_as_float(Uint4 words, int index) {
  auto bytes = std::bit_cast<Int4>(words >> 8 * index & 255u);
#ifdef __wasm_simd128__
  // Hides the value range from the optimizer, which would otherwise emit an unsigned conversion: 8
  // instructions on x86.
  asm("" : "+r"(bytes));
#endif
  return to_float(bytes);
}

/// Loads one 4-component vector per lane with `fetch(lane)` and transposes them to
/// structure-of-arrays layout.
[[gnu::always_inline]] inline Vec4x4 gather(auto fetch) {
  return transpose({fetch(0), fetch(1), fetch(2), fetch(3)});
}

/// Loads two values from `first` and two from `second`: a 2 × 2 quad, if they are in adjacent rows.
template <class T>
Lanes<T> load_two_pairs(const T* first, const T* second) {
  const auto load_pair = [](const T* source) {
    uint64_t pair = 0;
    std::memcpy(&pair, source, sizeof pair);
    return pair;
  };
  return std::bit_cast<Lanes<T>>(Uint64x2{load_pair(first), load_pair(second)});
}

template <class T>
void store_two_pairs(T* first, T* second, Lanes<T> values) {
  const auto pairs = std::bit_cast<Uint64x2>(values);
  const uint64_t first_pair = pairs.x;
  const uint64_t second_pair = pairs.y;
  std::memcpy(first, &first_pair, sizeof first_pair);
  std::memcpy(second, &second_pair, sizeof second_pair);
}

/// Loads `words[index]` into x and `words[index + 1]` into y, for each lane.
inline Vector2<Uint4> gather_pairs(const uint32_t* words, Int4 index) {
  const Uint4 low = load_two_pairs(words + index.x, words + index.y);
  const Uint4 high = load_two_pairs(words + index.z, words + index.w);
  return {__builtin_shufflevector(low, high, 0, 2, 4, 6),
          __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

}  // namespace pixelstep
