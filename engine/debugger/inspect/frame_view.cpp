#include "debugger/inspect/frame_view.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace pixelstep::debugger {
namespace {

constexpr int max_nesting_depth = 16;
constexpr size_t max_member_count = 1000;

/// The nearest double below the magnitude of an IEEE 754 binary128 number, WebAssembly's
/// `long double`.
double convert_quadruple(uint64_t low, uint64_t high) {
  const int exponent = static_cast<int>(high >> 48 & 0x7FFF);
  const uint64_t fraction = (high << 16 | low >> 48) >> 12;
  const double magnitude =
      exponent == 0 ? 0 : std::ldexp(static_cast<double>(fraction | 1ULL << 52), exponent - 16435);
  if (exponent == 0x7FFF && fraction != 0) return NAN;
  return high >> 63 ? -magnitude : magnitude;
}

bool matches_name(std::string_view qualified_name, std::string_view name) {
  return qualified_name == name ||
         (qualified_name.ends_with(name) &&
          qualified_name.substr(0, qualified_name.size() - name.size()).ends_with("::"));
}

}  // namespace

std::optional<FrameView> FrameView::create(const RunSetup& setup, Memory& memory,
                                           uint32_t address) {
  if (address <= guest_root_frame_address) return std::nullopt;
  const std::optional<GuestFrame> header = memory.read<GuestFrame>(address);
  const Site* site = header ? setup.info.find_site(header->site_id) : nullptr;
  if (!site || header->previous >= address) return std::nullopt;
  return FrameView(setup, memory, address, *header, *site);
}

std::optional<FrameView> FrameView::get_caller() const {
  return create(*setup_, *memory_, header_.previous);
}

bool FrameView::is_in_scope(uint32_t variable_index) const {
  const Function& function = get_function();
  const LocalVariable& variable = function.variables[variable_index];
  uint32_t scope = site_->scope;
  while (scope > variable.scope) scope = function.scope_parents[scope];
  return scope == variable.scope && !variable.is_artificial;
}

Object FrameView::follow_reference(Object object) const {
  // A variable that is passed indirectly can be a reference to a reference.
  for (int depth = 0; depth < 2; ++depth) {
    const Type& type = get_info().resolve(object.type);
    if (type.kind != TypeKind::reference) break;
    object = {type.element, memory_->read<uint32_t>(object.address).value_or(0)};
  }
  return object;
}

Object FrameView::get_variable(uint32_t index) const {
  const uint32_t slot = address_ + sizeof(GuestFrame) + 4 * index;
  return follow_reference(
      {get_function().variables[index].type, memory_->read<uint32_t>(slot).value_or(0)});
}

Object FrameView::get_global(size_t index) const {
  const GlobalVariable& global = get_info().globals[index];
  if (global.slot == no_index) return {.type = global.type, .constant_bits = global.constant_bits};
  return follow_reference({global.type, setup_->global_addresses[index]});
}

std::vector<NamedObject> FrameView::list_variables() const {
  const Function& function = get_function();
  std::vector<NamedObject> variables;
  for (uint32_t index = 0; index < site_->declared_count; ++index) {
    if (!is_in_scope(index)) continue;
    const LocalVariable& variable = function.variables[index];
    std::erase_if(variables, [&](const NamedObject& outer) { return outer.name == variable.name; });
    variables.push_back({variable.name, get_variable(index), variable.line, variable.is_parameter});
  }
  std::ranges::stable_partition(variables, &NamedObject::is_parameter);
  for (size_t index = 0; index < get_info().globals.size(); ++index) {
    const GlobalVariable& global = get_info().globals[index];
    if (global.function == function.name && global.file == function.file &&
        global.line >= function.line && global.line < site_->line &&
        !std::ranges::contains(variables, global.name, &NamedObject::name)) {
      variables.push_back({global.name, get_global(index), global.line});
    }
  }
  return variables;
}

std::vector<NamedObject> FrameView::list_globals() const {
  // Each translation unit can have a static global of one name: the frame's own unit comes first.
  const uint32_t unit = header_.site_id >> guest_unit_shift;
  std::vector<NamedObject> globals;
  for (const bool is_own_unit : {true, false}) {
    for (size_t index = 0; index < get_info().globals.size(); ++index) {
      const GlobalVariable& global = get_info().globals[index];
      if (global.function.empty() && (global.unit == unit) == is_own_unit &&
          !std::ranges::contains(globals, global.name, &NamedObject::name)) {
        globals.push_back({global.name, get_global(index), global.line});
      }
    }
  }
  return globals;
}

std::optional<Object> FrameView::find_name(std::string_view name) const {
  const Function& function = get_function();
  for (uint32_t index = site_->declared_count; index-- > 0;) {
    if (function.variables[index].name == name && is_in_scope(index)) return get_variable(index);
  }
  if (site_->declared_count > 0 && function.variables[0].name == "this") {
    const Object pointer = get_variable(0);
    const Object self = {get_info().resolve(pointer.type).element,
                         memory_->read<uint32_t>(pointer.address).value_or(0)};
    if (const std::optional<Object> member = find_member(self, name)) return member;
  }
  std::optional<Object> found;
  int best_rank = 0;
  for (size_t index = 0; index < get_info().globals.size(); ++index) {
    const GlobalVariable& global = get_info().globals[index];
    if (!matches_name(global.name, name)) continue;
    if (!global.function.empty() && global.function != function.name) continue;
    const int rank =
        1 + (global.unit == header_.site_id >> guest_unit_shift) + 2 * !global.function.empty();
    if (rank > best_rank) found = get_global(index);
    best_rank = std::max(best_rank, rank);
  }
  return found;
}

void FrameView::append_members(const Object& object, int depth,
                               std::vector<NamedObject>& members) const {
  const Type& type = get_info().resolve(object.type);
  if (type.kind != TypeKind::structure || depth > max_nesting_depth) return;
  for (const Member& member : type.members) {
    if (members.size() >= max_member_count) return;
    const Object child = {member.type,
                          object.address + static_cast<uint32_t>(member.bit_offset / 8),
                          static_cast<uint32_t>(member.bit_offset & 7), member.bit_count};
    if (member.name.empty()) {
      append_members(child, depth + 1, members);
    } else {
      members.push_back({member.name, follow_reference(child)});
    }
  }
}

std::vector<NamedObject> FrameView::list_members(const Object& object) const {
  std::vector<NamedObject> members;
  append_members(object, 0, members);
  return members;
}

std::optional<Object> FrameView::find_member(const Object& object, std::string_view name) const {
  std::optional<Object> found;
  for (const NamedObject& member : list_members(object)) {
    if (member.name == name) found = member.object;
  }
  return found;
}

uint32_t FrameView::get_element_count(const Type& array) const {
  if (array.count_variable.empty()) return array.element_count;
  const std::vector<LocalVariable>& variables = get_function().variables;
  const auto count = std::ranges::find(variables, array.count_variable, &LocalVariable::name);
  if (count == variables.end()) return 0;
  return memory_->read<uint32_t>(get_variable(count - variables.begin()).address).value_or(0);
}

uint32_t FrameView::get_size(TypeIndex type_index) const {
  uint32_t count = 1;
  for (int depth = 0; depth < max_nesting_depth; ++depth) {
    const Type& type = get_info().resolve(type_index);
    if (type.kind != TypeKind::array) return count * type.size;
    count *= get_element_count(type);
    type_index = type.element;
  }
  return 0;
}

std::optional<Elements> FrameView::get_elements(const Object& object) const {
  const Type& type = get_info().resolve(object.type);
  if (type.kind == TypeKind::array) {
    return Elements{type.element, object.address, get_element_count(type)};
  }
  if (type.kind != TypeKind::vector) return std::nullopt;
  const auto [begin, end] =
      memory_->read<std::array<uint32_t, 2>>(object.address).value_or(std::array{0u, 0u});
  const uint32_t element_size = get_size(type.element);
  return Elements{type.element, begin,
                  element_size != 0 && end >= begin ? (end - begin) / element_size : 0};
}

Object FrameView::get_element(const Elements& elements, int64_t index) const {
  return {elements.type, elements.address + static_cast<uint32_t>(index) * get_size(elements.type)};
}

std::optional<Elements> FrameView::get_pointed_elements(const Object& pointer) const {
  const TypeIndex type = get_info().resolve(pointer.type).element;
  const uint32_t address = memory_->read<uint32_t>(pointer.address).value_or(0);
  const uint32_t size = get_size(type);
  if (address < guest_guard_size || size == 0) return std::nullopt;
  const auto count_in = [&](const FrameView& frame, const std::vector<NamedObject>& variables) {
    for (const NamedObject& variable : variables) {
      const std::optional<Elements> elements = frame.get_elements(variable.object);
      if (elements && elements->address == address && frame.get_size(elements->type) == size) {
        return elements->count;
      }
    }
    return 0u;
  };
  uint32_t count = count_in(*this, list_globals());
  std::optional<FrameView> frame = *this;
  for (int depth = 0; frame && count == 0 && depth < max_nesting_depth; ++depth) {
    count = count_in(*frame, frame->list_variables());
    frame = frame->get_caller();
  }
  return Elements{type, address, std::max(count, 1u)};
}

std::optional<Number> FrameView::read_number(const Object& object) const {
  const Type& type = get_info().resolve(object.type);
  if (type.kind < TypeKind::signed_integer || type.kind > TypeKind::pointer) return std::nullopt;
  // The first member of a smart pointer is its raw pointer.
  const uint32_t size = type.kind == TypeKind::pointer ? 4 : type.size;
  uint32_t bit_count = object.bit_count != 0 ? object.bit_count : 8 * size;
  std::array<uint64_t, 2> words = {object.constant_bits.value_or(0), 0};
  const uint32_t byte_count = (object.bit_offset + bit_count + 7) / 8;
  if (bit_count == 0 || byte_count > sizeof words) return std::nullopt;
  if (!object.constant_bits &&
      (object.address < guest_guard_size ||
       !memory_->read(object.address, {reinterpret_cast<uint8_t*>(words.data()), byte_count}))) {
    return std::nullopt;
  }
  if (type.kind == TypeKind::floating) {
    return Number{true, 0,
                  size == 4   ? std::bit_cast<float>(static_cast<uint32_t>(words[0]))
                  : size == 8 ? std::bit_cast<double>(words[0])
                              : convert_quadruple(words[0], words[1])};
  }
  bit_count = std::min(bit_count, 64u);
  const uint64_t top_aligned = words[0] >> object.bit_offset << (64 - bit_count);
  const bool is_signed =
      type.kind == TypeKind::signed_integer ||
      (type.kind == TypeKind::enumeration &&
       std::ranges::any_of(type.members, [](const Member& item) { return item.bit_offset < 0; }));
  return Number{false, is_signed ? static_cast<int64_t>(top_aligned) >> (64 - bit_count)
                                 : static_cast<int64_t>(top_aligned >> (64 - bit_count))};
}

}  // namespace pixelstep::debugger
