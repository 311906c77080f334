// Arranges the parameters, code and variables panels beside the viewport or under it.
#include <cmath>

#include "core/text.hpp"
#include "lessons/framework/custom_panels.hpp"
#include "player/player.hpp"
#include "player/variables_panel.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view area_divider_name = "Resize the panels";
constexpr std::string_view code_divider_name = "Resize the code";

/// Returns `size`, rounded and limited to leave `min_size` on both sides of a divider.
double clamp_panel_size(double size, double total_size, double min_size) {
  min_size = std::min(min_size, total_size / 2);
  return std::round(std::clamp(size, min_size, total_size - min_size));
}

}  // namespace

bool Player::is_panel_visible(std::string_view panel, PlayerMode mode) {
  switch (mode) {
    case PlayerMode::embed: return session.get_state().has_choice(keys::panels, panel);
    case PlayerMode::playground: return true;
    case PlayerMode::presentation: return panel == "variables";
    case PlayerMode::figure: return false;
  }
  return false;
}

LabelList Player::list_panels(PlayerMode mode) {
  const CustomPanels* custom_panels = session.get_lesson().get_custom_panels();
  LabelList panels = {"Parameters", "Code", "Variables"};
  if (custom_panels) std::swap(panels[0], panels[1]);
  std::erase_if(
      panels, [&](std::string_view title) { return !is_panel_visible(to_lowercase(title), mode); });
  if (custom_panels && is_panel_visible("code", mode))
    panels.append_range(custom_panels->get_extra_tab_titles());
  return panels;
}

void Player::draw_panel(std::string_view title, Rect rect) {
  WidgetContext context = make_widget_context();
  CustomPanels* custom_panels = session.get_lesson().get_custom_panels();
  if (title == "Parameters") {
    parameters_panel.draw(rect);
  } else if (title == "Detail") {
    draw_secondary_view(context, rect, session.get_lesson());
  } else if (title == "Variables") {
    custom_panels ? custom_panels->draw_variables_panel(context, rect)
                  : draw_variables(ui, rect, session);
  } else if (!custom_panels) {
    code_panel_.draw(context, rect, session,
                     {.is_after_widget_input = is_after_widget_input_,
                      .can_edit = environment.mode == PlayerMode::playground});
  } else if (title == "Code") {
    custom_panels->draw_code_panel(context, rect);
  } else {
    custom_panels->draw_extra_tab(title, context, rect);
  }
}

Rect Player::cut_panel_area(Rect& rect, bool is_side_area, bool is_folded) {
  if (is_folded)
    return rect.cut_bottom(selected_tab_.empty() ? min_touch_size
                                                 : std::round(rect.height() * 0.6));
  const Rect whole = rect;
  Rect area;
  if (is_side_area) {
    const double width = side_area_fraction_ ? *side_area_fraction_ * rect.width()
                                             : std::clamp(rect.width() * 0.42, 320.0, 660.0);
    area = rect.cut_right(clamp_panel_size(width, rect.width(), 280));
    if (const auto x = add_divider(ui, Rect(area).cut_left(0), area_divider_name))
      side_area_fraction_ = (whole.right - *x) / whole.width();
  } else {
    const double default_height = session.get_lesson().get_custom_panels()
                                      ? rect.height() * 0.46
                                      : std::min(360.0, rect.height() * 0.36);
    const double height =
        bottom_area_fraction_ ? *bottom_area_fraction_ * rect.height() : default_height;
    area = rect.cut_bottom(clamp_panel_size(height, rect.height(), 3 * min_touch_size));
    if (const auto y = add_divider(ui, Rect(area).cut_top(0), area_divider_name))
      bottom_area_fraction_ = (whole.bottom - *y) / whole.height();
  }
  return area;
}

void Player::draw_tabbed_panels(Rect rect, const LabelList& panels, bool is_folded) {
  CustomPanels* custom_panels =
      std::ranges::contains(panels, "Code") ? session.get_lesson().get_custom_panels() : nullptr;
  const auto match = std::ranges::find(panels, selected_tab_);
  const int index = match == panels.end() ? 0 : static_cast<int>(match - panels.begin());
  const bool is_closed = is_folded && selected_tab_.empty();
  if (panels.size() > 1 || is_folded || custom_panels) {
    Rect tab_bar = rect.cut_top(min_touch_size).inset(3, 0);
    ui.draw_top_border(rect);
    const double tabs_width = measure_tabs_width(ui, panels);
    const bool do_tabs_fit = is_folded || tabs_width <= tab_bar.width() - (custom_panels ? 110 : 0);
    const auto activated_index =
        do_tabs_fit
            ? draw_tabs(ui, tab_bar.cut_left(tabs_width), "Panels", panels, is_closed ? -1 : index)
            : draw_dropdown(ui, tab_bar.cut_left(150).inset(12, 0), {"Panel"}, panels, index);
    // The tab of an open panel folds it again.
    if (activated_index)
      selected_tab_ =
          is_folded && !is_closed && activated_index == index ? "" : panels[*activated_index];
    WidgetContext context = make_widget_context();
    if (custom_panels && !tab_bar.empty()) custom_panels->draw_tab_bar_buttons(context, tab_bar);
  }
  if (!is_closed) draw_panel(panels[index], rect);
}

void Player::draw_panel_area(Rect rect, const LabelList& panels, bool is_side_area,
                             bool is_folded) {
  const Rect edge = is_side_area ? Rect(rect).cut_left(0) : Rect(rect).cut_top(0);
  if (!is_side_area && !is_folded) draw_error_message(rect);
  if ((!is_side_area && (rect.width() < 1000 || is_folded)) ||
      panels != LabelList{"Parameters", "Code"} || (is_side_area && rect.height() < 400)) {
    draw_tabbed_panels(rect, panels, is_folded);
  } else if (is_side_area) {
    // The parameters get their preferred height, as long as about 12 lines of code remain visible.
    const Rect whole = rect;
    const double height = parameters_fraction_
                              ? *parameters_fraction_ * rect.height()
                              : std::min(get_scroll_content_height(ui, "Parameters"),
                                         std::max(rect.height() - 260, rect.height() * 0.45));
    const Rect parameters_rect =
        rect.cut_top(clamp_panel_size(height, rect.height(), min_touch_size + 12));
    const Rect code_edge = Rect(rect).cut_top(0);
    if (const auto y = add_divider(ui, code_edge, code_divider_name))
      parameters_fraction_ = (*y - whole.top) / whole.height();
    draw_panel("Parameters", parameters_rect);
    draw_panel("Code", rect);
    draw_divider(ui, code_edge, code_divider_name);
  } else {
    draw_panel("Parameters", rect.cut_left(std::round(rect.width() * 0.42)));
    draw_panel("Code", rect);
    ui.draw_left_border(rect);
  }
  is_folded ? ui.draw_top_border(edge) : draw_divider(ui, edge, area_divider_name);
}

}  // namespace pixelstep
