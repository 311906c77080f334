#include <pixelstep.h>

// Mirrors one octant into the other seven.
void plot(PixelstepPoint c, int x, int y) {
  for (int sx = -1; sx <= 1; sx += 2) {
    for (int sy = -1; sy <= 1; sy += 2) {
      set_pixel(c.x + sx * x, c.y + sy * y, 0xD9573B);
      set_pixel(c.x + sx * y, c.y + sy * x, 0x3D7EC4);
    }
  }
}

// The midpoint circle algorithm.
void draw_circle(PixelstepPoint c, int radius) {
  int x = 0, y = radius;
  int err = 1 - radius;
  while (x <= y) {
    plot(c, x, y);
    x++;
    if (err >= 0) {
      y--;
      err -= 2 * y;
    }
    err += 2 * x + 1;
  }
}

int main(void) {
  PixelstepPoint center = get_point("center", 16, 10);
  draw_circle(center, get_slider("radius", 8, 1, 15));
}
