#pragma once

#include "player/code_panel.hpp"
#include "player/layout.hpp"
#include "player/parameters_panel.hpp"
#include "player/playground.hpp"
#include "player/viewport.hpp"

namespace pixelstep {

enum class PlayerMode : uint8_t {
  embed,         ///< the panels in the `panels` parameter, and a link to the playground
  playground,    ///< all panels
  presentation,  ///< viewport, variables, narration and transport, for a classroom
  figure,        ///< viewport and narration without controls, for export
};

/// Properties of the host page.
struct HostEnvironment {
  Display display;
  PlayerMode mode = PlayerMode::embed;
  bool prefers_dark = false;
};

/// The status of a running or completed command, reported by the JavaScript side.
struct Notice {
  std::string text;
  std::string snippet;   ///< text for the user to copy manually
  double progress = -1;  ///< in [0, 1] while a command runs
  std::string query;     ///< the state that `snippet` describes
};

/// Joins the first few `errors` and counts the rest, to leave space for the viewport.
std::string format_errors(const std::vector<std::string>& errors);

/// The top-level UI: a session, its panels and playback.
class Player {
 public:
  Session session;
  Ui ui;
  HostEnvironment environment;
  ThemeOverrides host_colors;  ///< from the host page's CSS properties
  std::string error_message;   ///< about invalid input; shown until dismissed or corrected
  std::string pending_query;   ///< the query string that a widget has requested
  Notice notice;
  std::optional<JobProgress> loading_progress;  ///< set while files load
  ParametersPanel parameters_panel{*this};
  std::unique_ptr<Playground> playground = make_playground_if_linked(*this);

  /// Lays out the screen and handles input, repeating until the layout and the state are stable.
  void update();

  /// Returns true if a pending job will still change the screen.
  bool is_busy() const;
  /// Runs the pending job for a few milliseconds.
  void advance_job();

  /// Handles a key, identified by its `KeyboardEvent.key` value. Returns false if it is unbound.
  bool handle_key(std::string_view key_name, bool shift);
  void zoom_view(double factor, Point anchor);

  bool is_playing() const { return playing_; }
  void set_playing(bool enabled);
  /// Advances playback by `seconds`. Returns true if the step changed.
  bool advance_playback(double seconds);

  WidgetContext make_widget_context();
  Theme get_theme(PlayerMode mode);
  bool is_panel_visible(std::string_view panel, PlayerMode mode);
  /// Draws the viewport, the narration and the transport as in `mode`, and optionally its panels.
  void draw_figure(Rect rect, PlayerMode mode, bool with_panels = true);
  /// Draws the error message, if any, in a strip that it cuts from the top of `rect`.
  void draw_error_message(Rect& rect);

 private:
  void draw_screen(Rect screen);
  void draw_loading_progress(Rect& body);
  void draw_narration(Rect rect, const std::string& text, const StripLayout& layout);
  void draw_transport(Rect rect, bool has_link);
  void draw_step_slider(Rect rect);
  void seek_to_step(double step);

  // The panels; see panel_layout.cpp.
  LabelList list_panels(PlayerMode mode);
  /// Cuts the panels' area from `rect`, and adds the divider that resizes it.
  Rect cut_panel_area(Rect& rect, bool is_side_area, bool is_folded);
  void draw_panel_area(Rect rect, const LabelList& panels, bool is_side_area, bool is_folded);
  void draw_tabbed_panels(Rect rect, const LabelList& panels, bool is_folded);
  void draw_panel(std::string_view title, Rect rect);

  Viewport viewport_;
  CodePanel code_panel_;
  // The user's choices. Without them, the layout depends only on the state and the size.
  std::string selected_tab_;
  std::optional<double> side_area_fraction_;
  std::optional<double> bottom_area_fraction_;
  std::optional<double> parameters_fraction_;

  bool is_after_widget_input_ = false;  ///< a widget has changed the state in this `update`
  bool playing_ = false;
  double step_accumulator_ = 0;  ///< fractional steps that playback has not yet taken
};

}  // namespace pixelstep
