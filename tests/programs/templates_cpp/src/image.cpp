#include "image.hpp"

#include <algorithm>
#include <fstream>

Image::Image(int width, int height) : width_(width), height_(height), bytes_(3 * width * height) {}

void Image::set(int x, int y, const Color& color) {
  const int offset = 3 * (y * width_ + x);
  std::copy(color.bgr, color.bgr + 3, bytes_.begin() + offset);
}

void Image::flip_vertically() {
  const int pitch = 3 * width_;
  for (int y = 0; y < height_ / 2; ++y) {
    const auto row = bytes_.begin() + y * pitch;
    std::swap_ranges(row, row + pitch, bytes_.begin() + (height_ - 1 - y) * pitch);
  }
}

void Image::save_tga(const std::string& path) const {
  const char header[18] = {0, 0,  2, 0, 0, 0, 0, 0, 0, 0, 0, 0, char(width_), 0, char(height_),
                           0, 24, 32};
  std::ofstream file(path, std::ios::binary);
  file.write(header, sizeof header);
  file.write(reinterpret_cast<const char*>(bytes_.data()), std::ssize(bytes_));
}
