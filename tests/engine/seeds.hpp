#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "load_model.hpp"

namespace pixelstep {

/// Returns the files in `directory`, sorted by name.
inline std::vector<TestFile> read_directory(const std::filesystem::path& directory) {
  std::vector<TestFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(directory)) {
    std::ifstream stream(entry.path(), std::ios::binary);
    files.push_back({entry.path().filename(), {std::istreambuf_iterator<char>(stream), {}}});
  }
  std::ranges::sort(files, {}, &TestFile::name);
  REQUIRE(!files.empty());
  return files;
}

/// Returns the seed corpus of the fuzz target `target`, sorted by file name.
inline std::vector<TestFile> load_seeds(std::string_view target) {
  return read_directory(std::filesystem::path("tests/fuzz/seeds") / target);
}

}  // namespace pixelstep
