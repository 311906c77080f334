// The lessons of one module. The build derives FOR_EACH_LESSON from engine/lessons/lessons.json.
#include <array>

#include "lesson_names.hpp"
#include "player/catalog.hpp"
#include "player/playground.hpp"

namespace pixelstep {

#define DECLARE_LESSON(name) extern const LessonInfo name##_info;
FOR_EACH_LESSON(DECLARE_LESSON)

std::span<const LessonInfo* const> get_all_lessons() {
#define LESSON_ADDRESS(name) &name##_info,
  static constexpr std::array lessons = {FOR_EACH_LESSON(LESSON_ADDRESS)};
  return lessons;
}

std::unique_ptr<Playground> make_playground_if_linked([[maybe_unused]] Player& player) {
#ifdef HAS_PLAYGROUND
  return make_playground(player);
#else
  return nullptr;
#endif
}

}  // namespace pixelstep
