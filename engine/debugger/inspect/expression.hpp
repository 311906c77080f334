// C expressions without calls, casts or assignments: breakpoint conditions, charts and watches.
#pragma once

#include <expected>
#include <variant>

#include "debugger/inspect/frame_view.hpp"

namespace pixelstep::debugger {

class Expression {
 public:
  using Operand = std::variant<Object, Number>;
  using Result = std::expected<Operand, std::string>;

  static std::expected<Expression, std::string> parse(std::string_view text);

  Result evaluate(const FrameView& frame) const { return evaluate(frame, nodes_.size() - 1); }
  std::expected<Number, std::string> evaluate_number(const FrameView& frame) const {
    return evaluate_number(frame, nodes_.size() - 1);
  }

  enum class NodeKind : uint8_t { number, name, member, size, subscript, unary, binary };

  struct Node {
    NodeKind kind;
    std::string text;  ///< a name or an operator
    size_t left = 0;
    size_t right = 0;
    Number number;
  };

 private:
  Result evaluate(const FrameView& frame, size_t index) const;
  std::expected<Number, std::string> evaluate_number(const FrameView& frame, size_t index) const;
  Result evaluate_access(const FrameView& frame, const Node& node) const;
  Result evaluate_binary(const FrameView& frame, const Node& node) const;

  std::vector<Node> nodes_;  ///< the root is last
};

}  // namespace pixelstep::debugger
