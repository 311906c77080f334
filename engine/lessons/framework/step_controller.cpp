#include "lessons/framework/step_controller.hpp"

#include <cstdlib>

#include "core/text.hpp"

namespace pixelstep {

void StepController::watch(std::string_view names, std::initializer_list<WatchedValue> values) {
  const auto name_list = split_text(names, ",");
  for (size_t index = 0; const WatchedValue& value : values) {
    const std::string_view name = name_list[index++];
    // An iteration that does not call the probe leaves its values behind.
    std::erase_if(watched_, [&](const WatchedVariable& variable) { return variable.name == name; });
    watched_.push_back({name, value});
  }
}

const WatchedValue& StepController::get_watched(std::string_view name) const {
  for (const WatchedVariable& variable : watched_) {
    if (variable.name == name) return variable.value;
  }
  std::abort();  // programming error: the algorithm does not watch `name`
}

void StepController::emit_explanation(Explanation&& explanation, std::optional<Pixel> pixel,
                                      SourceLocation source) const {
  explanation.pixel = pixel;
  explanation.source = source;
  // A lesson whose steps do not come from a probe supplies its own variables.
  if (explanation.watched.empty()) explanation.watched = watched_;
  options_.on_explanation(step_count_, std::move(explanation));
}

}  // namespace pixelstep
