// The bindings of the program lesson, for web/editor. Each function does nothing, or returns null
// or false, while another lesson is open.
#include "bindings/program_values.hpp"
#include "bindings/to_js.hpp"
#include "core/text.hpp"
#include "lessons/program/program_lesson.hpp"
#include "player/player.hpp"

namespace pixelstep::program {
namespace {

using emscripten::val;

ProgramLesson* find_lesson(Player& player) {
  if (&player.session.get_lesson_info() != &program_info) return nullptr;
  return &static_cast<ProgramLesson&>(player.session.get_lesson());
}

/// Calls `modify` with the lesson's `ProgramState`, and brings the image up to date.
void update_program(Player& player, auto modify) {
  ProgramLesson* lesson = find_lesson(player);
  if (!lesson) return;
  modify(lesson->get_program_state());
  player.session.request_replay();
  player.session.refresh();
}

template <class Item>
std::vector<Item> parse_js_array(const val& array, auto parse_item) {
  std::vector<Item> items(array["length"].as<size_t>());
  for (size_t i = 0; i < items.size(); ++i) items[i] = parse_item(array[i]);
  return items;
}

std::string parse_js_string(const val& text) { return text.as<std::string>(); }

std::vector<SourceFile> parse_js_sources(const val& sources) {
  return parse_js_array<SourceFile>(sources, [](const val& source) {
    return SourceFile{parse_js_string(source["path"]), parse_js_string(source["text"])};
  });
}

Diagnostic parse_js_diagnostic(const val& diagnostic) {
  return {parse_js_string(diagnostic["severity"]),
          {parse_js_string(diagnostic["file"]), diagnostic["line"].as<int>()},
          parse_js_string(diagnostic["message"])};
}

debugger::Response parse_js_response(const val& js_bytes) {
  debugger::Bytes bytes(js_bytes["length"].as<size_t>());
  make_memory_view(bytes).call<void>("set", js_bytes);
  return debugger::deserialize<debugger::Response>(bytes).value_or(
      debugger::RequestError{"The debugger's response is malformed. Reload the page."});
}

val copy_to_js(const debugger::Bytes& bytes) { return make_memory_view(bytes).call<val>("slice"); }

/// Returns whether a bundle stores the parameter `name`, and opens with it.
bool is_bundle_parameter(std::string_view name) {
  constexpr std::string_view names =
      "args,grid,inputs,frames,limit,image,buffer,step,statement,pixel,breakpoints,chart,heatmap";
  return std::ranges::contains(split_text(names, ","), name);
}

/// Selects the files that the user has just opened. `bundle_query` is untrusted, and may set only
/// the lesson's view of the program.
void open_program(Player& player, bool is_same_project, const std::string& bundle_query) {
  const ParameterState& state = player.session.get_state();
  const ProgramLesson* lesson = find_lesson(player);
  std::string query = "lesson=program&example=file&code=&step=end";
  if (lesson && state.get(program_keys::example) != Example::file) {
    query += "&inputs=&breakpoints=&chart=&buffer=";
  } else if (lesson && !is_same_project) {
    query += format_text("&{}", reset_query);
  }
  player.session.apply_parameters(parse_query(query));
  update_program(player, [&](ProgramState& program) {
    // A project that was saved again stays on screen until it has been rebuilt.
    is_same_project ? program.request_load() : program.discard_program();
  });
  // Only while the load is pending can `step` exceed the step count.
  std::vector<QueryParameter> parameters = parse_query(bundle_query);
  std::erase_if(parameters, [](const QueryParameter& parameter) {
    return !is_bundle_parameter(parameter.name);
  });
  player.session.apply_parameters(parameters);
}

/// Returns the query with which a bundle of the current program opens.
std::string get_bundle_query(Player& player) {
  std::string query;
  const std::string state_query = player.session.get_state().to_query_string();
  for (const std::string_view assignment : split_text(state_query, "&")) {
    if (is_bundle_parameter(assignment.substr(0, assignment.find('='))))
      query += format_text(query.empty() ? "{}" : "&{}", assignment);
  }
  return query;
}

/// A negative `fraction` hides the progress bar.
void set_loading_progress(Player& player, const std::string& name, double fraction) {
  player.loading_progress.reset();
  if (fraction >= 0)
    player.loading_progress = JobProgress{format_text("Opening {}", quote_text(name)), fraction};
}

val take_source_request(Player& player) {
  ProgramLesson* lesson = find_lesson(player);
  const auto request = lesson ? lesson->get_program_state().take_source_request() : std::nullopt;
  return request ? make_js_tuple(request->example, request->code, request->main_path) : val::null();
}

void finish_load(Player& player, const val& result) {
  update_program(player, [&](ProgramState& program) {
    program.finish_load({result["isBuilt"].as<bool>(), parse_js_string(result["error"]),
                         parse_js_sources(result["sources"]), parse_js_string(result["mainPath"]),
                         parse_js_array<std::string>(result["mainPaths"], parse_js_string),
                         parse_js_array<std::string>(result["arguments"], parse_js_string),
                         parse_js_array<Diagnostic>(result["diagnostics"], parse_js_diagnostic)});
  });
}

/// Returns whether the request is a run, and its bytes.
val take_worker_request(Player& player) {
  ProgramLesson* lesson = find_lesson(player);
  const auto request = lesson ? lesson->get_program_state().take_worker_request() : std::nullopt;
  if (!request) return val::null();
  return make_js_tuple(request->first == QueryKind::run, copy_to_js(request->second));
}

void report_progress(Player& player, const std::string& label, double fraction) {
  update_program(player, [&](ProgramState& program) { program.set_progress(label, fraction); });
}

void report_run_progress(Player& player, double statement_count) {
  if (!find_lesson(player)) return;
  report_progress(
      player,
      format_text("Running: {} million statements", format_number(statement_count / 1e6, 0)),
      std::min(1.0, statement_count / player.session.get_state().get(program_keys::limit)));
}

/// Returns the editor's rectangle, marks and colors, or null if the editor is not on screen.
val get_editor_state(Player& player) {
  ProgramLesson* lesson = find_lesson(player);
  const std::vector<Control>& controls = player.ui.get_controls();
  const auto control = std::ranges::find(controls, editor_control_id, &Control::id);
  if (!lesson || control == controls.end()) return val::null();
  const SourceMarks& marks = lesson->get_source_panel().get_marks();
  val breakpoint_lines = val::array();
  for (const int line : marks.breakpoint_lines) breakpoint_lines.call<void>("push", line);
  val values = val::array();
  for (const InlineValue& value : marks.values)
    values.call<void>("push", make_js_tuple(value.line, value.text, value.is_changed));
  val colors = val::array();
  for (const ColorRole role :
       {ColorRole::page, ColorRole::text, ColorRole::muted, ColorRole::accent, ColorRole::warning,
        ColorRole::keyword, ColorRole::literal, ColorRole::b, ColorRole::highlight,
        ColorRole::field, ColorRole::border})
    colors.call<void>("push", format_hex_color(player.ui.get_color(role)));
  const Rect rect = control->rect;
  return make_js_tuple(make_js_tuple(rect.left, rect.top, rect.width(), rect.height()), colors,
                       marks.path, marks.line, static_cast<int>(marks.line_mark), breakpoint_lines,
                       values);
}

/// Returns true if anything has changed, so that the screen must be redrawn.
bool set_page_state(Player& player, bool has_editor, bool is_editing, bool has_opened_files,
                    bool exceeds_link, const std::string& draft_query) {
  ProgramLesson* lesson = find_lesson(player);
  const PageState state = {has_editor, is_editing, has_opened_files, exceeds_link, draft_query};
  return lesson && std::exchange(lesson->get_source_panel().page, state) != state;
}

val inspect_program(Player& player) {
  ProgramLesson* lesson = find_lesson(player);
  if (!lesson) return val::null();
  const ProgramState& program = lesson->get_program_state();
  return make_js_tuple(program.get_stop() ? stack_to_js(*program.get_stop()) : val::array(),
                       program.get_frame_index());
}

/// Returns the writes to a pixel. Those that `history` has get a stack.
val history_to_js(const ProgramState& program, Pixel pixel, const debugger::PixelHistory* history) {
  val entries = val::array();
  const std::vector<int> steps = program.find_steps(pixel);
  for (const int step : steps) {
    val entry = val::object();
    entry.set("primitive", 0);
    entry.set("verdict", std::string(step == steps.back() ? "visible" : "overwritten"));
    entry.set("step", step);
    entry.set("color", format_hex_color(program.get_writes()[step - 1].color));
    if (history) {
      const auto match = std::ranges::lower_bound(history->entries, static_cast<uint32_t>(step), {},
                                                  &debugger::PixelHistoryEntry::step);
      if (match != history->entries.end() && std::cmp_equal(match->step, step))
        entry.set("stack", stack_to_js(match->stop));
    }
    entries.call<void>("push", entry);
  }
  return entries;
}

/// `js_response` answers `make_history_request`. If it is null, the selected pixel's is used.
val get_program_history(Player& player, int x, int y, const val& js_response) {
  ProgramLesson* lesson = find_lesson(player);
  if (!lesson) return val::null();
  const ProgramState& program = lesson->get_program_state();
  if (js_response.isNull()) {
    const bool is_current = !program.queries.is_pending(QueryKind::history);
    return history_to_js(
        program, {x, y},
        is_current ? program.queries.get_result<debugger::PixelHistory>(QueryKind::history)
                   : nullptr);
  }
  const debugger::Response response = parse_js_response(js_response);
  return history_to_js(program, {x, y}, std::get_if<debugger::PixelHistory>(&response));
}

val make_history_request(Player& player, uint32_t x, uint32_t y) {
  constexpr uint32_t max_write_count = 10000;
  const uint32_t pixel_index = y * player.session.get_framebuffer().width() + x;
  return copy_to_js(debugger::serialize(
      debugger::Request(debugger::PixelHistoryRequest{pixel_index, max_write_count})));
}

}  // namespace

EMSCRIPTEN_BINDINGS(program) {
  using emscripten::function;
  using StringRef = const std::string&;
  function("openProgram", &open_program);
  function("getBundleQuery", &get_bundle_query);
  function(
      "hasProgramRequest", +[](Player& p) {
        return find_lesson(p) && find_lesson(p)->get_program_state().has_request();
      });
  function(
      "isTaskSuperseded", +[](Player& p) {
        return !find_lesson(p) || find_lesson(p)->get_program_state().is_task_superseded();
      });
  function("takeSourceRequest", &take_source_request);
  function(
      "requestLoad",
      +[](Player& p) { update_program(p, [](ProgramState& program) { program.request_load(); }); });
  function(
      "showSources", +[](Player& p, const val& sources) {
        update_program(
            p, [&](ProgramState& program) { program.show_sources(parse_js_sources(sources)); });
      });
  function("finishLoad", &finish_load);
  function("takeWorkerRequest", &take_worker_request);
  function(
      "receiveResponse", +[](Player& p, const val& bytes) {
        update_program(
            p, [&](ProgramState& program) { program.receive_response(parse_js_response(bytes)); });
      });
  function(
      "receiveError", +[](Player& p, StringRef message) {
        update_program(p, [&](ProgramState& program) {
          program.receive_response(debugger::RequestError{message});
        });
      });
  function(
      "handleInterruption", +[](Player& p, uint32_t statement_count) {
        update_program(
            p, [&](ProgramState& program) { program.handle_interruption(statement_count); });
      });
  function("reportLoadProgress", &report_progress);
  function("reportRunProgress", &report_run_progress);
  function(
      "restartProgram",
      +[](Player& p) { update_program(p, [](ProgramState& program) { program.restart(); }); });

  function("showLoadProgress", &set_loading_progress);

  function("getEditorState", &get_editor_state);
  function("setPageState", &set_page_state);
  function("getMonospaceFont", +[] { return make_memory_view(get_font_data(FontFace::mono)); });
  function(
      "toggleBreakpoint", +[](Player& p, int line) {
        if (ProgramLesson* lesson = find_lesson(p))
          lesson->get_source_panel().toggle_breakpoint(p.session.get_state(),
                                                       lesson->get_program_state(), line);
      });
  function(
      "moveBreakpoints", +[](Player& p, const val& lines) {
        if (ProgramLesson* lesson = find_lesson(p)) {
          lesson->get_source_panel().move_breakpoints(
              p.session.get_state(), lesson->get_program_state(),
              parse_js_array<int>(lines, [](const val& line) { return line.as<int>(); }));
        }
      });

  function("inspectProgram", &inspect_program);
  function("getProgramHistory", &get_program_history);
  function("makeHistoryRequest", &make_history_request);
}

}  // namespace pixelstep::program
