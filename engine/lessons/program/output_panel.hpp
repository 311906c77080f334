#pragma once

#include "lessons/program/program_state.hpp"
#include "ui/ui.hpp"

namespace pixelstep::program {

/// The compiler's diagnostics, the debugger's notes and the program's text output.
class OutputPanel {
 public:
  /// Cuts at most `max_height` from the bottom of `rect`, and nothing if there is no text. Returns
  /// the location of a diagnostic that was activated.
  std::optional<debugger::SourceLocation> draw(Ui& ui, Rect& rect, double max_height,
                                               const ProgramState& program);

 private:
  void update_rows(const ProgramState& program, size_t column_count);

  std::pair<uint32_t, size_t> rows_key_;  ///< the run's version and the column count
  std::vector<std::string> rows_;         ///< the wrapped text output
};

}  // namespace pixelstep::program
