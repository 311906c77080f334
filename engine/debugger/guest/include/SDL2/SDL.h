/* A stand-in for the part of SDL2 that software renderers use: one window, surfaces, textures,
   2D drawing calls, events and ticks. The names and the values are SDL2's. */
#ifndef PIXELSTEP_SDL_H
#define PIXELSTEP_SDL_H

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#define SDL_FUNCTION extern "C"
#else
#define SDL_FUNCTION extern
#endif

#define SDL_MAJOR_VERSION 2
#define SDL_LIL_ENDIAN 1234
#define SDL_BIG_ENDIAN 4321
#define SDL_BYTEORDER SDL_LIL_ENDIAN
#define SDLCALL

typedef uint8_t Uint8;
typedef uint16_t Uint16;
typedef uint32_t Uint32;
typedef uint64_t Uint64;
typedef int8_t Sint8;
typedef int16_t Sint16;
typedef int32_t Sint32;
typedef int64_t Sint64;

/* clang-format off */
typedef enum { SDL_FALSE, SDL_TRUE } SDL_bool;

enum { SDL_INIT_TIMER = 1, SDL_INIT_AUDIO = 0x10, SDL_INIT_VIDEO = 0x20, SDL_INIT_JOYSTICK = 0x200,
       SDL_INIT_GAMECONTROLLER = 0x2000, SDL_INIT_EVENTS = 0x4000, SDL_INIT_EVERYTHING = 0xF231,
       SDL_WINDOWPOS_UNDEFINED = 0x1FFF0000, SDL_WINDOWPOS_CENTERED = 0x2FFF0000,
       SDL_SWSURFACE = 0, SDL_ALPHA_TRANSPARENT = 0, SDL_ALPHA_OPAQUE = 255,
       SDL_MESSAGEBOX_ERROR = 0x10, SDL_LOG_CATEGORY_APPLICATION = 0, SDL_LOG_CATEGORY_ERROR = 1 };

typedef enum {
  SDL_WINDOW_FULLSCREEN = 1, SDL_WINDOW_OPENGL = 2, SDL_WINDOW_SHOWN = 4, SDL_WINDOW_HIDDEN = 8,
  SDL_WINDOW_BORDERLESS = 0x10, SDL_WINDOW_RESIZABLE = 0x20, SDL_WINDOW_MINIMIZED = 0x40,
  SDL_WINDOW_MAXIMIZED = 0x80, SDL_WINDOW_INPUT_GRABBED = 0x100, SDL_WINDOW_INPUT_FOCUS = 0x200,
  SDL_WINDOW_MOUSE_FOCUS = 0x400, SDL_WINDOW_FULLSCREEN_DESKTOP = 0x1001,
  SDL_WINDOW_ALLOW_HIGHDPI = 0x2000, SDL_WINDOW_ALWAYS_ON_TOP = 0x8000
} SDL_WindowFlags;

typedef enum {
  SDL_RENDERER_SOFTWARE = 1, SDL_RENDERER_ACCELERATED = 2, SDL_RENDERER_PRESENTVSYNC = 4,
  SDL_RENDERER_TARGETTEXTURE = 8
} SDL_RendererFlags;

typedef enum {
  SDL_TEXTUREACCESS_STATIC, SDL_TEXTUREACCESS_STREAMING, SDL_TEXTUREACCESS_TARGET
} SDL_TextureAccess;

typedef enum {
  SDL_PIXELFORMAT_UNKNOWN = 0, SDL_PIXELFORMAT_RGB565 = 0x15151002,
  SDL_PIXELFORMAT_RGB24 = 0x17101803, SDL_PIXELFORMAT_BGR24 = 0x17401803,
  SDL_PIXELFORMAT_RGB888 = 0x16161804, SDL_PIXELFORMAT_RGBX8888 = 0x16261804,
  SDL_PIXELFORMAT_BGR888 = 0x16561804, SDL_PIXELFORMAT_BGRX8888 = 0x16661804,
  SDL_PIXELFORMAT_ARGB8888 = 0x16362004, SDL_PIXELFORMAT_RGBA8888 = 0x16462004,
  SDL_PIXELFORMAT_ABGR8888 = 0x16762004, SDL_PIXELFORMAT_BGRA8888 = 0x16862004,
  SDL_PIXELFORMAT_XRGB8888 = SDL_PIXELFORMAT_RGB888,
  SDL_PIXELFORMAT_XBGR8888 = SDL_PIXELFORMAT_BGR888,
  SDL_PIXELFORMAT_RGBA32 = SDL_PIXELFORMAT_ABGR8888,
  SDL_PIXELFORMAT_ARGB32 = SDL_PIXELFORMAT_BGRA8888,
  SDL_PIXELFORMAT_BGRA32 = SDL_PIXELFORMAT_ARGB8888,
  SDL_PIXELFORMAT_ABGR32 = SDL_PIXELFORMAT_RGBA8888
} SDL_PixelFormatEnum;

typedef enum { SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND } SDL_BlendMode;
typedef enum { SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL, SDL_FLIP_VERTICAL } SDL_RendererFlip;
typedef enum { SDL_ScaleModeNearest, SDL_ScaleModeLinear, SDL_ScaleModeBest } SDL_ScaleMode;

typedef struct SDL_Point { int x, y; } SDL_Point;
typedef struct SDL_FPoint { float x, y; } SDL_FPoint;
typedef struct SDL_Rect { int x, y, w, h; } SDL_Rect;
typedef struct SDL_Color { Uint8 r, g, b, a; } SDL_Color;
typedef struct SDL_DisplayMode { Uint32 format; int w, h, refresh_rate; } SDL_DisplayMode;
typedef struct SDL_PixelFormat {
  Uint32 format; Uint8 BitsPerPixel, BytesPerPixel; Uint32 Rmask, Gmask, Bmask, Amask;
  Uint8 Rshift, Gshift, Bshift, Ashift;
} SDL_PixelFormat;
typedef struct SDL_Surface {
  Uint32 flags; SDL_PixelFormat* format; int w, h, pitch; void* pixels; SDL_Rect clip_rect;
} SDL_Surface;
/* clang-format on */

typedef struct SDL_Window SDL_Window;
typedef struct SDL_Renderer SDL_Renderer;
typedef struct SDL_Texture SDL_Texture;

SDL_FUNCTION const char* SDL_GetError(void);
SDL_FUNCTION void SDL_Log(const char* format, ...);
SDL_FUNCTION Uint32 SDL_GetTicks(void);
SDL_FUNCTION void SDL_Delay(Uint32 milliseconds);
SDL_FUNCTION int SDL_GetCurrentDisplayMode(int display, SDL_DisplayMode* mode);
SDL_FUNCTION SDL_Window* SDL_CreateWindow(const char* title, int x, int y, int w, int h,
                                          Uint32 flags);
SDL_FUNCTION void SDL_GetWindowSize(SDL_Window* window, int* w, int* h);
SDL_FUNCTION SDL_Surface* SDL_GetWindowSurface(SDL_Window* window);
SDL_FUNCTION int SDL_UpdateWindowSurface(SDL_Window* window);

SDL_FUNCTION SDL_PixelFormat* SDL_AllocFormat(Uint32 format);
SDL_FUNCTION Uint32 SDL_MapRGBA(const SDL_PixelFormat* format, Uint8 r, Uint8 g, Uint8 b, Uint8 a);
SDL_FUNCTION void SDL_GetRGBA(Uint32 pixel, const SDL_PixelFormat* format, Uint8* r, Uint8* g,
                              Uint8* b, Uint8* a);
SDL_FUNCTION SDL_Surface* SDL_CreateRGBSurfaceFrom(void* pixels, int w, int h, int depth, int pitch,
                                                   Uint32 r, Uint32 g, Uint32 b, Uint32 a);
SDL_FUNCTION SDL_Surface* SDL_CreateRGBSurfaceWithFormatFrom(void* pixels, int w, int h, int depth,
                                                             int pitch, Uint32 format);
SDL_FUNCTION SDL_Surface* SDL_ConvertSurfaceFormat(SDL_Surface* source, Uint32 format,
                                                   Uint32 flags);
SDL_FUNCTION void SDL_FreeSurface(SDL_Surface* surface);
SDL_FUNCTION int SDL_FillRect(SDL_Surface* surface, const SDL_Rect* rect, Uint32 pixel);
SDL_FUNCTION int SDL_BlitSurface(SDL_Surface* source, const SDL_Rect* from,
                                 SDL_Surface* destination, SDL_Rect* to);
SDL_FUNCTION int SDL_BlitScaled(SDL_Surface* source, const SDL_Rect* from, SDL_Surface* destination,
                                const SDL_Rect* to);
SDL_FUNCTION SDL_Surface* SDL_LoadBMP(const char* path);
SDL_FUNCTION int SDL_SaveBMP(SDL_Surface* surface, const char* path);

SDL_FUNCTION SDL_Renderer* SDL_CreateRenderer(SDL_Window* window, int index, Uint32 flags);
SDL_FUNCTION int SDL_CreateWindowAndRenderer(int w, int h, Uint32 flags, SDL_Window** window,
                                             SDL_Renderer** renderer);
SDL_FUNCTION int SDL_GetRendererOutputSize(SDL_Renderer* renderer, int* w, int* h);
SDL_FUNCTION int SDL_RenderSetLogicalSize(SDL_Renderer* renderer, int w, int h);
SDL_FUNCTION int SDL_RenderSetScale(SDL_Renderer* renderer, float x, float y);
SDL_FUNCTION SDL_Texture* SDL_CreateTexture(SDL_Renderer* renderer, Uint32 format, int access,
                                            int w, int h);
SDL_FUNCTION SDL_Texture* SDL_CreateTextureFromSurface(SDL_Renderer* renderer,
                                                       SDL_Surface* surface);
SDL_FUNCTION void SDL_DestroyTexture(SDL_Texture* texture);
SDL_FUNCTION int SDL_QueryTexture(SDL_Texture* texture, Uint32* format, int* access, int* w,
                                  int* h);
SDL_FUNCTION int SDL_UpdateTexture(SDL_Texture* texture, const SDL_Rect* rect, const void* pixels,
                                   int pitch);
SDL_FUNCTION int SDL_LockTexture(SDL_Texture* texture, const SDL_Rect* rect, void** pixels,
                                 int* pitch);
SDL_FUNCTION void SDL_UnlockTexture(SDL_Texture* texture);
SDL_FUNCTION int SDL_SetRenderDrawColor(SDL_Renderer* renderer, Uint8 r, Uint8 g, Uint8 b, Uint8 a);
SDL_FUNCTION int SDL_SetRenderDrawBlendMode(SDL_Renderer* renderer, SDL_BlendMode mode);
SDL_FUNCTION int SDL_RenderClear(SDL_Renderer* renderer);
SDL_FUNCTION int SDL_RenderDrawPoint(SDL_Renderer* renderer, int x, int y);
SDL_FUNCTION int SDL_RenderDrawPoints(SDL_Renderer* renderer, const SDL_Point* points, int count);
SDL_FUNCTION int SDL_RenderDrawLine(SDL_Renderer* renderer, int x0, int y0, int x1, int y1);
SDL_FUNCTION int SDL_RenderDrawLines(SDL_Renderer* renderer, const SDL_Point* points, int count);
SDL_FUNCTION int SDL_RenderDrawRect(SDL_Renderer* renderer, const SDL_Rect* rect);
SDL_FUNCTION int SDL_RenderFillRect(SDL_Renderer* renderer, const SDL_Rect* rect);
SDL_FUNCTION int SDL_RenderCopyEx(SDL_Renderer* renderer, SDL_Texture* texture,
                                  const SDL_Rect* from, const SDL_Rect* to, double angle,
                                  const SDL_Point* center, SDL_RendererFlip flip);
SDL_FUNCTION void SDL_RenderPresent(SDL_Renderer* renderer);

/* Special cases of the calls above. */
#define SDL_GetTicks64() ((Uint64)SDL_GetTicks())
#define SDL_GetPerformanceCounter() ((Uint64)SDL_GetTicks() * 1000)
#define SDL_GetPerformanceFrequency() ((Uint64)1000000)
#define SDL_TICKS_PASSED(now, deadline) ((Sint32)((deadline) - (now)) <= 0)
#define SDL_GetDesktopDisplayMode SDL_GetCurrentDisplayMode
#define SDL_GetWindowID(window) 1u
#define SDL_GetWindowFlags(window) ((Uint32)SDL_WINDOW_SHOWN)
#define SDL_GetWindowPixelFormat(window) ((Uint32)SDL_PIXELFORMAT_RGB888)
#define SDL_UpdateWindowSurfaceRects(window, rects, count) SDL_UpdateWindowSurface(window)
#define SDL_MapRGB(format, r, g, b) SDL_MapRGBA(format, r, g, b, 255)
#define SDL_GetRGB(pixel, format, r, g, b) SDL_GetRGBA(pixel, format, r, g, b, NULL)
#define SDL_CreateRGBSurface(flags, w, h, depth, r, g, b, a) \
  SDL_CreateRGBSurfaceFrom(NULL, w, h, depth, 0, r, g, b, a)
#define SDL_CreateRGBSurfaceWithFormat(flags, w, h, depth, format) \
  SDL_CreateRGBSurfaceWithFormatFrom(NULL, w, h, depth, 0, format)
#define SDL_ConvertSurface(source, layout, flags) \
  SDL_ConvertSurfaceFormat(source, (layout)->format, flags)
#define SDL_MUSTLOCK(surface) 0
#define SDL_RenderCopy(renderer, texture, from, to) \
  SDL_RenderCopyEx(renderer, texture, from, to, 0, NULL, SDL_FLIP_NONE)
#define SDL_RenderDrawPointF(renderer, x, y) SDL_RenderDrawPoint(renderer, (int)(x), (int)(y))
#define SDL_RenderDrawLineF(renderer, x0, y0, x1, y1) \
  SDL_RenderDrawLine(renderer, (int)(x0), (int)(y0), (int)(x1), (int)(y1))
#define SDL_LogError(category, ...) SDL_Log(__VA_ARGS__)
#define SDL_LogWarn(category, ...) SDL_Log(__VA_ARGS__)
#define SDL_LogInfo(category, ...) SDL_Log(__VA_ARGS__)
#define SDL_ShowSimpleMessageBox(flags, title, text, window) (SDL_Log("%s: %s", title, text), 0)
#define SDL_GetBasePath() strdup("./")
#define SDL_GetCPUCount() 1
#define SDL_assert(condition) ((condition) ? (void)0 : abort())
#define SDL_min(a, b) ((a) < (b) ? (a) : (b))
#define SDL_max(a, b) ((a) > (b) ? (a) : (b))
#define SDL_clamp(value, min, max) SDL_max(min, SDL_min(value, max))
#define SDL_zero(object) memset(&(object), 0, sizeof(object))
#define SDL_malloc malloc
#define SDL_calloc calloc
#define SDL_free free
#define SDL_memset memset
#define SDL_memcpy memcpy
#define SDL_abs abs
#define SDL_sin sin
#define SDL_cos cos
#define SDL_sinf sinf
#define SDL_cosf cosf
#define SDL_tanf tanf
#define SDL_sqrt sqrt
#define SDL_sqrtf sqrtf
#define SDL_FreeFormat free

/* Calls that cannot change the image. They evaluate their arguments, and succeed. */
SDL_FUNCTION int pixelstep_ignore_call(int unused, ...);
#define SDL_IGNORE_CALL(...) pixelstep_ignore_call(0, __VA_ARGS__)
#define SDL_HINT_RENDER_SCALE_QUALITY "SDL_RENDER_SCALE_QUALITY"
#define SDL_HINT_RENDER_VSYNC "SDL_RENDER_VSYNC"
#define SDL_HINT_RENDER_DRIVER "SDL_RENDER_DRIVER"
#define SDL_SetMainReady() ((void)0)
#define SDL_Init(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_InitSubSystem(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_QuitSubSystem(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetHint(...) (SDL_IGNORE_CALL(__VA_ARGS__) == 0)
#define SDL_SetWindowTitle(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetWindowFullscreen(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetWindowResizable(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetWindowPosition(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetWindowMinimumSize(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetWindowGrab(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_ShowWindow(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_RaiseWindow(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_LockSurface(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_UnlockSurface(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetTextureScaleMode(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_RenderSetIntegerScale(...) SDL_IGNORE_CALL(__VA_ARGS__)

/* Textures and surfaces are copied without blending. */
#define SDL_SetTextureBlendMode(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_SetSurfaceBlendMode(...) SDL_IGNORE_CALL(__VA_ARGS__)

/* Programs pass these to atexit and to smart pointers, so they are functions. */
SDL_FUNCTION void SDL_Quit(void);
SDL_FUNCTION void SDL_DestroyWindow(SDL_Window* window);
SDL_FUNCTION void SDL_DestroyRenderer(SDL_Renderer* renderer);

#include "SDL_events.h"

#endif
