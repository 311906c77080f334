// Rewrites the code of a linked WebAssembly program, libraries included, so that the runtime sees
// its stores and an access to the guarded low memory traps.
#pragma once

#include <expected>
#include <span>
#include <string>

#include "debugger/serialization.hpp"

namespace pixelstep::debugger {

enum class CheckMode : uint8_t { without_checks, with_checks };

/// `wasm` is untrusted. The error says what is malformed or unsupported.
std::expected<Bytes, std::string> rewrite_wasm(std::span<const uint8_t> wasm, CheckMode mode);

}  // namespace pixelstep::debugger
