#pragma once

#include "player/session.hpp"

namespace pixelstep {

/// If the quiz is enabled, draws its question, choices and score in `rect`, and marks the pixel
/// that the question is about in `view`.
void draw_quiz(Ui& ui, Rect rect, const GridView& view, Session& session);

}  // namespace pixelstep
