#include "player/code_panel.hpp"

#include <utility>

#include "core/text.hpp"
#include "ui/code_view.hpp"
#include "ui/syntax_highlighting.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

const Listing& find_step_listing(Session& session) {
  const Listing* listing = find_listing(session.get_current_explanation().source);
  return listing ? *listing : *find_listing(session.get_lesson().get_entry_function_name());
}

std::string format_plain_text(const Listing& listing) {
  std::string text;
  for (const ListingLine& line : listing.get_lines()) text += format_text("{}\n", line.text);
  return text;
}

/// The lines of a listing, and the storage of their highlighted text.
struct HighlightedListing {
  std::vector<std::string> texts;
  std::vector<CodeLine> lines;

  HighlightedListing(const Listing& listing, LineMark mark)
      : texts(highlight_source(format_plain_text(listing))) {
    for (const ListingLine& line : listing.get_lines())
      lines.push_back({texts[lines.size()], line.number, mark});
  }
};

/// Returns a unified diff: common lines once, and each faulty line above its correct line, which
/// has the number 0.
std::vector<CodeLine> diff_lines(const std::vector<CodeLine>& faulty,
                                 std::vector<CodeLine> correct) {
  for (CodeLine& line : correct) line.number = 0;
  std::vector<CodeLine> lines;
  auto next_correct = correct.begin();
  for (CodeLine line : faulty) {
    const auto match = std::ranges::find(next_correct, correct.end(), line.text, &CodeLine::text);
    if (match != correct.end()) {
      while (next_correct != match) lines.push_back(*next_correct++);
      ++next_correct;
      line.mark = LineMark::none;
    }
    lines.push_back(line);
  }
  while (next_correct != correct.end()) lines.push_back(*next_correct++);
  return lines;
}

/// Marks the deciding statement, and annotates the first line that names each watched variable.
void show_step(std::vector<CodeLine>& lines, const Listing& listing, const Explanation& step) {
  const auto [first, last] = listing.find_deciding_lines(step.source.line);
  for (CodeLine& line : lines) {
    if (line.number >= first && line.number <= last && line.mark == LineMark::none)
      line.mark = LineMark::current;
  }
  for (const auto& [name, value] : step.watched) {
    const auto line = std::ranges::find_if(lines, [&](const CodeLine& candidate) {
      const std::string_view code = candidate.text.substr(0, candidate.text.find("//"));
      return candidate.number > 0 &&
             !find_word(code, name.substr(0, name.find_first_of(".[-"))).empty();
    });
    if (line == lines.end()) continue;
    line->annotation += format_text("{}{} = {}", line->annotation.empty() ? "" : ", ", name,
                                    format_watched_value(value));
  }
}

}  // namespace

void CodePanel::update_opened_listings(Session& session, bool is_after_widget_input) {
  const ParameterState& state = session.get_state();
  const LabelList previous_names =
      std::exchange(extra_names_, session.get_lesson().get_extra_listings());
  const std::string position = state.get_text(keys::lesson) + state.get_text(keys::step);
  const bool is_new_mistake =
      std::exchange(mistake_, session.get_mistake()) != session.get_mistake();
  if (is_new_mistake) is_diff_closed_ = false;
  if (std::exchange(position_, position) != position || is_new_mistake ||
      previous_names != extra_names_)
    opened_listings_.clear();
  if (!is_after_widget_input) return;
  // A widget that chooses a function by its name, as the shader's does, also opens it.
  for (const std::string_view name : extra_names_) {
    const auto has_value = [&](const ParameterState::Entry& e) { return e.value.text == name; };
    if (!previous_names.empty() && !std::ranges::contains(previous_names, name) &&
        std::ranges::any_of(state.get_entries(), has_value))
      opened_listings_ = {find_listing(name)};
  }
}

const Listing* CodePanel::get_shown_listing(Session& session) const {
  if (!opened_listings_.empty()) return opened_listings_.back();
  return mistake_ && !is_diff_closed_ ? diff_entry : &find_step_listing(session);
}

void CodePanel::draw_header(WidgetContext& context, Rect rect, Session& session, bool can_edit) {
  Ui& ui = context.ui;
  const Listing* shown = get_shown_listing(session);
  const Listing& source = shown ? *shown : *find_listing(mistake_->faulty_listing);
  rect.cut_right(4);
  if (opened_listings_.empty()) {
    ui.draw_text(rect.cut_left(64).inset(panel_padding, 0), "Code", {.font_face = FontFace::bold});
  } else if (draw_button(ui, rect.cut_left(84).inset(4, 0),
                         {.name = "Return", .icon = Icon::previous})) {
    opened_listings_.pop_back();
  }
  const Rect copy_rect = rect.cut_right(min_touch_size);
  std::string edit_query;
  for (const LessonInfo* lesson : get_all_lessons()) {
    if (can_edit && lesson->make_edit_query) edit_query = lesson->make_edit_query(context.state);
  }
  const Rect edit_rect = rect.cut_right(edit_query.empty() ? 0 : 116);

  std::vector<const Listing*> listings = {&find_step_listing(session)};
  if (mistake_) listings.push_back(diff_entry);
  const size_t base_count = listings.size();
  const auto add_listing = [&](const Listing* listing) {
    if (!std::ranges::contains(listings, listing)) listings.push_back(listing);
  };
  for (const std::string_view name : extra_names_) {
    if (const Listing* listing = find_listing(name)) add_listing(listing);
  }
  if (listings.size() > 1) {
    add_listing(shown);
    LabelList names;
    for (const Listing* listing : listings)
      names.push_back(listing ? listing->name : mistake_->title);
    const int shown_index = static_cast<int>(std::ranges::find(listings, shown) - listings.begin());
    if (const auto index = draw_dropdown(ui, rect.cut_right(std::min(rect.width(), 220.0)),
                                         {"Function"}, names, shown_index)) {
      opened_listings_.clear();
      if (std::cmp_less(*index, base_count)) {
        is_diff_closed_ = *index == 0;
      } else {
        opened_listings_.push_back(listings[*index]);
      }
    }
  }
  if (!edit_rect.empty() && draw_button(ui, edit_rect, {.name = "Edit this code"}))
    context.pending_query = edit_query;
  draw_copy_button(ui, copy_rect, "Copy code", format_plain_text(source));

  rect.cut_right(8);
  std::string title(source.file);
  if (ui.measure_text_width(title) > rect.width()) title.erase(0, title.rfind('/') + 1);
  if (!shown)
    title = colorize(ColorRole::warning, "− wrong   ") + colorize(ColorRole::accent, "+ right");
  if (rect.width() > 80) ui.draw_truncated_text(rect, title, {.color_role = ColorRole::muted});
}

void CodePanel::draw(WidgetContext& context, Rect rect, Session& session, Options options) {
  update_opened_listings(session, options.is_after_widget_input);
  draw_header(context, rect.cut_top(min_touch_size), session, options.can_edit);

  const Listing* shown = get_shown_listing(session);
  const Listing& listing = shown ? *shown : *find_listing(mistake_->faulty_listing);
  HighlightedListing code(listing, shown ? LineMark::none : LineMark::removed);
  std::optional<HighlightedListing> correct_code;
  if (!shown) {
    correct_code.emplace(*find_listing(mistake_->correct_listing), LineMark::added);
    code.lines = diff_lines(code.lines, correct_code->lines);
  }
  const Explanation& step = session.get_current_explanation();
  if (find_listing(step.source) == &listing) show_step(code.lines, listing, step);

  const CodeViewEvents events = draw_code_view(
      context.ui, rect, code.lines,
      {.content_id = listing.name,
       .is_link = [&](std::string_view name) { return listing.find_callee(name) != nullptr; }});
  if (const Listing* callee = listing.find_callee(events.activated_link)) {
    // The mistake replaces the function that it is compared with.
    opened_listings_.push_back(mistake_ && callee->name == mistake_->correct_listing ? diff_entry
                                                                                     : callee);
  }
}

}  // namespace pixelstep
