#include "bvh/ray_sort.hpp"

#include <bit>
#include <numeric>

namespace pixelstep::rays {

std::vector<uint32_t> sort_rays_by_morton_code(std::span<const std::array<Point3, 2>> rays,
                                               const Bounds& bounds) {
  // The grid resolution is limited so that the cell count does not exceed the ray count.
  const int bits_per_axis = std::min(std::bit_width(rays.size() / 2) / 3, 5);
  const double cells_per_axis = 1 << bits_per_axis;
  const auto encode_axis = [&](double coordinate, double min_coordinate, double max_coordinate) {
    const double grid_coordinate =
        max_coordinate > min_coordinate
            ? (coordinate - min_coordinate) / (max_coordinate - min_coordinate) * cells_per_axis
            : 0;
    const auto cell = static_cast<uint32_t>(std::clamp(grid_coordinate, 0.0, cells_per_axis - 1));
    // Moves bit i of `cell` to bit 3i, for interleaving.
    return (cell & 1) | (cell & 2) << 2 | (cell & 4) << 4 | (cell & 8) << 6 | (cell & 16) << 8;
  };

  // A counting sort.
  std::vector<uint16_t> morton_codes;
  morton_codes.reserve(rays.size());
  std::vector<uint32_t> bucket_offsets(size_t{1} << 3 * bits_per_axis);
  for (const auto& [origin, direction] : rays) {
    morton_codes.push_back(encode_axis(origin.x, bounds.min.x, bounds.max.x) << 2 |
                           encode_axis(origin.y, bounds.min.y, bounds.max.y) << 1 |
                           encode_axis(origin.z, bounds.min.z, bounds.max.z));
    ++bucket_offsets[morton_codes.back()];
  }
  std::exclusive_scan(bucket_offsets.begin(), bucket_offsets.end(), bucket_offsets.begin(), 0u);
  std::vector<uint32_t> order(rays.size());
  for (uint32_t index = 0; const uint16_t morton_code : morton_codes)
    order[bucket_offsets[morton_code]++] = index++;
  return order;
}

}  // namespace pixelstep::rays
