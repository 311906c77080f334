#pragma once

#include <array>
#include <type_traits>

namespace pixelstep {

/// Scratch storage whose elements are not initialized, even if `T` has default member initializers.
/// Each element must be assigned before it is read.
template <class T, size_t size>
  requires std::is_trivially_copyable_v<T>
class UninitializedArray {
 public:
  UninitializedArray() {}  // NOLINT(modernize-use-equals-default): the default would be deleted

  T& operator[](size_t index) { return elements_[index]; }
  const T& operator[](size_t index) const { return elements_[index]; }
  T* data() { return elements_.data(); }

 private:
  union {
    std::array<T, size> elements_;
  };
};

}  // namespace pixelstep
