#include "debugger/bundle.hpp"

#include <algorithm>
#include <string_view>

#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

constexpr std::string_view magic = "PIXELSTEP";

/// Whether `path` is relative and stays inside the program's directory.
bool is_valid_path(const BundleFile& file) {
  const std::vector<std::string_view> names = split_text(file.path, "/");
  return !file.path.contains('\0') && std::ranges::none_of(names, [](std::string_view name) {
    return name.empty() || name == "." || name == "..";
  });
}

}  // namespace

Bytes write_bundle(const Bundle& bundle) {
  serialization::Writer writer;
  writer.write_bytes(magic.data(), magic.size());
  writer.write(bundle_version);
  writer.write(bundle);
  return std::move(writer.bytes);
}

std::expected<Bundle, std::string> read_bundle(std::span<const uint8_t> bytes) {
  if (bytes.size() < magic.size() + 4 || !std::ranges::equal(bytes.first(magic.size()), magic)) {
    return std::unexpected("is not a Pixelstep bundle");
  }
  const uint32_t version = deserialize<uint32_t>(bytes.subspan(magic.size(), 4)).value_or(0);
  if (version != bundle_version) {
    return std::unexpected(
        format_text("is a bundle of version {}, and this Pixelstep reads version {}: update "
                    "Pixelstep, or make the bundle again",
                    version, bundle_version));
  }
  std::optional<Bundle> bundle = deserialize<Bundle>(bytes.subspan(magic.size() + 4));
  if (!bundle) return std::unexpected("is a truncated or damaged bundle");
  if (!is_valid(bundle->debug_info)) return std::unexpected("has damaged debug information");
  if (!std::ranges::all_of(bundle->sources, is_valid_path) ||
      !std::ranges::all_of(bundle->data_files, is_valid_path)) {
    return std::unexpected("has a file outside the program's directory");
  }
  return std::move(*bundle);
}

}  // namespace pixelstep::debugger
