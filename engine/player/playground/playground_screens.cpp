#include "player/playground/playground_screens.hpp"

#include <cmath>

namespace pixelstep {

std::unique_ptr<Playground> make_playground(Player& player) {
  return std::make_unique<PlaygroundScreens>(player);
}

bool PlaygroundScreens::is_gallery_open() {
  return player_.session.get_state().get(keys::gallery) != "none" && has_menu();
}

Job* PlaygroundScreens::get_pending_job() {
  return is_gallery_open() && !gallery_.is_done() ? &gallery_ : nullptr;
}

void PlaygroundScreens::show_dialog(Dialog dialog) {
  dialog_ = dialog;
  if (player_.notice.progress < 0) player_.notice = {};
  player_.ui.request_rebuild();
}

void PlaygroundScreens::open_lesson(const LessonInfo* lesson) {
  player_.set_playing(false);
  player_.error_message.clear();
  player_.session.get_state().set(keys::gallery, lesson ? "none" : "all");
  if (!lesson) return show_dialog(Dialog::none);
  pending_lesson_ = lesson;
  player_.ui.request_rebuild();
}

bool PlaygroundScreens::handle_key(std::string_view key_name) {
  if (key_name == "Escape" && dialog_ != Dialog::none) {
    show_dialog(Dialog::none);
  } else if (key_name == "Escape" && is_gallery_open()) {
    open_lesson(&player_.session.get_lesson_info());
  } else if (key_name == "?" && has_menu()) {
    show_dialog(dialog_ == Dialog::help ? Dialog::none : Dialog::help);
  } else {
    return false;
  }
  return true;
}

/// Draws the figure as an embed with the current options shows it.
void PlaygroundScreens::draw_preview(Rect rect) {
  Ui& ui = player_.ui;
  ui.fill_rect(rect, ui.get_color(ColorRole::field));
  const double margin = rect.width() < narrow_layout_width - 200 ? 8 : 24;
  rect = rect.inset(std::max(margin, std::round(rect.width() / 2 - 360)), 0);
  rect.cut_bottom(margin);
  ui.draw_text(rect.cut_top(margin + 16), "Preview of the embedded figure",
               {.color_role = ColorRole::muted});
  if (player_.session.get_state().get(keys::panels) == "none")
    rect = rect.cut_top(std::min(rect.height(), std::round(rect.width() * 0.54) + 220));
  ui.set_theme(player_.get_theme(PlayerMode::embed));
  ui.push_clip(rect);
  ui.fill_rect(rect, ui.get_color(ColorRole::page));
  player_.draw_figure(rect, PlayerMode::embed);
  ui.pop_clip();
  ui.stroke_rect(rect, ui.get_color(ColorRole::border));
  ui.set_theme(player_.get_theme(player_.environment.mode));
}

bool PlaygroundScreens::draw_open_screen(Rect body) {
  if (dialog_ == Dialog::none && !is_gallery_open()) return false;
  const bool is_narrow = body.width() < narrow_layout_width;
  const bool has_preview = dialog_ == Dialog::share && !is_gallery_open() &&
                           player_.environment.mode == PlayerMode::playground;
  Rect dialog_rect;
  if (dialog_ != Dialog::none) {
    dialog_rect = is_narrow
                      ? body.cut_bottom(std::round(body.height() * (has_preview ? 0.58 : 1)))
                      : body.cut_right(std::round(std::clamp(body.width() * 0.42, 340.0, 660.0)));
  }
  if (body.height() < 1) {
    player_.draw_error_message(dialog_rect);
  } else if (is_gallery_open()) {
    player_.draw_error_message(body);
    gallery_.draw(player_.ui, body, player_.session);
  } else if (has_preview) {
    draw_preview(body);
  } else {
    player_.draw_figure(body, player_.environment.mode, false);
  }
  if (dialog_rect.empty()) return true;
  draw_dialog(dialog_rect);
  if (!is_narrow) player_.ui.draw_left_border(dialog_rect);
  return true;
}

}  // namespace pixelstep
