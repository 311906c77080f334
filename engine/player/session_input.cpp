// The members of `Session` that handle a click on the grid and the quiz.
#include "core/text.hpp"
#include "player/session.hpp"

namespace pixelstep {

bool Session::click_pixel(Pixel pixel) {
  if (quiz_.question && !quiz_.question->subject) {
    answer_quiz(format_pixel(pixel));
    return true;
  }
  if (get_lesson().on_click(pixel, state_) || seek_to_pixel(pixel)) return true;
  if (!get_framebuffer().get_view().bounds().contains(pixel)) return false;
  // The next replay restores the step's narration.
  current_explanation_.narration = format_text("No step visits pixel {}. {}", format_pixel(pixel),
                                               get_lesson().explain_unvisited_pixel(pixel));
  return false;
}

void Session::prepare_quiz_question() {
  quiz_.question.reset();
  if (!quiz_.is_enabled || step_ == get_step_count()) return;
  // The current step is explained too, because a lesson may cite it as the reason for the next.
  runner_->run_to_step(step_ + 1, 2, [&](int, Explanation&& next) {
    quiz_.question = std::move(next.quiz_question);
  });
}

void Session::answer_quiz(std::string_view answer) {
  quiz_.record_answer(answer, step_ + 1);
  seek_to_step(step_ + 1);
}

void Session::restart_quiz() {
  quiz_ = {.is_enabled = true};
  seek_to_step(Quiz::first_step);
  request_replay();
}

}  // namespace pixelstep
