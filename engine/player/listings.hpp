// The source of the engine's functions, which tools/listings.mjs extracts without the probe calls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "probe/source_location.hpp"

namespace pixelstep {

struct ListingLine {
  std::string_view text;
  int number;
};

struct Listing {
  std::string_view name;
  std::string_view file;
  int first_line;
  int last_line;
  std::string_view text;              ///< a hidden line is "@"
  std::span<const uint16_t> callees;  ///< indices in `get_all_listings()`

  /// Returns the lines that are not hidden.
  std::vector<ListingLine> get_lines() const;
  /// Returns the listing of the function that this one calls as `unqualified_name`, or null.
  const Listing* find_callee(std::string_view unqualified_name) const;
  /// Returns the first and last line of the statement that decided the step reported at `line`:
  /// the last statement at or above it that is not hidden.
  std::pair<int, int> find_deciding_lines(int line) const;
};

std::span<const Listing> get_all_listings();

/// Each returns null if there is no such listing.
const Listing* find_listing(std::string_view name);
const Listing* find_listing(SourceLocation source);

/// Maps the location of a probe call to the first line of the statement that decided its step.
SourceLocation find_deciding_location(SourceLocation source);

}  // namespace pixelstep
