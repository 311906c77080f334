// The SDL2 stand-in's window, clock and events.
#include "sdl_internal.h"

/// A program that polls this often without presenting is waiting for its window to be closed.
static const int max_idle_poll_count = 200;
static const Uint32 frame_milliseconds = 16;

static const char* error_message = "";
static Uint32 ticks;
static int idle_poll_count;
static SDL_Event pushed_event;

int pixelstep_ignore_call(int, ...) { return 0; }

int pixelstep_sdl_fail(const char* message) {
  error_message = message;
  return -1;
}

const char* SDL_GetError(void) { return error_message; }

void SDL_Log(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
}

/// Time passes with each call, so that a loop that waits for it ends.
Uint32 SDL_GetTicks(void) { return ticks++; }

void SDL_Delay(Uint32 milliseconds) { ticks += milliseconds; }

int SDL_GetCurrentDisplayMode(int, SDL_DisplayMode* mode) {
  *mode = (SDL_DisplayMode){SDL_PIXELFORMAT_RGB888, 1024, 768, 60};
  return 0;
}

SDL_Window* SDL_CreateWindow(const char*, int, int, int w, int h, Uint32) {
  SDL_Window* window = calloc(1, sizeof *window);
  *window = (SDL_Window){w > 0 ? w : 1024, h > 0 ? h : 768, nullptr};
  return window;
}

void SDL_GetWindowSize(SDL_Window* window, int* w, int* h) {
  if (w) *w = window->width;
  if (h) *h = window->height;
}

SDL_Surface* SDL_GetWindowSurface(SDL_Window* window) {
  if (!window->surface) {
    window->surface = SDL_CreateRGBSurface(0, window->width, window->height, 32, 0, 0, 0, 0);
  }
  return window->surface;
}

int SDL_UpdateWindowSurface(SDL_Window* window) {
  pixelstep_sdl_present(SDL_GetWindowSurface(window), pixelstep_get_statement_count());
  return 0;
}

void pixelstep_sdl_present(const SDL_Surface* surface, uint32_t statement_count) {
  const SDL_PixelFormat* format = surface->format;
  const struct GuestImage image = {
      idle_poll_count > 0 ? guest_image_frame : guest_image_partial_frame,
      (uint32_t)surface->pixels,
      (uint32_t)surface->w,
      (uint32_t)surface->h,
      (uint32_t)surface->pitch,
      format->BytesPerPixel,
      {format->Rmask, format->Gmask, format->Bmask},
      statement_count};
  idle_poll_count = 0;
  ticks += frame_milliseconds;
  pixelstep_call(guest_call_present, (uintptr_t)&image, 0, 0);
}

void SDL_Quit(void) {}

void SDL_DestroyWindow(SDL_Window*) {}

void SDL_PumpEvents(void) { idle_poll_count += idle_poll_count == 0; }

int SDL_PushEvent(SDL_Event* event) {
  pushed_event = *event;
  return 1;
}

int SDL_PollEvent(SDL_Event* event) {
  if (++idle_poll_count % max_idle_poll_count == 0) pushed_event.type = SDL_QUIT;
  const bool has_event = pushed_event.type != SDL_FIRSTEVENT;
  // Programs that ignore the result then read no event, and not whatever the stack held.
  if (event) *event = pushed_event;
  if (event) pushed_event = (SDL_Event){};
  return has_event;
}

int SDL_WaitEvent(SDL_Event* event) {
  while (!SDL_PollEvent(event)) continue;
  return 1;
}

const Uint8* SDL_GetKeyboardState(int* count) {
  static const Uint8 state[SDL_NUM_SCANCODES];
  if (count) *count = SDL_NUM_SCANCODES;
  return state;
}

Uint32 SDL_GetMouseState(int* x, int* y) {
  if (x) *x = 0;
  if (y) *y = 0;
  return 0;
}
