#include "player/quiz_bar.hpp"

#include "core/text.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

void draw_subject(Ui& ui, const GridView& view, Pixel pixel) {
  const Rect cell =
      Rect::from_center(view.get_screen_center(pixel), std::max(view.get_cell_size() / 2, 4.0));
  ui.push_clip(view.get_viewport());
  ui.stroke_rect(cell.inset(-2), ui.get_color(ColorRole::warning), 3);
  ui.pop_clip();
}

}  // namespace

void draw_quiz(Ui& ui, Rect rect, const GridView& view, Session& session) {
  const Quiz& quiz = session.get_quiz();
  if (!quiz.is_enabled) return;
  const QuizQuestion question =
      quiz.question.value_or(QuizQuestion{.prompt = "No steps left.", .choices = {"Start again"}});
  if (question.subject) draw_subject(ui, view, *question.subject);

  rect = rect.inset(12, 0);
  const TextStyle prompt_style = {.font_face = FontFace::bold};
  const Rect prompt_rect = rect.cut_left(ui.measure_text_width(question.prompt, prompt_style) + 10);
  ui.draw_text(prompt_rect, question.prompt, prompt_style);
  const std::string score =
      quiz.answer_count > 0 ? format_text("{} of {} right", quiz.correct_count, quiz.answer_count)
                            : "";
  ui.register_control(
      {.role = "text", .rect = prompt_rect, .value = format_text("{} {}", question.prompt, score)});

  for (int index = 0; const std::string& choice : question.choices) {
    // The id is positional, so that the keyboard focus survives the next question.
    const std::string id = format_text("quiz-choice-{}", index++);
    const ButtonOptions options = {.name = choice, .variant = ButtonVariant::primary, .id = id};
    const double width =
        std::min(measure_button_width(ui, options),
                 rect.width() / static_cast<double>(std::ssize(question.choices) - index + 1) - 6);
    if (draw_button(ui, rect.cut_left(width), options))
      quiz.question ? session.answer_quiz(choice) : session.restart_quiz();
    rect.cut_left(6);
  }
  if (ui.measure_text_width(score) <= rect.width())
    ui.draw_text(rect, score, {.color_role = ColorRole::muted, .align = Align::right});
}

}  // namespace pixelstep
