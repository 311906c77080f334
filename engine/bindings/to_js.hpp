// Conversions to JavaScript values that both modules use, with their TypeScript type names.
#pragma once

#include <emscripten/bind.h>

#include <span>
#include <string>

#include "core/image.hpp"
#include "formats/image/bmp.hpp"
#include "formats/image/png.hpp"

namespace pixelstep {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsBytes);

inline void register_js_bytes_type() {
  emscripten::register_type<JsBytes>("Uint8Array<ArrayBuffer>");
}

template <class... Items>
emscripten::val make_js_tuple(const Items&... items) {
  auto list = emscripten::val::array();
  (list.call<void>("push", items), ...);
  return list;
}

/// Returns a view of `items` in WebAssembly memory, valid until that memory grows.
JsBytes make_memory_view(const auto& items) {
  const size_t size = std::span(items).size_bytes();
  const auto* bytes = reinterpret_cast<const uint8_t*>(items.data());
  return JsBytes(emscripten::val(emscripten::typed_memory_view(size, bytes)));
}

/// Encodes `image` as "png" or "bmp", and copies the file out of WebAssembly memory.
inline JsBytes encode_to_js(const Image& image, const std::string& file_format) {
  const std::vector<uint8_t> file = file_format == "png" ? encode_png(image) : encode_bmp(image);
  return JsBytes(make_memory_view(file).call<emscripten::val>("slice"));
}

}  // namespace pixelstep
