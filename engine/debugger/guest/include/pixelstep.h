/* An image and its controls, for a program that has no framebuffer of its own. */
#ifndef PIXELSTEP_H
#define PIXELSTEP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int x, y;
} PixelstepPoint;

typedef struct {
  float x, y;
} PixelstepSubpixelPoint;

void pixelstep_canvas_set(int x, int y, unsigned color);
int pixelstep_canvas_size(int axis);
void pixelstep_canvas_input(const char* name, int kind, double values[4]);

#ifdef __cplusplus
}
#endif

/* Sets a pixel to 0xRRGGBB. (0, 0) is the top left; a pixel outside the image is ignored. */
static inline void set_pixel(int x, int y, unsigned color) { pixelstep_canvas_set(x, y, color); }

static inline int get_image_width(void) { return pixelstep_canvas_size(0); }

static inline int get_image_height(void) { return pixelstep_canvas_size(1); }

/* The pixel of a handle that can be dragged. It starts at (x, y). */
static inline PixelstepPoint get_point(const char* name, int x, int y) {
  double values[4] = {(double)x, (double)y, 0, 0};
  pixelstep_canvas_input(name, 0, values);
  PixelstepPoint point = {(int)values[0], (int)values[1]};
  return point;
}

/* The same for a handle that can lie anywhere within a pixel. */
static inline PixelstepSubpixelPoint get_subpixel_point(const char* name, float x, float y) {
  double values[4] = {x, y, 0, 0};
  pixelstep_canvas_input(name, 1, values);
  PixelstepSubpixelPoint point = {(float)values[0], (float)values[1]};
  return point;
}

/* The value of a slider from min to max. It starts at value. */
static inline float get_slider(const char* name, float value, float min, float max) {
  double values[4] = {value, 0, min, max};
  pixelstep_canvas_input(name, 2, values);
  return (float)values[0];
}

#endif
