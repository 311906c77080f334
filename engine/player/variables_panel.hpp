#pragma once

#include "player/session.hpp"

namespace pixelstep {

/// Draws the current step's variables and the lesson's chart.
void draw_variables(Ui& ui, Rect rect, Session& session);

}  // namespace pixelstep
