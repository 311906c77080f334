#pragma once

#include "player/player.hpp"
#include "player/playground/gallery.hpp"

namespace pixelstep {

class PlaygroundScreens final : public Playground {
 public:
  explicit PlaygroundScreens(Player& player) : player_(player) {}

  void draw_menu(Rect rect) override;
  bool draw_open_screen(Rect body) override;
  bool draw_tour_bar(Rect row, const std::function<void(Rect)>& draw_presets) override;
  Job* get_pending_job() override;
  bool handle_key(std::string_view key_name) override;

 private:
  enum class Dialog : uint8_t { none, share, export_files, help };

  bool has_menu() { return player_.is_panel_visible("menu", player_.environment.mode); }
  bool is_gallery_open();
  void show_dialog(Dialog dialog);
  /// Opens `lesson`, or the gallery if it is null.
  void open_lesson(const LessonInfo* lesson);
  void draw_navigation(Rect rect);
  void draw_theme_button(Rect rect);
  void draw_dialog(Rect rect);
  void draw_preview(Rect rect);

  Player& player_;
  Gallery gallery_;
  Dialog dialog_ = Dialog::none;
  /// Opened at the start of the next frame, because this one still refers to the current lesson.
  const LessonInfo* pending_lesson_ = nullptr;
  const Preset* last_tour_stop_ = nullptr;  ///< where the tour resumes after the user's own changes
};

/// Draws the Share dialog's widgets for `panels`, `hide`, `controls`, `caption` and `palette`.
void draw_embed_options(Player& player, Rect& column);

/// Draws the Help dialog's content: the keys, the lesson's terms and links to the manual.
void draw_help(Player& player, Rect& column);

void draw_heading(Ui& ui, Rect& column, std::string_view text);

}  // namespace pixelstep
