#pragma once

#include <functional>
#include <memory>

#include "core/job.hpp"
#include "ui/rect.hpp"

namespace pixelstep {

class Player;

/// The screens around a figure: the menu, the dialogs, the tour and the gallery. Only the module
/// with all lessons links the implementation, in engine/player/playground.
class Playground {
 public:
  virtual ~Playground() = default;

  virtual void draw_menu(Rect rect) = 0;
  /// Draws the gallery or the open dialog in `body`, with the figure if there is space. Returns
  /// false if neither is open.
  virtual bool draw_open_screen(Rect body) = 0;
  /// Draws the tour's position and buttons in `row`, and calls `draw_presets` for the space between
  /// them. Returns false if the lesson has no tour.
  virtual bool draw_tour_bar(Rect row, const std::function<void(Rect)>& draw_presets) = 0;

  /// Returns the job that renders the gallery's thumbnails while they are needed, or null.
  virtual Job* get_pending_job() = 0;
  /// Handles a `KeyboardEvent.key` value. Returns false if it is unbound.
  virtual bool handle_key(std::string_view key_name) = 0;
};

std::unique_ptr<Playground> make_playground(Player& player);

/// Returns `make_playground(player)`, or null in the module of the 2D lessons.
std::unique_ptr<Playground> make_playground_if_linked(Player& player);

}  // namespace pixelstep
