// The `ModelLoader` bindings that web/runtime/file-stream.ts calls, shared by all modules that read
// files.
#pragma once

#include "bindings/to_js.hpp"
#include "formats/model_loader.hpp"

namespace pixelstep {

inline std::vector<uint8_t> copy_js_bytes(const emscripten::val& bytes) {
  return emscripten::convertJSArrayToNumberVector<uint8_t>(bytes);
}

inline FileInfo parse_file_info(const emscripten::val& file) {
  const emscripten::val batch_index = file["batchIndex"];
  return {file["name"].as<std::string>(), file["size"].as<double>(),
          batch_index.isUndefined() ? 0 : batch_index.as<int>()};
}

/// Returns the class binding, so that each module can add its own method for taking the model.
inline emscripten::class_<ModelLoader> bind_loader() {
  using emscripten::val;
  emscripten::value_object<ChunkRequest>("Chunk")
      .field("fileIndex", &ChunkRequest::file)
      .field("offset", &ChunkRequest::offset)
      .field("size", &ChunkRequest::size);
  return emscripten::class_<ModelLoader>("ModelLoader")
      .constructor(+[](const val& js_files) {
        std::vector<FileInfo> files;
        for (const val& file : js_files) files.push_back(parse_file_info(file));
        return std::make_unique<ModelLoader>(std::move(files));
      })
      .function("isDone", &ModelLoader::is_done)
      .function("getRequestedChunk", &ModelLoader::get_chunk_request)
      .function(
          "advance",
          +[](ModelLoader& loader, const val& bytes) { loader.advance(copy_js_bytes(bytes)); })
      .function("getProgress", &ModelLoader::get_progress);
}

}  // namespace pixelstep
