#pragma once

#include "player/session.hpp"

namespace pixelstep {

/// Formats a session's steps as CSV, in batches. There is one column for each variable of any step.
class StepTable {
 public:
  /// Appends the rows of steps [first_step, last_step].
  void append_rows(Session& session, int first_step, int last_step);

  std::string format_header() const;
  const std::string& get_rows() const { return rows_; }

 private:
  /// Returns the index of the column `name`. Adding it gives every earlier row an empty cell.
  size_t find_or_add_column(std::string_view name, size_t expected_index);
  void append_row(int step, const Explanation& explanation);

  std::vector<std::string> columns_;
  std::string rows_;
  std::vector<size_t> narration_offsets_;  ///< of each row's last cell, in `rows_`
  std::vector<const Variable*> cells_;     ///< the current row, by column
};

}  // namespace pixelstep
