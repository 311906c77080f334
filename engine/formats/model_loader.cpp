#include "formats/model_loader.hpp"

#include <deque>
#include <map>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/image_reader.hpp"
#include "formats/obj/material_conventions.hpp"
#include "formats/obj/material_index.hpp"
#include "formats/obj/obj_mesh_builder.hpp"
#include "formats/texture_builder.hpp"
#include "formats/texture_replacement.hpp"

namespace pixelstep {
namespace {

constexpr size_t max_warning_count = 50;

}  // namespace

/// Runs the phases in order. Each phase reads the files that it has queued.
class ModelLoader::StateMachine {
 public:
  StateMachine(std::vector<FileInfo> files, uint32_t chunk_size) : chunk_size_(chunk_size) {
    for (FileInfo& file : files) add_file(std::move(file));
    select_model_file();
  }

  void add_file(FileInfo file) {
    std::ranges::replace_if(file.name, is_whitespace, ' ');  // the name appears in messages
    last_batch_index_ = std::max(last_batch_index_, file.batch_index);
    assets_.add_file(file.name);
    files_.push_back(std::move(file));
  }

  std::string get_missing_path() const {
    return missing_paths_.empty() ? "" : *missing_paths_.begin();
  }

  bool is_done() const { return phase_ == Phase::done; }

  ChunkRequest get_chunk_request() const {
    if (is_done() || queue_.empty()) return {};
    const auto remaining_size = static_cast<uint32_t>(get_current_file().size) - offset_;
    return {static_cast<uint32_t>(queue_.front()), offset_, std::min(remaining_size, chunk_size_)};
  }

  void advance(std::span<const uint8_t> bytes) {
    if (is_done()) return;
    if (!missing_paths_.empty()) return void(missing_paths_.erase(missing_paths_.begin()));
    if (queue_.empty()) return advance_phase();
    if (bytes.size() != get_chunk_request().size)
      return set_error(format_text("{} changed while it was read.", get_current_file().name));
    const bool is_last_chunk =
        offset_ + bytes.size() == static_cast<uint32_t>(get_current_file().size);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    bool continue_reading = !is_last_chunk;
    if (phase_ == Phase::model) read_model(text, is_last_chunk);
    if (phase_ == Phase::libraries) continue_reading = read_library(text, is_last_chunk);
    if (phase_ == Phase::textures) read_texture(bytes, is_last_chunk);
    offset_ = continue_reading ? offset_ + bytes.size() : 0;
    if (!continue_reading) queue_.pop_front();
  }

  double get_progress() const {
    switch (phase_) {
      case Phase::model:
        return 0.7 * (queue_.empty() ? 1 : offset_ / std::max(get_current_file().size, 1.0));
      case Phase::mesh: return 0.7 + 0.2 * (builder_ ? builder_->get_progress() : 0);
      case Phase::textures: return 1 - 0.1 * queue_.size() / queued_files_.size();
      case Phase::done: return 1;
      default: return 0.9;
    }
  }

  std::expected<Model, std::string> take_result() {
    if (!error_.empty()) return std::unexpected(error_);
    return std::move(model_);
  }

 private:
  enum class Phase : uint8_t {
    model,
    mesh,
    requesting_libraries,
    libraries,
    requesting_textures,
    textures,
    done
  };

  const FileInfo& get_current_file() const { return files_[queue_.front()]; }

  void set_error(std::string message) {
    error_ = std::move(message);
    phase_ = Phase::done;
  }

  void add_warning(const std::string& message) {
    std::vector<std::string>& warnings = model_.warnings;
    if (warnings.size() > max_warning_count || std::ranges::contains(warnings, message)) return;
    warnings.push_back(warnings.size() < max_warning_count ? message
                                                           : "Further warnings are omitted.");
  }

  void enqueue_file(size_t index) {
    if (!queued_files_.insert(index).second) return;
    queue_.push_back(index);
    total_bytes_ += files_[index].size;
    if (total_bytes_ <= limits::max_model_bytes) return;
    set_error(format_text("With {}, the model's files total {} MB, and the limit is {} MB.",
                          files_[index].name, format_number(total_bytes_ / 1e6, 6),
                          limits::max_model_bytes / 1e6));
  }

  void select_model_file() {
    classified_ = classify_files(files_);
    const auto index = find_model_file(files_, classified_);
    if (!index) return set_error(index.error());
    model_.name = files_[*index].name;
    if (classified_.models.size() > 1) {
      add_warning(format_text("There are {} OBJ files. Only {} is shown.",
                              classified_.models.size(), model_.name));
    }
    obj_reader_ = std::make_unique<ObjReader>(model_.name);
    enqueue_file(*index);
  }

  void read_model(std::string_view text, bool is_last_chunk) {
    if (offset_ == 0) {
      if (text.empty()) return set_error(format_text("{} is empty.", model_.name));
      const std::string_view file_type = is_binary_stl(text, get_current_file().size)
                                             ? detect_model_format(".stl")
                                             : detect_non_text_type(text);
      if (!file_type.empty())
        return set_error(format_unsupported_model_error(model_.name, file_type));
    }
    if (auto feed_result = obj_reader_->feed_chunk(text); !feed_result)
      return set_error(feed_result.error());
    if (!is_last_chunk) return;
    auto data = obj_reader_->finish_input();
    if (!data) return set_error(data.error());
    for (const std::string& warning : data->warnings) add_warning(warning);
    library_names_ = std::move(data->library_statements);
    has_uvs_ = !data->uvs.empty();
    builder_ = std::make_unique<ObjMeshBuilder>(std::move(*data));
  }

  void advance_phase() {
    if (phase_ == Phase::mesh && !builder_->is_done()) return builder_->advance();
    if (phase_ == Phase::textures && texture_builder_.build_next_texture(model_.mesh.materials))
      return;
    phase_ = static_cast<Phase>(static_cast<int>(phase_) + 1);
    if (phase_ == Phase::requesting_libraries) {
      model_.mesh = builder_->take_mesh();
      builder_.reset();
      request_missing_libraries();
    }
    if (phase_ == Phase::libraries) resolve_libraries();
    if (phase_ == Phase::requesting_textures) request_missing_textures();
    if (phase_ == Phase::textures) apply_materials();
    if (phase_ == Phase::done && error_.empty()) apply_diffuse_colors();
  }

  void request_missing_libraries() {
    library_names_ = parse_library_names(assets_, library_names_);
    for (const std::string& name : library_names_) {
      if (!assets_.find_asset(name, model_.name))
        missing_paths_.insert(resolve_asset_path({}, name));
    }
    missing_paths_.erase("");
  }

  void request_missing_textures() {
    for (const Material& material : model_.mesh.materials) {
      const MaterialIndex::Definition* definition = find_definition(material);
      if (!definition || !has_uvs_) continue;
      const auto& [entry, library_index] = *definition;
      for (const std::string& path : {entry.diffuse_map.path, entry.alpha_map.path}) {
        if (!assets_.find_asset(path))
          missing_paths_.insert(resolve_asset_path(library_paths_[library_index], path));
      }
    }
    missing_paths_.erase("");
  }

  const MaterialIndex::Definition* find_definition(const Material& material) const {
    return definitions_.find_material(material.name, model_.mesh.materials.size() == 1);
  }

  void resolve_libraries() {
    std::vector<std::string> missing;
    for (const std::string& name : library_names_) {
      if (const auto index = assets_.find_asset(name, model_.name)) {
        library_paths_.try_emplace(*index, resolve_asset_path({}, name));
        enqueue_file(*index);
      } else {
        missing.push_back(name);
      }
    }
    // A library file may have been renamed without updating the `mtllib` statement.
    const std::vector<size_t>& supplied_libraries = classified_.libraries;
    const bool uses_fallback =
        queue_.empty() && supplied_libraries.size() == 1 && classified_.models.size() <= 1;
    if (uses_fallback) enqueue_file(supplied_libraries[0]);
    has_missing_library_ = !missing.empty() && !uses_fallback;
    for (const std::string& name : missing) {
      add_warning(format_text(
          "The material library {} is missing{}.", quote_file_name(name),
          uses_fallback ? format_text(", so {} is used instead", files_[supplied_libraries[0]].name)
                        : ""));
    }
  }

  /// Returns true if the next chunk of this file is needed.
  bool read_library(std::string_view text, bool is_last_chunk) {
    if (offset_ == 0) {
      if (const std::string_view file_type = detect_non_text_type(text); !file_type.empty()) {
        add_warning(format_text("{} is {}, not an MTL material library.", get_current_file().name,
                                file_type));
        has_missing_library_ = true;
        return false;
      }
      mtl_reader_ = std::make_unique<MtlReader>(get_current_file().name);
    }
    mtl_reader_->feed_chunk(text);
    if (!is_last_chunk) return true;
    mtl_reader_->finish_input();
    for (const std::string& warning : mtl_reader_->get_warnings()) add_warning(warning);
    for (const MtlEntry& entry : mtl_reader_->get_entries())
      definitions_.add_material(entry, queue_.front());
    return false;
  }

  /// A material without a definition gets the default parameters.
  void collect_used_definitions() {
    for (const Material& material : model_.mesh.materials) {
      const MaterialIndex::Definition* definition = find_definition(material);
      used_definitions_.push_back(definition ? *definition
                                             : MaterialIndex::Definition{{material}, 0});
      if (definition || material.name.empty() || has_missing_library_ || definitions_.empty())
        continue;
      add_warning(format_text("The material {} is not defined in any material library.",
                              quote_text(material.name)));
    }
  }

  void apply_materials() {
    collect_used_definitions();
    const TextureReplacement replacement = find_texture_replacement(
        {model_.name, has_uvs_, files_, classified_, assets_, definitions_, used_definitions_});
    if (!replacement.error.empty()) return set_error(replacement.error);
    if (!replacement.warning.empty()) add_warning(replacement.warning);
    OpacityConvention convention;
    for (const auto& definition : used_definitions_) convention.add_entry(definition.entry);

    for (size_t i = 0; i < used_definitions_.size(); ++i) {
      const auto& [entry, library_index] = used_definitions_[i];
      Material& material = model_.mesh.materials[i] = entry.material;
      material.specular = get_specular_color(entry);
      material.opacity = convention.get_opacity(entry);
      // The two maps become one texture, so they share the diffuse map's options.
      const TextureMap& map = entry.diffuse_map.path.empty() ? entry.alpha_map : entry.diffuse_map;
      material.uv_scale = map.uv_scale;
      material.uv_offset = map.uv_offset;
      material.wrap = map.wrap;

      const auto resolve_map = [&](const TextureMap& requested_map) {
        return replacement.file_index && requested_map.path == replacement.replaced_path &&
                       (&requested_map == &entry.diffuse_map || !requested_map.path.empty())
                   ? enqueue_image(*replacement.file_index)
                   : enqueue_map(requested_map.path, files_[library_index].name);
      };
      const TextureSources sources = {resolve_map(entry.diffuse_map), resolve_map(entry.alpha_map),
                                      entry.alpha_map.channel};
      texture_builder_.add_material(i, sources);
      diffuse_files_.push_back(sources.diffuse_file);
      if (sources.diffuse_file) diffuse_map_files_.insert(*sources.diffuse_file);
    }
  }

  void apply_diffuse_colors() {
    for (size_t i = 0; Material& material : model_.mesh.materials) {
      const bool has_diffuse_map = diffuse_files_[i] && decoded_files_.contains(*diffuse_files_[i]);
      material.diffuse = get_diffuse_color(used_definitions_[i++].entry,
                                           has_diffuse_map || !model_.mesh.colors.empty());
    }
  }

  /// Returns the index of the image file at `path`, or nothing if it cannot be used.
  std::optional<size_t> enqueue_map(std::string_view path, std::string_view library_name) {
    if (path.empty()) return {};
    if (const auto index = assets_.find_asset(path, library_name)) return enqueue_image(*index);
    add_warning(format_text("The texture {}, referenced by {}, is missing.", quote_file_name(path),
                            library_name));
    return {};
  }

  std::optional<size_t> enqueue_image(size_t file_index) {
    if (!has_uvs_) {
      add_warning(format_missing_uvs_message(files_[file_index].name, model_.name));
      return {};
    }
    enqueue_file(file_index);
    return file_index;
  }

  void read_texture(std::span<const uint8_t> bytes, bool is_last_chunk) {
    image_bytes_.reserve(static_cast<size_t>(get_current_file().size));
    image_bytes_.insert(image_bytes_.end(), bytes.begin(), bytes.end());
    if (!is_last_chunk) return;
    const DecodeResult image = decode_image(image_bytes_);
    image_bytes_ = std::vector<uint8_t>();
    if (!image) {
      std::string message =
          format_text("The texture {} {}.", get_current_file().name, image.error());
      // An invalid image that is added to an open model must not remove its texture.
      const bool is_added =
          get_current_file().batch_index > 0 && get_current_file().batch_index == last_batch_index_;
      return is_added ? set_error(std::move(message)) : add_warning(message);
    }
    if (diffuse_map_files_.contains(queue_.front()))
      texture_pixel_count_ += image->get_pixels().size();
    if (texture_pixel_count_ > limits::max_texel_count) {
      return set_error(
          format_text("With {}, the model's textures total {} megapixels, and the limit is {}.",
                      get_current_file().name, format_number(texture_pixel_count_ / (1 << 20), 6),
                      limits::max_texel_count >> 20));
    }
    texture_builder_.add_image(queue_.front(), *image);
    decoded_files_.insert(queue_.front());
    model_.texture_files.push_back(get_current_file().name);
  }

  std::vector<FileInfo> files_;
  AssetIndex assets_;
  int last_batch_index_ = 0;
  ClassifiedFiles classified_;
  uint32_t chunk_size_;
  Phase phase_ = Phase::model;
  std::deque<size_t> queue_;
  std::set<size_t> queued_files_;  ///< every file that has been in `queue_`
  std::set<std::string> missing_paths_;
  uint32_t offset_ = 0;  ///< in the file at the front of `queue_`
  double total_bytes_ = 0;
  double texture_pixel_count_ = 0;
  Model model_;
  std::string error_;

  std::unique_ptr<ObjReader> obj_reader_;
  std::unique_ptr<ObjMeshBuilder> builder_;
  bool has_uvs_ = false;
  std::vector<std::string> library_names_;
  bool has_missing_library_ = false;
  std::unique_ptr<MtlReader> mtl_reader_;
  std::map<size_t, std::string> library_paths_;  ///< by file index; relative to the model
  MaterialIndex definitions_;
  std::vector<MaterialIndex::Definition> used_definitions_;  ///< by material index
  std::vector<std::optional<size_t>> diffuse_files_;         ///< by material index
  std::set<size_t> diffuse_map_files_;                       ///< the values of `diffuse_files_`
  std::set<size_t> decoded_files_;
  TextureBuilder texture_builder_;
  std::vector<uint8_t> image_bytes_;
};

ModelLoader::ModelLoader(std::vector<FileInfo> files, uint32_t chunk_size)
    : state_machine_(std::make_unique<StateMachine>(std::move(files), chunk_size)) {}
ModelLoader::~ModelLoader() = default;
bool ModelLoader::is_done() const { return state_machine_->is_done(); }
ChunkRequest ModelLoader::get_chunk_request() const { return state_machine_->get_chunk_request(); }
void ModelLoader::advance(std::span<const uint8_t> bytes) { state_machine_->advance(bytes); }
std::string ModelLoader::get_missing_path() const { return state_machine_->get_missing_path(); }
void ModelLoader::add_file(FileInfo file) { state_machine_->add_file(std::move(file)); }
double ModelLoader::get_progress() const { return state_machine_->get_progress(); }
std::expected<Model, std::string> ModelLoader::take_result() {
  return state_machine_->take_result();
}

}  // namespace pixelstep
