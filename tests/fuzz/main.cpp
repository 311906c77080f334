// The libFuzzer entry point. tools/fuzz.mjs builds it, and selects the target with FUZZ_TARGET.
#include <cstdio>
#include <cstdlib>

#include "checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace pixelstep::fuzz;
  static const char* const name = std::getenv("FUZZ_TARGET");
  const auto target = std::ranges::find(targets, name ? name : "", &FuzzTarget::name);
  const Violation violation =
      target == targets.end() ? "FUZZ_TARGET names no target" : target->check({bytes, size});
  if (violation.empty()) return 0;
  std::fprintf(stderr, "Fault: %s\n", std::string(violation).c_str());
  std::abort();
}
