// Replacements for parts of the C library: allocation and failures are reported to the debugger,
// and `rand` gives the sequence that a program gets on Linux.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

void* __real_malloc(size_t size);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* address, size_t size);
void* __real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void* address);
size_t malloc_usable_size(void* address);

static void* report_allocation(void* address, size_t size) {
  if (!address && size != 0) {
    pixelstep_call(guest_call_fault, guest_fault_memory_limit, size, 0);
  }
  if (size >= guest_min_block_size) pixelstep_allocate(address, size, 0);
  return address;
}

static void report_free(void* address) {
  if (malloc_usable_size(address) >= guest_min_block_size) pixelstep_free(address);
}

void* __wrap_malloc(size_t size) { return report_allocation(__real_malloc(size), size); }

void* __wrap_calloc(size_t count, size_t size) {
  return report_allocation(__real_calloc(count, size), count * size);
}

void* __wrap_realloc(void* address, size_t size) {
  report_free(address);
  return report_allocation(__real_realloc(address, size), size);
}

void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  return report_allocation(__real_aligned_alloc(alignment, size), size);
}

int __wrap_posix_memalign(void** result, size_t alignment, size_t size) {
  *result = __wrap_aligned_alloc(alignment, size);
  return *result ? 0 : ENOMEM;
}

void __wrap_free(void* address) {
  report_free(address);
  __real_free(address);
}

[[noreturn]] void __wrap_abort(void) { report_fault(guest_fault_abort, "", ""); }

[[noreturn]] void __wrap___assert_fail(const char* expression, const char*, int, const char*) {
  report_fault(guest_fault_assertion, expression, "");
}

/// Gives standard output a buffer whose stores the debugger watches from the first run on, which
/// tells it the statement that printed each byte.
__attribute__((constructor(101))) static void watch_standard_output(void) {
  static char buffer[1 << 14];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  pixelstep_call(guest_call_watch, (uintptr_t)buffer, sizeof buffer, 0);
}

/// There is no shell. Programs call this to pause or to open an image viewer, so it does nothing.
__attribute__((weak)) int system(const char* command) { return command ? -1 : 0; }

// An additive lagged Fibonacci generator with lags 3 and 31, seeded by Park and Miller's.
static uint32_t random_state[31];
static int random_index = -1;

int __wrap_rand(void);

void __wrap_srand(unsigned seed) {
  random_state[0] = seed == 0 ? 1 : seed;
  for (int i = 1; i < 31; ++i) {
    const int64_t product = 16807LL * (int32_t)random_state[i - 1] % 2147483647;
    random_state[i] = (uint32_t)(product < 0 ? product + 2147483647 : product);
  }
  random_index = 0;
  for (int i = 0; i < 310; ++i) __wrap_rand();
}

int __wrap_rand(void) {
  if (random_index < 0) __wrap_srand(1);
  const uint32_t sum = random_state[(random_index + 3) % 31] += random_state[random_index];
  random_index = (random_index + 1) % 31;
  return (int)(sum >> 1);
}

void __wrap_srandom(unsigned seed) { __wrap_srand(seed); }

long __wrap_random(void) { return __wrap_rand(); }
