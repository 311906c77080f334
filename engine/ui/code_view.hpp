// A read-only view of source code, for the engine's listings and for users' programs.
#pragma once

#include <functional>
#include <span>

#include "ui/ui.hpp"

namespace pixelstep {

enum class LineMark : uint8_t { none, current, caller, error, removed, added };

struct CodeLine {
  std::string_view text;  ///< a line from `highlight_source`
  int number = 0;
  LineMark mark = LineMark::none;
  bool has_breakpoint = false;
  std::string annotation;  ///< drawn beside the line, or below it if there is no space
};

struct CodeViewOptions {
  std::string_view content_id;  ///< the user's scrolling is reset when this changes
  bool has_breakpoint_gutter = false;
  /// Returns whether calls of the function `name` are links.
  std::function<bool(std::string_view name)> is_link;
};

struct CodeViewEvents {
  std::optional<int> toggled_line;  ///< the number of the line whose gutter was activated
  std::string activated_link;       ///< the name of the function whose link was activated
};

/// Draws `lines` in a scroll area named "Code", and keeps the marked lines in view. Long lines
/// wrap.
CodeViewEvents draw_code_view(Ui& ui, Rect rect, std::span<const CodeLine> lines,
                              const CodeViewOptions& options);

}  // namespace pixelstep
