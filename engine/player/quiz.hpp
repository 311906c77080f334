#pragma once

#include "lessons/framework/quiz_question.hpp"

namespace pixelstep {

/// The reader's progress in a quiz. It is not part of the parameter state.
struct Quiz {
  static constexpr int first_step = 1;

  bool is_enabled = false;
  std::optional<QuizQuestion> question;  ///< about the next step; empty at the last step
  int answer_count = 0;
  int correct_count = 0;
  std::string feedback;    ///< about the last answer
  int feedback_step = -1;  ///< the step that the last answer revealed

  /// Scores `answer` to `question`, which asks for `step`.
  void record_answer(std::string_view answer, int step);
};

}  // namespace pixelstep
