// The state of a user's program before one statement: its call stack and variables.
#pragma once

#include <string>
#include <vector>

#include "debugger/trace.hpp"

namespace pixelstep::debugger {

enum class ValueKind : uint8_t {
  integer,
  floating,
  boolean,
  enumeration,
  string,     ///< `std::string`, or a pointer to `char`
  pointer,    ///< `number` is the address
  structure,  ///< members of base classes and of anonymous unions are its own children
  array,      ///< also `std::vector` and `std::array`
  invalid,    ///< `text` has the reason
};

struct Value {
  std::string name;        ///< "err", "x" or "[2]"
  std::string expression;  ///< evaluates to this value in its frame: "points[2].x"
  std::string type_name;
  ValueKind kind = ValueKind::invalid;
  std::string text;  ///< on one line: "-3", "{x=1, y=2}"
  double number = 0;
  bool is_changed = false;   ///< since `StopRequest::baseline`
  uint32_t child_count = 0;  ///< can exceed `children.size()`; see `StopRequest::expanded`
  std::vector<Value> children;
};

struct Variable {
  Value value;
  int line = 0;  ///< of its declaration
  bool is_parameter = false;
};

struct Frame {
  std::string function;  ///< "draw_line", "TGAImage::set"
  SourceLocation location;
  StatementIndex entry_statement = 0;  ///< the first statement of this call; identifies it
  std::vector<Variable> variables;     ///< in scope and declared: parameters, then locals
};

struct Stop {
  StatementIndex statement = 0;
  bool is_return = false;            ///< the line has begun, and a call on it has just returned
  std::vector<Frame> frames;         ///< innermost first; empty after the program's end
  uint32_t depth = 0;                ///< exceeds `frames.size()` in a very deep recursion
  uint32_t drawing_frame_index = 0;  ///< the innermost frame that is not a pixel setter
  std::vector<Variable> globals;
};

}  // namespace pixelstep::debugger
