#include "lessons/framework/quiz_question.hpp"

#include <algorithm>

#include "lessons/framework/explanation.hpp"

namespace pixelstep {

QuizQuestion make_pixel_question(Pixel answer, std::vector<Pixel> candidates, std::string reason) {
  QuizQuestion question = {
      .prompt = "Next pixel?", .answer = format_pixel(answer), .reason = std::move(reason)};
  candidates.push_back(answer);
  // The choices are in row-major order, so that their order does not reveal the answer.
  while (!candidates.empty()) {
    const Pixel first =
        std::ranges::min(candidates, {}, [](Pixel pixel) { return std::pair{pixel.y, pixel.x}; });
    question.choices.push_back(format_pixel(first));
    std::erase(candidates, first);
  }
  return question;
}

QuizQuestion make_coverage_question(Pixel pixel, bool is_inside, std::string reason) {
  return {.prompt = format_pixel(pixel) + "?",
          .subject = pixel,
          .choices = {"Inside", "Outside"},
          .answer = is_inside ? "Inside" : "Outside",
          .reason = std::move(reason)};
}

}  // namespace pixelstep
