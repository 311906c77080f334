#pragma once

#include "formats/model_loader.hpp"

namespace pixelstep {

struct TestFile {
  std::string name;
  std::string bytes;
  int batch_index = 0;
};

inline std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

/// Passes `loader` the chunk that it requests.
inline void advance_loader(ModelLoader& loader, const std::vector<TestFile>& files) {
  const auto [file, offset, size] = loader.get_chunk_request();
  loader.advance(as_bytes(files[file].bytes).subspan(offset, size));
}

inline std::expected<Model, std::string> load_model(const std::vector<TestFile>& files,
                                                    uint32_t chunk_size = 1 << 20) {
  std::vector<FileInfo> file_infos;
  file_infos.reserve(files.size());
  for (const auto& [name, bytes, batch_index] : files)
    file_infos.push_back({name, static_cast<double>(bytes.size()), batch_index});
  ModelLoader loader(file_infos, chunk_size);
  while (!loader.is_done()) advance_loader(loader, files);
  return loader.take_result();
}

}  // namespace pixelstep
