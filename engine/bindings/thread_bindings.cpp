// The bindings that web/runtime/threads.ts calls in a multithreaded module.
#include <emscripten/bind.h>

#include "core/thread_pool.hpp"

EMSCRIPTEN_BINDINGS(threads) {
  emscripten::function("setMaxThreadCount", &pixelstep::set_available_thread_count);
  emscripten::function("startThreads", &pixelstep::start_threads);
}
