#pragma once

#include "lessons/framework/widget_context.hpp"
#include "lessons/program/output_panel.hpp"
#include "ui/code_view.hpp"

namespace pixelstep::program {

/// The id of the control that marks where web/editor/editor.ts places the editor.
inline constexpr std::string_view editor_control_id = "source-editor";

struct InlineValue {
  int line = 0;
  std::string text;  ///< "err = -3"
  bool is_changed = false;
};

/// What the code view and the editor show besides the text of the displayed file.
struct SourceMarks {
  std::string path;
  int line = 0;  ///< the line to mark and to keep in view, or 0
  LineMark line_mark = LineMark::none;
  std::vector<int> breakpoint_lines;
  std::vector<InlineValue> values;
};

/// What web/editor/program-view.ts reports.
struct PageState {
  bool has_editor = false;  ///< the editor is loaded, and replaces the code view
  bool is_editing = false;  ///< the editor has the keyboard focus
  bool has_opened_files = false;
  bool exceeds_link = false;  ///< the edited sources are too large for the `code` parameter
  std::string draft_query;    ///< restores the user's latest edits

  bool operator==(const PageState&) const = default;
};

/// One source file with the debugger's buttons, breakpoints, sliders and text output.
class SourcePanel {
 public:
  void draw(WidgetContext& context, Rect rect, ProgramState& program);
  void draw_tab_bar_buttons(WidgetContext& context, Rect rect, const ProgramState& program);

  /// Returns the marks of the last frame.
  const SourceMarks& get_marks() const { return marks_; }
  /// Adds or removes a breakpoint in the displayed file.
  void toggle_breakpoint(ParameterState& state, const ProgramState& program, int line);
  /// After an edit, moves the displayed file's breakpoints to `lines`, in the order of the marks.
  void move_breakpoints(ParameterState& state, const ProgramState& program,
                        std::span<const int> lines) const;

  PageState page;

 private:
  void update_marks(const ProgramState& program);
  void draw_file_controls(WidgetContext& context, Rect rect, const ProgramState& program);
  void draw_file_selector(WidgetContext& context, Rect rect, const ProgramState& program);
  void draw_notice(WidgetContext& context, Rect& rect, ProgramState& program);
  void draw_condition_field(WidgetContext& context, Rect& rect, const ProgramState& program);
  void draw_listing(WidgetContext& context, Rect rect, const ProgramState& program);

  SourceMarks marks_;
  /// The statement and the frame index whose file was last shown.
  std::optional<std::pair<debugger::StatementIndex, size_t>> followed_position_;
  std::string followed_error_key_;  ///< the location of the error whose file was last shown
  bool is_narrow_ = false;          ///< the file controls are then in the tab bar
  bool is_draft_dismissed_ = false;
  int revealed_line_ = 0;  ///< of an activated diagnostic
  debugger::SourceLocation selected_breakpoint_;
  std::string highlighted_text_;
  std::vector<std::string> highlighted_lines_;
  OutputPanel output_panel_;
};

}  // namespace pixelstep::program
