// Lists the lessons for tools/start-page.mjs. Only the full module includes this.
#include <emscripten/bind.h>

#include <utility>

#include "player/catalog.hpp"

namespace pixelstep {
namespace {

using emscripten::val;

/// `tourQuery` is the query string of the first stop of the lesson's tour, or null if it has none.
val list_lessons() {
  val list = val::array();
  for (const LessonInfo* lesson : get_all_lessons()) {
    const bool has_tour = !lesson->presets.empty() && !lesson->presets[0].tour_text.empty();
    val entry = val::object();
    entry.set("name", std::string(lesson->name));
    entry.set("title", std::string(lesson->title));
    entry.set("group", static_cast<int>(std::to_underlying(lesson->group)));
    entry.set("introduction", std::string(lesson->introduction));
    entry.set("tourQuery", has_tour ? val(std::string(lesson->presets[0].query)) : val::null());
    list.call<void>("push", entry);
  }
  return list;
}

}  // namespace

EMSCRIPTEN_BINDINGS(catalog) { emscripten::function("getLessons", &list_lessons); }

}  // namespace pixelstep
