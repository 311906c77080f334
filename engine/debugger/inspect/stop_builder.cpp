#include "debugger/inspect/stop_builder.hpp"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <utility>

#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

constexpr int max_value_depth = 4;
constexpr uint32_t max_expanded_count = 1000;
constexpr int max_node_count = 5000;  ///< of one variable
constexpr size_t max_summary_size = 80;
constexpr uint32_t max_string_size = 200;

std::string print_number(const char* pattern, auto... arguments) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), pattern, arguments...);
  return text.data();
}

/// The fewest digits that read back as the same value of the variable's own type.
std::string format_floating(double value, bool is_single) {
  if (std::isnan(value)) return "NaN";
  std::string text;
  for (int digit_count = is_single ? 6 : 15; digit_count <= 17; ++digit_count) {
    text = print_number("%.*g", digit_count, value);
    const double parsed = std::strtod(text.c_str(), nullptr);
    if ((is_single ? static_cast<float>(parsed) : parsed) == value) break;
  }
  return text;
}

std::string quote_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char character : text) {
    if (character == '\n') {
      quoted += "\\n";
    } else if (character < ' ' || character == 0x7F) {
      quoted += print_number("\\x%02X", character);
    } else {
      quoted += static_cast<char>(character);
    }
  }
  return quoted + (text.size() == max_string_size ? "...\"" : "\"");
}

class Describer {
 public:
  Describer(const FrameView& frame, const DescribeOptions& options)
      : frame_(frame), info_(frame.get_info()), options_(options) {}

  Value describe(const Object& object, std::string name, std::string expression, int depth) {
    --node_budget_;
    Value value = {std::move(name), std::move(expression), info_.types[object.type].name};
    const bool is_expanded = std::ranges::contains(options_.expanded, value.expression);
    if (is_expanded) depth = 0;
    const Type& type = info_.resolve(object.type);
    if (object.address < guest_guard_size && !object.constant_bits) {
      value.text = "invalid address";
    } else if (type.kind == TypeKind::structure) {
      value.kind = ValueKind::structure;
      add_members(value, object, value.expression + ".", depth);
      value.text = summarize(value);
    } else if (const std::optional<Elements> elements = frame_.get_elements(object)) {
      value.kind = ValueKind::array;
      add_elements(value, *elements, is_expanded, depth);
      value.text = summarize(value);
    } else if (type.kind == TypeKind::string) {
      value.kind = ValueKind::string;
      value.text = quote_string(read_string(object.address));
    } else if (const std::optional<Number> number = frame_.read_number(object)) {
      describe_number(value, type, *number);
      const bool follows = is_expanded || value.name == "this" ||
                           (options_.follows_pointers && value.name == value.expression);
      if (type.kind == TypeKind::pointer) describe_pointer(value, object, follows, depth);
    } else {
      value.text = type.kind <= TypeKind::declaration ? "{...}" : "invalid address";
    }
    return value;
  }

 private:
  static void describe_number(Value& value, const Type& type, const Number& number) {
    value.number = number.to_double();
    value.kind = ValueKind::integer;
    value.text = std::to_string(number.integer);
    if (type.kind == TypeKind::floating) {
      value.kind = ValueKind::floating;
      value.text = format_floating(number.floating, type.size == 4);
    } else if (type.kind == TypeKind::unsigned_integer) {
      value.number = static_cast<double>(static_cast<uint64_t>(number.integer));
      value.text = std::to_string(static_cast<uint64_t>(number.integer));
    } else if (type.kind == TypeKind::boolean) {
      value.kind = ValueKind::boolean;
      value.text = number.integer != 0 ? "true" : "false";
    } else if (type.kind == TypeKind::enumeration) {
      value.kind = ValueKind::enumeration;
      const auto found = std::ranges::find(type.members, number.integer, &Member::bit_offset);
      if (found != type.members.end()) value.text = found->name;
    }
  }

  void describe_pointer(Value& value, const Object& pointer, bool follows, int depth) {
    const auto address = static_cast<uint32_t>(value.number);
    const TypeIndex target = info_.resolve(pointer.type).element;
    value.kind = ValueKind::pointer;
    value.text = address == 0 ? "null" : print_number("0x%" PRIX32, address);
    if (address < guest_guard_size || frame_.get_size(target) == 0) return;
    if (info_.resolve(target).name == "char") {
      value.kind = ValueKind::string;
      value.text = quote_string(frame_.get_memory().read_text(address, max_string_size));
      return;
    }
    value.child_count = 1;
    if (!follows || depth >= max_value_depth) return;
    std::optional<Elements> elements = frame_.get_pointed_elements(pointer);
    if (!elements) return;
    if (value.name == "this") elements->count = 1;
    if (elements->count == 1 && info_.resolve(target).kind == TypeKind::structure) {
      add_members(value, frame_.get_element(*elements, 0), value.expression + "->", depth);
    } else {
      add_elements(value, *elements, !options_.follows_pointers, depth);
    }
    value.text += " " + summarize(value);
  }

  /// Reads libc++'s `std::string`, whose last byte has the size of a short one.
  std::string read_string(uint32_t address) const {
    Memory& memory = frame_.get_memory();
    const uint8_t last_byte = memory.read<uint8_t>(address + 11).value_or(0);
    if (last_byte < 0x80) return memory.read_text(address, std::min<uint32_t>(last_byte, 11));
    return memory.read_text(
        memory.read<uint32_t>(address).value_or(0),
        std::min(memory.read<uint32_t>(address + 4).value_or(0), max_string_size));
  }

  void add_members(Value& value, const Object& object, const std::string& prefix, int depth) {
    const std::vector<NamedObject> members = frame_.list_members(object);
    value.child_count = members.size();
    for (const NamedObject& member : members) {
      if (depth >= max_value_depth || node_budget_ <= 0) break;
      const std::string name(member.name);
      value.children.push_back(describe(member.object, name, prefix + name, depth + 1));
    }
  }

  void add_elements(Value& value, const Elements& elements, bool is_expanded, int depth) {
    value.child_count = elements.count;
    const bool is_long = !is_expanded && elements.count > options_.max_element_count;
    // Listing the first rows of an image, each with its first pixels, would slow down every step.
    if (is_long && is_in_long_array_) return;
    const bool was_in_long_array = std::exchange(is_in_long_array_, is_in_long_array_ || is_long);
    const uint32_t count =
        std::min(elements.count, is_expanded ? max_expanded_count : options_.max_element_count);
    for (uint32_t index = 0; index < count && depth < max_value_depth && node_budget_ > 0;
         ++index) {
      const std::string name = "[" + std::to_string(index) + "]";
      value.children.push_back(
          describe(frame_.get_element(elements, index), name, value.expression + name, depth + 1));
    }
    is_in_long_array_ = was_in_long_array;
  }

  static std::string summarize(const Value& value) {
    std::string text;
    uint32_t shown_count = 0;
    for (const Value& child : value.children) {
      const std::string item = child.name[0] == '[' ? child.text : child.name + "=" + child.text;
      if (text.size() + item.size() > max_summary_size) break;
      text += (shown_count++ == 0 ? "" : ", ") + item;
    }
    if (shown_count == value.child_count) return "{" + text + "}";
    text = "{" + text + (shown_count == 0 ? "...}" : ", ...}");
    if (value.kind != ValueKind::array) return text;
    return format_text("{} {}", format_count(value.child_count, "element"), text);
  }

  const FrameView& frame_;
  const DebugInfo& info_;
  const DescribeOptions& options_;
  int node_budget_ = max_node_count;
  bool is_in_long_array_ = false;
};

std::vector<Variable> describe_variables(const FrameView& frame,
                                         const std::vector<NamedObject>& objects,
                                         const DescribeOptions& options) {
  std::vector<Variable> variables;
  variables.reserve(objects.size());
  for (const NamedObject& item : objects) {
    variables.push_back(
        {describe_value(frame, item.object, item.name, options), item.line, item.is_parameter});
  }
  return variables;
}

/// Whether a function only stores the pixel that its caller chose.
bool is_pixel_setter(const Function& function) {
  std::string name = to_lowercase(function.name.substr(function.name.rfind(':') + 1));
  std::erase(name, '_');
  constexpr std::array<std::string_view, 13> setter_names = {
      "set",        "put",        "plot",        "pset",      "setpixel",  "putpixel", "drawpixel",
      "writepixel", "writecolor", "writecolour", "plotpixel", "drawpoint", "setcolor"};
  constexpr uint32_t max_setter_site_count = 7;
  // C has no namespaces, so a longer name can have a prefix: `framebuffer_set_color`.
  const auto matches = [&](std::string_view setter) {
    return setter.size() > 4 ? name.ends_with(setter) : name == setter;
  };
  return std::ranges::any_of(setter_names, matches) || name.starts_with("operator") ||
         (!function.has_loop && function.site_count <= max_setter_site_count);
}

void mark_changes(Value& value, const Value* baseline) {
  value.is_changed = !baseline || value.text != baseline->text;
  for (size_t index = 0; index < value.children.size(); ++index) {
    const bool existed = baseline && index < baseline->children.size();
    mark_changes(value.children[index], existed ? &baseline->children[index] : nullptr);
    value.is_changed |= value.children[index].is_changed;
  }
}

void mark_changes(std::vector<Variable>& variables, const std::vector<Variable>& baseline) {
  for (Variable& variable : variables) {
    const auto found = std::ranges::find_if(baseline, [&](const Variable& other) {
      return other.value.name == variable.value.name && other.line == variable.line;
    });
    mark_changes(variable.value, found == baseline.end() ? nullptr : &found->value);
  }
}

}  // namespace

Value describe_value(const FrameView& frame, const Expression::Operand& operand,
                     std::string_view expression, const DescribeOptions& options) {
  const std::string name(expression);
  if (const Object* object = std::get_if<Object>(&operand)) {
    return Describer(frame, options).describe(*object, name, name, 0);
  }
  const Number& number = std::get<Number>(operand);
  if (number.is_floating) {
    return {name,
            name,
            "double",
            ValueKind::floating,
            format_floating(number.floating, false),
            number.floating};
  }
  return {name,
          name,
          "long long",
          ValueKind::integer,
          std::to_string(number.integer),
          number.to_double()};
}

Stop build_stop(const RunSetup& setup, Memory& memory, const Position& position,
                const DescribeOptions& options) {
  Stop stop = {position.statement, position.is_return};
  std::optional<FrameView> frame = FrameView::create(setup, memory, position.frame);
  if (frame && options.has_globals) {
    stop.globals = describe_variables(*frame, frame->list_globals(), options);
  }
  for (; frame; frame = frame->get_caller(), ++stop.depth) {
    if (stop.depth >= options.max_frame_count) continue;
    if (stop.drawing_frame_index == stop.depth && is_pixel_setter(frame->get_function())) {
      ++stop.drawing_frame_index;
    }
    stop.frames.push_back({frame->get_function().name, setup.info.get_location(frame->get_site()),
                           frame->get_entry_statement(),
                           describe_variables(*frame, frame->list_variables(), options)});
  }
  if (!stop.frames.empty()) {
    stop.drawing_frame_index = std::min<uint32_t>(stop.drawing_frame_index, stop.frames.size() - 1);
  }
  return stop;
}

void mark_changes(Stop& stop, const Stop& baseline) {
  for (Frame& frame : stop.frames) {
    const auto same_call =
        std::ranges::find(baseline.frames, frame.entry_statement, &Frame::entry_statement);
    if (same_call != baseline.frames.end()) mark_changes(frame.variables, same_call->variables);
  }
  if (!baseline.globals.empty()) mark_changes(stop.globals, baseline.globals);
}

}  // namespace pixelstep::debugger
