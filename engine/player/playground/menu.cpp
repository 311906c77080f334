// The menu bar: the navigation between lessons, and the buttons that open dialogs.
#include <array>
#include <utility>

#include "core/text.hpp"
#include "player/playground/playground_screens.hpp"

namespace pixelstep {
namespace {

/// In the order of `LessonGroup`. The leading tab makes each a heading in a dropdown.
constexpr std::array<std::string_view, 4> group_headings = {"\t2D", "\t3D", "\tRays",
                                                            "\tYour own work"};

/// A list of destinations. A null lesson stands for the gallery, or for a heading.
struct Destinations {
  LabelList titles;
  std::vector<const LessonInfo*> lessons;

  void add(std::string_view title, const LessonInfo* lesson) {
    titles.push_back(title);
    lessons.push_back(lesson);
  }

  void add_group(LessonGroup group) {
    for (const LessonInfo* lesson : get_all_lessons()) {
      if (lesson->group == group) add(lesson->title, lesson);
    }
    if (group == LessonGroup::own_work) add("Mistakes", nullptr);
  }

  /// Returns -1 if `title` is not in the list.
  int find_index(std::string_view title) const {
    const auto match = std::ranges::find(titles, title);
    return match == titles.end() ? -1 : static_cast<int>(match - titles.begin());
  }
};

/// Draws the logo, three pixels of a rasterized line, as a link to the start page.
void draw_logo(Ui& ui, Rect& rect, bool has_name, bool is_same_tab) {
  const TextStyle style = {.font_face = FontFace::bold, .font_size = 17};
  Rect logo_rect = rect.cut_left(has_name ? ui.measure_text_width("Pixelstep", style) + 44 : 36);
  const Interaction interaction = ui.add_control({.role = is_same_tab ? "navigation" : "link",
                                                  .name = "Pixelstep start page",
                                                  .rect = logo_rect,
                                                  .value = "index.html"});
  draw_focus_ring(ui, interaction, logo_rect.inset(2, 10));
  const Point origin = logo_rect.cut_left(32).center() + Point{-12, 4};
  for (int i = 0; i < 3; ++i) {
    ui.fill_rect(Rect{0, 0, 7, 6}.translate(origin + Point{7.0 * i, -6.0 * i}),
                 ui.get_color(ColorRole::accent));
  }
  if (has_name) ui.draw_text(logo_rect, "Pixelstep", style);
}

}  // namespace

/// The current group is a row of tabs, and each other group is a dropdown. If they do not fit, one
/// dropdown has all lessons.
void PlaygroundScreens::draw_navigation(Rect rect) {
  Ui& ui = player_.ui;
  const std::string_view current_title =
      is_gallery_open() ? "Mistakes" : player_.session.get_lesson_info().title;
  std::array<Destinations, group_headings.size()> groups;
  std::array<double, group_headings.size()> widths{};
  Destinations all;
  double total_width = 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    groups[i].add_group(static_cast<LessonGroup>(i));
    if (groups[i].titles.empty()) continue;
    all.add(group_headings[i], nullptr);
    all.add_group(static_cast<LessonGroup>(i));
    widths[i] = groups[i].find_index(current_title) >= 0 || groups[i].titles.size() == 1
                    ? measure_tabs_width(ui, groups[i].titles)
                    : measure_tabs_width(ui, {group_headings[i].substr(1)}) + 16;
    total_width += widths[i] + 9;
  }
  const auto open_destination = [&](const Destinations& list, std::optional<int> index) {
    if (index && list.titles[*index] != current_title) open_lesson(list.lessons[*index]);
  };
  if (total_width > rect.width()) {
    rect =
        rect.cut_left(std::min(rect.width(), 180.0)).inset(2, (rect.height() - min_touch_size) / 2);
    return open_destination(
        all, draw_dropdown(ui, rect, {"Lesson"}, all.titles, all.find_index(current_title)));
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    const Destinations& group = groups[i];
    if (group.titles.empty()) continue;
    rect.cut_left(4);
    ui.draw_left_border(rect.cut_left(5).inset(0, 16));
    const Rect group_rect = rect.cut_left(widths[i]);
    const std::string_view heading = group_headings[i].substr(1);
    const int index = group.find_index(current_title);
    open_destination(group, index >= 0 || group.titles.size() == 1
                                ? draw_tabs(ui, group_rect, index >= 0 ? "Lessons" : heading,
                                            group.titles, index)
                                : draw_menu_button(ui, group_rect, heading, group.titles));
  }
}

void PlaygroundScreens::draw_theme_button(Rect rect) {
  Ui& ui = player_.ui;
  if (!draw_button(ui, rect,
                   {.name = ui.is_dark_theme() ? "Light theme" : "Dark theme",
                    .icon = Icon::theme,
                    .icon_only = true,
                    .id = "theme"}))
    return;
  const bool is_dark = !ui.is_dark_theme();
  const std::string_view theme = is_dark ? "dark" : "light";
  player_.session.get_state().set(keys::theme,
                                  is_dark == player_.environment.prefers_dark ? "auto" : theme);
}

void PlaygroundScreens::draw_menu(Rect rect) {
  Ui& ui = player_.ui;
  if (const LessonInfo* lesson = std::exchange(pending_lesson_, nullptr)) {
    const auto lessons = get_all_lessons();
    player_.session.switch_lesson(
        static_cast<int>(std::ranges::find(lessons, lesson) - lessons.begin()));
    ui.request_rebuild();
  }
  ui.draw_top_border(rect.cut_bottom(1));
  // A phone has the theme button in the Help dialog.
  const bool is_phone = rect.width() < 480;
  rect = rect.inset(rect.width() < narrow_layout_width ? 6 : 12, 0);
  const double button_width = is_phone ? 58 : 68;
  Rect toolbar = rect.cut_right((is_phone ? 1 : 2) * min_touch_size + 2 * button_width)
                     .inset(0, (rect.height() - min_touch_size) / 2);
  draw_logo(ui, rect, rect.width() >= 320, player_.environment.mode == PlayerMode::playground);
  draw_navigation(rect);

  if (!is_phone) draw_theme_button(toolbar.cut_left(min_touch_size));
  for (const auto& [name, dialog] : {std::pair{"Help", Dialog::help},
                                     {"Share", Dialog::share},
                                     {"Export", Dialog::export_files}}) {
    const bool is_help = dialog == Dialog::help;
    if (draw_button(ui, toolbar.cut_left(is_help ? min_touch_size : button_width),
                    {.name = name,
                     .icon = is_help ? Icon::help : Icon::none,
                     .variant = dialog_ == dialog ? ButtonVariant::selected : ButtonVariant::flat,
                     .icon_only = is_help}))
      show_dialog(dialog_ == dialog ? Dialog::none : dialog);
  }
}

}  // namespace pixelstep
