// Terms that show their definition after a click, or while they have focus.
#pragma once

#include "lessons/framework/lesson.hpp"

namespace pixelstep {

/// Underlines the text in `rect` and makes it a button that defines `entry`.
void draw_term(Ui& ui, Rect rect, const GlossaryEntry& entry);

/// Calls `draw_term` for the first occurrence of each term in `text`, which was drawn as a
/// paragraph in `rect`.
void draw_paragraph_terms(Ui& ui, Rect rect, std::string_view text, TextStyle style,
                          std::span<const GlossaryEntry> glossary);

}  // namespace pixelstep
