// Resolves the files that a model references among the files that the user supplied. The paths were
// written on another computer, so matching tolerates differences in directories, separators and
// letter case.
#pragma once

#include <expected>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pixelstep {

struct FileInfo {
  std::string name;  ///< a file name or a path
  double size = 0;   ///< in bytes
  /// 0 for a file that was opened with the model; n for one of the nth set of files added later.
  /// Negative for a file that never replaces a texture, such as one fetched by reference.
  int batch_index = 0;
};

/// File indices, grouped by file extension.
struct ClassifiedFiles {
  std::vector<size_t> models;
  std::vector<size_t> libraries;
  std::vector<size_t> images;
};

ClassifiedFiles classify_files(std::span<const FileInfo> files);

/// Returns the index of the file to parse as an OBJ model, or an error message.
std::expected<size_t, std::string> find_model_file(std::span<const FileInfo> files,
                                                   const ClassifiedFiles& classified);

/// Returns the last component of `path`, quoted for a message.
std::string quote_file_name(std::string_view path);

/// Finds files by path, in time that is logarithmic in their number.
class AssetIndex {
 public:
  /// Adds the file at `path`, which gets the next file index.
  void add_file(std::string_view path);

  /// Returns the index of the file with the file name of `requested_path`. If there are several,
  /// prefers the longest matching path suffix, and then the directory closest to `referrer_path`.
  std::optional<size_t> find_asset(std::string_view requested_path,
                                   std::string_view referrer_path = {}) const;

 private:
  struct Entry {
    std::string path;
    std::vector<std::u32string> components;  ///< in lowercase
  };

  std::vector<Entry> entries_;
  /// File indices, by the key of each suffix of their paths. Equivalent paths have equal keys.
  std::map<std::u32string, std::vector<size_t>> indices_by_suffix_;
};

/// Splits the arguments of `mtllib` statements into file names. Names are separated by spaces, but
/// may also contain spaces.
std::vector<std::string> parse_library_names(const AssetIndex& assets,
                                             std::span<const std::string> statements);

/// Returns the file name of `path` without its extension, in lowercase.
std::string get_file_stem(std::string_view path);

/// Resolves `requested_path` relative to the file at `referrer_path`. An absolute path refers to
/// another computer, so only its file name is used. Returns an empty string if it has no file name.
std::string resolve_asset_path(std::string_view referrer_path, std::string_view requested_path);

}  // namespace pixelstep
