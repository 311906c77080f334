#pragma once

#include <array>

namespace math {

template <class T, int N>
struct Vector {
  std::array<T, N> values{};

  T operator[](int index) const { return values[index]; }

  Vector operator-(const Vector& other) const {
    Vector difference = *this;
    for (int i = 0; i < N; ++i) {
      difference.values[i] -= other.values[i];
    }
    return difference;
  }
};

template <class T>
T cross(const Vector<T, 2>& a, const Vector<T, 2>& b) {
  const T area = a[0] * b[1] - a[1] * b[0];
  return area;
}

}  // namespace math
