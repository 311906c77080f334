// Loads a model incrementally from an OBJ file and the files that it references:
//
//   while (!loader.is_done()) loader.advance(the bytes of loader.get_chunk_request());
//
// To cancel, stop calling `advance`. Files that the model does not reference are never requested.
#pragma once

#include <expected>
#include <memory>

#include "formats/asset_resolver.hpp"
#include "scene/mesh.hpp"

namespace pixelstep {

struct Model {
  std::string name;  ///< the OBJ file's name
  Mesh mesh;
  std::vector<std::string> warnings;
  std::vector<std::string> texture_files;  ///< the image files in use
};

/// A byte range of one file. `size` is 0 when the next `advance` needs no input.
struct ChunkRequest {
  uint32_t file = 0;
  uint32_t offset = 0;
  uint32_t size = 0;
};

class ModelLoader {
 public:
  explicit ModelLoader(std::vector<FileInfo> files, uint32_t chunk_size = 1 << 20);
  ~ModelLoader();

  bool is_done() const;
  ChunkRequest get_chunk_request() const;
  void advance(std::span<const uint8_t> bytes);

  /// Returns the path of a referenced file that has not been supplied, relative to the OBJ file's
  /// directory and with forward slashes; empty if there is currently none. The caller may fetch it
  /// and call `add_file`. The next `advance`, which takes no bytes, continues with or without it.
  std::string get_missing_path() const;
  /// Appends `file`, which gets the next file index.
  void add_file(FileInfo file);

  /// Returns the completed fraction, in [0, 1].
  double get_progress() const;

  /// Call once, when `is_done()`. An error message names the file and the cause.
  std::expected<Model, std::string> take_result();

 private:
  class StateMachine;
  std::unique_ptr<StateMachine> state_machine_;
};

}  // namespace pixelstep
