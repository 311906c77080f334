// The parameters with which an author fits a figure to a page.
#pragma once

#include "lessons/framework/explanation.hpp"
#include "params/parameter_state.hpp"

namespace pixelstep {

namespace keys {
inline constexpr ChoiceKey<std::string_view> hide{
    "hide", "narration|transport|legend|rulers|grid|labels|marks|tools|detail"};
inline constexpr Key<std::string_view> controls{"controls"};
inline constexpr Key<std::string_view> caption{"caption"};
inline constexpr Key<std::string_view> palette{"palette"};
inline constexpr Key<std::string_view> gallery{"gallery"};
}  // namespace keys

/// The parts of a figure that `hide` removes.
struct HiddenParts {
  bool narration = false;
  bool transport = false;
  bool legend = false;
  bool rulers = false;
  bool grid = false;
  bool labels = false;
  bool marks = false;
  bool tools = false;
  bool detail = false;  ///< the secondary view
};

HiddenParts get_hidden_parts(const ParameterState& state);

/// Parses a value of `palette`, such as "#fff8e7,auto,#c00,auto". Returns nothing if it is invalid.
std::optional<ThemeOverrides> parse_palette(std::string_view text);

/// Splits a value of `controls` into lowercase names.
std::vector<std::string> parse_control_names(std::string_view text);

/// Checks `text` as a value of the parameter `name`, if that is `palette` or `controls`, whose
/// syntax the parameter table cannot express. Returns an error message or an empty string.
std::string validate_figure_parameter(const ParameterState& state, std::string_view name,
                                      std::string_view text);

/// Replaces each `{name}` in `caption` with that variable of `explanation`, or with a dash if this
/// step does not have it. `{step}` is `step`. Other braces are kept.
std::string expand_caption(std::string_view caption, const Explanation& explanation, int step);

}  // namespace pixelstep
