#include "lessons/program/source_panel.hpp"

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "lessons/program/controls.hpp"
#include "lessons/program/program_lesson.hpp"
#include "lessons/program/text_parameters.hpp"
#include "lessons/program/value_format.hpp"
#include "ui/syntax_highlighting.hpp"
#include "ui/widgets.hpp"

namespace pixelstep::program {
namespace {

using debugger::Breakpoint;

auto make_location_matcher(const debugger::SourceLocation& location) {
  return [location](const Breakpoint& breakpoint) {
    return breakpoint.location.file == location.file && breakpoint.location.line == location.line;
  };
}

const SourceFile* find_source(const ProgramState& program, std::string_view path) {
  const std::vector<SourceFile>& sources = program.get_program().sources;
  const auto source = std::ranges::find(sources, path, &SourceFile::path);
  return source == sources.end() ? nullptr : &*source;
}

std::vector<InlineValue> list_inline_values(const debugger::Frame& frame) {
  constexpr size_t max_value_length = 40;
  std::vector<InlineValue> values;
  for (const auto& [value, line, is_parameter] : frame.variables) {
    const std::string text = format_value(value);
    if (value.kind != debugger::ValueKind::pointer && text.size() <= max_value_length)
      values.push_back(
          {line, format_text("{} = {}", sanitize_text(value.name), text), value.is_changed});
  }
  return values;
}

}  // namespace

void SourcePanel::update_marks(const ProgramState& program) {
  const LoadResult& result = program.get_program();
  const debugger::Frame* frame = program.is_trace_current() ? program.get_frame() : nullptr;
  const auto error = std::ranges::find(result.diagnostics, "error", &Diagnostic::severity);
  // The file follows the selected frame, but not while the user is editing another one.
  if (frame && !program.queries.is_pending(QueryKind::stop)) {
    const bool has_moved =
        followed_position_ != std::pair{program.get_statement(), program.get_frame_index()};
    followed_position_ = {program.get_statement(), program.get_frame_index()};
    if (has_moved) revealed_line_ = 0;
    if (has_moved && !page.is_editing && find_source(program, frame->location.file))
      marks_.path = frame->location.file;
  }
  const std::string error_key =
      error == result.diagnostics.end() ? "" : format_location(error->location);
  if (std::exchange(followed_error_key_, error_key) != error_key && !error_key.empty()) {
    revealed_line_ = 0;
    if (!page.is_editing && find_source(program, error->location.file))
      marks_.path = error->location.file;
  }
  if (!find_source(program, marks_.path)) {
    const auto main_source = std::ranges::find_if(result.sources, [&](const SourceFile& source) {
      return result.main_path.empty() ? source.text.contains(" main(")
                                      : source.path == result.main_path;
    });
    marks_.path = result.sources.empty() ? "" : result.sources[0].path;
    if (main_source != result.sources.end()) marks_.path = main_source->path;
  }
  if (!program.get_trace()) followed_position_.reset();

  marks_ = {.path = marks_.path};
  for (const Breakpoint& breakpoint : program.get_breakpoints()) {
    if (breakpoint.location.file == marks_.path)
      marks_.breakpoint_lines.push_back(breakpoint.location.line);
  }
  if (frame && frame->location.file == marks_.path) {
    const bool is_innermost = program.get_frame_index() == 0;
    const bool is_writing = !program.is_at_statement() &&
                            program.get_frame_index() == program.get_stop()->drawing_frame_index;
    marks_.line = frame->location.line;
    marks_.line_mark = program.is_at_fault() && is_innermost ? LineMark::error
                       : is_innermost || is_writing          ? LineMark::current
                                                             : LineMark::caller;
    if (!program.is_stop_outdated()) marks_.values = list_inline_values(*frame);
  } else if (error != result.diagnostics.end() && error->location.file == marks_.path &&
             !program.is_loading()) {
    marks_.line = revealed_line_ > 0 ? revealed_line_ : error->location.line;
    marks_.line_mark = LineMark::error;
  }
}

void SourcePanel::toggle_breakpoint(ParameterState& state, const ProgramState& program, int line) {
  std::vector<Breakpoint> breakpoints = program.get_breakpoints();
  selected_breakpoint_ = {marks_.path, line};
  if (std::erase_if(breakpoints, make_location_matcher(selected_breakpoint_)) == 0)
    breakpoints.push_back({selected_breakpoint_});
  state.set(program_keys::breakpoints, format_breakpoints(breakpoints));
}

void SourcePanel::move_breakpoints(ParameterState& state, const ProgramState& program,
                                   std::span<const int> lines) const {
  std::vector<Breakpoint> breakpoints = program.get_breakpoints();
  for (size_t i = 0; Breakpoint& breakpoint : breakpoints) {
    if (breakpoint.location.file == marks_.path && i < lines.size())
      breakpoint.location.line = lines[i++];
  }
  state.set(program_keys::breakpoints, format_breakpoints(breakpoints));
}

/// Lists the program's files, and then the examples.
void SourcePanel::draw_file_selector(WidgetContext& context, Rect rect,
                                     const ProgramState& program) {
  const bool is_example = context.state.get(program_keys::example) != Example::file;
  std::vector<std::string> labels;
  int selected_index = 0;
  for (const SourceFile& source : program.get_program().sources) {
    if (source.path == marks_.path) selected_index = static_cast<int>(labels.size());
    labels.push_back(sanitize_text(source.path));
  }
  const int source_count = static_cast<int>(labels.size());
  if (labels.empty()) labels.emplace_back("No files");
  std::vector<Example> examples;
  const int first_example_index = static_cast<int>(labels.size()) + 1;
  if (page.has_editor || is_example) {
    labels.emplace_back("\tExamples");
    for (int i = 0; const std::string_view name : split_text(program_keys::example.choices, "|")) {
      const auto example = static_cast<Example>(i++);
      if (example == Example::file && (!is_example || !page.has_opened_files)) continue;
      labels.emplace_back(example == Example::file ? "your files" : name);
      examples.push_back(example);
    }
  }
  const auto selected =
      draw_dropdown(context.ui, rect, {"File"}, {labels.begin(), labels.end()}, selected_index);
  if (selected && *selected < source_count) {
    marks_.path = program.get_program().sources[*selected].path;
    context.ui.request_rebuild();
  } else if (selected && *selected >= first_example_index) {
    context.pending_query = format_text(
        "{}&{}", reset_query, get_example_query(examples[*selected - first_example_index]));
  }
}

/// Draws a row with a sentence and a button, if the program needs the user's decision.
void SourcePanel::draw_notice(WidgetContext& context, Rect& rect, ProgramState& program) {
  Ui& ui = context.ui;
  const auto draw_row = [&](std::string_view text, ButtonOptions button,
                            bool* is_dismissed = nullptr) {
    Rect row = rect.cut_bottom(min_touch_size);
    ui.draw_top_border(row);
    row = row.inset(8, 0);
    if (is_dismissed) {
      *is_dismissed =
          draw_button(ui, row.cut_right(min_touch_size),
                      {.name = "Dismiss the offer", .icon = Icon::close, .icon_only = true});
    }
    button.variant = ButtonVariant::filled;
    const bool is_activated =
        draw_button(ui, row.cut_right(measure_button_width(ui, button)), button);
    row = row.inset(8, 0);
    const TextStyle style = {.color_role = ColorRole::muted, .font_size = 13};
    row.top = row.center().y - ui.measure_paragraph_height(row.width(), text, style) / 2;
    draw_accessible_paragraph(ui, row, "notice", text, style);
    return is_activated;
  };
  const bool is_edited = !context.state.get(program_keys::code).empty();
  if (program.is_done() && program.can_extend_run()) {
    if (draw_row("The run stopped before the program ended.", {.name = "Run on"}))
      program.extend_run(context.state);
  } else if (page.exceeds_link) {
    draw_row("These sources exceed the 32 KB of a link.",
             {.name = "Save bundle", .command = "bundle"});
  } else if (!is_edited && !page.draft_query.empty() && !is_draft_dismissed_) {
    if (draw_row("You edited a program earlier.", {.name = "Restore edits"}, &is_draft_dismissed_))
      context.pending_query = format_text("{}&{}", reset_query, page.draft_query);
  }
  if (is_edited) is_draft_dismissed_ = false;
}

/// Shows the breakpoint at the current line, or else the one that was added last.
void SourcePanel::draw_condition_field(WidgetContext& context, Rect& rect,
                                       const ProgramState& program) {
  std::vector<Breakpoint> breakpoints = program.get_breakpoints();
  if (breakpoints.empty()) return;
  auto breakpoint = std::ranges::find_if(breakpoints, make_location_matcher(selected_breakpoint_));
  if (breakpoint == breakpoints.end())
    breakpoint =
        std::ranges::find_if(breakpoints, make_location_matcher({marks_.path, marks_.line}));
  if (breakpoint == breakpoints.end()) --breakpoint;

  Ui& ui = context.ui;
  Rect row = rect.cut_bottom(min_touch_size);
  ui.draw_top_border(row);
  row.cut_left(8);
  ui.fill_circle(row.cut_left(22).center(), 5, ui.get_color(ColorRole::warning));
  const std::string label = breakpoint->location.file == marks_.path
                                ? format_text("Line {} stops if", breakpoint->location.line)
                                : format_text("{} stops if", format_location(breakpoint->location));
  ui.draw_truncated_text(row.cut_left(std::min(ui.measure_text_width(label) + 10, row.width() / 2)),
                         label, {.color_role = ColorRole::muted});
  const bool is_removed =
      draw_button(ui, row.cut_right(min_touch_size),
                  {.name = "Remove the breakpoint", .icon = Icon::close, .icon_only = true});
  const auto condition =
      draw_text_field(ui, row, {"Condition", "A C expression, such as x == 3 && y > 0."},
                      sanitize_text(breakpoint->condition), "always");
  if (!is_removed && !condition) return;
  if (is_removed) {
    breakpoints.erase(breakpoint);
  } else {
    breakpoint->condition = trim_whitespace(*condition);
  }
  context.state.set(program_keys::breakpoints, format_breakpoints(breakpoints));
}

void SourcePanel::draw_listing(WidgetContext& context, Rect rect, const ProgramState& program) {
  const SourceFile* source = find_source(program, marks_.path);
  if (!source) return;
  if (page.has_editor) {
    context.ui.register_control(
        {.role = "none", .rect = rect, .id = std::string(editor_control_id)});
    return;
  }
  if (highlighted_text_ != source->text) {
    highlighted_text_ = source->text;
    highlighted_lines_ = highlight_source(source->text);
  }
  std::vector<CodeLine> lines;
  lines.reserve(highlighted_lines_.size());
  for (int number = 1; const std::string& text : highlighted_lines_) {
    lines.push_back({text, number, number == marks_.line ? marks_.line_mark : LineMark::none,
                     std::ranges::contains(marks_.breakpoint_lines, number)});
    ++number;
  }
  for (const InlineValue& value : marks_.values) {
    if (value.line < 1 || value.line > std::ssize(lines)) continue;
    std::string& annotation = lines[value.line - 1].annotation;
    annotation += (annotation.empty() ? "" : ", ") + value.text;
  }
  const CodeViewEvents events = draw_code_view(
      context.ui, rect, lines, {.content_id = marks_.path, .has_breakpoint_gutter = true});
  if (events.toggled_line) toggle_breakpoint(context.state, program, *events.toggled_line);
}

void SourcePanel::draw_file_controls(WidgetContext& context, Rect rect,
                                     const ProgramState& program) {
  const bool can_revert =
      !context.state.get(program_keys::code).empty() &&
      (page.has_opened_files || context.state.get(program_keys::example) != Example::file);
  if (!page.has_editor) {
    draw_button(context.ui, rect.cut_right(56),
                {.name = "Edit", .variant = ButtonVariant::filled, .command = "edit"});
  } else if (can_revert && draw_button(context.ui, rect.cut_right(64), {.name = "Revert"})) {
    context.pending_query = "code=&step=end";
  }
  draw_file_selector(context, rect.cut_left(std::min(rect.width(), 300.0)).inset(2, 0), program);
}

void SourcePanel::draw_tab_bar_buttons(WidgetContext& context, Rect rect,
                                       const ProgramState& program) {
  rect.cut_right(5);
  if (is_narrow_) return draw_file_controls(context, rect, program);
  const ButtonOptions button = {
      .name = "Open your project…", .variant = ButtonVariant::selected, .command = "folder"};
  const double width = measure_button_width(context.ui, button);
  if (page.has_editor && width <= rect.width())
    draw_button(context.ui, rect.cut_right(width), button);
}

void SourcePanel::draw(WidgetContext& context, Rect rect, ProgramState& program) {
  Ui& ui = context.ui;
  const std::string previous_path = marks_.path;
  update_marks(program);
  const bool is_narrow = rect.width() < 500;
  if (std::exchange(is_narrow_, is_narrow) != is_narrow || marks_.path != previous_path)
    ui.request_rebuild();
  Rect row = rect.cut_top(min_touch_size).inset(8, 0);
  draw_debug_buttons(context, row, program);
  if (!is_narrow) draw_file_controls(context, row, program);
  ui.draw_top_border(rect);
  rect.cut_top(1);

  // The code keeps at least half of the panel.
  const double min_code_height = rect.height() / 2;
  if (const auto location =
          output_panel_.draw(ui, rect, std::max(48.0, rect.height() * 0.24), program)) {
    if (find_source(program, location->file)) marks_.path = location->file;
    revealed_line_ = location->line;
  }
  draw_notice(context, rect, program);
  draw_condition_field(context, rect, program);
  const double fields_height = measure_fields_height(rect.width() - 2 * panel_padding, program);
  if (fields_height > 0 && rect.height() - fields_height >= min_code_height) {
    Rect fields = rect.cut_bottom(fields_height);
    ui.draw_top_border(fields);
    fields = fields.inset(panel_padding, 0);
    draw_fields(context, fields, program);
  }
  draw_listing(context, rect, program);
}

}  // namespace pixelstep::program
