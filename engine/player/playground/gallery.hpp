#pragma once

#include "player/session.hpp"

namespace pixelstep {

/// The mistakes of all lessons, as thumbnails rendered by the faulty code, filterable by symptom.
class Gallery : public Job {
 public:
  Gallery();

  bool is_done() const override { return rendered_count_ == cards_.size(); }
  /// Continues rendering the next thumbnail.
  void advance() override;
  double get_progress() const override {
    return static_cast<double>(rendered_count_) / static_cast<double>(cards_.size());
  }

  /// Shows the mistakes that the `gallery` parameter of `session` selects. Opens the one that the
  /// user activates.
  void draw(Ui& ui, Rect rect, Session& session);

 private:
  struct Card {
    const LessonInfo* lesson;
    const Mistake* mistake;
    std::vector<Image> thumbnails;  ///< the faulty image, then the reference image
    bool has_transparent_background = true;

    std::string make_query() const;
    bool draw(Ui& ui, Rect rect);
  };

  void draw_symptom_filter(Ui& ui, Rect& column, ParameterState& state);

  std::vector<Card> cards_;
  size_t rendered_count_ = 0;
  std::optional<Session> session_;  ///< renders the current thumbnail
  std::vector<std::string_view> symptoms_ = list_symptoms();
};

}  // namespace pixelstep
