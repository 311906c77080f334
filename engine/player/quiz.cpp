#include "player/quiz.hpp"

#include "core/text.hpp"
#include "ui/theme.hpp"

namespace pixelstep {

void Quiz::record_answer(std::string_view answer, int step) {
  const bool is_correct = answer == question->answer;
  ++answer_count;
  correct_count += is_correct ? 1 : 0;
  const std::string verdict =
      is_correct ? colorize(ColorRole::accent, "Right.")
                 : colorize(ColorRole::warning,
                            format_text("No: {}, not {}.", to_lowercase(question->answer),
                                        to_lowercase(answer)));
  feedback = format_text("{} {}", verdict, question->reason);
  feedback_step = step;
}

}  // namespace pixelstep
