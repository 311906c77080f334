// The image and the controls of pixelstep.h.
#include <pixelstep.h>
#include <stdlib.h>

#include "runtime.h"

static struct GuestImage canvas = {
    .kind = guest_image_canvas, .pixel_size = 4, .masks = {0xFF0000, 0xFF00, 0xFF}};

static void create_canvas(void) {
  if (canvas.address) return;
  pixelstep_call(guest_call_grid, 0, 0, 0);
  canvas.width = (uint32_t)pixelstep_get_operand(0);
  canvas.height = (uint32_t)pixelstep_get_operand(1);
  canvas.pitch = canvas.width * canvas.pixel_size;
  canvas.address = (uint32_t)calloc(canvas.height, canvas.pitch);
  pixelstep_call(guest_call_present, (uintptr_t)&canvas, 0, 0);
}

void pixelstep_canvas_set(int x, int y, unsigned color) {
  create_canvas();
  if ((uint32_t)x >= canvas.width || (uint32_t)y >= canvas.height) return;
  ((uint32_t*)canvas.address)[y * canvas.width + x] = color;
}

int pixelstep_canvas_size(int axis) {
  create_canvas();
  return (int)(axis == 0 ? canvas.width : canvas.height);
}

void pixelstep_canvas_input(const char* name, int kind, double values[4]) {
  create_canvas();
  const struct GuestInput input = {
      (uint32_t)name, (uint32_t)kind, {values[0], values[1], values[2], values[3]}};
  pixelstep_call(guest_call_input, (uintptr_t)&input, 0, 0);
  values[0] = pixelstep_get_operand(0);
  values[1] = pixelstep_get_operand(1);
}
