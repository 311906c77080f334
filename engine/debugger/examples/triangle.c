#include <math.h>
#include <pixelstep.h>

typedef PixelstepSubpixelPoint Point;

// Twice the signed area of the triangle a, b, p.
float edge(Point a, Point b, Point p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// Tests the center of each pixel in the bounding box.
void fill_triangle(Point a, Point b, Point c) {
  int min_x = floorf(fminf(a.x, fminf(b.x, c.x)));
  int min_y = floorf(fminf(a.y, fminf(b.y, c.y)));
  int max_x = floorf(fmaxf(a.x, fmaxf(b.x, c.x)));
  int max_y = floorf(fmaxf(a.y, fmaxf(b.y, c.y)));
  float area = edge(a, b, c);
  if (area == 0) return;
  for (int y = min_y; y <= max_y; y++) {
    for (int x = min_x; x <= max_x; x++) {
      Point p = {x + 0.5f, y + 0.5f};
      // The barycentric coordinates of p.
      float alpha = edge(b, c, p) / area;
      float beta = edge(c, a, p) / area;
      float gamma = edge(a, b, p) / area;
      if (alpha >= 0 && beta >= 0 && gamma >= 0) {
        int red = 255 * alpha, green = 255 * beta, blue = 255 * gamma;
        set_pixel(x, y, red << 16 | green << 8 | blue);
      }
    }
  }
}

int main(void) {
  Point a = get_subpixel_point("a", 4.5f, 3.5f);
  Point b = get_subpixel_point("b", 28.5f, 9.5f);
  Point c = get_subpixel_point("c", 10.5f, 21.5f);
  fill_triangle(a, b, c);
}
