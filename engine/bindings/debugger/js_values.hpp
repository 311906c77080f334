// Conversions between the debugger's values and JavaScript's. web/toolchain/debugger-module.ts has
// their TypeScript types.
#pragma once

#include <emscripten/bind.h>

#include "debugger/bundle.hpp"
#include "debugger/protocol.hpp"

namespace pixelstep::debugger {

using emscripten::val;

Bytes copy_from_js(const val& bytes);
val copy_to_js(std::span<const uint8_t> bytes);
val make_object(std::initializer_list<std::pair<const char*, val>> properties);

std::vector<BundleFile> read_files(const val& files);

inline val to_js(const std::string& text) { return val(text); }
val to_js(const BundleFile& file);
val to_js(const Value& value);
val to_js(const Variable& variable);
val to_js(const Frame& frame);
val to_js(const Stop& stop);
val to_js(const PixelHistoryEntry& entry);
val to_js(const BufferInfo& buffer);
val to_js(const ProgramInput& input);
val to_js(const UndefinedBehavior& finding);

/// Without the writes.
val to_js(const Trace& trace);

template <class T>
val to_js(const std::vector<T>& items) {
  val array = val::array();
  for (const T& item : items) array.call<void>("push", to_js(item));
  return array;
}

/// `result`'s value, or an object with its `error`.
template <class T>
val to_js(const std::expected<T, std::string>& result) {
  return result ? to_js(*result) : make_object({{"error", val(result.error())}});
}

}  // namespace pixelstep::debugger
