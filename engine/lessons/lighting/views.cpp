// The arrows, the term images and the shading comparison of the lesson `lighting`.
#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/common/panes.hpp"
#include "lessons/common/return_link.hpp"
#include "lessons/lighting/lighting_lesson.hpp"

namespace pixelstep {
namespace {

struct Arrow {
  std::string_view label;
  Vec3 direction;
  ColorRole color_role;
};

constexpr std::array arrow_color_roles = {ColorRole::a, ColorRole::b, ColorRole::c,
                                          ColorRole::accent};

std::array<Arrow, 4> make_arrows(Vec3 normal, const LightingSetup& setup, Vec3 half_vector) {
  return {{{"N", normal, arrow_color_roles[0]},
           {"L", setup.to_light, arrow_color_roles[1]},
           {"V", setup.to_eye, arrow_color_roles[2]},
           {"H", half_vector, arrow_color_roles[3]}}};
}

/// Draws three images in a row, with `captions`. The first `highlighted_count` captions are bright.
void draw_image_row(Ui& ui, Rect rect, std::string_view title, std::span<Image, 3> images,
                    const std::array<std::string_view, 3>& captions, int highlighted_count,
                    uint64_t version) {
  Rect pane = begin_pane(ui, rect, title,
                         format_text("Three spheres: {}, {} and {}.", captions[0], captions[1],
                                     captions[2]))
                  .inset(4);
  const double column_width = pane.width() / 3;
  pane = pane.inset(0, std::max(0.0, pane.height() - column_width - 18) / 2);
  for (int index = 0; index < 3; ++index) {
    Rect column = pane.cut_left(column_width).inset(2, 0);
    ui.draw_truncated_text(
        column.cut_bottom(18), captions[index],
        {.color_role = index < highlighted_count ? ColorRole::text : ColorRole::muted,
         .font_size = 12,
         .align = Align::center});
    draw_fitted_image(ui, column, images[index].get_view(), version);
  }
  ui.pop_clip();
}

}  // namespace

void LightingLesson::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const Point origin = view.to_screen(project_normal(normal_));
  for (const auto& [label, direction, color_role] :
       make_arrows(normal_, setup_, get_half_vector())) {
    const Point tip = view.to_screen(project_normal(normal_ + direction * 0.6f));
    // An arrow that points at the viewer is drawn as a ring.
    if (length(tip - origin) < 12) {
      painter.stroke_circle(origin, 13, get_overlay_color(color_role), 2);
      continue;
    }
    painter.draw_arrow(origin, tip, get_overlay_color(color_role), 2.5);
    painter.draw_label(tip + normalize(tip - origin) * 13, label,
                       {.color_role = color_role, .font_face = FontFace::bold});
  }
}

std::vector<std::string> LightingLesson::get_legend() const {
  return {colorize(arrow_color_roles[0], "N") + " normal",
          colorize(arrow_color_roles[1], "L") + " to the light",
          colorize(arrow_color_roles[2], "V") + " to the eye (○ points at you)",
          colorize(arrow_color_roles[3], "H") + " halfway"};
}

void LightingLesson::draw_chart(Ui& ui, Rect rect, int /*step*/) {
  draw_chart_title(ui, rect, "At the point, from the side",
                   "The surface with its vectors N, L, V and H.");
  // The surface is seen from slightly above, across the direction in which L and V differ most.
  const auto project_to_surface = [&](Vec3 vector) {
    return vector - normal_ * dot(vector, normal_);
  };
  Vec3 tangent = project_to_surface(setup_.to_eye - setup_.to_light);
  if (length(tangent) < 1e-3f)
    tangent = project_to_surface(std::abs(normal_.x) < 0.9f ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
  tangent = normalize(tangent);
  const Vec3 bitangent = cross(normal_, tangent);
  const double radius = std::max(1.0, std::min(rect.width() / 2 - 16, (rect.height() - 20) / 1.35));
  const Point origin = {rect.center().x, rect.center().y + radius * 0.38 + 6};
  const auto project = [&](Vec3 vector) {
    return origin + Point{dot(vector, tangent),
                          -0.95 * dot(vector, normal_) - 0.3 * dot(vector, bitangent)} *
                        radius;
  };
  ui.push_clip(rect);
  ui.fill_smooth_polygon(
      {project(tangent * -0.9f - bitangent * 0.8f), project(tangent * -0.7f + bitangent * 0.8f),
       project(tangent * 0.7f + bitangent * 0.8f), project(tangent * 0.9f - bitangent * 0.8f)},
      ui.get_color(ColorRole::muted, 0.2));
  for (const auto& [label, direction, color_role] :
       make_arrows(normal_, setup_, get_half_vector())) {
    ui.draw_arrow(origin, project(direction), ui.get_color(color_role));
    draw_centered_text(ui, project(direction * static_cast<float>(1 + 10 / radius)), label,
                       color_role);
  }
  ui.pop_clip();
}

void LightingLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  draw_back_button(context, rect);
  const auto [terms_pane, shading_pane] = split_into_panes(rect, 0.5);
  draw_image_row(context.ui, terms_pane, "Each term alone", term_images_,
                 {"ambient", "diffuse", "specular"}, context.step, version_);
  draw_image_row(context.ui, shading_pane, "Lit per face, vertex or pixel", shading_images_,
                 {"flat", "Gouraud", "Phong"}, 3, version_);
}

}  // namespace pixelstep
