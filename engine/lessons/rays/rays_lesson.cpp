#include "lessons/rays/rays_lesson.hpp"

#include "core/text.hpp"
#include "lessons/common/background.hpp"
#include "lessons/rays/build_view.hpp"
#include "lessons/rays/sphere_view.hpp"

namespace pixelstep {
namespace {

using rays::RayView;

std::unique_ptr<Lesson> make_view(RayView view_kind, rays::ProgressiveRenderer& renderer) {
  switch (view_kind) {
    case RayView::sphere: return std::make_unique<rays::SphereView>();
    case RayView::scene: return make_scene_view(renderer);
    case RayView::build: return std::make_unique<rays::BuildView>(renderer);
    case RayView::comparison: return make_comparison_view(renderer);
    default: return make_traversal_view(renderer, view_kind == RayView::heat_map);
  }
}

}  // namespace

void RaysLesson::on_files_opened(const LoadedFiles& opened, ParameterState& state) const {
  set_default_background(opened, state);
  ModelSelection::on_files_opened(opened, state);
  if (opened.model && state.get(rays_keys::view) == RayView::sphere) {
    state.apply_query(
        format_text("view=scene&step=end&grid={}", state.find_parameter(keys::grid)->default_text));
  }
}

void RaysLesson::draw_overlay(const OverlayContext& overlay) const {
  overlay.painter.push_clip(overlay.view.get_screen_rect(overlay.view.get_grid()));
  view_->draw_overlay(overlay);
  overlay.painter.pop_clip();
}

void RaysLesson::configure(const ParameterState& state) {
  const auto view_kind = state.get(rays_keys::view);
  if (!view_ || view_kind != view_kind_) view_ = make_view(view_kind, renderer_);
  view_kind_ = view_kind;
  view_->configure(state);
}

}  // namespace pixelstep
