#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rect.hpp"

namespace pixelstep {

/// Asks the reader to predict a step. With the parameter `quiz` on, a lesson attaches one to each
/// step's `Explanation`, and the player asks it while the previous step is displayed.
struct QuizQuestion {
  std::string prompt;  ///< a few words, displayed beside the choices
  /// The pixel that the question is about. If it is empty, the answer is a pixel, and a click on
  /// the grid answers too.
  std::optional<Pixel> subject;
  std::vector<std::string> choices;
  std::string answer;  ///< one of `choices`
  std::string reason;  ///< displayed after the reader has answered
};

/// Asks for the next pixel, which is `answer`. `candidates` are the other choices.
QuizQuestion make_pixel_question(Pixel answer, std::vector<Pixel> candidates, std::string reason);

/// Asks whether the sample of `pixel` is inside the primitive.
QuizQuestion make_coverage_question(Pixel pixel, bool is_inside, std::string reason);

}  // namespace pixelstep
