#pragma once

#include "player/session.hpp"

namespace pixelstep {

/// Draws the legend in up to two lines. The first entry is always shown. If others do not fit, a
/// button shows them all.
void draw_legend(Ui& ui, Rect rect, Session& session);

}  // namespace pixelstep
