// The debugger's host, implemented by `ProgramHost` in web/toolchain/program-host.ts.
#pragma once

#include "bindings/debugger/js_values.hpp"
#include "debugger/run/process.hpp"

namespace pixelstep::debugger {

class JsHost : public Host {
 public:
  explicit JsHost(val host) : host_(std::move(host)) {}

  std::string compile(CheckMode mode, std::span<const uint8_t> wasm) override;
  std::unique_ptr<Process> create_process(CheckMode mode,
                                          const std::vector<std::string>& arguments) override;
  void report_progress(uint32_t statement_count) override;

 private:
  val host_;
};

}  // namespace pixelstep::debugger
