#include "core/text.hpp"
#include "player_run.hpp"
#include "ui/syntax_highlighting.hpp"

namespace pixelstep {
namespace {

std::string_view get_listing_line(const Listing& listing, int number) {
  const std::vector<ListingLine> lines = listing.get_lines();
  const auto line = std::ranges::find(lines, number, &ListingLine::number);
  return line == lines.end() ? "" : line->text;
}

TEST_CASE("no listing shows a probe") {
  for (const Listing& listing : get_all_listings()) {
    for (const auto& [text, number] : listing.get_lines()) {
      const std::string_view code = text.substr(0, text.find("//"));
      CHECK_MESSAGE((find_word(code, "probe").empty() && !code.contains("WATCH(")),
                    std::string(listing.file), ":", number);
    }
  }
}

TEST_CASE("the deciding statement is the one above the hidden probe call") {
  const Listing listing = {.first_line = 10,
                           .last_line = 22,
                           .text =
                               "void f() {\n  if (a &&\n      b) {\n@\n    return;\n  }\n@\n"
                               "  c = g(1,\n        2);  // sum\n  // note\n@\n@\n}"};
  CHECK(listing.find_deciding_lines(13) == std::pair{11, 12});
  CHECK(listing.find_deciding_lines(16) == std::pair{11, 12});
  CHECK(listing.find_deciding_lines(21) == std::pair{17, 18});
}

TEST_CASE("each lesson's steps and extra functions have listings") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    PlayerRun run(format_text("lesson={}", lesson->name));
    Session& session = run.player.session;
    if (session.get_lesson().get_custom_panels()) continue;
    for (const std::string_view name : session.get_lesson().get_extra_listings())
      CHECK_MESSAGE(find_listing(name), std::string(name));
    for (const int step : {1, session.get_step_count() / 2, session.get_step_count()}) {
      run.apply_query(format_text("step={}", step));
      const SourceLocation source = session.get_current_explanation().source;
      if (source.line == 0) continue;
      const Listing* listing = find_listing(source);
      REQUIRE_MESSAGE(listing, std::string(source.file), ":", source.line);
      CHECK(!get_listing_line(*listing, find_deciding_location(source).line).empty());
    }
  }
}

TEST_CASE("the code panel shows the values of a Bresenham step beside their lines") {
  PlayerRun run("lesson=line&from=0,0&to=6,3&step=1");
  // err starts at dx - dy = 3.
  CHECK(run.get_control("code").value.contains("e2 = 2 * err;  // e2 = 6"));
  const SourceLocation source =
      find_deciding_location(run.player.session.get_current_explanation().source);
  CHECK(get_listing_line(*find_listing(source), source.line).contains("[step_x, step_y] ="));
}

TEST_CASE("a link opens the edge function; Return or a step goes back") {
  PlayerRun run("lesson=triangle&method=scan");
  const auto is_showing_traversal = [&] {
    return run.get_control("code").value.contains("void rasterize_bounding_box(");
  };
  CHECK(is_showing_traversal());
  run.send_value("reference", "Go to evaluate_edges");
  CHECK(run.get_control("code").value.contains("edge.step_x * x"));
  CHECK(run.get_control("button", "Copy code").value.contains("edge.step_x * x"));
  run.send_value("button", "Return");
  CHECK(is_showing_traversal());
  run.send_value("reference", "Go to evaluate_edges");
  run.send_value("button", "Next pixel");
  CHECK(is_showing_traversal());
}

TEST_CASE("the code panel follows the steps after a change of view or shader") {
  {
    PlayerRun run("lesson=rays&view=sphere");
    run.send_value("select", "View", "walk");
    run.apply_query("step=2");
    CHECK(run.get_control("code").value.contains("traverse_bvh("));
  }
  PlayerRun run("lesson=model&model=cube&grid=64x48");
  run.apply_query("shader=normals");
  CHECK(run.get_control("code").value.contains("rasterize_"));
  run.send_value("select", "Shader", "depth");
  CHECK(run.get_control("select", "Function").value == "depth");
  run.player.handle_key("ArrowLeft", false);
  run.update();
  CHECK(run.get_control("code").value.contains("rasterize_"));
}

TEST_CASE("highlighting keeps the text, and colors comments across lines") {
  const auto lines = highlight_source("\tint x = 10; /* if\r\nfor */ puts(\"//\\\"\");\x13\n");
  REQUIRE(lines.size() == 2);
  CHECK(lines[0] == "    " + colorize(ColorRole::keyword, "int") +
                        " x = " + colorize(ColorRole::literal, "10") + "; " +
                        colorize(ColorRole::muted, "/* if"));
  CHECK(lines[1] == colorize(ColorRole::muted, "for */") + " puts(" +
                        colorize(ColorRole::literal, "\"//\\\"\"") + ");");
  for (const std::string_view unterminated : {"/* a", "\"a\\", "'"})
    CHECK(strip_color_codes(highlight_source(unterminated)[0]) == unterminated);
}

}  // namespace
}  // namespace pixelstep
