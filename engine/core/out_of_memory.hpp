#pragma once

namespace pixelstep {

/// Throws a JavaScript `WebAssembly.RuntimeError` whose message starts with "out of memory". No
/// destructor runs. engine/bindings/allocator.cpp defines it, and calls it if any allocation fails.
[[noreturn]] void throw_out_of_memory();

}  // namespace pixelstep
