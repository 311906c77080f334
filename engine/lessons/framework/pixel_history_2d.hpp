#pragma once

#include "lessons/framework/explanation.hpp"
#include "render/pixel_history.hpp"

namespace pixelstep {

/// Returns one explanation per entry of `history`, with the variables `primitive` and `verdict`.
/// `add_variables(explanation, entry)` appends the lesson's own.
std::vector<Explanation> explain_pixel_history(const PixelHistory& history, auto add_variables) {
  std::vector<Explanation> explanations;
  for (const HistoryEntry& entry : history.get_entries()) {
    add_variables(explanations.emplace_back()
                      .add_row("")
                      .add_number("primitive", entry.primitive)
                      .add_text("verdict", get_result_name(entry.result)),
                  entry);
  }
  return explanations;
}

}  // namespace pixelstep
