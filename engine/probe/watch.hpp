// Passes an algorithm's own variables, with their names, to a probe.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <type_traits>

/// Attaches variables to the next call of `probe`, as in `WATCH(probe, x, y, err);`. An argument is
/// a variable or a member access. It generates no code unless `probe` has a member
/// `is_watching`.
#define WATCH(probe, ...) ::pixelstep::watch_variables(probe, #__VA_ARGS__, __VA_ARGS__)

namespace pixelstep {

/// A copy of a scalar, or of a vector with up to four components.
struct WatchedValue {
  enum class Type : uint8_t { boolean, integer, floating_point };

  std::array<double, 4> components{};
  int component_count = 0;
  Type type = Type::integer;

  double get_number() const { return components[0]; }
  bool get_boolean() const { return components[0] != 0; }
};

template <class Scalar, class... Others>
WatchedValue make_watched_components(Scalar first, Others... others) {
  using enum WatchedValue::Type;
  return {{static_cast<double>(first), static_cast<double>(others)...},
          1 + sizeof...(others),
          std::is_same_v<Scalar, bool>       ? boolean
          : std::is_floating_point_v<Scalar> ? floating_point
                                             : integer};
}

WatchedValue make_watched_value(const auto& value) {
  if constexpr (requires { value.w; }) {
    return make_watched_components(value.x, value.y, value.z, value.w);
  } else if constexpr (requires { value.z; }) {
    return make_watched_components(value.x, value.y, value.z);
  } else if constexpr (requires { value.y; }) {
    return make_watched_components(value.x, value.y);
  } else if constexpr (requires { value.c; }) {
    return make_watched_components(value.a, value.b, value.c);
  } else {
    return make_watched_components(value);
  }
}

/// Implements `WATCH`. `names` is the comma-separated source text of `values`.
[[gnu::always_inline]] inline void watch_variables(auto& probe, std::string_view names,
                                                   const auto&... values) {
  if constexpr (requires { probe.is_watching(); }) {
    if (probe.is_watching()) [[unlikely]]
      probe.watch(names, {make_watched_value(values)...});
  }
}

}  // namespace pixelstep
