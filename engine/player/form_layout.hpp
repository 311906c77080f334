#pragma once

#include "ui/ui.hpp"

namespace pixelstep {

/// A grid layout for form fields. A row has as many equal columns as fit, and each field spans a
/// whole number of them.
class FormLayout {
 public:
  /// Rows are cut from the top of `column`.
  explicit FormLayout(Rect& column);

  Rect allocate_field(double min_width);
  /// Allocates a field, draws `label` at its left, and returns the remaining rectangle.
  Rect allocate_labeled_field(Ui& ui, std::string_view label, double min_width);
  /// Makes the next field start a row.
  void end_row() { row_ = {}; }
  Rect& get_column() { return column_; }

 private:
  Rect& column_;
  int column_count_;
  Rect row_;
};

}  // namespace pixelstep
