#pragma once

#include "player/listings.hpp"
#include "player/session.hpp"

namespace pixelstep {

/// Shows the current step's function, or with a mistake the diff against the correct function. The
/// user can open other functions; the next step closes them.
class CodePanel {
 public:
  struct Options {
    bool is_after_widget_input = false;  ///< a widget, not a script, has just changed the state
    bool can_edit = false;               ///< the `program` lesson is available
  };

  void draw(WidgetContext& context, Rect rect, Session& session, Options options);

 private:
  /// Stands for the mistake's diff in `opened_listings_`.
  static constexpr const Listing* diff_entry = nullptr;

  void update_opened_listings(Session& session, bool is_after_widget_input);
  const Listing* get_shown_listing(Session& session) const;
  void draw_header(WidgetContext& context, Rect rect, Session& session, bool can_edit);

  std::vector<const Listing*> opened_listings_;  ///< a stack, which Back pops
  bool is_diff_closed_ = false;  ///< the user has chosen the step's function instead of the diff
  // The state in the previous frame.
  const Mistake* mistake_ = nullptr;
  std::string position_;
  std::vector<std::string_view> extra_names_;
};

}  // namespace pixelstep
