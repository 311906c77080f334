// Mistake injection. An algorithm is written once and calls its replaceable parts through a policy:
// a struct of named functions. A mistake is a struct that derives from the policy, hides one of
// those functions, and describes itself in a `static constexpr Mistake mistake`.
#pragma once

#include <array>
#include <cstddef>

#include "probe/listing.hpp"

namespace pixelstep {

/// The description of a common bug that a lesson can inject.
struct Mistake {
  std::string_view name;             ///< the value of the `mistake` parameter
  std::string_view title;            ///< such as "Width and height swapped"
  std::string_view symptoms;         ///< separated by '|', such as "holes|upside down"
  std::string_view cause;            ///< one or two sentences: the cause and the fix
  std::string_view faulty_listing;   ///< the `listing` of the incorrect function
  std::string_view correct_listing;  ///< the `listing` of the function that it replaces
  std::string_view example_query;    ///< a query string that demonstrates the mistake
};

/// The correct policy of one lesson, followed by its faulty policies.
template <class CorrectPolicy, class... FaultyPolicies>
struct MistakeList {
  static constexpr std::array<Mistake, sizeof...(FaultyPolicies)> table = {
      FaultyPolicies::mistake...};

  /// Returns `visitor(Policy{})` for the policy at `choice`, an integer or enum: 0 selects the
  /// correct policy, and n selects the one that `table[n - 1]` describes.
  static auto visit(auto choice, auto&& visitor) {
    return visit_from<CorrectPolicy, FaultyPolicies...>(static_cast<size_t>(choice), visitor);
  }

 private:
  template <class First, class... Rest>
  static auto visit_from(size_t index, auto& visitor) {
    if constexpr (sizeof...(Rest) > 0) {
      if (index > 0) return visit_from<Rest...>(index - 1, visitor);
    }
    return visitor(First{});
  }
};

}  // namespace pixelstep
