#include <pixelstep.h>
#include <stdlib.h>

// Bresenham's line algorithm, for all eight octants.
void draw_line(int x0, int y0, int x1, int y1, unsigned color) {
  int dx = abs(x1 - x0), sx = x0 < x1 ? 1 : -1;
  int dy = abs(y1 - y0), sy = y0 < y1 ? 1 : -1;
  int err = dx - dy;
  int x = x0, y = y0;
  while (1) {
    set_pixel(x, y, color);
    if (x == x1 && y == y1) break;
    int e2 = 2 * err;
    if (e2 > -dy) {
      err -= dy;
      x += sx;
    }
    if (e2 < dx) {
      err += dx;
      y += sy;
    }
  }
}

int main(void) {
  PixelstepPoint from = get_point("from", 3, 4);
  PixelstepPoint to = get_point("to", 27, 14);
  draw_line(from.x, from.y, to.x, to.y, 0x2BC4B2);
}
