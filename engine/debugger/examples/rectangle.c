#include <pixelstep.h>

// Fills the pixels from (x0, y0) to (x1, y1), both included.
void fill_rectangle(int x0, int y0, int x1, int y1, unsigned color) {
  for (int y = y0; y <= y1; y++) {
    for (int x = x0; x <= x1; x++) {
      set_pixel(x, y, color);
    }
  }
}

int min(int a, int b) { return a < b ? a : b; }
int max(int a, int b) { return a > b ? a : b; }

int main(void) {
  PixelstepPoint from = get_point("from", 3, 2);
  PixelstepPoint to = get_point("to", 12, 8);
  int left = min(from.x, to.x), right = max(from.x, to.x);
  int top = min(from.y, to.y), bottom = max(from.y, to.y);
  fill_rectangle(left, top, right, bottom, 0x2BC4B2);
}
