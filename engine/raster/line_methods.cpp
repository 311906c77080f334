#include "raster/line_methods.hpp"

namespace pixelstep {

XMajorLine::XMajorLine(Line line, Rect2i screen)
    : steep(line.compute_deltas().dy > line.compute_deltas().dx),
      a(to_pixel(line.from.x, line.from.y)),
      b(to_pixel(line.to.x, line.to.y)) {
  if (a.x > b.x) std::swap(a, b);
  dx = b.x - a.x;
  dy = std::abs(b.y - a.y);
  sy = a.y < b.y ? 1 : -1;
  first_x = std::max(a.x, steep ? screen.top : screen.left);
  last_x = std::min(b.x, (steep ? screen.bottom : screen.right) - 1);
  first_y = a.y;
  if (first_x == a.x || first_x > last_x) return;

  // Each skipped column adds 2 dy to the error, and each y step
  // subtracts 2 dx.
  const int64_t skipped_error = int64_t{2} * dy * (first_x - a.x);
  const int64_t y_steps = (skipped_error + dx - 1) / (int64_t{2} * dx);
  first_y += static_cast<int>(y_steps) * sy;
  first_error = skipped_error - 2 * y_steps * dx;
}

}  // namespace pixelstep
