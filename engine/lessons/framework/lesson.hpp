// The interface between a lesson and the player.
#pragma once

#include <memory>
#include <span>

#include "lessons/framework/keys.hpp"
#include "lessons/framework/lesson_input.hpp"
#include "lessons/framework/lesson_stepping.hpp"
#include "lessons/framework/lesson_view.hpp"
#include "mistakes/mistake.hpp"

namespace pixelstep {

class Lesson : public LessonStepping, public LessonView, public LessonInput {
 public:
  virtual ~Lesson() = default;
};

struct Preset {
  std::string_view name;
  std::string_view query;  ///< a query string; `step` defaults to "end"
  /// One idea in one or two sentences. The presets that have one form the lesson's numbered tour.
  std::string_view tour_text;
};

/// The section of the start page that lists a lesson.
enum class LessonGroup : uint8_t { two_d, three_d, rays, own_work };

struct GlossaryEntry {
  /// A variable's name or label, or a word of the narration or the introduction.
  std::string_view term;
  std::string_view definition;
};

struct LessonInfo {
  std::string_view name;
  std::string_view title;
  LessonGroup group = LessonGroup::two_d;
  std::string_view introduction;
  std::span<const Parameter> parameters;  ///< must have `grid`
  std::span<const Preset> presets;
  std::span<const GlossaryEntry> glossary;
  /// If not empty, the state has the parameter `mistake`: choice 0 is none, and choice n is entry n
  /// - 1.
  std::span<const Mistake> mistakes;
  AcceptedFiles accepted_files = AcceptedFiles::none;
  int initial_step;
  double steps_per_second;         ///< default playback speed
  bool can_skip_unfilled = false;  ///< offers "Next filled pixel"
  /// If not null, returns the query string that opens this lesson's algorithm in the editor.
  std::string (*make_edit_query)(const ParameterState& state) = nullptr;
  std::unique_ptr<Lesson> (*create)();
};

template <class Derived>
std::unique_ptr<Lesson> make_lesson() {
  return std::make_unique<Derived>();
}

}  // namespace pixelstep
