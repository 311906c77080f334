#include <math.h>
#include <pixelstep.h>

typedef struct {
  float x, y, z;
} Vec3;

Vec3 subtract(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 scale(Vec3 v, float s) { return (Vec3){v.x * s, v.y * s, v.z * s}; }
float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 normalize(Vec3 v) { return scale(v, 1 / sqrtf(dot(v, v))); }

// The distance to the sphere along a unit ray from the origin, or -1.
float intersect_sphere(Vec3 direction, Vec3 center, float radius) {
  float b = dot(direction, center);
  float discriminant = b * b - dot(center, center) + radius * radius;
  if (discriminant < 0) return -1;
  return b - sqrtf(discriminant);
}

int main(void) {
  int width = get_image_width(), height = get_image_height();
  float radius = get_slider("radius", 1, 0.1f, 2);
  Vec3 center = {0, 0, -get_slider("distance", 3, 2.1f, 8)};
  PixelstepSubpixelPoint handle = get_subpixel_point("light", 14, 8);
  Vec3 light = {handle.x - width / 2.0f, height / 2.0f - handle.y, height / 2.0f};
  light = normalize(light);

  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      // The primary ray passes through the pixel's center.
      float u = (x + 0.5f - width / 2.0f) / height;
      float v = (height / 2.0f - y - 0.5f) / height;
      Vec3 direction = normalize((Vec3){u, v, -1});
      float t = intersect_sphere(direction, center, radius);
      unsigned color = 0x18222E;
      if (t > 0) {
        Vec3 normal = normalize(subtract(scale(direction, t), center));
        float diffuse = fmaxf(dot(normal, light), 0);
        int level = 30 + 225 * diffuse;
        color = level << 16 | level / 2 << 8 | level / 4;
      }
      set_pixel(x, y, color);
    }
  }
}
