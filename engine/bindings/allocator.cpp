// Replaces the C allocation functions with ones that never return null. Address 0 is writable in
// WebAssembly, so a library that ignores a failed allocation would silently corrupt memory.
#include <emscripten.h>
#include <emscripten/heap.h>

#include <new>

#include "core/out_of_memory.hpp"

// clang-format off
EM_JS(void, throw_out_of_memory_error, (int megabytes), {
  throw new WebAssembly.RuntimeError(`out of memory: the heap cannot grow beyond ${megabytes} MB`);
});
// clang-format on

void pixelstep::throw_out_of_memory() {
  throw_out_of_memory_error(static_cast<int>(emscripten_get_heap_size() / 1'000'000));
  __builtin_unreachable();
}

namespace {

void* check_allocation(void* block) {
  if (block) return block;
  if (const std::new_handler handler = std::get_new_handler()) handler();
  pixelstep::throw_out_of_memory();
}

}  // namespace

extern "C" {

void* malloc(size_t size) { return check_allocation(emscripten_builtin_malloc(size)); }

void* calloc(size_t count, size_t size) {
  return check_allocation(emscripten_builtin_calloc(count, size));
}

void* realloc(void* block, size_t size) {
  return check_allocation(emscripten_builtin_realloc(block, size));
}

void* aligned_alloc(size_t alignment, size_t size) {
  return check_allocation(emscripten_builtin_memalign(alignment, size));
}

}  // extern "C"
