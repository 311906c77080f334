#include "player/parameters_panel.hpp"

#include <cmath>

#include "core/text.hpp"
#include "player/glossary.hpp"
#include "player/player.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

double measure_max_text_width(const Ui& ui, const LabelList& names) {
  double width = 0;
  for (const std::string_view name : names) width = std::max(width, ui.measure_text_width(name));
  return width;
}

}  // namespace

void ParametersPanel::draw_parameter(FormLayout& form, const Parameter& parameter) {
  Ui& ui = player_.ui;
  ParameterState& state = player_.session.get_state();
  const std::string_view name = parameter.name;
  const std::string text = state.get_text(name);
  const Caption caption = {parameter.label, parameter.help};
  std::optional<std::string> typed_text;
  if (parameter.kind == ParameterKind::flag) {
    if (draw_checkbox(ui, form.allocate_field(ui.measure_text_width(parameter.label) + 28), caption,
                      text == "on"))
      state.set(Key<bool>{name}, text != "on");
  } else if (parameter.kind == ParameterKind::choice) {
    const LabelList choices = split_text(parameter.choices, "|");
    const double segmented_width = measure_radio_group_width(ui, choices);
    const Rect rect = form.allocate_labeled_field(
        ui, parameter.label,
        choices.size() <= 3 ? segmented_width : measure_max_text_width(ui, choices) + 34);
    const auto draw_selector =
        choices.size() <= 3 && segmented_width <= rect.width() ? draw_radio_group : draw_dropdown;
    if (const auto index = draw_selector(ui, rect, caption, choices, state.get_choice_index(name)))
      state.set_choice_index(name, *index);
  } else if (parameter.kind == ParameterKind::numbers && parameter.count == 1) {
    Rect rect = form.allocate_labeled_field(ui, parameter.label, 190);
    const Rect number_rect = rect.cut_right(68);
    const Key<double> key = {name};
    const SliderRange range = {parameter.min, parameter.max, std::pow(10, -parameter.decimals)};
    if (const auto value = draw_slider(ui, rect, caption, range, state.get(key)))
      state.set(key, *value);
    typed_text = draw_text_field(ui, number_rect,
                                 {format_text("{} value", caption.name), caption.help}, text);
  } else {
    const bool is_long = parameter.kind == ParameterKind::text || parameter.max_group_count > 1;
    const Rect rect = form.allocate_labeled_field(
        ui, parameter.label,
        is_long ? form.get_column().width() / 2 : std::max(88, 44 * parameter.count));
    const bool is_empty = parameter.kind == ParameterKind::list && text == "none";
    typed_text = draw_text_field(ui, rect, caption, is_empty ? "" : text, is_empty ? text : "");
  }
  if (typed_text) player_.error_message = state.set_from_text(name, *typed_text).error_or("");
  if (state.get_text(name) != text) last_edited_parameter_ = &parameter;
}

bool ParametersPanel::draw_form_button(FormLayout& form, std::string_view name,
                                       std::string_view command) {
  const ButtonOptions options = {
      .name = name, .variant = ButtonVariant::filled, .command = command};
  return draw_button(
      player_.ui, form.allocate_field(measure_button_width(player_.ui, options) - 8).inset(-2, 0),
      options);
}

void ParametersPanel::draw_mistake_controls(FormLayout& form) {
  Ui& ui = player_.ui;
  Session& session = player_.session;
  ParameterState& state = session.get_state();
  const Mistake* mistake = session.get_mistake();
  if (session.get_lesson_info().mistakes.empty()) return;
  LabelList titles = {"None"};
  for (const Mistake& entry : session.get_lesson_info().mistakes) titles.push_back(entry.title);
  const Rect rect =
      form.allocate_labeled_field(ui, "Mistake", mistake ? form.get_column().width() : 80);
  if (const auto index = draw_dropdown(ui, rect, {"Mistake", "Injects a common bug into the code."},
                                       titles, state.get_choice_index(keys::mistake)))
    state.set_choice_index(keys::mistake, *index);
  if (!mistake) return;

  form.get_column().cut_top(4);
  draw_accessible_paragraph(ui, form.get_column(), "cause", mistake->cause);
  form.get_column().cut_top(4);
  form.end_row();
  draw_parameter(form, *state.find_parameter(keys::show));
  if (draw_form_button(form, "First difference") && !session.seek_to_first_difference()) {
    player_.error_message =
        "With these parameters the faulty code gives the correct result. Example opens a case in "
        "which it does not.";
  }
  if (draw_form_button(form, "Example")) {
    player_.error_message.clear();
    session.apply_preset({.query = mistake->example_query});
  }
}

std::string ParametersPanel::format_lesson_state() const {
  const ParameterState& state = player_.session.get_state();
  return state.get_text(keys::lesson) + state.to_query_string(get_common_parameters().size());
}

void ParametersPanel::apply_preset(const Preset& preset) {
  player_.set_playing(false);
  player_.error_message.clear();
  player_.session.apply_preset(preset);
  applied_preset_ = &preset;
  applied_state_ = format_lesson_state();
}

const Preset* ParametersPanel::find_current_preset() const {
  if (applied_state_ == format_lesson_state()) return applied_preset_;
  const std::optional<int> index = player_.session.get_preset_index();
  return index ? &player_.session.get_lesson_info().presets[*index] : nullptr;
}

void ParametersPanel::draw_presets(Rect row) {
  const Preset* current = find_current_preset();
  LabelList names;
  std::vector<const Preset*> presets;
  int selected_index = 0;
  const auto add_entry = [&](std::string_view name, const Preset* preset) {
    if (preset && preset == current) selected_index = static_cast<int>(names.size());
    names.push_back(name);
    presets.push_back(preset);
  };
  if (!current) add_entry("Custom", nullptr);
  const auto all_presets = player_.session.get_lesson_info().presets;
  const bool has_tour =
      !std::ranges::all_of(all_presets, &std::string_view::empty, &Preset::tour_text);
  for (const bool is_tour : {true, false}) {
    bool needs_heading = has_tour;
    for (const Preset& preset : all_presets) {
      if (preset.tour_text.empty() == is_tour) continue;
      if (std::exchange(needs_heading, false))
        add_entry(is_tour ? "\tTour" : "\tMore examples", nullptr);
      add_entry(preset.name, &preset);
    }
  }
  const auto index = draw_dropdown(player_.ui, row, {"Preset"}, names, selected_index);
  if (index && presets[*index]) apply_preset(*presets[*index]);
}

bool ParametersPanel::is_folded(const Parameter& parameter) const {
  return parameter.is_advanced && &parameter != last_edited_parameter_ &&
         player_.session.get_state().get_text(parameter.name) == parameter.default_text;
}

void ParametersPanel::draw(Rect rect) {
  Ui& ui = player_.ui;
  Session& session = player_.session;
  const LessonInfo& info = session.get_lesson_info();
  const auto draw_content = [&](Rect& column) {
    const Preset* preset = find_current_preset();
    std::string text(preset ? preset->tour_text : "");
    if (text.empty()) text = info.introduction;
    column.cut_top(6);
    Rect row = column.cut_top(min_touch_size);
    const auto draw_dropdown = [&](Rect dropdown_rect) { draw_presets(dropdown_rect); };
    if (!player_.playground || !player_.playground->draw_tour_bar(row, draw_dropdown)) {
      ui.draw_text(row.cut_left(64), "Preset", {.color_role = ColorRole::muted});
      draw_presets(row);
    }
    column.cut_top(2);
    const Rect text_rect = column;
    draw_accessible_paragraph(ui, column, "introduction", text);
    draw_paragraph_terms(ui, text_rect, text, {}, info.glossary);
    column.cut_top(4);

    FormLayout form(column);
    if (info.accepted_files != AcceptedFiles::none) {
      draw_form_button(form, "Open files…", "files");
      draw_form_button(form, "Open folder…", "folder");
    }
    // The mistake controls come first if a mistake is selected, and last otherwise.
    const bool has_mistake = session.get_mistake() != nullptr;
    if (has_mistake) draw_mistake_controls(form);

    std::vector<const Parameter*> folded_parameters;
    for (const Parameter& parameter : info.parameters) {
      if (!session.get_state().is_widget_visible(parameter)) continue;
      if (is_expanded_ ? parameter.is_advanced : is_folded(parameter)) {
        folded_parameters.push_back(&parameter);
      } else {
        draw_parameter(form, parameter);
      }
    }
    if (!has_mistake) draw_mistake_controls(form);

    if (!folded_parameters.empty()) {
      const ButtonOptions options = {.name = is_expanded_ ? "Fewer parameters" : "More parameters",
                                     .icon = is_expanded_ ? Icon::collapse : Icon::expand,
                                     .id = "more",
                                     .value = is_expanded_ ? "true" : "false"};
      if (draw_button(ui, form.allocate_field(140).inset(-2, 0), options)) {
        is_expanded_ = !is_expanded_;
        last_edited_parameter_ = nullptr;
      }
    }
    std::optional<Rect> expanded_rect;
    if (is_expanded_) {
      const double top = column.top - min_touch_size;
      for (const Parameter* parameter : folded_parameters) draw_parameter(form, *parameter);
      expanded_rect = {0, top, 0, column.top};
    }
    WidgetContext context = player_.make_widget_context();
    session.get_lesson().draw_custom_controls(context, column);
    return expanded_rect;
  };
  draw_scroll_area(ui, rect, "Parameters", draw_content, info.name);
}

void ParametersPanel::draw_selected_controls(Rect rect) {
  const ParameterState& state = player_.session.get_state();
  draw_scroll_area(player_.ui, rect, "Controls", [&](Rect& column) {
    FormLayout form(column);
    for (const std::string& name : parse_control_names(state.get(keys::controls))) {
      const Parameter* parameter = state.find_parameter(name);
      if (name == "preset") {
        draw_presets(form.allocate_labeled_field(player_.ui, "Preset", 220));
      } else if (name == keys::mistake.name) {
        draw_mistake_controls(form);
      } else if (parameter && state.is_widget_visible(*parameter) &&
                 (name != keys::show.name || !state.has_choice(keys::controls, "mistake"))) {
        draw_parameter(form, *parameter);
      }
    }
    return std::nullopt;
  });
}

}  // namespace pixelstep
