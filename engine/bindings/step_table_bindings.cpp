// The bindings of the CSV export. Only the full module includes this.
#include "bindings/to_js.hpp"
#include "player/player.hpp"
#include "player/step_table.hpp"

namespace pixelstep {

EMSCRIPTEN_BINDINGS(step_table) {
  emscripten::class_<StepTable>("StepTable")
      .constructor<>()
      .function(
          "appendRows",
          +[](StepTable& table, Player& player, int first_step, int last_step) {
            table.append_rows(player.session, first_step, last_step);
          })
      .function("formatHeader", &StepTable::format_header)
      .function("getRows", +[](StepTable& table) { return make_memory_view(table.get_rows()); });
}

}  // namespace pixelstep
