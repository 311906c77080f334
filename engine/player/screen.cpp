// Draws the screen: the menu, messages, and the figure with its panels.
#include <cmath>

#include "core/text.hpp"
#include "player/glossary.hpp"
#include "player/player.hpp"

namespace pixelstep {
namespace {

constexpr double variables_height = 176;
/// Below this height in CSS pixels, panels under the viewport fold into their tab bar.
constexpr double min_unfolded_height = 460;

}  // namespace

void Player::draw_error_message(Rect& body) {
  if (error_message.empty()) return;
  const double width = body.width() - panel_padding - min_touch_size;
  const double height =
      std::max(min_touch_size, ui.measure_paragraph_height(width, error_message) + 24);
  Rect rect = body.cut_top(std::min(height, body.height() / 2));
  ui.fill_rect(rect, ui.get_color(ColorRole::warning, 0.12));
  ui.register_control({.role = "alert", .rect = rect, .value = error_message});
  ui.push_clip(rect);
  ui.draw_paragraph(
      {rect.left + panel_padding, rect.top + 12, rect.right - min_touch_size, rect.bottom},
      error_message);
  ui.pop_clip();
  const ButtonOptions dismiss_button = {.name = "Dismiss", .icon = Icon::close, .icon_only = true};
  if (draw_button(ui, rect.cut_right(min_touch_size).cut_top(min_touch_size), dismiss_button))
    error_message.clear();
}

void Player::draw_loading_progress(Rect& body) {
  if (!loading_progress) return;
  Rect rect = body.cut_top(min_touch_size + 8);
  ui.fill_rect(rect, ui.get_color(ColorRole::highlight));
  rect = rect.inset(panel_padding, 4);
  draw_button(ui, rect.cut_right(90),
              {.name = "Cancel", .variant = ButtonVariant::filled, .command = "stop"});
  draw_progress_bar(ui, rect.cut_right(rect.width() * 0.4).inset(12, 0),
                    loading_progress->fraction);
  ui.draw_truncated_text(rect, loading_progress->label);
}

void Player::draw_narration(Rect rect, const std::string& text, const StripLayout& layout) {
  const TextStyle style = layout.narration_style;
  ui.register_control({.role = "status",
                       .rect = rect,
                       .value = strip_color_codes(text),
                       .options = playing_ ? "quiet" : ""});
  if (rect.empty()) return;
  ui.draw_top_border(rect);
  rect = rect.inset(get_horizontal_padding(rect.width()), 0);
  rect.cut_top(layout.narration_padding);
  rect.bottom =
      rect.top + std::floor(rect.height() / style.get_line_height()) * style.get_line_height();
  ui.push_clip(rect.inset(-4, 0));
  const bool is_truncated = ui.draw_paragraph(rect, text, style) > rect.height();
  if (is_truncated) {
    const Rect more_rect = rect.cut_bottom(style.get_line_height()).cut_right(52);
    ui.fill_rect(more_rect, ui.get_color(ColorRole::page));
    ui.draw_text(more_rect, "… more",
                 {ColorRole::accent, FontFace::regular, style.font_size, Align::right});
    add_popover_button(ui, more_rect, "Show the whole narration", text);
  }
  if (!playing_) draw_paragraph_terms(ui, rect, text, style, session.get_lesson_info().glossary);
  ui.pop_clip();
}

void Player::draw_figure(Rect rect, PlayerMode mode, bool with_panels) {
  const ParameterState& state = session.get_state();
  const bool is_authored = mode == PlayerMode::embed || mode == PlayerMode::figure;
  const HiddenParts hidden = is_authored ? get_hidden_parts(state) : HiddenParts{};
  const bool is_narrow = rect.width() < narrow_layout_width;
  const bool has_side_area = !is_narrow && rect.width() > rect.height() * 1.15;

  // The variables are a strip under the viewport, unless the viewport would become too small.
  LabelList panels = list_panels(mode);
  const bool is_stacked = with_panels && !has_side_area && panels.size() > 1;
  const bool has_variables_strip =
      !is_narrow && mode != PlayerMode::presentation &&
      rect.height() > (is_stacked ? 1000 : 3 * variables_height + 30) &&
      std::erase(panels, "Variables") > 0;
  if (!with_panels) panels.clear();
  // In the narrow layout, the viewport has no space for a secondary view.
  const bool is_secondary_view_a_tab = is_narrow && !hidden.detail && !panels.empty() &&
                                       session.get_lesson().get_secondary_view_fraction() > 0;
  if (is_secondary_view_a_tab) panels.emplace_back("Detail");

  // An error message is next to the panels, whose fields are its most common cause.
  const bool has_bottom_area = !panels.empty() && !has_side_area;
  const bool is_folded = has_bottom_area && rect.height() < min_unfolded_height;
  if (!has_bottom_area || is_folded) draw_error_message(rect);
  Rect panel_area = has_bottom_area ? cut_panel_area(rect, false, is_folded) : Rect{};
  const bool has_controls =
      mode == PlayerMode::embed && !parse_control_names(state.get(keys::controls)).empty();
  const Rect controls_rect = rect.cut_bottom(
      has_controls ? std::min(get_scroll_content_height(ui, "Controls"),
                              std::max(min_touch_size + 6, std::round(rect.height() * 0.25)))
                   : 0);

  const std::string_view caption = mode == PlayerMode::playground ? "" : state.get(keys::caption);
  const std::string narration =
      caption.empty()
          ? session.get_current_explanation().narration
          : expand_caption(caption, session.get_current_explanation(), session.get_step());
  const bool is_interactive = mode != PlayerMode::figure;
  const bool has_tools = is_interactive && !hidden.tools;
  Rect strip_area = rect;
  if (session.get_quiz().is_enabled && is_interactive) strip_area.cut_bottom(min_touch_size);
  const StripLayout strips =
      compute_strip_layout(ui, strip_area,
                           {.narration = hidden.narration && caption.empty() ? ""
                                         : narration.empty() ? " "
                                                             : std::string_view(narration),
                            .reserves_narration = caption.empty(),
                            .has_transport = is_interactive && !hidden.transport,
                            .has_legend = !hidden.legend,
                            .has_tools = has_tools});
  const Rect transport_rect = rect.cut_bottom(strips.transport_height);
  const Rect narration_rect = rect.cut_bottom(strips.narration_height);
  if (!panels.empty() && has_side_area) panel_area = cut_panel_area(rect, true, false);
  const Rect variables_rect = rect.cut_bottom(has_variables_strip ? variables_height : 0);

  // The link moves to the transport if the footer is too small for buttons.
  const bool has_link = has_tools && mode == PlayerMode::embed;
  const bool has_footer_tools =
      has_tools && (strips.footer_height >= min_touch_size || transport_rect.empty());
  WidgetContext context = make_widget_context();
  if (viewport_.draw(context, rect, session,
                     {.hidden = hidden,
                      .footer_height = strips.footer_height,
                      .has_zoom_buttons = has_footer_tools,
                      .has_link = has_link && has_footer_tools,
                      .is_embedded = environment.mode == PlayerMode::embed,
                      .has_secondary_view = !is_secondary_view_a_tab && !hidden.detail}))
    playing_ = false;
  draw_narration(narration_rect, narration, strips);
  if (narration_rect.empty() && (has_controls || !transport_rect.empty()))
    ui.draw_top_border(narration_rect);
  if (!transport_rect.empty()) draw_transport(transport_rect, has_link && !has_footer_tools);
  if (has_controls) parameters_panel.draw_selected_controls(controls_rect);
  if (has_variables_strip) {
    ui.draw_top_border(variables_rect);
    draw_panel("Variables", variables_rect);
  }
  if (!panels.empty()) draw_panel_area(panel_area, panels, has_side_area, is_folded);
}

void Player::draw_screen(Rect screen) {
  const bool has_menu = playground && is_panel_visible("menu", environment.mode);
  if (has_menu)
    playground->draw_menu(screen.cut_top(screen.width() < narrow_layout_width ? 49 : 53));
  draw_loading_progress(screen);
  if (!has_menu || !playground->draw_open_screen(screen)) draw_figure(screen, environment.mode);
}

}  // namespace pixelstep
