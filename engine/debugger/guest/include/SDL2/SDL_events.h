/* SDL2's events and input state. No input ever arrives, apart from SDL_QUIT. */
#include "SDL.h"

#ifndef PIXELSTEP_SDL_EVENTS_H
#define PIXELSTEP_SDL_EVENTS_H

#include "SDL_keycode.h"

/* clang-format off */
typedef enum {
  SDL_FIRSTEVENT = 0, SDL_QUIT = 0x100, SDL_WINDOWEVENT = 0x200, SDL_KEYDOWN = 0x300, SDL_KEYUP,
  SDL_TEXTEDITING, SDL_TEXTINPUT, SDL_MOUSEMOTION = 0x400, SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP,
  SDL_MOUSEWHEEL, SDL_DROPFILE = 0x1000, SDL_USEREVENT = 0x8000, SDL_LASTEVENT = 0xFFFF
} SDL_EventType;

typedef enum {
  SDL_WINDOWEVENT_NONE, SDL_WINDOWEVENT_SHOWN, SDL_WINDOWEVENT_HIDDEN, SDL_WINDOWEVENT_EXPOSED,
  SDL_WINDOWEVENT_MOVED, SDL_WINDOWEVENT_RESIZED, SDL_WINDOWEVENT_SIZE_CHANGED,
  SDL_WINDOWEVENT_MINIMIZED, SDL_WINDOWEVENT_MAXIMIZED, SDL_WINDOWEVENT_RESTORED,
  SDL_WINDOWEVENT_ENTER, SDL_WINDOWEVENT_LEAVE, SDL_WINDOWEVENT_FOCUS_GAINED,
  SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_CLOSE
} SDL_WindowEventID;

enum { SDL_RELEASED = 0, SDL_PRESSED = 1, SDL_QUERY = -1, SDL_IGNORE = 0, SDL_DISABLE = 0,
       SDL_ENABLE = 1, SDL_BUTTON_LEFT = 1, SDL_BUTTON_MIDDLE = 2, SDL_BUTTON_RIGHT = 3,
       SDL_BUTTON_LMASK = 1, SDL_BUTTON_MMASK = 2, SDL_BUTTON_RMASK = 4 };
#define SDL_BUTTON(button) (1 << ((button) - 1))

typedef struct SDL_Keysym { SDL_Scancode scancode; SDL_Keycode sym; Uint16 mod; } SDL_Keysym;
typedef struct SDL_QuitEvent { Uint32 type, timestamp; } SDL_QuitEvent;
typedef struct SDL_WindowEvent {
  Uint32 type, timestamp, windowID; Uint8 event; Sint32 data1, data2;
} SDL_WindowEvent;
typedef struct SDL_KeyboardEvent {
  Uint32 type, timestamp, windowID; Uint8 state, repeat; SDL_Keysym keysym;
} SDL_KeyboardEvent;
typedef struct SDL_TextInputEvent {
  Uint32 type, timestamp, windowID; char text[32];
} SDL_TextInputEvent;
typedef struct SDL_MouseMotionEvent {
  Uint32 type, timestamp, windowID, which, state; Sint32 x, y, xrel, yrel;
} SDL_MouseMotionEvent;
typedef struct SDL_MouseButtonEvent {
  Uint32 type, timestamp, windowID, which; Uint8 button, state, clicks; Sint32 x, y;
} SDL_MouseButtonEvent;
typedef struct SDL_MouseWheelEvent {
  Uint32 type, timestamp, windowID, which; Sint32 x, y; Uint32 direction; float preciseX, preciseY;
} SDL_MouseWheelEvent;
typedef struct SDL_DropEvent { Uint32 type, timestamp; char* file; } SDL_DropEvent;
typedef struct SDL_UserEvent {
  Uint32 type, timestamp, windowID; Sint32 code; void *data1, *data2;
} SDL_UserEvent;
/* clang-format on */

typedef union SDL_Event {
  Uint32 type;
  SDL_QuitEvent quit;
  SDL_WindowEvent window;
  SDL_KeyboardEvent key;
  SDL_TextInputEvent text;
  SDL_MouseMotionEvent motion;
  SDL_MouseButtonEvent button;
  SDL_MouseWheelEvent wheel;
  SDL_DropEvent drop;
  SDL_UserEvent user;
} SDL_Event;

SDL_FUNCTION int SDL_PollEvent(SDL_Event* event);
SDL_FUNCTION int SDL_WaitEvent(SDL_Event* event);
SDL_FUNCTION int SDL_PushEvent(SDL_Event* event);
SDL_FUNCTION void SDL_PumpEvents(void);
SDL_FUNCTION const Uint8* SDL_GetKeyboardState(int* count);
SDL_FUNCTION Uint32 SDL_GetMouseState(int* x, int* y);
#define SDL_GetRelativeMouseState SDL_GetMouseState
#define SDL_GetGlobalMouseState SDL_GetMouseState
#define SDL_WaitEventTimeout(event, timeout) SDL_PollEvent(event)
#define SDL_QuitRequested() (SDL_PollEvent(NULL) != 0)
#define SDL_GetModState() KMOD_NONE
#define SDL_GetRelativeMouseMode() SDL_FALSE
#define SDL_GetKeyName(key) ""
#define SDL_SetRelativeMouseMode(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_CaptureMouse(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_WarpMouseInWindow(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_ShowCursor(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_EventState(...) SDL_IGNORE_CALL(__VA_ARGS__)
#define SDL_FlushEvent(...) SDL_IGNORE_CALL(__VA_ARGS__)

#endif
