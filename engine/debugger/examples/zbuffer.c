#include <math.h>
#include <pixelstep.h>
#include <stdlib.h>

typedef struct {
  float x, y, z;  // a smaller z is nearer
} Vertex;

int width, height;
float* zbuffer;

// Twice the signed area of the triangle a, b, (x, y).
float edge(Vertex a, Vertex b, float x, float y) {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

void fill_triangle(Vertex a, Vertex b, Vertex c, unsigned color) {
  float area = edge(a, b, c.x, c.y);
  if (area == 0) return;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      float alpha = edge(b, c, x + 0.5f, y + 0.5f) / area;
      float beta = edge(c, a, x + 0.5f, y + 0.5f) / area;
      float gamma = edge(a, b, x + 0.5f, y + 0.5f) / area;
      if (alpha < 0 || beta < 0 || gamma < 0) continue;
      float z = alpha * a.z + beta * b.z + gamma * c.z;
      // The depth test: keep the nearest surface.
      if (z < zbuffer[y * width + x]) {
        zbuffer[y * width + x] = z;
        set_pixel(x, y, color);
      }
    }
  }
}

Vertex get_vertex(const char* name, float x, float y, float z) {
  PixelstepSubpixelPoint point = get_subpixel_point(name, x, y);
  return (Vertex){point.x, point.y, z};
}

int main(void) {
  width = get_image_width();
  height = get_image_height();
  zbuffer = malloc(width * height * sizeof(float));
  for (int i = 0; i < width * height; i++) zbuffer[i] = INFINITY;

  Vertex a = get_vertex("a", 2, 4, 0.1f);
  Vertex b = get_vertex("b", 30, 11, 0.9f);
  Vertex c = get_vertex("c", 4, 20, 0.1f);
  fill_triangle(a, b, c, 0x2BC4B2);

  float depth = get_slider("depth", 0.45f, 0, 1);
  Vertex d = get_vertex("d", 15, 1, depth);
  Vertex e = get_vertex("e", 27, 22, depth);
  Vertex f = get_vertex("f", 7, 22, depth);
  fill_triangle(d, e, f, 0xFF8A3D);
  free(zbuffer);
}
