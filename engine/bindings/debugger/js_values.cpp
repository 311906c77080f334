#include "bindings/debugger/js_values.hpp"

#include "core/color.hpp"

namespace pixelstep::debugger {

Bytes copy_from_js(const val& bytes) {
  Bytes copy(bytes["length"].as<size_t>());
  val(emscripten::typed_memory_view(copy.size(), copy.data())).call<void>("set", bytes);
  return copy;
}

val copy_to_js(std::span<const uint8_t> bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<val>("slice");
}

val make_object(std::initializer_list<std::pair<const char*, val>> properties) {
  val object = val::object();
  for (const auto& [name, value] : properties) object.set(name, value);
  return object;
}

std::vector<BundleFile> read_files(const val& files) {
  std::vector<BundleFile> result;
  for (const val& file : emscripten::vecFromJSArray<val>(files)) {
    result.push_back({file["path"].as<std::string>(), copy_from_js(file["bytes"])});
  }
  return result;
}

val to_js(const BundleFile& file) {
  return make_object({{"path", val(file.path)}, {"bytes", copy_to_js(file.bytes)}});
}

val to_js(const Value& value) {
  constexpr std::array kinds = {"integer", "floating",  "boolean", "enumeration", "string",
                                "pointer", "structure", "array",   "invalid"};
  return make_object({{"name", val(value.name)},
                      {"type", val(value.type_name)},
                      {"kind", val(kinds[static_cast<size_t>(value.kind)])},
                      {"text", val(value.text)},
                      {"number", val(value.number)},
                      {"isChanged", val(value.is_changed)},
                      {"childCount", val(value.child_count)},
                      {"children", to_js(value.children)}});
}

val to_js(const Variable& variable) { return to_js(variable.value); }

val to_js(const Frame& frame) {
  return make_object({{"function", val(frame.function)},
                      {"file", val(frame.location.file)},
                      {"line", val(frame.location.line)},
                      {"variables", to_js(frame.variables)}});
}

val to_js(const Stop& stop) {
  return make_object({{"statement", val(stop.statement)},
                      {"isReturn", val(stop.is_return)},
                      {"depth", val(stop.depth)},
                      {"drawingFrameIndex", val(stop.drawing_frame_index)},
                      {"frames", to_js(stop.frames)},
                      {"globals", to_js(stop.globals)}});
}

val to_js(const PixelHistoryEntry& entry) {
  return make_object({{"step", val(entry.step)},
                      {"color", val(to_hex(entry.color))},
                      {"stop", to_js(entry.stop)}});
}

val to_js(const BufferInfo& buffer) {
  return make_object({{"name", val(buffer.name)}, {"format", val(buffer.format_name)}});
}

val to_js(const ProgramInput& input) {
  return make_object({{"name", val(input.name)}, {"x", val(input.x)}, {"y", val(input.y)}});
}

val to_js(const UndefinedBehavior& finding) {
  constexpr std::array kinds = {"store-outside-framebuffer", "index-out-of-bounds",
                                "signed-overflow", "division-by-zero", "float-conversion"};
  return make_object({{"kind", val(kinds[static_cast<size_t>(finding.kind)])},
                      {"message", val(finding.message)},
                      {"function", val(finding.function)},
                      {"file", val(finding.location.file)},
                      {"line", val(finding.location.line)},
                      {"statement", val(finding.statement)},
                      {"count", val(finding.occurrence_count)}});
}

val to_js(const Trace& trace) {
  constexpr std::array kinds = {"exited",         "frame-limit",  "statement-limit",
                                "crash",          "assertion",    "exception",
                                "stack-overflow", "memory-limit", "unsupported"};
  const ProgramEnd& end = trace.end;
  return make_object({{"statementCount", val(trace.statement_count)},
                      {"writeCount", val(trace.framebuffer.writes.size())},
                      {"width", val(trace.image.width)},
                      {"height", val(trace.image.height)},
                      {"imageName", val(trace.image.name)},
                      {"imageNames", to_js(trace.image.names)},
                      {"end", make_object({{"kind", val(kinds[static_cast<size_t>(end.kind)])},
                                           {"exitCode", val(end.exit_code)},
                                           {"message", val(end.message)},
                                           {"file", val(end.location.file)},
                                           {"line", val(end.location.line)}})},
                      {"buffers", to_js(trace.buffers)},
                      {"inputs", to_js(trace.inputs)},
                      {"standardOutput", val(trace.standard_output)},
                      {"standardError", val(trace.standard_error)},
                      {"notes", to_js(trace.notes)}});
}

}  // namespace pixelstep::debugger
