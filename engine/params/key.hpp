// Typed keys, through which code reads and writes a `ParameterState`.
#pragma once

#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace pixelstep {

/// The value type of a `ParameterKind::list`: the numbers of all groups, concatenated.
using NumberList = std::vector<double>;

/// A parameter's name and the C++ type of its value.
template <class Value>
struct Key {
  std::string_view name;

  constexpr operator std::string_view() const { return name; }  // NOLINT(*-explicit-*)
};

/// The name and the "|"-separated choices of a `ChoiceKey` of any type.
struct NamedChoices {
  std::string_view name;
  std::string_view choices;
};

namespace key_validation {

// Every lesson file evaluates these functions for each key. They use raw character loops, because
// standard algorithms would add a third to its compile time.

/// Returns a text that ends with the list "<Enum::first, Enum::second, (Enum)2, ...>]".
template <auto... Enumerators>
consteval const char* get_signature() {
  return __PRETTY_FUNCTION__;
}

inline constexpr int max_enumerator_count = 16;

template <class Enum, int... Index>
consteval const char* get_enumerator_list(std::integer_sequence<int, Index...> /*indices*/) {
  return get_signature<static_cast<Enum>(Index)...>();
}

/// Advances `list` past its next element. Returns the element's identifier, which ends at a comma,
/// or null if the enum has no such value.
consteval const char* read_enumerator_name(const char*& list) {
  const char* name = nullptr;
  for (++list; *list != ',' && *list != '>'; ++list) {
    if (*list == ':') name = list + 1;
    if (*list == ')') name = nullptr;
  }
  return name;
}

/// Returns whether `choice` equals `name` up to its comma, with "-" for "_".
consteval bool is_spelled_like(std::string_view choice, const char* name) {
  for (const char character : choice) {
    if (*name++ != (character == '-' ? '_' : character)) return false;
  }
  return *name == ',';
}

/// Not constexpr, so that a call during constant evaluation is a compile error.
void report_choices_that_do_not_match_the_enumerators();

}  // namespace key_validation

/// The key of a choice parameter. `Value` is an enum, `std::string_view`, or `int` if the choices
/// are integers.
template <class Value>
struct ChoiceKey : Key<Value> {
  /// A choice that is not spelled like its enumerator.
  struct Alias {
    std::string_view choice;
    Value value;
  };

  std::string_view choices;

  /// For an enum, `choice_list` must spell all enumerators in order, with "-" for "_".
  consteval ChoiceKey(std::string_view key_name, std::string_view choice_list,
                      std::initializer_list<Alias> aliases = {})
      : Key<Value>{key_name}, choices(choice_list) {
    if constexpr (std::is_enum_v<Value>) {
      using namespace key_validation;
      const char* list =
          get_enumerator_list<Value>(std::make_integer_sequence<int, max_enumerator_count + 1>());
      for (int index = 0; const char* name = read_enumerator_name(list); ++index) {
        const std::string_view choice = choice_list.substr(0, choice_list.find('|'));
        choice_list.remove_prefix(choice.size() + (choice.size() < choice_list.size() ? 1 : 0));
        bool is_match = is_spelled_like(choice, name);
        for (const Alias& alias : aliases)
          is_match |= alias.value == static_cast<Value>(index) && alias.choice == choice;
        if (!is_match) report_choices_that_do_not_match_the_enumerators();
      }
      if (!choice_list.empty()) report_choices_that_do_not_match_the_enumerators();
    }
  }

  constexpr operator NamedChoices() const { return {this->name, choices}; }  // NOLINT(*-explicit-*)
};

}  // namespace pixelstep
