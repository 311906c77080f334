// Prints a PPM to standard output, one pixel at a time, and has no framebuffer.
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <vector>

struct Vec3 {
  double x, y, z;
};

struct Sphere {
  Vec3 center;
  double radius;
};

double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

double intersect(const Sphere& sphere, const Vec3& direction) {
  const double b = dot(direction, sphere.center);
  const double c = dot(sphere.center, sphere.center) - sphere.radius * sphere.radius;
  const double discriminant = b * b - dot(direction, direction) * c;
  if (discriminant < 0) return -1;
  return (b - std::sqrt(discriminant)) / dot(direction, direction);
}

double trace(const std::vector<std::shared_ptr<Sphere>>& spheres, Vec3 direction, int depth) {
  if (depth == 0) return 0.1;
  for (const auto& sphere : spheres) {
    const double t = intersect(*sphere, direction);
    if (t < 0) continue;
    direction.y += 0.25 * t;
    return 0.6 * trace(spheres, direction, depth - 1);
  }
  return 0.5 + direction.y / 4;
}

void write_color(std::ostream& out, double level, int column) {
  const int red = static_cast<int>(255.999 * level);
  out << red << ' ' << column * 6 << ' ' << 200 << '\n';
}

int main() {
  const int width = 40;
  const int height = 30;
  const std::vector spheres = {std::make_shared<Sphere>(Sphere{{0.3, 0, -2}, 0.7}),
                               std::make_shared<Sphere>(Sphere{{-1, -0.5, -3}, 0.9})};
  std::cout << "P3\n" << width << ' ' << height << "\n255\n";
  for (int j = 0; j < height; ++j) {
    for (int i = 0; i < width; ++i) {
      const double jitter = std::rand() / (RAND_MAX + 1.0);
      const Vec3 direction = {(i + jitter) / width - 0.5, 0.5 - (j + 0.5) / height, -0.5};
      const double level = trace(spheres, direction, 3);
      write_color(std::cout, level, i);
    }
  }
  std::clog << "Done.\n";
}
