#include "formats/asset_resolver.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cwctype>
#include <ranges>
#include <tuple>

#include "core/text.hpp"
#include "formats/file_kind.hpp"

namespace pixelstep {
namespace {

/// Removes quotation marks, and backslashes that escape a space.
std::string unescape_path(std::string_view name) {
  std::string unescaped;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '"' && !name.substr(i).starts_with("\\ ")) unescaped += name[i];
  }
  return unescaped;
}

std::vector<std::string> split_path(std::string_view path) {
  const std::string unescaped = unescape_path(path);
  std::vector<std::string> components;
  for (const std::string_view component : split_text(unescaped, "/\\")) {
    if (!component.empty() && component != ".") components.push_back(to_lowercase(component));
  }
  return components;
}

/// Decodes `name` to lowercase code points. A byte that is not valid UTF-8 is decoded as Latin-1,
/// which older Windows programs write.
std::u32string decode_lowercase(std::string_view name) {
  std::u32string code_points;
  while (!name.empty()) {
    const auto lead_byte = static_cast<uint8_t>(name[0]);
    const size_t size = std::countl_one(lead_byte);
    const auto is_continuation_byte = [](char c) { return (c & 0xC0) == 0x80; };
    const bool is_utf8 = size >= 2 && size <= std::min<size_t>(4, name.size()) &&
                         std::ranges::all_of(name.substr(1, size - 1), is_continuation_byte);
    char32_t code_point = is_utf8 ? lead_byte & 0x7F >> size : lead_byte;
    for (size_t i = 1; is_utf8 && i < size; ++i) code_point = code_point << 6 | (name[i] & 0x3F);
    code_points += static_cast<char32_t>(std::towlower(code_point));
    name.remove_prefix(is_utf8 ? size : 1);
  }
  return code_points;
}

/// Removes and returns the first code point of `code_points`, with the combining marks that follow
/// it.
std::u32string_view pop_grapheme(std::u32string_view& code_points) {
  const auto is_combining_mark = [](char32_t c) {
    return (c >= 0x300 && c < 0x370) || c == 0x3099 || c == 0x309A;
  };
  const std::u32string_view grapheme(
      code_points.begin(),
      std::find_if_not(code_points.begin() + 1, code_points.end(), is_combining_mark));
  code_points.remove_prefix(grapheme.size());
  return grapheme;
}

/// macOS stores accented letters decomposed (NFD), and other systems precomposed (NFC). A
/// decomposed sequence matches any single non-ASCII code point.
bool are_names_equivalent(std::u32string_view a, std::u32string_view b) {
  while (!a.empty() && !b.empty()) {
    std::u32string_view composed = pop_grapheme(a);
    std::u32string_view decomposed = pop_grapheme(b);
    if (composed.size() > decomposed.size()) std::swap(composed, decomposed);
    if (composed != decomposed &&
        !(composed.size() == 1 && composed[0] > 127 && decomposed.size() > 1))
      return false;
  }
  return a.empty() && b.empty();
}

std::vector<std::u32string> decode_path(std::string_view path) {
  std::vector<std::u32string> components;
  for (const std::string& component : split_path(path))
    components.push_back(decode_lowercase(component));
  return components;
}

/// Returns a key for each suffix of the path with `components`, from the file name to the whole
/// path. Every non-ASCII grapheme becomes one placeholder, so equivalent paths have equal keys.
std::vector<std::u32string> make_suffix_keys(std::span<const std::u32string> components) {
  std::vector<std::u32string> keys;
  std::u32string key;
  for (std::u32string_view name : components | std::views::reverse) {
    while (!name.empty()) {
      const std::u32string_view grapheme = pop_grapheme(name);
      key += grapheme.size() == 1 && grapheme[0] <= 127 ? grapheme[0] : U'?';
    }
    keys.push_back(key += U'/');
  }
  return keys;
}

/// Returns the indices of the files whose names end in one of `extensions`.
std::vector<size_t> filter_by_extension(std::span<const FileInfo> files,
                                        std::initializer_list<std::string_view> extensions) {
  std::vector<size_t> indices;
  for (size_t i = 0; i < files.size(); ++i) {
    const std::vector<std::string> components = split_path(files[i].name);
    // macOS adds an AppleDouble file with the prefix ._ for each file in an archive.
    if (components.empty() || components.back().starts_with("._")) continue;
    const auto has_extension = [&](std::string_view extension) {
      return components.back().ends_with(extension);
    };
    if (std::ranges::any_of(extensions, has_extension)) indices.push_back(i);
  }
  return indices;
}

}  // namespace

ClassifiedFiles classify_files(std::span<const FileInfo> files) {
  return {filter_by_extension(files, {".obj"}), filter_by_extension(files, {".mtl"}),
          filter_by_extension(files, {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".ppm",
                                      ".pgm", ".pbm", ".pnm"})};
}

std::expected<size_t, std::string> find_model_file(std::span<const FileInfo> files,
                                                   const ClassifiedFiles& classified) {
  if (files.empty()) return std::unexpected("There is no file to load.");
  if (!classified.models.empty()) return classified.models[0];
  for (const FileInfo& file : files) {
    if (const std::string_view format = detect_model_format(file.name); !format.empty())
      return std::unexpected(format_unsupported_model_error(file.name, format));
  }
  // A single file with another extension may still be an OBJ file; if not, parsing reports its
  // type.
  std::vector<size_t> unclassified;
  for (size_t i = 0; i < files.size(); ++i) {
    if (!std::ranges::binary_search(classified.libraries, i) &&
        !std::ranges::binary_search(classified.images, i))
      unclassified.push_back(i);
  }
  if (unclassified.size() == 1) return unclassified[0];
  if (unclassified.size() > 1) {
    return std::unexpected(format_text("None of the {} files, such as {}, is an OBJ model.",
                                       files.size(), files[unclassified[0]].name));
  }
  return std::unexpected(format_text(
      "{} is {}, not a model. Add the OBJ file that it belongs to.", files[0].name,
      std::ranges::contains(classified.images, 0u) ? "an image" : "an MTL material library"));
}

std::string quote_file_name(std::string_view path) {
  return quote_text(split_text(unescape_path(path), "/\\").back());
}

void AssetIndex::add_file(std::string_view path) {
  entries_.push_back({std::string(path), decode_path(path)});
  for (const std::u32string& key : make_suffix_keys(entries_.back().components))
    indices_by_suffix_[key].push_back(entries_.size() - 1);
}

std::optional<size_t> AssetIndex::find_asset(std::string_view requested_path,
                                             std::string_view referrer_path) const {
  const std::vector<std::u32string> requested = decode_path(requested_path);
  const std::vector<std::u32string> referrer = decode_path(referrer_path);
  std::optional<size_t> best_index;
  std::tuple<ptrdiff_t, bool, ptrdiff_t> best_score;
  for (auto keys = make_suffix_keys(requested); !keys.empty() && !best_index; keys.pop_back()) {
    const auto candidates = indices_by_suffix_.find(keys.back());
    if (candidates == indices_by_suffix_.end()) continue;
    for (const size_t index : candidates->second) {
      const auto& [path, components] = entries_[index];
      if (!std::ranges::equal(std::span(components).last(keys.size()),
                              std::span(requested).last(keys.size()), are_names_equivalent))
        continue;
      const std::tuple score = {
          std::ranges::mismatch(components, referrer).in1 - components.begin(),
          path.ends_with(requested_path), -std::ssize(components)};
      if (best_index && score <= best_score) continue;
      best_index = index;
      best_score = score;
    }
  }
  return best_index;
}

std::vector<std::string> parse_library_names(const AssetIndex& assets,
                                             std::span<const std::string> statements) {
  std::vector<std::string> names;
  for (const std::string& statement : statements) {
    if (assets.find_asset(statement) && !to_lowercase(statement).contains(".mtl ")) {
      names.push_back(statement);
      continue;
    }
    bool is_name_incomplete = false;
    for (const std::string_view token : split_text(statement, " \t")) {
      if (is_name_incomplete) {
        names.back() += format_text(" {}", token);
      } else if (!token.empty()) {
        names.emplace_back(token);
      } else {
        continue;
      }
      const std::string lowercase_token = to_lowercase(token);
      is_name_incomplete =
          !lowercase_token.ends_with(".mtl") && !lowercase_token.ends_with(".mtl\"");
    }
  }
  return names;
}

std::string get_file_stem(std::string_view path) {
  const std::vector<std::string> components = split_path(path);
  return components.empty() ? "" : components.back().substr(0, components.back().rfind('.'));
}

std::string resolve_asset_path(std::string_view referrer_path, std::string_view requested_path) {
  const std::string unescaped = unescape_path(requested_path);
  std::vector<std::string_view> components = split_text(unescaped, "/\\");
  if (components.back().empty()) return {};
  if (components[0].empty() || components[0].contains(':')) components = {components.back()};
  std::string path(referrer_path.substr(0, referrer_path.rfind('/') + 1));
  for (const std::string_view component : std::span(components).first(components.size() - 1)) {
    if (!component.empty() && component != ".") path += format_text("{}/", component);
  }
  return path += components.back();
}

}  // namespace pixelstep
