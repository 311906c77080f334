#pragma once

#include <optional>
#include <span>

#include "core/rect.hpp"
#include "core/vector.hpp"
#include "params/key.hpp"
#include "params/parameter.hpp"

namespace pixelstep {

/// Decodes a value of `ParameterState::to_query_string`.
std::string percent_decode(std::string_view text);

/// Holds a valid value for each parameter of the added tables. Accessing an unknown name aborts.
class ParameterState {
 public:
  struct Entry {
    const Parameter* parameter;
    ParameterValue value;
  };

  /// Adds the parameters of `table` with their default values. `table` must outlive this object.
  void add_table(std::span<const Parameter> table);

  std::span<const Entry> get_entries() const { return entries_; }

  /// Returns the parameter called `name`, or null.
  const Parameter* find_parameter(std::string_view name) const;

  /// Returns the value of `key`. A `std::string_view` is valid until that value changes.
  template <class Value>
  Value get(const Key<Value>& key) const {
    if constexpr (std::is_enum_v<Value>) {
      return static_cast<Value>(get_choice_index(key));
    } else {
      Value value{};
      read_value(get_entry(key), value);
      return value;
    }
  }

  /// Sets the value of `key`. Numbers are rounded and clamped to the parameter's range.
  template <class Value>
  void set(const Key<Value>& key, const std::type_identity_t<Value>& value) {
    if constexpr (std::is_enum_v<Value>) {
      set_choice_index(key, static_cast<int>(value));
    } else {
      write_value(key, value);
    }
  }

  /// Restores the default value of `name`.
  void reset(std::string_view name) { write_value(name, get_entry(name).parameter->default_text); }

  int get_choice_index(std::string_view name) const { return static_cast<int>(get_number(name)); }
  void set_choice_index(std::string_view name, int index) { set_numbers(name, {1.0 * index}); }

  // Untyped access, for code that iterates over a parameter table.
  const std::string& get_text(std::string_view name) const { return get_entry(name).value.text; }
  const std::vector<double>& get_numbers(std::string_view name) const {
    return get_entry(name).value.numbers;
  }
  double get_number(std::string_view name) const { return get_numbers(name)[0]; }
  bool has_choice(std::string_view name, std::string_view choice_name) const;

  // A string literal is not a key: the compiler could not detect its misspelling.
  void reset(const char*) = delete;
  void get_choice_index(const char*) const = delete;
  void set_choice_index(const char*, int) = delete;
  void get_text(const char*) const = delete;
  void get_numbers(const char*) const = delete;
  void get_number(const char*) const = delete;
  void has_choice(const char*, std::string_view) const = delete;
  void set_numbers(const char*, std::vector<double>) = delete;

  /// Returns true if `parameter` has a widget and its `visible_if` condition holds.
  bool is_widget_visible(const Parameter& parameter) const;

  /// Parses user input and sets the value, or returns an error message.
  std::expected<void, std::string> set_from_text(std::string_view name, std::string_view text);

  /// Sets values from a trusted query string such as "from=2,3&to=20,9". Aborts if it is invalid.
  void apply_query(std::string_view query);

  /// Sets a value from `numbers`, which are rounded and clamped.
  void set_numbers(std::string_view name, std::vector<double> numbers);

  /// Serializes the entries from index `first_entry` onward as a query string.
  std::string to_query_string(size_t first_entry = 0) const;

 private:
  static void read_value(const Entry& entry, bool& value);
  static void read_value(const Entry& entry, int& value);
  static void read_value(const Entry& entry, double& value);
  static void read_value(const Entry& entry, Pixel& value);
  static void read_value(const Entry& entry, Point& value);
  static void read_value(const Entry& entry, Vector3<double>& value);
  static void read_value(const Entry& entry, NumberList& value) { value = entry.value.numbers; }
  static void read_value(const Entry& entry, std::string_view& value) { value = entry.value.text; }
  template <class Value>
  static void read_value(const Entry& entry, std::optional<Value>& value) {
    if (!entry.value.numbers.empty()) read_value(entry, value.emplace());
  }

  void write_value(std::string_view name, bool value) { set_numbers(name, {value ? 1.0 : 0.0}); }
  void write_value(std::string_view name, int value);
  void write_value(std::string_view name, double value) { set_numbers(name, {value}); }
  void write_value(std::string_view name, Pixel value) {
    set_numbers(name, {1.0 * value.x, 1.0 * value.y});
  }
  void write_value(std::string_view name, Point value) { set_numbers(name, {value.x, value.y}); }
  void write_value(std::string_view name, Vector3<double> value) {
    set_numbers(name, {value.x, value.y, value.z});
  }
  void write_value(std::string_view name, const NumberList& value) { set_numbers(name, value); }
  void write_value(std::string_view name, std::string_view value);
  template <class Value>
  void write_value(std::string_view name, const std::optional<Value>& value) {
    value ? write_value(name, *value) : set_numbers(name, {});
  }

  const Entry& get_entry(std::string_view name) const;
  Entry& get_entry(std::string_view name);

  std::vector<Entry> entries_;
};

}  // namespace pixelstep
