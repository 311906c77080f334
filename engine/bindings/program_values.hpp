// Converts a program's call stack to plain JavaScript values.
#pragma once

#include <emscripten/val.h>

#include "debugger/stop.hpp"

namespace pixelstep::program {

/// A number becomes a number, a struct an object, an array an array, and anything else its text.
inline emscripten::val value_to_js(const debugger::Value& value) {
  using debugger::ValueKind;
  using emscripten::val;
  if (value.kind == ValueKind::integer || value.kind == ValueKind::floating)
    return val(value.number);
  if (value.kind == ValueKind::boolean) return val(value.number != 0);
  if (value.kind != ValueKind::structure && value.kind != ValueKind::array) return val(value.text);
  val result = value.kind == ValueKind::array ? val::array() : val::object();
  for (int i = 0; const debugger::Value& child : value.children)
    result.set(value.kind == ValueKind::array ? val(i++) : val(child.name), value_to_js(child));
  return result;
}

inline emscripten::val stack_to_js(const debugger::Stop& stop) {
  using emscripten::val;
  val stack = val::array();
  for (const debugger::Frame& frame : stop.frames) {
    val variables = val::object();
    for (const debugger::Variable& variable : frame.variables)
      variables.set(variable.value.name, value_to_js(variable.value));
    val js_frame = val::object();
    js_frame.set("function", frame.function);
    js_frame.set("file", frame.location.file);
    js_frame.set("line", frame.location.line);
    js_frame.set("variables", variables);
    stack.call<void>("push", js_frame);
  }
  return stack;
}

}  // namespace pixelstep::program
