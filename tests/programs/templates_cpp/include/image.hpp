#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct Color {
  std::uint8_t bgr[3];
};

class Image {
 public:
  Image(int width, int height);
  void set(int x, int y, const Color& color);
  void flip_vertically();
  void save_tga(const std::string& path) const;

 private:
  int width_;
  int height_;
  std::vector<std::uint8_t> bytes_;
};
