#include "player/step_table.hpp"

#include "core/text.hpp"

namespace pixelstep {
namespace {

void append_csv_field(std::string& csv, std::string_view text) {
  if (!text.contains(',') && !text.contains('"') && !text.contains('\n')) {
    csv += text;
    return;
  }
  csv += '"';
  for (size_t end; (end = text.find('"')) != std::string_view::npos; text.remove_prefix(end + 1))
    csv.append(text.substr(0, end)).append("\"\"");
  csv.append(text) += '"';
}

}  // namespace

size_t StepTable::find_or_add_column(std::string_view name, size_t expected_index) {
  if (expected_index < columns_.size() && columns_[expected_index] == name) return expected_index;
  const size_t index = std::ranges::find(columns_, name) - columns_.begin();
  if (index < columns_.size()) return index;

  columns_.emplace_back(name);
  cells_.push_back(nullptr);
  // The rows move from last to first, each by the number of commas inserted before it.
  size_t end = rows_.size();
  rows_.resize(end + narration_offsets_.size());
  for (size_t shift = narration_offsets_.size(); shift > 0; --shift) {
    const size_t start = narration_offsets_[shift - 1];
    std::char_traits<char>::move(&rows_[start + shift], &rows_[start], end - start);
    rows_[start + shift - 1] = ',';
    narration_offsets_[shift - 1] += shift;
    end = start;
  }
  return index;
}

void StepTable::append_row(int step, const Explanation& explanation) {
  std::ranges::fill(cells_, nullptr);
  size_t next_index = 0;
  for (const VariableRow& row : explanation.rows) {
    for (const Variable& variable : row.variables) {
      const size_t index = find_or_add_column(variable.name, next_index);
      cells_[index] = &variable;
      next_index = index + 1;
    }
  }
  rows_.append(format_number(step)) += ',';
  for (const Variable* variable : cells_) {
    if (variable && variable->type == Variable::Type::number) {
      rows_ += format_number(variable->value, 6);
    } else if (variable) {
      append_csv_field(rows_, variable->text);
    }
    rows_ += ',';
  }
  narration_offsets_.push_back(rows_.size());
  append_csv_field(rows_, strip_color_codes(explanation.narration));
  rows_ += "\r\n";
}

void StepTable::append_rows(Session& session, int first_step, int last_step) {
  session.explain_steps(first_step, last_step, [&](int step, Explanation&& explanation) {
    append_row(step, explanation);
  });
}

std::string StepTable::format_header() const {
  std::string header = "step,";
  for (const std::string& column : columns_) {
    append_csv_field(header, column);
    header += ',';
  }
  return header + "narration\r\n";
}

}  // namespace pixelstep
