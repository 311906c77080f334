#pragma once

#include <doctest/doctest.h>

#include "player/session.hpp"

namespace pixelstep {

/// Test fixture: a session loaded from a query string, with access to step variables by name.
struct LessonRun {
  Session session;

  explicit LessonRun(std::string_view query) {
    REQUIRE(session.load_parameters(parse_query(query)).empty());
  }

  LessonRun& seek_to_step(double step) {
    session.seek_to_step(step);
    session.refresh();
    return *this;
  }

  /// Returns NaN if the current step has no numeric variable called `name`.
  double operator[](std::string_view name) const {
    for (const VariableRow& row : session.get_current_explanation().rows) {
      const auto variable = std::ranges::find(row.variables, name, &Variable::name);
      if (variable != row.variables.end() && variable->type == Variable::Type::number)
        return variable->value;
    }
    return NAN;
  }

  std::string get_narration() const {
    return strip_color_codes(session.get_current_explanation().narration);
  }

  std::vector<Pixel> get_drawn_pixels() {
    const ImageView image = session.get_framebuffer().get_view();
    std::vector<Pixel> pixels;
    for (const Pixel pixel : image.bounds()) {
      if (image[pixel] != black) pixels.push_back(pixel);
    }
    return pixels;
  }

  /// Checks that every step has a narration, and that none displays NaN or infinity.
  void check_all_steps() {
    session.explain_steps(1, session.get_step_count(), [](int step, Explanation&& explanation) {
      std::string text = explanation.narration;
      for (const VariableRow& row : explanation.rows) {
        for (const Variable& variable : row.variables) text += " " + variable.display_text;
      }
      if (explanation.narration.empty() || text.contains("nan") || text.contains("inf"))
        FAIL_CHECK("step ", step, ": ", text);
    });
  }
};

}  // namespace pixelstep
