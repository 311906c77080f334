// The program lesson's page side, with the worker's responses written by the tests.
#include "lessons/program/program_lesson.hpp"

#include <doctest/doctest.h>

#include "lessons/program/keys.hpp"
#include "lessons/program/text_parameters.hpp"
#include "player/session.hpp"

namespace pixelstep::program {
namespace {

using debugger::Motion;
using Strings = std::vector<std::string>;

constexpr Color red = from_hex(0xFF0000);
constexpr Color blue = from_hex(0x0000FF);

/// A 3×1 image: statement 10 sets pixel 0 to red, 20 sets pixel 2 to red, 30 sets pixel 0 to blue.
debugger::Trace make_trace() {
  return {.statement_count = 40,
          .image = {3, 1, "out.ppm"},
          .framebuffer = {{black, black, black}, {{10, 0, red}, {20, 2, red}, {30, 0, blue}}}};
}

/// A session whose worker has `trace`. Stepping into is one statement, and stepping over is five.
struct ScriptedSession {
  Session session;
  debugger::Trace trace;
  std::vector<debugger::Request> requests;

  explicit ScriptedSession(std::string_view query, debugger::Trace scripted_trace = make_trace())
      : trace(std::move(scripted_trace)) {
    CHECK(session.load_parameters(parse_query("lesson=program&" + std::string(query))).empty());
    answer_requests();
  }

  ProgramState& get_program() {
    return static_cast<ProgramLesson&>(session.get_lesson()).get_program_state();
  }
  const std::string& get_text(std::string_view name) { return session.get_state().get_text(name); }
  std::vector<Color> get_pixels() {
    return {std::from_range, session.get_framebuffer().get_pixels()};
  }

  void apply(std::string_view query) {
    CHECK(session.apply_parameters(parse_query(query)).empty());
    answer_requests();
  }

  void move(Motion motion) {
    get_program().move(motion);
    answer_requests();
  }

  debugger::Response make_response(const debugger::Request& request) const {
    if (const auto* stop = std::get_if<debugger::StopRequest>(&request)) {
      const int offset = stop->motion == Motion::over ? 5
                         : stop->motion == Motion::back
                             ? -1
                             : static_cast<int>(stop->motion == Motion::into);
      return debugger::Stop{.statement = stop->statement + offset,
                            .frames = {{"draw", {"main.c", 7}}}};
    }
    if (std::holds_alternative<debugger::SeriesRequest>(request))
      return debugger::Series{"x", {0, 5, 10}};
    return trace;
  }

  void answer_requests() {
    for (session.refresh(); get_program().has_request(); session.refresh()) {
      if (get_program().take_source_request()) {
        get_program().finish_load(
            {.is_built = true, .sources = {{"main.c"}}, .main_path = "main.c"});
      } else {
        const debugger::Bytes bytes = get_program().take_worker_request().value().second;
        requests.push_back(debugger::deserialize<debugger::Request>(bytes).value());
        get_program().receive_response(make_response(requests.back()));
      }
      session.request_replay();
    }
  }
};

TEST_CASE("program: arguments are split as a POSIX shell splits them") {
  CHECK(parse_arguments(R"(a  'b c' "d \" e" f\ g '' h'i'j)") ==
        Strings{"a", "b c", "d \" e", "f g", "", "hij"});
  CHECK(parse_arguments(R"("C:\models" 'it'\''s')") == Strings{"C:\\models", "it's"});
  CHECK(parse_arguments("'open").error().contains("unclosed quote"));
}

TEST_CASE("program: breakpoints keep their files and conditions") {
  const auto breakpoints = parse_breakpoints("12; src/a b.c:40 if x == 3 ? y : 0", "main.c");
  CHECK(format_breakpoints(breakpoints.value()) == "main.c:12,src/a b.c:40 if x == 3 ? y : 0");
  for (const std::string_view text : {"main.c", "main.c:0", "main.c:1.5", "main.c:1e30"})
    CHECK(!parse_breakpoints(text, "main.c"));
}

TEST_CASE("program: setting an input keeps the others in order") {
  CHECK(replace_input("a:1,2;r:3", {"a", debugger::InputKind::point, 4, 5}) == "a:4,5;r:3");
  CHECK(replace_input("a:1,2", {"r", debugger::InputKind::slider, 0.25}) == "a:1,2;r:0.25");
  for (const std::string_view text : {"a", "a:", "a:1,2,3", "a:nan", ":1"})
    CHECK(!parse_inputs(text));
}

TEST_CASE("program: a link's step survives the load, and the grid becomes the image's size") {
  ScriptedSession run("step=2");
  CHECK(run.get_text("step") == "2");
  CHECK(run.get_text("grid") == "3x1");
  CHECK(run.get_pixels() == std::vector{red, black, red});
  CHECK(run.session.get_current_explanation().narration.contains("#FF0000 to pixel (2, 0)"));
  CHECK(std::ranges::count_if(run.requests, [](const debugger::Request& request) {
          return std::holds_alternative<debugger::RunRequest>(request);
        }) == 1);
  run.apply("step=end");
  CHECK(run.get_pixels() == std::vector{blue, black, red});
  run.apply("step=1");
  CHECK(run.get_pixels() == std::vector{red, black, black});
}

TEST_CASE("program: statement overrides step, until step is set") {
  ScriptedSession run("step=3&statement=20");
  CHECK(run.session.get_step() == 1);
  run.apply("statement=21");
  CHECK(run.session.get_step() == 2);
  run.apply("step=2");
  CHECK(run.get_text("statement") == "none");
  CHECK(run.get_program().get_statement() == 20);
}

TEST_CASE("program: Step back undoes a step button, and otherwise goes back one statement") {
  ScriptedSession run("step=1");
  run.move(Motion::over);
  run.move(Motion::into);
  CHECK(run.get_text("statement") == "16");
  run.move(Motion::back);
  CHECK(run.get_text("statement") == "15");
  run.move(Motion::back);
  CHECK(run.get_text("statement") == "none");
  CHECK(run.get_text("step") == "1");
  run.move(Motion::back);
  CHECK(run.get_text("statement") == "9");
  CHECK(run.get_text("step") == "0");
}

TEST_CASE("program: the end of a crashed run is the faulty statement") {
  debugger::Trace trace = make_trace();
  trace.end = {debugger::EndKind::crash, 0, "A null pointer was read.", {"main.c", 9}};
  ScriptedSession run("step=end", trace);
  CHECK(run.get_program().get_statement() == 39);
  CHECK(run.session.get_current_explanation().narration.contains("main.c:9"));
  CHECK(run.session.get_current_explanation().narration.contains("A null pointer was read."));
  run.session.get_lesson().on_click({0, 0}, run.session.get_state());
  CHECK(run.get_text("pixel") == "0,0");
  run.session.refresh();
  CHECK(run.get_program().get_statement() == 30);
}

TEST_CASE("program: a heat map runs from viridis's first color to its last") {
  ScriptedSession run("step=2&chart=x&heatmap=on");
  CHECK(run.get_pixels() == std::vector{from_hex(0x440154), black, from_hex(0x21918C)});
  run.apply("step=end");
  CHECK(run.get_pixels()[0] == from_hex(0xFDE725));
  run.apply("heatmap=off");
  CHECK(run.get_pixels() == std::vector{blue, black, red});
}

TEST_CASE("program: only the latest of several changes reaches the worker") {
  ScriptedSession run("step=0");
  run.requests.clear();
  for (const std::string_view query : {"step=1", "step=2", "step=3"})
    run.session.apply_parameters(parse_query(query));
  run.answer_requests();
  REQUIRE(run.requests.size() == 1);
  CHECK(std::get<debugger::StopRequest>(run.requests[0]).statement == 30);
}

TEST_CASE("program: a lesson's example opens on the same scene") {
  Session session;
  session.load_parameters(parse_query("lesson=line&from=1,2&to=8,5&grid=10x7&origin=bottom-left"));
  CHECK(session.apply_parameters(parse_query(make_example_query(session.get_state()))).empty());
  CHECK(session.get_state().get_text(program_keys::example) == "bresenham");
  CHECK(session.get_state().get_text(keys::grid) == "10x7");
  CHECK(session.get_state().get_text(program_keys::inputs) == "from:1,4;to:8,1");
}

}  // namespace
}  // namespace pixelstep::program
