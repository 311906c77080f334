// A built program with its sources and data. A bundle file is the gzip of "PIXELSTEP", a 32-bit
// version, and a serialized `Bundle`.
#pragma once

#include <expected>

#include "debugger/debug_info.hpp"
#include "debugger/serialization.hpp"

namespace pixelstep::debugger {

inline constexpr uint32_t bundle_version = 1;

struct BundleFile {
  std::string path;
  Bytes bytes;
};

struct Bundle {
  std::string main_path;
  std::vector<std::string> arguments;
  std::string state;  ///< a query string with which the bundle opens
  std::vector<BundleFile> sources;
  std::vector<BundleFile> data_files;
  Bytes wasm;  ///< instrumented and linked, but not yet rewritten
  DebugInfo debug_info;
};

Bytes write_bundle(const Bundle& bundle);

/// `bytes` is untrusted. The error is a phrase that follows the file's name.
std::expected<Bundle, std::string> read_bundle(std::span<const uint8_t> bytes);

}  // namespace pixelstep::debugger
