// The steps of a build that are C++: instrumenting a translation unit, and packing the program.
#include "bindings/debugger/js_values.hpp"
#include "debugger/instrument/instrumenter.hpp"

namespace pixelstep::debugger {
namespace {

std::string_view view_as_text(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

val instrument(const val& ir, uint32_t unit, const val& sources) {
  SourceTexts texts;
  for (const BundleFile& file : read_files(sources)) texts[file.path] = view_as_text(file.bytes);
  const InstrumentedUnit result = instrument_unit(view_as_text(copy_from_js(ir)), unit, texts);
  return make_object(
      {{"ir", copy_to_js({reinterpret_cast<const uint8_t*>(result.ir.data()), result.ir.size()})},
       {"debugInfo", copy_to_js(serialize(result.debug_info))}});
}

val pack_program(const std::string& main_path, const val& sources, const val& wasm,
                 const val& debug_infos) {
  std::vector<DebugInfo> units;
  for (const val& bytes : emscripten::vecFromJSArray<val>(debug_infos)) {
    units.push_back(deserialize<DebugInfo>(copy_from_js(bytes)).value_or(DebugInfo{}));
  }
  return copy_to_js(write_bundle({.main_path = main_path,
                                  .sources = read_files(sources),
                                  .wasm = copy_from_js(wasm),
                                  .debug_info = link_debug_info(units)}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(build) {
  emscripten::function("instrument", &instrument);
  emscripten::function("packProgram", &pack_program);
  emscripten::function("getAddressTableName", &get_address_table_name);
}

}  // namespace pixelstep::debugger
