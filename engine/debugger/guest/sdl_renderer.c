// The SDL2 stand-in's renderer and textures. Most programs clear, copy one texture and present.
// Clearing and that copy are therefore deferred, and the texture itself is presented, at its own
// size, unless something else is drawn too.
#include "sdl_internal.h"

struct SDL_Texture {
  SDL_Surface* surface;
  int access;
  uint32_t statement_count;  ///< at its latest update
};

struct SDL_Renderer {
  int width;
  int height;
  SDL_Surface* canvas;  ///< created by the first drawing call
  SDL_Color color;
  SDL_BlendMode blend_mode;
  bool has_deferred_clear;
  SDL_Color clear_color;
  SDL_Texture* deferred_texture;
  SDL_Window* window;
};

/// A texture that was destroyed while its copy was deferred; it is freed in place of the next one.
static SDL_Texture* retained_texture;
static SDL_Renderer* current_renderer;

SDL_Renderer* SDL_CreateRenderer(SDL_Window* window, int, Uint32) {
  if (!window) return nullptr;
  current_renderer = malloc(sizeof *current_renderer);
  *current_renderer = (SDL_Renderer){.width = window->width, .height = window->height, .window = window};
  return current_renderer;
}

int SDL_CreateWindowAndRenderer(int w, int h, Uint32 flags, SDL_Window** window,
                                SDL_Renderer** renderer) {
  *window = SDL_CreateWindow("", 0, 0, w, h, flags);
  *renderer = SDL_CreateRenderer(*window, -1, 0);
  return 0;
}

void SDL_DestroyRenderer(SDL_Renderer*) {}

int SDL_GetRendererOutputSize(SDL_Renderer* renderer, int* w, int* h) {
  SDL_GetWindowSize(renderer->window, w, h);
  return 0;
}

int SDL_RenderSetLogicalSize(SDL_Renderer* renderer, int w, int h) {
  if (w <= 0 || h <= 0 || (w == renderer->width && h == renderer->height)) return 0;
  SDL_FreeSurface(renderer->canvas);
  renderer->canvas = nullptr;
  renderer->width = w;
  renderer->height = h;
  return 0;
}

int SDL_RenderSetScale(SDL_Renderer* renderer, float x, float y) {
  return SDL_RenderSetLogicalSize(renderer, (int)((float)renderer->window->width / x),
                                  (int)((float)renderer->window->height / y));
}

SDL_Texture* SDL_CreateTexture(SDL_Renderer*, Uint32 format, int access, int w, int h) {
  SDL_Texture* texture = malloc(sizeof *texture);
  *texture = (SDL_Texture){SDL_CreateRGBSurfaceWithFormat(0, w, h, 0, format), access,
                           pixelstep_get_statement_count()};
  return texture;
}

SDL_Texture* SDL_CreateTextureFromSurface(SDL_Renderer* renderer, SDL_Surface* surface) {
  if (!surface) return nullptr;
  SDL_Texture* texture = SDL_CreateTexture(renderer, surface->format->format,
                                           SDL_TEXTUREACCESS_STATIC, surface->w, surface->h);
  SDL_UpdateTexture(texture, nullptr, surface->pixels, surface->pitch);
  return texture;
}

void SDL_DestroyTexture(SDL_Texture* texture) {
  if (texture && current_renderer && texture == current_renderer->deferred_texture) {
    SDL_Texture* previous = retained_texture;
    retained_texture = texture;
    texture = previous;
  }
  if (texture) SDL_FreeSurface(texture->surface);
  free(texture);
}

int SDL_QueryTexture(SDL_Texture* texture, Uint32* format, int* access, int* w, int* h) {
  if (!texture) return pixelstep_sdl_fail("The texture is null");
  if (format) *format = texture->surface->format->format;
  if (access) *access = texture->access;
  if (w) *w = texture->surface->w;
  if (h) *h = texture->surface->h;
  return 0;
}

int SDL_LockTexture(SDL_Texture* texture, const SDL_Rect* rect, void** pixels, int* pitch) {
  if (!texture) return pixelstep_sdl_fail("The texture is null");
  *pixels = get_pixel_address(texture->surface, rect ? rect->x : 0, rect ? rect->y : 0);
  *pitch = texture->surface->pitch;
  return 0;
}

void SDL_UnlockTexture(SDL_Texture* texture) {
  if (texture) texture->statement_count = pixelstep_get_statement_count();
}

int SDL_UpdateTexture(SDL_Texture* texture, const SDL_Rect* rect, const void* pixels, int pitch) {
  if (!texture || !pixels) return pixelstep_sdl_fail("The texture or the pixels are null");
  const SDL_Surface* surface = texture->surface;
  const SDL_Rect area = rect ? *rect : surface->clip_rect;
  if (area.x < 0 || area.y < 0) return pixelstep_sdl_fail("The rectangle is outside the texture");
  const int row_size = SDL_min(area.w, surface->w - area.x) * surface->format->BytesPerPixel;
  for (int row = 0; row < SDL_min(area.h, surface->h - area.y) && row_size > 0; ++row) {
    memcpy(get_pixel_address(surface, area.x, area.y + row), (const Uint8*)pixels + row * pitch,
           row_size);
  }
  SDL_UnlockTexture(texture);
  return 0;
}

int SDL_SetRenderDrawColor(SDL_Renderer* renderer, Uint8 r, Uint8 g, Uint8 b, Uint8 a) {
  renderer->color = (SDL_Color){r, g, b, a};
  return 0;
}

int SDL_SetRenderDrawBlendMode(SDL_Renderer* renderer, SDL_BlendMode mode) {
  renderer->blend_mode = mode;
  return 0;
}

static Uint32 pack_color(SDL_Color color) { return color.r << 16 | color.g << 8 | color.b; }

/// Performs what was deferred, and returns the canvas.
static SDL_Surface* begin_drawing(SDL_Renderer* renderer) {
  if (!renderer->canvas) {
    renderer->canvas = SDL_CreateRGBSurface(0, renderer->width, renderer->height, 32, 0, 0, 0, 0);
  }
  if (renderer->deferred_texture) {
    pixelstep_sdl_copy(renderer->deferred_texture->surface, nullptr, renderer->canvas, nullptr,
                       SDL_FLIP_NONE);
  } else if (renderer->has_deferred_clear) {
    SDL_FillRect(renderer->canvas, nullptr, pack_color(renderer->clear_color));
  }
  renderer->deferred_texture = nullptr;
  renderer->has_deferred_clear = false;
  return renderer->canvas;
}

int SDL_RenderClear(SDL_Renderer* renderer) {
  renderer->deferred_texture = nullptr;
  renderer->has_deferred_clear = true;
  renderer->clear_color = renderer->color;
  // A program that has drawn on the canvas will do so again: the clear belongs to this line.
  if (renderer->canvas) begin_drawing(renderer);
  return 0;
}

int SDL_RenderDrawPoint(SDL_Renderer* renderer, int x, int y) {
  const SDL_Surface* canvas = begin_drawing(renderer);
  if (x < 0 || y < 0 || x >= canvas->w || y >= canvas->h) return 0;
  Uint8* bytes = get_pixel_address(canvas, x, y);
  SDL_Color color = renderer->color;
  if (renderer->blend_mode == SDL_BLENDMODE_BLEND) {
    color.r = (Uint8)((color.r * color.a + bytes[2] * (255 - color.a)) / 255);
    color.g = (Uint8)((color.g * color.a + bytes[1] * (255 - color.a)) / 255);
    color.b = (Uint8)((color.b * color.a + bytes[0] * (255 - color.a)) / 255);
  }
  *(Uint32*)bytes = pack_color(color);
  return 0;
}

int SDL_RenderDrawPoints(SDL_Renderer* renderer, const SDL_Point* points, int count) {
  for (int i = 0; i < count; ++i) SDL_RenderDrawPoint(renderer, points[i].x, points[i].y);
  return 0;
}

int SDL_RenderDrawLine(SDL_Renderer* renderer, int x0, int y0, int x1, int y1) {
  const int64_t max_length = 1 << 20;
  const int64_t dx = (int64_t)x1 - x0;
  const int64_t dy = (int64_t)y1 - y0;
  const int64_t length = SDL_max(llabs(dx), llabs(dy));
  if (length == 0) return SDL_RenderDrawPoint(renderer, x0, y0);
  for (int64_t step = 0; step <= SDL_min(length, max_length); ++step) {
    SDL_RenderDrawPoint(renderer, x0 + (int)llround((double)(dx * step) / (double)length),
                        y0 + (int)llround((double)(dy * step) / (double)length));
  }
  return 0;
}

int SDL_RenderDrawLines(SDL_Renderer* renderer, const SDL_Point* points, int count) {
  for (int i = 1; i < count; ++i) {
    SDL_RenderDrawLine(renderer, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y);
  }
  return 0;
}

int SDL_RenderDrawRect(SDL_Renderer* renderer, const SDL_Rect* rect) {
  const SDL_Rect area = rect ? *rect : begin_drawing(renderer)->clip_rect;
  const int right = area.x + area.w - 1;
  const int bottom = area.y + area.h - 1;
  const SDL_Point corners[] = {
      {area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}, {area.x, area.y}};
  return SDL_RenderDrawLines(renderer, corners, 5);
}

int SDL_RenderFillRect(SDL_Renderer* renderer, const SDL_Rect* rect) {
  const SDL_Rect area = rect ? *rect : begin_drawing(renderer)->clip_rect;
  for (int y = SDL_max(area.y, 0); y < SDL_min(area.y + area.h, renderer->height); ++y) {
    for (int x = SDL_max(area.x, 0); x < SDL_min(area.x + area.w, renderer->width); ++x) {
      SDL_RenderDrawPoint(renderer, x, y);
    }
  }
  return 0;
}

static bool covers(const SDL_Rect* rect, int width, int height) {
  return !rect || (rect->x == 0 && rect->y == 0 && rect->w == width && rect->h == height);
}

int SDL_RenderCopyEx(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect* from,
                     const SDL_Rect* to, double angle, const SDL_Point*, SDL_RendererFlip flip) {
  if (!texture) return pixelstep_sdl_fail("The texture is null");
  if (angle != 0) {
    report_fault(guest_fault_unsupported,
                 "Pixelstep's SDL_RenderCopyEx cannot rotate. Pass an angle of 0.", "");
  }
  if (flip == SDL_FLIP_NONE && covers(from, texture->surface->w, texture->surface->h) &&
      covers(to, renderer->width, renderer->height)) {
    renderer->deferred_texture = texture;
  } else {
    pixelstep_sdl_copy(texture->surface, from, begin_drawing(renderer), to, flip);
  }
  return 0;
}

void SDL_RenderPresent(SDL_Renderer* renderer) {
  const SDL_Texture* texture = renderer->deferred_texture;
  if (texture) {
    pixelstep_sdl_present(texture->surface, texture->statement_count);
  } else {
    pixelstep_sdl_present(begin_drawing(renderer), pixelstep_get_statement_count());
  }
}
