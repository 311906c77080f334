#include "debugger/inspect/expression.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

using Node = Expression::Node;
using NodeKind = Expression::NodeKind;

/// Bounds the depth of the recursion.
constexpr size_t max_expression_size = 300;

struct BinaryOperator {
  std::string_view text;
  int precedence;
};

/// An operator precedes any that is its prefix.
constexpr std::array<BinaryOperator, 18> binary_operators = {{
    {"||", 1},
    {"&&", 2},
    {"==", 6},
    {"!=", 6},
    {"<=", 7},
    {">=", 7},
    {"<<", 8},
    {">>", 8},
    {"|", 3},
    {"^", 4},
    {"&", 5},
    {"<", 7},
    {">", 7},
    {"+", 9},
    {"-", 9},
    {"*", 10},
    {"/", 10},
    {"%", 10},
}};

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::vector<Node> nodes;

  /// Returns the text at which parsing failed, or nothing.
  std::optional<std::string_view> parse() {
    parse_binary(0);
    if (!trim_whitespace(rest_).empty()) fail();
    return failure_;
  }

 private:
  void fail() {
    if (!failure_) failure_ = trim_whitespace(rest_);
    rest_ = "";
  }

  bool accept(std::string_view token) {
    rest_ = trim_whitespace(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail();
  }

  size_t add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }

  std::string parse_name() {
    accept("");
    const auto end = std::ranges::find_if(rest_, [](unsigned char character) {
      return !std::isalnum(character) && character != '_' && character != ':' && character < 0x80;
    });
    const std::string name(rest_.begin(), end);
    if (name.empty()) fail();
    rest_ = rest_.substr(name.size());
    return name;
  }

  Number parse_number() {
    const std::string text(rest_);
    char* integer_end = nullptr;
    char* floating_end = nullptr;
    Number number = {false, static_cast<int64_t>(std::strtoull(text.c_str(), &integer_end, 0)),
                     std::strtod(text.c_str(), &floating_end)};
    number.is_floating = floating_end > integer_end;
    rest_.remove_prefix(std::max(floating_end, integer_end) - text.c_str());
    if (number.is_floating && accept("f")) number.floating = static_cast<float>(number.floating);
    rest_.remove_prefix(std::min(rest_.find_first_not_of("uUlL"), rest_.size()));
    return number;
  }

  size_t parse_primary() {
    if (accept("(")) {
      const size_t inner = parse_binary(0);
      expect(")");
      return inner;
    }
    if (rest_.size() >= 3 && rest_[0] == '\'' && rest_[2] == '\'') {
      const Number character = {false, rest_[1]};
      rest_.remove_prefix(3);
      return add({.kind = NodeKind::number, .number = character});
    }
    const size_t digit_index = rest_.starts_with('.') ? 1 : 0;
    if (rest_.size() > digit_index && rest_[digit_index] >= '0' && rest_[digit_index] <= '9') {
      return add({.kind = NodeKind::number, .number = parse_number()});
    }
    const std::string name = parse_name();
    if (name == "true" || name == "false" || name == "nullptr" || name == "NULL") {
      return add({.kind = NodeKind::number, .number = {false, name == "true"}});
    }
    return add({NodeKind::name, name});
  }

  size_t parse_unary() {
    for (const char* prefix : {"-", "!", "~", "*"}) {
      if (accept(prefix)) return add({NodeKind::unary, prefix, parse_unary()});
    }
    size_t operand = parse_primary();
    while (true) {
      if (accept("[")) {
        operand = add({NodeKind::subscript, "", operand, parse_binary(0)});
        expect("]");
      } else if (accept(".") || accept("->")) {
        const std::string name = parse_name();
        const bool is_size = name == "size" && accept("()");
        operand = add({is_size ? NodeKind::size : NodeKind::member, name, operand});
      } else {
        return operand;
      }
    }
  }

  size_t parse_binary(int min_precedence) {
    size_t left = parse_unary();
    while (true) {
      accept("");
      const auto found = std::ranges::find_if(binary_operators, [&](const BinaryOperator& item) {
        return rest_.starts_with(item.text);
      });
      if (found == binary_operators.end() || found->precedence <= min_precedence) return left;
      accept(found->text);
      left =
          add({NodeKind::binary, std::string(found->text), left, parse_binary(found->precedence)});
    }
  }

  std::string_view rest_;
  std::optional<std::string_view> failure_;
};

template <class T>
std::optional<bool> compare(std::string_view operation, T a, T b) {
  if (operation == "==") return a == b;
  if (operation == "!=") return a != b;
  if (operation == "<") return a < b;
  if (operation == "<=") return a <= b;
  if (operation == ">") return a > b;
  if (operation == ">=") return a >= b;
  return std::nullopt;
}

Expression::Result apply_floating(std::string_view operation, double a, double b) {
  if (const auto result = compare(operation, a, b)) return Number{false, *result};
  switch (operation[0]) {
    case '+': return Number{true, 0, a + b};
    case '-': return Number{true, 0, a - b};
    case '*': return Number{true, 0, a * b};
    case '/': return Number{true, 0, a / b};
    default: return std::unexpected(format_text("The operands of {} must be integers.", operation));
  }
}

Expression::Result apply_integer(std::string_view operation, int64_t a, int64_t b) {
  if (const auto result = compare(operation, a, b)) return Number{false, *result};
  const auto wrap = [](uint64_t bits) { return Number{false, static_cast<int64_t>(bits)}; };
  const auto bits = static_cast<uint64_t>(a);
  switch (operation[0]) {
    case '+': return wrap(bits + b);
    case '-': return wrap(bits - b);
    case '*': return wrap(bits * b);
    case '&': return wrap(bits & b);
    case '|': return wrap(bits | b);
    case '^': return wrap(bits ^ b);
    case '<': return wrap(bits << (b & 63));
    case '>': return Number{false, a >> (b & 63)};
    default:
      if (b == 0) return std::unexpected("The expression divides by zero.");
      if (b == -1) return wrap(operation == "/" ? 0 - bits : 0);
      return Number{false, operation == "/" ? a / b : a % b};
  }
}

std::optional<Number> find_enumerator(const DebugInfo& info, std::string_view name) {
  name = name.substr(name.rfind(':') + 1);
  for (const Type& type : info.types) {
    if (type.kind != TypeKind::enumeration) continue;
    const auto found = std::ranges::find(type.members, name, &Member::name);
    if (found != type.members.end()) return Number{false, found->bit_offset};
  }
  return std::nullopt;
}

}  // namespace

std::expected<Expression, std::string> Expression::parse(std::string_view text) {
  if (text.size() > max_expression_size) {
    return std::unexpected(format_text("The expression has {} characters; the limit is {}.",
                                       text.size(), max_expression_size));
  }
  Parser parser(text);
  if (const std::optional<std::string_view> failure = parser.parse()) {
    return std::unexpected(format_text(
        "The expression {} has a syntax error at {}. Calls, casts and assignments are not "
        "supported.",
        quote_text(text), failure->empty() ? "its end" : quote_text(*failure)));
  }
  Expression expression;
  expression.nodes_ = std::move(parser.nodes);
  return expression;
}

std::expected<Number, std::string> Expression::evaluate_number(const FrameView& frame,
                                                               size_t index) const {
  const Result result = evaluate(frame, index);
  if (!result) return std::unexpected(result.error());
  if (const Number* number = std::get_if<Number>(&*result)) return *number;
  const Object& object = std::get<Object>(*result);
  if (const std::optional<Number> number = frame.read_number(object)) return *number;
  return std::unexpected(format_text("A value of type {} cannot be read as a number here.",
                                     frame.get_info().types[object.type].name));
}

Expression::Result Expression::evaluate_access(const FrameView& frame, const Node& node) const {
  const Result base = evaluate(frame, node.left);
  if (!base) return base;
  const Object* object = std::get_if<Object>(&*base);
  if (!object) return std::unexpected("A number has no members or elements.");
  const Type& type = frame.get_info().resolve(object->type);
  std::optional<Elements> elements = frame.get_elements(*object);
  if (type.kind == TypeKind::pointer) {
    const int64_t address = frame.read_number(*object).value_or(Number{}).integer;
    elements = {type.element, static_cast<uint32_t>(address), 1};
  }
  if (node.kind == NodeKind::member) {
    const Object owner = elements ? frame.get_element(*elements, 0) : *object;
    if (const std::optional<Object> member = frame.find_member(owner, node.text)) return *member;
    return std::unexpected(format_text("{} has no member {}.", type.name, node.text));
  }
  if (!elements) return std::unexpected(format_text("{} is not an array or a pointer.", type.name));
  if (node.kind == NodeKind::size) return Number{false, elements->count};
  if (node.kind == NodeKind::unary) return frame.get_element(*elements, 0);
  const auto index = evaluate_number(frame, node.right);
  if (!index) return std::unexpected(index.error());
  if (index->is_floating) return std::unexpected("An index must be an integer.");
  return frame.get_element(*elements, index->integer);
}

Expression::Result Expression::evaluate_binary(const FrameView& frame, const Node& node) const {
  const auto left = evaluate_number(frame, node.left);
  if (!left) return std::unexpected(left.error());
  const bool is_logical = node.text == "&&" || node.text == "||";
  if (is_logical && (left->to_double() != 0) == (node.text == "||")) {
    return Number{false, node.text == "||"};
  }
  const auto right = evaluate_number(frame, node.right);
  if (!right) return std::unexpected(right.error());
  if (is_logical) return Number{false, right->to_double() != 0};
  return left->is_floating || right->is_floating
             ? apply_floating(node.text, left->to_double(), right->to_double())
             : apply_integer(node.text, left->integer, right->integer);
}

Expression::Result Expression::evaluate(const FrameView& frame, size_t index) const {
  const Node& node = nodes_[index];
  if (node.kind == NodeKind::number) return node.number;
  if (node.kind == NodeKind::binary) return evaluate_binary(frame, node);
  if (node.kind == NodeKind::name) {
    if (const std::optional<Object> object = frame.find_name(node.text)) return *object;
    if (const auto enumerator = find_enumerator(frame.get_info(), node.text)) return *enumerator;
    return std::unexpected(format_text("There is no variable {} in scope at line {} of {}.",
                                       node.text, frame.get_site().line,
                                       frame.get_function().name));
  }
  if (node.kind != NodeKind::unary || node.text == "*") return evaluate_access(frame, node);
  const auto operand = evaluate_number(frame, node.left);
  if (!operand) return std::unexpected(operand.error());
  if (node.text == "!") return Number{false, operand->to_double() == 0};
  if (operand->is_floating) return apply_floating(node.text, 0, operand->floating);
  return apply_integer("-", node.text == "~" ? -1 : 0, operand->integer);
}

}  // namespace pixelstep::debugger
