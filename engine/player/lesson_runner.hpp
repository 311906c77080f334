#pragma once

#include "lessons/framework/lesson.hpp"

namespace pixelstep {

/// A lesson and the framebuffer that it renders into. A mistake uses a second runner for the
/// reference image.
class LessonRunner {
 public:
  explicit LessonRunner(const LessonInfo& info) : lesson_(info.create()) {}

  void configure(const ParameterState& state, const LoadedFiles& files);
  void count_steps() { step_count_ = run_lesson({.count_only = true}).get_step_count(); }
  StepController run_lesson(StepController::RunOptions options);

  /// Renders the first `step` steps, and passes the explanations of the last `explained_count` of
  /// them to `listener`.
  void run_to_step(int step, int explained_count = 0,
                   const StepController::StepListener& listener = {});

  Lesson& get_lesson() const { return *lesson_; }
  Image& get_framebuffer() { return framebuffer_; }
  int get_step_count() const { return step_count_; }

 private:
  std::unique_ptr<Lesson> lesson_;
  Image framebuffer_;
  int step_count_ = 0;
};

/// Returns the first step at which `a` and `b` differ in the visited pixel, a variable or the
/// image. Leaves both at an unspecified step.
std::optional<int> find_first_difference(LessonRunner& a, LessonRunner& b);

/// Returns the pixel nearest to the center at which `a` and `b`, which have one size, differ.
std::optional<Pixel> find_central_difference(Image& a, Image& b);

/// Overwrites `reference` with a difference image: pixels equal to `actual` are dimmed, and the
/// others are set to `difference_color`. Returns the number of differing pixels.
int draw_difference(Image& reference, const Image& actual, bool has_transparent_background);

inline constexpr Color difference_color = from_hex(0xF0502A);

}  // namespace pixelstep
