#include "raster.h"

#include <stdlib.h>

Color framebuffer[HEIGHT][WIDTH];
int triangle_count;
static float* depth_buffer;

static void put_pixel(int x, int y, Color color) {
  framebuffer[y][x].red = color.red;
  framebuffer[y][x].green = color.green;
  framebuffer[y][x].blue = color.blue;
}

void clear_buffers(Color background) {
  depth_buffer = malloc(WIDTH * HEIGHT * sizeof(float));
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    depth_buffer[i] = 1e9f;
    put_pixel(i % WIDTH, i / WIDTH, background);
  }
}

void draw_line(int x0, int y0, int x1, int y1, Color color) {
  int dx = abs(x1 - x0);
  int dy = abs(y1 - y0);
  int err = dx - dy;
  while (x0 != x1 || y0 != y1) {
    put_pixel(x0, y0, color);
    int doubled = 2 * err;
    if (doubled > -dy) {
      err -= dy;
      x0 += x0 < x1 ? 1 : -1;
    }
    if (doubled < dx) {
      err += dx;
      y0 += y0 < y1 ? 1 : -1;
    }
  }
}

static float evaluate_edge(Vertex a, Vertex b, float x, float y) {
  float along = (b.x - a.x) * (y - a.y);
  float across = (b.y - a.y) * (x - a.x);
  return along - across;
}

void draw_triangle(const Vertex* vertices, Color color, enum Shading shading) {
  float area = evaluate_edge(vertices[0], vertices[1], vertices[2].x, vertices[2].y);
  triangle_count++;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      float weights[3] = {0, 0, 0};
      float depth = 0;
      for (int i = 0; i < 3; i++) {
        weights[i] = evaluate_edge(vertices[(i + 1) % 3], vertices[(i + 2) % 3], x, y) / area;
        depth += weights[i] * vertices[i].z;
      }
      if (weights[0] < 0 || weights[1] < 0 || weights[2] < 0) continue;
      if (depth >= depth_buffer[y * WIDTH + x]) continue;
      depth_buffer[y * WIDTH + x] = depth;
      Color shaded = color;
      if (shading == STRIPED) shaded.green = (uint8_t)(x * 5);
      put_pixel(x, y, shaded);
    }
  }
}
