#pragma once

#include "lessons/framework/lesson.hpp"

namespace pixelstep {

/// Returns the lessons in course order.
std::span<const LessonInfo* const> get_all_lessons();

/// Returns "all", then the symptoms of all mistakes.
std::vector<std::string_view> list_symptoms();

/// Returns the parameters that every lesson has. They are the first entries of a `ParameterState`.
std::span<const Parameter> get_common_parameters();

/// Returns the `mistake` and `show` parameters if `lesson` has mistakes. They are the last entries
/// of a `ParameterState`.
std::span<const Parameter> get_mistake_parameters(const LessonInfo& lesson);

}  // namespace pixelstep
