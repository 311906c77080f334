// Rewrites single instructions: float-to-integer conversions, and checks for undefined behavior.
#include "debugger/instrument/unit_context.hpp"

namespace pixelstep::debugger {
namespace {

using std::to_string;

enum class Access : uint8_t { none, load, store };

/// The operand without its type and attributes.
std::string_view get_value(std::string_view operand) {
  const size_t expression = operand.find("getelementptr ");
  return operand.substr(expression != operand.npos ? expression : operand.rfind(' ') + 1);
}

/// The operands of a `getelementptr` instruction: its type, its base and its indices.
std::vector<std::string_view> parse_element_pointer(std::string_view operation) {
  for (const std::string_view word : {"getelementptr ", "inbounds ", "nuw "}) {
    if (operation.starts_with(word)) operation.remove_prefix(word.size());
  }
  return split_operands(operation);
}

/// How the instructions after `body[index]` use the address that it computes. Taking the address
/// one past an array's end is legal, so only an access is checked.
Access find_access(std::span<const Instruction> body, size_t index) {
  constexpr size_t max_distance = 40;
  std::string use = "ptr " + std::string(take_until(body[index].text, " "));
  for (const Instruction& next :
       body.subspan(index + 1).first(std::min(max_distance, body.size() - index - 1))) {
    const std::string_view text = next.text;
    if (text.contains("@llvm.memcpy") || text.contains("aSE")) {  // a struct's assignment
      const auto arguments = split_operands(skip_past(skip_past(text, "@"), "("));
      if (get_value(arguments[0]) == get_value(use)) return Access::store;
      if (arguments.size() > 1 && get_value(arguments[1]) == get_value(use)) return Access::load;
    }
    if (!text.contains(use + ",")) continue;
    if (text.starts_with("store ")) {
      return text.starts_with("store " + use) ? Access::none : Access::store;
    }
    if (text.contains(" = load ")) return Access::load;
    if (!text.contains(" = getelementptr ")) break;
    use = "ptr " + std::string(take_until(text, " "));
  }
  return Access::none;
}

void emit_conversion(UnitContext& context, std::string_view result, std::string_view operation,
                     bool is_checked) {
  // "fptosi float %5 to i32"
  const std::string_view source = skip_past(operation, " ");
  const std::string_view type = take_until(source, " ");
  const int64_t bit_count = parse_integer(skip_past(source, " to i"));
  const bool is_signed = operation.starts_with("fptosi");
  if ((type != "float" && type != "double") || bit_count > 64 || (bit_count == 64 && !is_signed)) {
    return context.emit({result, " = ", operation});
  }
  std::string value(take_until(skip_past(source, " "), " "));
  if (type == "float") {
    const std::string narrow = std::exchange(value, context.create_temporary());
    context.emit({value, " = fpext float ", narrow, " to double"});
  }
  if (is_checked) {
    context.emit({"call void @pixelstep_check_conversion(double ", value, ", i32 ",
                  to_string(is_signed ? -bit_count : bit_count), ")"});
  }
  // x86-64 converts to a signed register that holds the whole range, and keeps the low bits.
  const int register_size = bit_count + !is_signed > 32 ? 64 : 32;
  const std::string wide_type = "i" + to_string(register_size);
  const std::string wide =
      bit_count == register_size ? std::string(result) : context.create_temporary();
  context.emit(
      {wide, " = call ", wide_type, " @pixelstep_truncate_", wide_type, "(double ", value, ")"});
  if (bit_count != register_size) {
    context.emit({result, " = trunc ", wide_type, " ", wide, " to i", to_string(bit_count)});
  }
}

void emit_arithmetic_check(UnitContext& context, std::string_view operation) {
  const bool is_division = operation.starts_with("fdiv ");
  const std::string_view typed_operands = skip_past(operation, is_division ? " " : " nsw ");
  const std::string_view type = take_until(typed_operands, " ");
  const std::vector<std::string_view> operands = split_operands(typed_operands);
  if (is_division && (type == "float" || type == "double") && operands[1].starts_with('%')) {
    context.emit({"call void @pixelstep_check_", type, "_division(", operands[0], ", ", type, " ",
                  operands[1], ")"});
  } else if (type == "i32" || type == "i64") {
    const char symbol = operation[0] == 'a' ? '+' : operation[0] == 's' ? '-' : '*';
    context.emit({"call void @pixelstep_check_", type, "(", operands[0], ", ", type, " ",
                  operands[1], ", i32 ", to_string(symbol), ")"});
  }
}

void emit_element_check(UnitContext& context, std::string_view result, std::string_view operation,
                        std::span<const Instruction> body, size_t index) {
  const std::vector<std::string_view> operands = parse_element_pointer(operation);
  if (!operands.back().starts_with("i32 %") || !operands[1].starts_with("ptr ")) return;
  const Access access = find_access(body, index);
  if (access == Access::none) return;
  const std::string_view is_stored = access == Access::store ? "1" : "0";
  // An array of 0 or 1 elements at the end of a struct is a flexible one.
  const int64_t count = operands[0].starts_with('[') ? parse_integer(operands[0].substr(1)) : 0;
  if (operands.size() == 4 && count > 1) {
    context.emit({"call void @pixelstep_check_index(", operands[1], ", ", operands[3], ", i32 ",
                  to_string(count), ", i32 ", is_stored, ")"});
  } else if (operands.size() == 3) {
    context.emit({"call void @pixelstep_check_pointer(", operands[1], ", ptr ", result, ", i32 ",
                  is_stored, ")"});
  }
}

/// Checks a call of `operator[]` of `std::vector` or `std::array`.
void emit_subscript_check(UnitContext& context, std::string_view operation,
                          std::span<const Instruction> body, size_t index) {
  const std::string_view callee = skip_past(operation, " ptr @_ZN");
  const std::string_view name = take_until(callee, "(");
  const std::string_view class_name = name.substr(name.starts_with('K'));
  const bool is_vector = class_name.starts_with("St3__26vectorI");
  if (!(is_vector || class_name.starts_with("St3__25arrayI")) || !name.contains("EixB")) return;
  const auto arguments = split_operands(skip_past(callee, "("));
  const std::string_view return_type = operation.substr(0, operation.find('@'));
  const int64_t element_size = parse_integer(skip_past(return_type, "dereferenceable("));
  const Access access = find_access(body, index);
  if (arguments.size() != 2 || element_size == 0 || access == Access::none) return;
  const int64_t array_size = parse_integer(skip_past(arguments[0], "dereferenceable("));
  context.emit({"call void @pixelstep_check_", is_vector ? "vector" : "index", "(ptr ",
                get_value(arguments[0]), ", i32 ", get_value(arguments[1]), ", i32 ",
                to_string(is_vector ? element_size : array_size / element_size), ", i32 ",
                access == Access::store ? "1" : "0", ")"});
}

}  // namespace

void emit_instruction(UnitContext& context, std::span<const Instruction> body, size_t index,
                      bool is_checked) {
  const std::string_view text = body[index].text;
  if (!text.starts_with('%')) return context.emit({text});
  const std::string_view result = take_until(text, " ");
  const std::string_view operation = skip_past(text, " = ");
  if (operation.starts_with("fptosi ") || operation.starts_with("fptoui ")) {
    return emit_conversion(context, result, operation, is_checked);
  }
  context.emit({text});
  if (!is_checked) return;
  if (operation.starts_with("add nsw ") || operation.starts_with("sub nsw ") ||
      operation.starts_with("mul nsw ") || operation.starts_with("fdiv ")) {
    emit_arithmetic_check(context, operation);
  } else if (operation.starts_with("getelementptr ")) {
    emit_element_check(context, result, operation, body, index);
  } else if (operation.starts_with("call ")) {
    emit_subscript_check(context, operation, body, index);
  }
}

}  // namespace pixelstep::debugger
