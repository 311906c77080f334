// A binary encoding of plain aggregates: little-endian numbers, members in declaration order, and
// a 32-bit count before each string and vector. Bundles store it, so member order is a format.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace pixelstep::debugger {

using Bytes = std::vector<uint8_t>;

namespace serialization {

struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): initializes a member of any type
};

template <class T, class... Members>
consteval size_t count_members() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return count_members<T, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

/// Calls `visit` with all members of the aggregate `object`.
template <class T>
void visit_members(T& object, auto visit) {
  constexpr size_t count = count_members<std::remove_const_t<T>>();
  static_assert(count <= 10, "visit_members handles at most 10 members");
#define PIXELSTEP_VISIT(n, ...)   \
  if constexpr (count == (n)) {   \
    auto& [__VA_ARGS__] = object; \
    visit(__VA_ARGS__);           \
  }
  PIXELSTEP_VISIT(1, a)
  PIXELSTEP_VISIT(2, a, b)
  PIXELSTEP_VISIT(3, a, b, c)
  PIXELSTEP_VISIT(4, a, b, c, d)
  PIXELSTEP_VISIT(5, a, b, c, d, e)
  PIXELSTEP_VISIT(6, a, b, c, d, e, f)
  PIXELSTEP_VISIT(7, a, b, c, d, e, f, g)
  PIXELSTEP_VISIT(8, a, b, c, d, e, f, g, h)
  PIXELSTEP_VISIT(9, a, b, c, d, e, f, g, h, i)
  PIXELSTEP_VISIT(10, a, b, c, d, e, f, g, h, i, j)
#undef PIXELSTEP_VISIT
}

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

/// Whether the encoding of `T` is its memory, so that a vector of it is one copy.
template <class T>
concept Packed = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T> ||
                 (std::has_unique_object_representations_v<T> && alignof(T) == 4);

template <class T>
concept Sequence = is_instance<T, std::vector> || std::is_same_v<T, std::string>;

struct Writer {
  Bytes bytes;

  void write_bytes(const void* data, size_t size) {
    const auto* first = static_cast<const uint8_t*>(data);
    bytes.insert(bytes.end(), first, first + size);
  }

  template <class T>
  void write(const T& value) {
    if constexpr (Packed<T> || std::is_same_v<T, bool>) {
      write_bytes(&value, sizeof value);
    } else if constexpr (Sequence<T>) {
      write(static_cast<uint32_t>(value.size()));
      if constexpr (Packed<typename T::value_type>) {
        write_bytes(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (const auto& element : value) write(element);
      }
    } else if constexpr (is_instance<T, std::optional>) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (is_instance<T, std::variant>) {
      write(static_cast<uint8_t>(value.index()));
      std::visit([&](const auto& alternative) { write(alternative); }, value);
    } else {
      visit_members(value, [&](const auto&... members) { (write(members), ...); });
    }
  }
};

struct Reader {
  std::span<const uint8_t> bytes;
  bool has_failed = false;

  void read_bytes(void* data, size_t size) {
    has_failed |= size > bytes.size();
    if (has_failed || size == 0) return;
    std::memcpy(data, bytes.data(), size);
    bytes = bytes.subspan(size);
  }

  template <class T>
  T read_scalar() {
    T value{};
    read_bytes(&value, sizeof value);
    return value;
  }

  template <class T>
  void read_sequence(T& sequence) {
    using Element = T::value_type;
    const auto count = read_scalar<uint32_t>();
    if constexpr (Packed<Element>) {
      has_failed |= count > bytes.size() / sizeof(Element);
      if (has_failed) return;
      sequence.resize(count);
      read_bytes(sequence.data(), count * sizeof(Element));
    } else {
      for (uint32_t i = 0; i < count && !has_failed; ++i) read(sequence.emplace_back());
    }
  }

  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = read_scalar<uint8_t>() != 0;
    } else if constexpr (Packed<T>) {
      read_bytes(&value, sizeof value);
    } else if constexpr (Sequence<T>) {
      read_sequence(value);
    } else if constexpr (is_instance<T, std::optional>) {
      if (read_scalar<uint8_t>() != 0) read(value.emplace());
    } else if constexpr (is_instance<T, std::variant>) {
      const size_t index = read_scalar<uint8_t>();
      has_failed |= index >= std::variant_size_v<T>;
      [&]<size_t... I>(std::index_sequence<I...>) {
        ((index == I ? read(value.template emplace<I>()) : void()), ...);
      }(std::make_index_sequence<std::variant_size_v<T>>());
    } else {
      visit_members(value, [&](auto&... members) { (read(members), ...); });
    }
  }
};

}  // namespace serialization

template <class T>
Bytes serialize(const T& value) {
  serialization::Writer writer;
  writer.write(value);
  return std::move(writer.bytes);
}

/// Empty if `bytes` is truncated or has trailing bytes.
template <class T>
std::optional<T> deserialize(std::span<const uint8_t> bytes) {
  serialization::Reader reader{bytes};
  T value{};
  reader.read(value);
  if (reader.has_failed || !reader.bytes.empty()) return std::nullopt;
  return value;
}

}  // namespace pixelstep::debugger
