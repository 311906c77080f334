#pragma once

#include <string_view>

namespace pixelstep {

/// The name of a function whose source the build has extracted. Only `listing` creates one.
class ListingName {
 public:
  constexpr operator std::string_view() const { return name_; }  // NOLINT(*-explicit-*)

 private:
  constexpr explicit ListingName(std::string_view name) : name_(name) {}
  friend consteval ListingName listing(std::string_view function_name);

  std::string_view name_;
};

/// Marks a function so that the build extracts its source for the code panel, and fails if it
/// cannot. `function_name` must be a string literal, such as "put_pixel" or
/// "RasterPolicy::is_covered", because tools/listings.mjs searches for these calls. Functions that
/// call a probe are extracted automatically.
consteval ListingName listing(std::string_view function_name) { return ListingName(function_name); }

}  // namespace pixelstep
