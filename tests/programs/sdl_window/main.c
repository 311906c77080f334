// Draws a moving disk into its own buffer, and presents it through a streaming texture forever.
#include <SDL2/SDL.h>
#include <stdbool.h>

enum { width = 64, height = 48 };

static void draw_disk(uint32_t* pixels, int center_x, int center_y, int radius) {
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) {
      if (x * x + y * y > radius * radius) continue;
      pixels[(center_y + y) * width + center_x + x] = 0xFFFF8000;
    }
  }
}

int main(void) {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
  SDL_Window* window = SDL_CreateWindow("Disk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        4 * width, 4 * height, SDL_WINDOW_SHOWN);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, 0);
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STREAMING, width, height);
  uint32_t* pixels = calloc(width * height, sizeof *pixels);
  bool is_running = true;
  for (int frame = 0; is_running; frame++) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
      if (event.type == SDL_QUIT) is_running = false;
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) is_running = false;
    }
    const Uint32 deadline = SDL_GetTicks() + 16;
    draw_disk(pixels, 12 + frame % 4 * 10, 15, 6);
    SDL_UpdateTexture(texture, NULL, pixels, width * sizeof *pixels);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    memset(pixels, 0, width * height * sizeof *pixels);
    SDL_RenderPresent(renderer);
    while (!SDL_TICKS_PASSED(SDL_GetTicks(), deadline)) continue;
  }
  SDL_Quit();
}
