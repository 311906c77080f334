// What a stopped program's variables say about its buffers.
#pragma once

#include <map>

#include "debugger/inspect/frame_view.hpp"

namespace pixelstep::debugger {

struct BufferName {
  std::string expression;
  TypeIndex element_type = 0;  ///< never an array
};

struct VariableScan {
  std::map<uint32_t, BufferName> buffers;  ///< by the address of the first element
  /// Likely sizes of an image: the values of integers named like a width and a height, and the
  /// extents of two-dimensional arrays.
  std::vector<uint32_t> widths;
  std::vector<uint32_t> heights;

  /// Adds `value` to the widths or the heights, if `name` is that of one.
  void add_dimension(std::string_view name, int64_t value);
};

/// Scans the globals, and the variables of `frame` and its callers.
VariableScan scan_variables(const FrameView& frame);

}  // namespace pixelstep::debugger
