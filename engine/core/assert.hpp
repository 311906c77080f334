// Assertions of invariants and arguments. Only the checked build (the CMake option CHECKED)
// evaluates them; other builds compile the condition and emit no code.
#pragma once

#ifdef PIXELSTEP_CHECKED

#include <cstdio>
#include <cstdlib>

namespace pixelstep {

[[noreturn]] inline void report_failed_assertion(const char* condition, const char* file,
                                                 int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace pixelstep

#define PIXELSTEP_ASSERT(...)           \
  ((__VA_ARGS__) ? static_cast<void>(0) \
                 : ::pixelstep::report_failed_assertion(#__VA_ARGS__, __FILE__, __LINE__))

#else

#define PIXELSTEP_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))

#endif
