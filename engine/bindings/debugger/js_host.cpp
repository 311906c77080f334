#include "bindings/debugger/js_host.hpp"

namespace pixelstep::debugger {
namespace {

// Addresses cross the boundary as numbers: a run can stop millions of times, and making a typed
// array or a handle for each would take most of that time.
uintptr_t to_address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

ProcessObserver& to_observer(uintptr_t address) {
  return *reinterpret_cast<ProcessObserver*>(address);  // NOLINT(performance-no-int-to-ptr)
}

class JsProcess : public Process {
 public:
  explicit JsProcess(val process) : process_(std::move(process)) {}

  ProcessResult run(ProcessObserver& observer) override {
    const val result = process_.call<val>("run", to_address(&observer));
    return {result["exitCode"].as<int>(), result["trapMessage"].as<std::string>(),
            result["stackPointer"].as<uint32_t>()};
  }

  void flush_output(ProcessObserver& observer) override {
    process_.call<void>("flushOutput", to_address(&observer));
  }

  bool read(uint32_t address, std::span<uint8_t> bytes) override {
    return process_.call<bool>("read", address, to_address(bytes.data()), bytes.size());
  }

  void write(uint32_t address, std::span<const uint8_t> bytes) override {
    process_.call<void>("write", address, to_address(bytes.data()), bytes.size());
  }

  uint32_t find_symbol(const std::string& name) override {
    return process_.call<uint32_t>("findSymbol", name);
  }

  std::vector<std::string> get_output_names() override {
    return emscripten::vecFromJSArray<std::string>(process_.call<val>("getOutputNames"));
  }

  Bytes get_output(uint32_t file_index) override {
    return copy_from_js(process_.call<val>("getOutput", file_index));
  }

  std::vector<std::string> get_missing_paths() override {
    return emscripten::vecFromJSArray<std::string>(process_.call<val>("getMissingPaths"));
  }

 private:
  val process_;
};

bool handle_call(uintptr_t observer, uint32_t kind, uint32_t first, uint32_t second,
                 uint32_t third) {
  return to_observer(observer).handle_call(kind, first, second, third);
}

void handle_output(uintptr_t observer, uint32_t file_index, uint32_t offset, uint32_t address,
                   uint32_t size) {
  to_observer(observer).handle_output(file_index, offset, address, size);
}

}  // namespace

std::string JsHost::compile(CheckMode mode, std::span<const uint8_t> wasm) {
  return host_.call<std::string>("compile", static_cast<int>(mode), copy_to_js(wasm));
}

std::unique_ptr<Process> JsHost::create_process(CheckMode mode,
                                                const std::vector<std::string>& arguments) {
  return std::make_unique<JsProcess>(
      host_.call<val>("createProcess", static_cast<int>(mode), to_js(arguments)));
}

void JsHost::report_progress(uint32_t statement_count) {
  host_.call<void>("reportProgress", statement_count);
}

EMSCRIPTEN_BINDINGS(host) {
  emscripten::function("handleCall", &handle_call);
  emscripten::function("handleOutput", &handle_output);
}

}  // namespace pixelstep::debugger
