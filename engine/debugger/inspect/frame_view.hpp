// Typed access to the variables of one call in a stopped program.
#pragma once

#include <optional>
#include <string_view>

#include "debugger/run/execution.hpp"

namespace pixelstep::debugger {

/// A typed place in the program's memory, or a constant without one.
struct Object {
  TypeIndex type = 0;
  uint32_t address = 0;
  uint32_t bit_offset = 0;  ///< of a bit field, from `address`
  uint32_t bit_count = 0;
  std::optional<uint64_t> constant_bits;
};

struct NamedObject {
  std::string_view name;
  Object object;
  int line = 0;
  bool is_parameter = false;
};

/// A value of C's arithmetic, with every integer type widened to 64 bits.
struct Number {
  bool is_floating = false;
  int64_t integer = 0;
  double floating = 0;

  double to_double() const { return is_floating ? floating : static_cast<double>(integer); }
};

/// The elements of an array or a vector.
struct Elements {
  TypeIndex type = 0;
  uint32_t address = 0;
  uint32_t count = 0;
};

class FrameView {
 public:
  /// Empty for the root of the shadow stack, and for a damaged frame.
  static std::optional<FrameView> create(const RunSetup& setup, Memory& memory, uint32_t address);

  std::optional<FrameView> get_caller() const;
  const DebugInfo& get_info() const { return setup_->info; }
  Memory& get_memory() const { return *memory_; }
  const Site& get_site() const { return *site_; }
  const Function& get_function() const { return get_info().functions[site_->function]; }
  StatementIndex get_entry_statement() const { return header_.entry_statement; }

  /// The variables that are in scope, declared and not shadowed, then the static ones.
  std::vector<NamedObject> list_variables() const;
  std::vector<NamedObject> list_globals() const;

  /// Looks up a variable, then a member of `*this`, then a global.
  std::optional<Object> find_name(std::string_view name) const;

  /// The members of a struct, with those of its base classes and anonymous unions.
  std::vector<NamedObject> list_members(const Object& object) const;
  std::optional<Object> find_member(const Object& object, std::string_view name) const;

  /// Empty unless `object` is an array or a vector.
  std::optional<Elements> get_elements(const Object& object) const;
  Object get_element(const Elements& elements, int64_t index) const;

  /// What `pointer` points to: the array of a caller or a global that starts there, or else one
  /// element. Empty for a null pointer, and for a pointer to void.
  std::optional<Elements> get_pointed_elements(const Object& pointer) const;

  /// Empty unless `object` is a readable scalar or pointer.
  std::optional<Number> read_number(const Object& object) const;

  /// The size in bytes, also of a variable-length array.
  uint32_t get_size(TypeIndex type) const;

 private:
  FrameView(const RunSetup& setup, Memory& memory, uint32_t address, const GuestFrame& header,
            const Site& site)
      : setup_(&setup), memory_(&memory), address_(address), header_(header), site_(&site) {}

  bool is_in_scope(uint32_t variable_index) const;
  Object get_variable(uint32_t index) const;
  Object get_global(size_t index) const;
  Object follow_reference(Object object) const;
  uint32_t get_element_count(const Type& array) const;
  void append_members(const Object& object, int depth, std::vector<NamedObject>& members) const;

  const RunSetup* setup_;
  Memory* memory_;
  uint32_t address_;
  GuestFrame header_;
  const Site* site_;
};

}  // namespace pixelstep::debugger
