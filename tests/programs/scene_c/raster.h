#ifndef RASTER_H
#define RASTER_H

#include <stdint.h>

#define WIDTH 50
#define HEIGHT 40

typedef struct {
  uint8_t blue, green, red;
} Color;

typedef struct {
  float x, y, z;
} Vertex;

enum Shading { FLAT, STRIPED = 4 };

extern Color framebuffer[HEIGHT][WIDTH];
extern int triangle_count;

void clear_buffers(Color background);
void draw_line(int x0, int y0, int x1, int y1, Color color);
void draw_triangle(const Vertex* vertices, Color color, enum Shading shading);

#endif
