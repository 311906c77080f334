// The members of `Session` that change the state as a whole: lessons, presets and opened files.
#include <cmath>

#include "core/text.hpp"
#include "lessons/common/keys_3d.hpp"
#include "player/session.hpp"

namespace pixelstep {
namespace {

constexpr Key<NumberList> background_key{"background"};

/// The parameters whose values refer to one model: its framing, its background and its selected
/// pixel or triangle. `orbit` is a direction, which applies to any model.
constexpr auto model_dependent_parameters = std::to_array<std::string_view>(
    {keys::model, "background", keys::distance, keys::target, keys::pixel, "triangle", "resume",
     "eye", "look-at", "view-up", "matrix"});

bool is_model_file_selected(const ParameterState& state) {
  return state.find_parameter(keys::model) && state.get(keys::model) == "file";
}

}  // namespace

void Session::save_lesson_state() {
  if (is_state_provisional_) return;
  std::string query = state_.to_query_string(get_common_parameters().size());
  for (const std::string_view name :
       std::to_array<std::string_view>({keys::step, keys::zoom, keys::pan, keys::speed})) {
    // An automatic speed is derived again.
    if (name != keys::speed.name || !auto_speed_)
      query += format_text("&{}={}", name, state_.get_text(name));
  }
  saved_lessons_[state_.get_choice_index(keys::lesson)].query = std::move(query);
}

void Session::switch_lesson(int lesson_index) {
  const LessonInfo& info = *get_all_lessons()[lesson_index];
  if (&info == info_) return;
  std::string query = saved_lessons_[lesson_index].query;
  if (query.empty() && !info.presets.empty() && !info.presets[0].tour_text.empty())
    query = format_text("step=end&{}", info.presets[0].query);
  const auto up_axis =
      is_model_file_selected(state_) ? std::optional(state_.get(keys::up)) : std::nullopt;
  apply_parameters(parse_query(format_text("lesson={}&{}", info.name, query)));

  if (info.accepted_files != AcceptedFiles::model || !files_.model) return;
  if (saved_lessons_[lesson_index].model_version != model_version_)
    display_files({.model = files_.model}, /*resets_view=*/true);
  if (up_axis) state_.set(keys::up, *up_axis);
  refresh();
}

ParameterState Session::make_preset_state(const Preset& preset) const {
  ParameterState state = state_;
  for (const Parameter& parameter : info_->parameters) {
    if (parameter.role != ParameterRole::convention) state.reset(parameter.name);
  }
  state.apply_query("step=end&zoom=1&pan=0,0");
  state.apply_query(preset.query);
  // A mistake's example is an unnamed preset. It may need its own model to show the symptom.
  const bool requires_model = preset.name.empty() && preset.query.contains("model=");
  if (info_->accepted_files == AcceptedFiles::model && files_.model &&
      is_model_file_selected(state_) && !requires_model) {
    state.set(keys::model, "file");
    state.set(keys::up, state_.get(keys::up));
    if (state.find_parameter(background_key)) state.set(background_key, state_.get(background_key));
  }
  return state;
}

void Session::apply_preset(const Preset& preset) {
  state_ = make_preset_state(preset);
  has_explicit_step_ = true;
}

void Session::open_files(const LoadedFiles& opened_files) {
  // A state that selects a missing file comes from a link, and describes the file that is opened
  // now.
  const bool is_reopened = is_model_file_selected(state_) && !files_.model;
  if (opened_files.model) {
    files_.model = opened_files.model;
    ++model_version_;
  }
  if (opened_files.image) {
    files_.image = opened_files.image;
    files_.image_name = opened_files.image_name;
  }
  const AcceptedFiles required_support =
      opened_files.image ? AcceptedFiles::model_and_image : AcceptedFiles::model;
  const bool is_texture = info_->accepted_files == AcceptedFiles::image && !opened_files.model;
  if (!is_texture && info_->accepted_files != required_support &&
      info_->accepted_files != AcceptedFiles::model_and_image) {
    const auto lesson =
        std::ranges::find(get_all_lessons(), required_support, &LessonInfo::accepted_files);
    const std::string& query = saved_lessons_[lesson - get_all_lessons().begin()].query;
    apply_parameters(parse_query(format_text("lesson={}&{}", (*lesson)->name, query)));
  }
  display_files(opened_files, !is_reopened && info_->accepted_files == AcceptedFiles::model);
  refresh();
}

void Session::display_files(const LoadedFiles& opened_files, bool resets_view) {
  if (resets_view) {
    for (const std::string_view name : model_dependent_parameters) {
      if (state_.find_parameter(name)) state_.reset(name);
    }
    state_.apply_query("step=end&zoom=1&pan=0,0");
  }
  get_lesson().set_files(files_);
  get_lesson().on_files_opened(opened_files, state_);
  saved_lessons_[state_.get_choice_index(keys::lesson)].model_version = model_version_;
  has_explicit_step_ = true;
  configured_query_ = refreshed_query_ = "";
}

}  // namespace pixelstep
