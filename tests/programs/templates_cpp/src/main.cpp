// Templates, virtual calls and containers. The image has y up, and is flipped before it is saved.
#include <algorithm>
#include <math/vector.hpp>
#include <string>
#include <vector>

#include "image.hpp"

using Point = math::Vector<int, 2>;

constexpr int width = 48;
constexpr int height = 37;

struct Shader {
  int call_count = 0;
  virtual Color shade(int x, int y) = 0;
  virtual ~Shader() = default;
};

struct CheckerShader : Shader {
  int period = 4;

  Color shade(int x, int y) override {
    ++call_count;
    const bool is_odd = (x / period + y / period) % 2 != 0;
    const std::uint8_t level = is_odd ? 250 : 90;
    return {{level, std::uint8_t(5 * y), 30}};
  }
};

template <class Points>
void fill_polygon(const Points& points, Shader& shader, Image& image) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::vector<int> areas;
      for (unsigned i = 0; i < points.size(); ++i) {
        const Point edge = points[(i + 1) % points.size()] - points[i];
        areas.push_back(math::cross(edge, Point{{x, y}} - points[i]));
      }
      const int smallest = *std::min_element(areas.begin(), areas.end());
      if (smallest >= 0) image.set(x, y, shader.shade(x, y));
    }
  }
}

int main() {
  const std::string path = "an_image_with_a_long_name.tga";
  Image image(width, height);
  CheckerShader shader;
  const std::vector<Point> quad = {{{4, 2}}, {{40, 6}}, {{44, 20}}, {{10, 30}}};
  fill_polygon(quad, shader, image);
  image.flip_vertically();
  image.save_tga(path);
}
