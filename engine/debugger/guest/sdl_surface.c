// The SDL2 stand-in's pixel formats and surfaces.
#include "sdl_internal.h"

enum { owns_pixels = 1 << 30, bmp_header_size = 54 };

static const SDL_PixelFormat formats[] = {
    {SDL_PIXELFORMAT_RGB888, 32, 4, 0xFF0000, 0xFF00, 0xFF, 0, 16, 8, 0, 0},
    {SDL_PIXELFORMAT_BGR888, 32, 4, 0xFF, 0xFF00, 0xFF0000, 0, 0, 8, 16, 0},
    {SDL_PIXELFORMAT_RGBX8888, 32, 4, 0xFF000000, 0xFF0000, 0xFF00, 0, 24, 16, 8, 0},
    {SDL_PIXELFORMAT_BGRX8888, 32, 4, 0xFF00, 0xFF0000, 0xFF000000, 0, 8, 16, 24, 0},
    {SDL_PIXELFORMAT_ARGB8888, 32, 4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 16, 8, 0, 24},
    {SDL_PIXELFORMAT_ABGR8888, 32, 4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0, 8, 16, 24},
    {SDL_PIXELFORMAT_RGBA8888, 32, 4, 0xFF000000, 0xFF0000, 0xFF00, 0xFF, 24, 16, 8, 0},
    {SDL_PIXELFORMAT_BGRA8888, 32, 4, 0xFF00, 0xFF0000, 0xFF000000, 0xFF, 8, 16, 24, 0},
    {SDL_PIXELFORMAT_BGR24, 24, 3, 0xFF0000, 0xFF00, 0xFF, 0, 16, 8, 0, 0},
    {SDL_PIXELFORMAT_RGB24, 24, 3, 0xFF, 0xFF00, 0xFF0000, 0, 0, 8, 16, 0},
    {SDL_PIXELFORMAT_RGB565, 16, 2, 0xF800, 0x7E0, 0x1F, 0, 11, 5, 0, 0},
};
static const SDL_PixelFormat* const formats_end = formats + sizeof formats / sizeof *formats;

[[noreturn]] static void report_unsupported_format(void) {
  report_fault(guest_fault_unsupported,
               "Pixelstep's SDL2 has no such pixel format. Use one with 8 bits for each channel, "
               "or RGB565.",
               "");
}

static const SDL_PixelFormat* find_format(Uint32 id) {
  for (const SDL_PixelFormat* format = formats; format != formats_end; ++format) {
    if (format->format == id || id == SDL_PIXELFORMAT_UNKNOWN) return format;
  }
  report_unsupported_format();
}

SDL_PixelFormat* SDL_AllocFormat(Uint32 id) {
  return memcpy(malloc(sizeof(SDL_PixelFormat)), find_format(id), sizeof(SDL_PixelFormat));
}

static Uint32 pack_channel(Uint8 level, Uint32 mask) {
  return mask ? (Uint32)level >> (8 - __builtin_popcount(mask)) << __builtin_ctz(mask) : 0;
}

static Uint8 unpack_channel(Uint32 pixel, Uint32 mask) {
  const int shift = mask ? __builtin_ctz(mask) : 0;
  return mask ? (Uint8)(((pixel & mask) >> shift) * 255 / (mask >> shift)) : 255;
}

Uint32 SDL_MapRGBA(const SDL_PixelFormat* format, Uint8 r, Uint8 g, Uint8 b, Uint8 a) {
  return pack_channel(r, format->Rmask) | pack_channel(g, format->Gmask) |
         pack_channel(b, format->Bmask) | pack_channel(a, format->Amask);
}

void SDL_GetRGBA(Uint32 pixel, const SDL_PixelFormat* format, Uint8* r, Uint8* g, Uint8* b,
                 Uint8* a) {
  *r = unpack_channel(pixel, format->Rmask);
  *g = unpack_channel(pixel, format->Gmask);
  *b = unpack_channel(pixel, format->Bmask);
  if (a) *a = unpack_channel(pixel, format->Amask);
}

SDL_Surface* SDL_CreateRGBSurfaceWithFormatFrom(void* pixels, int w, int h, int, int pitch,
                                                Uint32 id) {
  SDL_Surface* surface = malloc(sizeof *surface);
  *surface = (SDL_Surface){0, (SDL_PixelFormat*)find_format(id), w, h, pitch, pixels, {0, 0, w, h}};
  if (!pixels) {
    surface->flags = owns_pixels;
    surface->pitch = (w * surface->format->BytesPerPixel + 3) / 4 * 4;
    surface->pixels = calloc(h, surface->pitch);
  }
  return surface;
}

SDL_Surface* SDL_CreateRGBSurfaceFrom(void* pixels, int w, int h, int depth, int pitch, Uint32 r,
                                      Uint32, Uint32, Uint32 a) {
  for (const SDL_PixelFormat* format = formats; format != formats_end; ++format) {
    if (format->BitsPerPixel == depth && (r == 0 || (format->Rmask == r && format->Amask == a))) {
      return SDL_CreateRGBSurfaceWithFormatFrom(pixels, w, h, depth, pitch, format->format);
    }
  }
  report_unsupported_format();
}

void SDL_FreeSurface(SDL_Surface* surface) {
  if (surface && surface->flags == owns_pixels) free(surface->pixels);
  free(surface);
}

static void store_pixel(SDL_Surface* surface, int x, int y, Uint32 pixel) {
  Uint8* address = get_pixel_address(surface, x, y);
  if (surface->format->BytesPerPixel == 4) {
    *(Uint32*)address = pixel;
  } else {
    memcpy(address, &pixel, surface->format->BytesPerPixel);
  }
}

int SDL_FillRect(SDL_Surface* surface, const SDL_Rect* rect, Uint32 pixel) {
  const SDL_Rect area = rect ? *rect : surface->clip_rect;
  for (int y = SDL_max(area.y, 0); y < SDL_min(area.y + area.h, surface->h); ++y) {
    for (int x = SDL_max(area.x, 0); x < SDL_min(area.x + area.w, surface->w); ++x) {
      store_pixel(surface, x, y, pixel);
    }
  }
  return 0;
}

void pixelstep_sdl_copy(const SDL_Surface* source, const SDL_Rect* from, SDL_Surface* destination,
                        const SDL_Rect* to, SDL_RendererFlip flip) {
  if (!from) from = &source->clip_rect;
  if (!to) to = &destination->clip_rect;
  for (int y = SDL_max(to->y, 0); y < SDL_min(to->y + to->h, destination->h); ++y) {
    const int row = (2 * (y - to->y) + 1) * from->h / (2 * to->h);
    const int source_y = from->y + (flip & SDL_FLIP_VERTICAL ? from->h - 1 - row : row);
    for (int x = SDL_max(to->x, 0); x < SDL_min(to->x + to->w, destination->w); ++x) {
      const int column = (2 * (x - to->x) + 1) * from->w / (2 * to->w);
      const int source_x = from->x + (flip & SDL_FLIP_HORIZONTAL ? from->w - 1 - column : column);
      if (source_x < 0 || source_x >= source->w || source_y < 0 || source_y >= source->h) continue;
      const Uint8* bytes = get_pixel_address(source, source_x, source_y);
      Uint32 pixel = 0;
      for (int i = 0; i < source->format->BytesPerPixel; ++i) pixel |= (Uint32)bytes[i] << 8 * i;
      if (source->format != destination->format) {
        Uint8 r, g, b, a;
        SDL_GetRGBA(pixel, source->format, &r, &g, &b, &a);
        pixel = SDL_MapRGBA(destination->format, r, g, b, a);
      }
      store_pixel(destination, x, y, pixel);
    }
  }
}

int SDL_BlitScaled(SDL_Surface* source, const SDL_Rect* from, SDL_Surface* destination,
                   const SDL_Rect* to) {
  if (!source || !destination) return pixelstep_sdl_fail("A surface is null");
  pixelstep_sdl_copy(source, from, destination, to, SDL_FLIP_NONE);
  return 0;
}

int SDL_BlitSurface(SDL_Surface* source, const SDL_Rect* from, SDL_Surface* destination,
                    SDL_Rect* to) {
  if (!source) return pixelstep_sdl_fail("A surface is null");
  const SDL_Rect area = {to ? to->x : 0, to ? to->y : 0, from ? from->w : source->w,
                         from ? from->h : source->h};
  return SDL_BlitScaled(source, from, destination, &area);
}

SDL_Surface* SDL_ConvertSurfaceFormat(SDL_Surface* source, Uint32 id, Uint32) {
  if (!source) return nullptr;
  SDL_Surface* converted = SDL_CreateRGBSurfaceWithFormat(0, source->w, source->h, 0, id);
  SDL_BlitScaled(source, nullptr, converted, nullptr);
  return converted;
}

/// The header of a BMP file after "BM".
struct BmpHeader {
  Uint32 file_size, reserved, pixel_offset, info_size;
  Sint32 width, height;
  Uint16 plane_count, bit_count;
  Uint32 compression, unused[5];
};

SDL_Surface* SDL_LoadBMP(const char* path) {
  FILE* file = fopen(path, "rb");
  struct BmpHeader header = {};
  if (file && fgetc(file) == 'B' && fgetc(file) == 'M') fread(&header, sizeof header, 1, file);
  SDL_Surface* surface = nullptr;
  if (header.bit_count == 24 || header.bit_count == 32) {
    const Uint32 id = header.bit_count == 24 ? SDL_PIXELFORMAT_BGR24 : SDL_PIXELFORMAT_ARGB8888;
    surface = SDL_CreateRGBSurfaceWithFormat(0, header.width, abs(header.height), 0, id);
    fseek(file, (long)header.pixel_offset, SEEK_SET);
    for (int row = 0; row < surface->h; ++row) {
      const int y = header.height < 0 ? row : surface->h - 1 - row;
      fread(get_pixel_address(surface, 0, y), surface->pitch, 1, file);
    }
  } else {
    pixelstep_sdl_fail("The file is missing, or is not a BMP with 24 or 32 bits for each pixel");
  }
  if (file) fclose(file);
  return surface;
}

int SDL_SaveBMP(SDL_Surface* surface, const char* path) {
  FILE* file = fopen(path, "wb");
  if (!file) return pixelstep_sdl_fail("The file cannot be created");
  SDL_Surface* rows = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_BGR24, 0);
  const struct BmpHeader header = {
      bmp_header_size + rows->pitch * rows->h, 0, bmp_header_size, 40, rows->w, rows->h, 1, 24};
  fputs("BM", file);
  fwrite(&header, sizeof header, 1, file);
  for (int y = rows->h - 1; y >= 0; --y) fwrite(get_pixel_address(rows, 0, y), rows->pitch, 1, file);
  SDL_FreeSurface(rows);
  return fclose(file);
}
