// Draws triangles from a data file into a global array, and saves it as a bottom-up BMP.
#include <stdio.h>
#include <stdlib.h>

#include "raster.h"

static void save_bmp(const char* path) {
  const int padding = (4 - WIDTH * 3 % 4) % 4;
  const uint32_t size = 54 + (WIDTH * 3 + padding) * HEIGHT;
  const uint32_t header[13] = {size, 0, 54, 40, WIDTH, HEIGHT, 1 | 24 << 16};
  FILE* file = fopen(path, "wb");
  fputs("BM", file);
  fwrite(header, sizeof header, 1, file);
  for (int y = HEIGHT - 1; y >= 0; y--) {
    fwrite(framebuffer[y], 3, WIDTH, file);
    fwrite("\0\0\0", 1, padding, file);
  }
  fclose(file);
}

int main(int argc, char** argv) {
  const int line_end = argc > 1 ? atoi(argv[1]) : 45;
  const Color colors[2] = {{178, 196, 43}, {61, 138, 255}};
  clear_buffers((Color){40, 30, 20});
  FILE* file = fopen("triangles.txt", "r");
  for (int index = 0; index < 2; index++) {
    Vertex vertices[3] = {{0}};
    for (int i = 0; i < 3; i++) {
      if (fscanf(file, "%f %f %f", &vertices[i].x, &vertices[i].y, &vertices[i].z) != 3) return 1;
    }
    draw_triangle(vertices, colors[index], index == 0 ? FLAT : STRIPED);
  }
  fclose(file);
  draw_line(2, 5, line_end, 27, (Color){255, 255, 255});
  save_bmp("scene.bmp");
  printf("%d triangles\n", triangle_count);
  return 0;
}
