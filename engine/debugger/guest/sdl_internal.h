// What the files of the SDL2 stand-in share.
#pragma once

#include <SDL2/SDL.h>

#include "runtime.h"

struct SDL_Window {
  int width;
  int height;
  SDL_Surface* surface;
};

static inline Uint8* get_pixel_address(const SDL_Surface* surface, int x, int y) {
  return (Uint8*)surface->pixels + y * surface->pitch + x * surface->format->BytesPerPixel;
}

/// Sets the text of `SDL_GetError`, and returns -1.
int pixelstep_sdl_fail(const char* message);

/// Shows `surface` as a frame. Its pixels were complete after `statement_count` statements.
void pixelstep_sdl_present(const SDL_Surface* surface, uint32_t statement_count);

/// Copies with nearest-neighbor scaling and format conversion. A null rectangle is a whole surface.
void pixelstep_sdl_copy(const SDL_Surface* source, const SDL_Rect* from, SDL_Surface* destination,
                        const SDL_Rect* to, SDL_RendererFlip flip);
