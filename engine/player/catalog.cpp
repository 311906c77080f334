#include "player/catalog.hpp"

#include <array>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "player/figure_options.hpp"

namespace pixelstep {

std::span<const Parameter> get_mistake_parameters(const LessonInfo& lesson) {
  struct MistakeParameterTable {
    std::string choices = "none";
    std::vector<Parameter> parameters;
  };
  static std::vector<MistakeParameterTable> tables(get_all_lessons().size());
  auto& [choices, parameters] =
      tables[std::ranges::find(get_all_lessons(), &lesson) - get_all_lessons().begin()];
  if (lesson.mistakes.empty() || !parameters.empty()) return parameters;
  for (const Mistake& mistake : lesson.mistakes) choices += format_text("|{}", mistake.name);
  parameters = {
      {.name = keys::mistake,
       .default_text = "none",
       .choices = choices,
       .help = "A deliberate bug."},
      {.name = keys::show,
       .label = "Show",
       .default_text = "wrong",
       .choices = keys::show.choices,
       .help = "With a mistake: its image, the correct image, or the pixels that differ."}};
  return parameters;
}

std::vector<std::string_view> list_symptoms() {
  std::vector<std::string_view> symptoms = {"all"};
  for (const LessonInfo* lesson : get_all_lessons()) {
    for (const Mistake& mistake : lesson->mistakes) {
      for (const std::string_view symptom : split_text(mistake.symptoms, "|")) {
        if (!std::ranges::contains(symptoms, symptom)) symptoms.push_back(symptom);
      }
    }
  }
  return symptoms;
}

std::span<const Parameter> get_common_parameters() {
  static const std::string gallery_choices = [] {
    std::string text = "none";
    for (const std::string_view symptom : list_symptoms()) text += "|" + to_lowercase(symptom);
    return text;
  }();
  static const std::string lesson_names = [] {
    std::string text;
    for (const LessonInfo* lesson : get_all_lessons())
      text += format_text(text.empty() ? "{}" : "|{}", lesson->name);
    return text;
  }();
  static const std::array parameters = std::to_array<Parameter>({
      {.name = keys::lesson,
       // A module with one lesson may not have "line".
       .default_text = lesson_names.contains('|') ? "line" : lesson_names.c_str(),
       .choices = lesson_names,
       .help = "The lesson to show."},
      {.name = keys::step,
       .kind = ParameterKind::step,
       .default_text = "end",
       .max = 1e300,
       .help =
           "How many steps are done. A number past the last means end. Left out, it is end once "
           "any geometry is given, and part-way through otherwise."},
      {.name = keys::zoom,
       .kind = ParameterKind::numbers,
       .default_text = "1",
       .min = 0.25,
       .max = 4096,
       .decimals = 3,
       .help = "The viewport's magnification; 1 fits the whole grid."},
      {.name = keys::pan,
       .kind = ParameterKind::numbers,
       .default_text = "0,0",
       .count = 2,
       .min = -limits::max_vertex_coordinate,
       .max = limits::max_vertex_coordinate,
       .decimals = 3,
       .help = "The offset from the grid's center to the viewport's center, in grid pixels."},
      {.name = keys::speed,
       .kind = ParameterKind::numbers,
       .default_text = "3",
       .min = 0.1,
       .max = 1e6,
       .decimals = 1,
       .help = "Steps per second during playback. By default, it depends on the lesson and its "
               "step count."},
      {.name = keys::theme,
       .default_text = "auto",
       .choices = keys::theme.choices,
       .help = "With auto, the reader's color scheme decides."},
      {.name = keys::panels,
       .kind = ParameterKind::multi_choice,
       .default_text = "none",
       .choices = keys::panels.choices,
       .help = "What an embed shows besides the viewport, the narration and the transport."},
      {.name = keys::autoplay,
       .kind = ParameterKind::flag,
       .default_text = "off",
       .help = "Plays in a loop while on screen, unless the reader prefers reduced motion."},
      {.name = keys::hide,
       .kind = ParameterKind::multi_choice,
       .default_text = "none",
       .choices = keys::hide.choices,
       .is_omitted_when_default = true,
       .help =
           "What an embed or an export leaves out. With all, the image and its handles remain."},
      {.name = keys::controls,
       .kind = ParameterKind::text,
       .max = 500,
       .is_omitted_when_default = true,
       .help = "The parameters whose widgets an embed shows, as method,ties; also preset."},
      {.name = keys::caption,
       .kind = ParameterKind::text,
       .max = 1000,
       .is_omitted_when_default = true,
       .help =
           "Text that replaces the narration of an embed or an export. {err} inserts a variable."},
      {.name = keys::palette,
       .kind = ParameterKind::text,
       .max = 100,
       .is_omitted_when_default = true,
       .help = "The background, text, accent and border colors of an embed or an export, as "
               "#FFF8E7,auto,#B00020,auto. It overrides the CSS properties."},
      {.name = keys::gallery,
       .default_text = "none",
       .choices = gallery_choices,
       .is_omitted_when_default = true,
       .help =
           "Opens the playground's gallery of mistakes, with all of them or those of one symptom."},
  });
  return parameters;
}

}  // namespace pixelstep
