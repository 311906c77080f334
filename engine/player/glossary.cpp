#include "player/glossary.hpp"

#include "core/text.hpp"
#include "ui/syntax_highlighting.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {

void draw_term(Ui& ui, Rect rect, const GlossaryEntry& entry) {
  if (ui.is_static()) return;
  add_popover_button(
      ui, rect.inset(-4, 0), format_text("Define {}", entry.term),
      format_text("{}: {}", colorize(ColorRole::accent, entry.term), entry.definition));
  const double top = rect.center().y + 9;
  for (int x = 0; x + 1 < rect.width(); x += 4)
    ui.fill_rect({rect.left + x, top, rect.left + x + 2, top + 1}, ui.get_color(ColorRole::muted));
}

void draw_paragraph_terms(Ui& ui, Rect rect, std::string_view text, TextStyle style,
                          std::span<const GlossaryEntry> glossary) {
  std::string searched_text = to_lowercase(text);
  for (const GlossaryEntry& entry : glossary) {
    // In prose, a single letter is as likely to be an article as a variable.
    if (entry.term.size() < 2) continue;
    std::string_view match = find_word(searched_text, to_lowercase(entry.term));
    if (match.empty()) match = find_word(searched_text, to_lowercase(entry.term) + "s");
    if (match.empty()) continue;
    const size_t offset = match.data() - searched_text.data();
    const Rect term_rect =
        ui.locate_in_paragraph(rect, text, style, text.substr(offset, match.size()));
    if (rect.contains(term_rect.center())) draw_term(ui, term_rect, entry);
    // Erase the match, so that terms do not overlap.
    std::fill_n(&searched_text[offset], match.size(), '_');
  }
}

}  // namespace pixelstep
