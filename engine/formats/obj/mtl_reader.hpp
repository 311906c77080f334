// Streaming parser for Wavefront MTL files. Accepts chunks of any size.
#pragma once

#include <vector>

#include "formats/obj/statement_tokenizer.hpp"
#include "scene/material.hpp"

namespace pixelstep {

/// The channel that a scalar map reads. The first four values are channel indices.
enum class MapChannel : uint8_t { red, green, blue, alpha, luminance, automatic };

/// The arguments of a `map_` statement.
struct TextureMap {
  std::string path;  ///< empty if there is no such statement
  Vec2 uv_scale = {1, 1};
  Vec2 uv_offset;
  WrapMode wrap = WrapMode::repeat;
  MapChannel channel = MapChannel::automatic;
};

/// The statements of one material, as written. material_conventions.hpp interprets them.
struct MtlEntry {
  Material material;                               ///< the name, `Kd`, `Ks`, and `Ns` as an integer
  bool has_color = false;                          ///< whether there is a `Kd`
  float specular_exponent = Material{}.shininess;  ///< `Ns`
  float illumination_model = 2;                    ///< `illum`
  std::optional<float> dissolve;                   ///< `d`, in [0, 1]
  std::optional<float> transparency;               ///< `Tr`, in [0, 1]
  TextureMap diffuse_map;                          ///< `map_Kd`
  TextureMap alpha_map;                            ///< `map_d`
  std::vector<std::string> other_map_paths;        ///< of maps that are not rendered
};

/// An invalid statement produces a warning, not an error, because the model can be rendered without
/// it.
class MtlReader {
 public:
  /// `file_name` is used in warnings.
  explicit MtlReader(std::string file_name) : file_name_(std::move(file_name)) {}

  void feed_chunk(std::string_view chunk);
  void finish_input();

  const std::vector<MtlEntry>& get_entries() const { return entries_; }
  const std::vector<std::string>& get_warnings() const { return warnings_; }

 private:
  bool read_statement(Statement statement);

  std::string file_name_;
  StatementSplitter splitter_;
  std::vector<MtlEntry> entries_;
  std::vector<std::string> warnings_;
};

}  // namespace pixelstep
