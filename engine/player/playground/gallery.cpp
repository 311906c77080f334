#include "player/playground/gallery.hpp"

#include <cmath>

#include "core/text.hpp"
#include "player/figure_options.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double gap = 12;
constexpr double caption_height = 54;

}  // namespace

Gallery::Gallery() {
  for (const LessonInfo* lesson : get_all_lessons()) {
    for (const Mistake& mistake : lesson->mistakes) cards_.push_back({lesson, &mistake});
  }
}

std::string Gallery::Card::make_query() const {
  return format_text("lesson={}&step=end&{}&mistake={}&show=wrong", lesson->name,
                     mistake->example_query, mistake->name);
}

void Gallery::advance() {
  Card& card = cards_[rendered_count_];
  if (!session_) session_.emplace().load_parameters(parse_query(card.make_query() + "&step=end"));
  if (session_->get_job_progress()) return session_->advance_job();
  session_->finish_jobs();
  card.thumbnails.push_back(session_->get_framebuffer());
  card.has_transparent_background = session_->get_lesson().has_transparent_background();
  if (card.thumbnails.size() == 1) {
    session_->apply_parameters(parse_query("show=right"));
    return;
  }
  session_.reset();
  ++rendered_count_;
}

bool Gallery::Card::draw(Ui& ui, Rect rect) {
  const std::string symptoms = join_list(split_text(mistake->symptoms, "|"), "and");
  const Interaction interaction =
      ui.add_control({.role = "button",
                      .name = format_text("{}: {}", lesson->title, mistake->title),
                      .rect = rect,
                      .description = std::string(mistake->cause)});
  ui.fill_rect(rect, ui.get_color(interaction.hovered ? ColorRole::highlight : ColorRole::viewport),
               8);
  draw_focus_ring(ui, interaction, rect);
  Rect caption = rect.cut_bottom(caption_height).inset(10, 0);
  rect = rect.inset(5);
  const double half_width = rect.width() / 2;
  for (Image& thumbnail : thumbnails) {
    const Rect thumbnail_rect = rect.cut_left(half_width).inset(5);
    const Point size = {1.0 * thumbnail.width(), 1.0 * thumbnail.height()};
    const double scale =
        std::min(thumbnail_rect.width() / size.x, thumbnail_rect.height() / size.y);
    ui.draw_image(thumbnail.get_view(), thumbnail_rect.center() - size * (scale / 2), scale,
                  has_transparent_background ? black : 0,
                  reinterpret_cast<uintptr_t>(thumbnail.get_pixels().data()));
  }
  ui.draw_truncated_text(caption.cut_top(22), mistake->title, {.font_face = FontFace::bold});
  ui.draw_truncated_text(caption.cut_top(22), format_text("{}: {}", lesson->title, symptoms),
                         {.color_role = ColorRole::muted});
  return interaction.is_activated();
}

void Gallery::draw_symptom_filter(Ui& ui, Rect& column, ParameterState& state) {
  // Choice 0 of the parameter is "none".
  const int selected_index = state.get_choice_index(keys::gallery) - 1;
  if (column.width() < 600) {
    const auto selected =
        draw_dropdown(ui, column.cut_top(min_touch_size), {"Symptom"}, symptoms_, selected_index);
    if (selected) state.set_choice_index(keys::gallery, *selected + 1);
    return;
  }
  Rect row;
  for (int i = 0; i < std::ssize(symptoms_); ++i) {
    const ButtonOptions chip = {
        .name = symptoms_[i],
        .variant = i == selected_index ? ButtonVariant::primary : ButtonVariant::filled};
    if (row.width() < measure_button_width(ui, chip))
      row = column.cut_top(min_touch_size).inset(-2, 0);
    if (draw_button(ui, row.cut_left(measure_button_width(ui, chip)), chip))
      state.set_choice_index(keys::gallery, i + 1);
  }
}

void Gallery::draw(Ui& ui, Rect rect, Session& session) {
  const int symptom_index = session.get_state().get_choice_index(keys::gallery) - 1;
  const Card* activated_card = nullptr;
  draw_scroll_area(ui, rect, "Mistakes", [&](Rect& column) {
    column.cut_top(16);
    draw_accessible_paragraph(ui, column, "title", "Why is my image wrong?",
                              {.font_face = FontFace::bold, .font_size = 20});
    draw_accessible_paragraph(
        ui, column, "introduction",
        "In each pair, code with one common bug drew the first image, and the correct code drew "
        "the "
        "second. Choose the one that resembles yours to step through it, or open your own image in "
        "Compare.");
    column.cut_top(8);
    draw_symptom_filter(ui, column, session.get_state());

    const double column_count = std::max(1.0, std::floor(column.width() / 340));
    const double width = (column.width() + gap) / column_count - gap;
    Rect row;
    for (Card& card : cards_) {
      if (symptom_index > 0 &&
          !std::ranges::contains(split_text(card.mistake->symptoms, "|"), symptoms_[symptom_index]))
        continue;
      if (row.width() < width - 1) {
        column.cut_top(gap);
        row = column.cut_top(std::round(width * 0.38) + caption_height);
      }
      if (card.draw(ui, row.cut_left(width))) activated_card = &card;
      row.cut_left(gap);
    }
    column.cut_top(gap);
    return std::nullopt;
  });
  if (!activated_card) return;
  // The example starts from its lesson's defaults, even if that lesson has been changed.
  session.get_state().set(keys::gallery, "none");
  session.apply_parameters({{"lesson", std::string(activated_card->lesson->name)}});
  session.apply_preset({});
  session.apply_parameters(parse_query(activated_card->make_query()));
}

}  // namespace pixelstep
