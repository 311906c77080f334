#pragma once

#include "player/form_layout.hpp"

namespace pixelstep {

class Player;
struct Parameter;
struct Preset;

/// The lesson's introduction, its presets and a widget for each parameter.
class ParametersPanel {
 public:
  explicit ParametersPanel(Player& player) : player_(player) {}

  void draw(Rect rect);
  /// Draws only the widgets that the `controls` parameter names.
  void draw_selected_controls(Rect rect);

  void apply_preset(const Preset& preset);
  /// Returns the preset that matches the state, or null.
  const Preset* find_current_preset() const;

 private:
  std::string format_lesson_state() const;
  void draw_presets(Rect row);
  void draw_parameter(FormLayout& form, const Parameter& parameter);
  void draw_mistake_controls(FormLayout& form);
  bool draw_form_button(FormLayout& form, std::string_view name, std::string_view command = {});
  bool is_folded(const Parameter& parameter) const;

  Player& player_;
  bool is_expanded_ = false;
  /// It stays unfolded even at its default, so that it does not vanish under the pointer.
  const Parameter* last_edited_parameter_ = nullptr;
  // The preset that was applied last and its result. Presets may differ only in their step.
  const Preset* applied_preset_ = nullptr;
  std::string applied_state_;
};

}  // namespace pixelstep
