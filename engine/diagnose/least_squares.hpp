#pragma once

#include <array>

namespace pixelstep {

/// Weighted linear least squares with up to `Size` terms, by the normal equations.
template <int Size>
class LeastSquares {
 public:
  using Terms = std::array<float, Size>;

  void add_observation(const Terms& terms, float value, float weight = 1) {
    for (int row = 0; row < Size; ++row) {
      if (terms[row] == 0) continue;
      const double factor = weight * terms[row];
      for (int column = 0; column < Size; ++column) rows_[row][column] += factor * terms[column];
      rows_[row][Size] += factor * value;
    }
  }

  /// Returns the coefficients. Those that the observations do not determine stay at `prior`.
  Terms solve(const Terms& prior = {}) {
    constexpr double damping = 1e-4;
    for (int i = 0; i < Size; ++i) {
      rows_[i][i] += damping;
      rows_[i][Size] += damping * prior[i];
    }
    // Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    for (int pivot = 0; pivot < Size; ++pivot) {
      for (int row = 0; row < Size; ++row) {
        if (row == pivot) continue;
        const double factor = rows_[row][pivot] / rows_[pivot][pivot];
        for (int i = pivot; i <= Size; ++i) rows_[row][i] -= factor * rows_[pivot][i];
      }
    }
    Terms coefficients;
    for (int i = 0; i < Size; ++i)
      coefficients[i] = static_cast<float>(rows_[i][Size] / rows_[i][i]);
    return coefficients;
  }

 private:
  std::array<std::array<double, Size + 1>, Size> rows_{};
};

}  // namespace pixelstep
