#include <type_traits>

#include "lessons/common/triangle/triangle_stepper.hpp"

namespace pixelstep {

void TriangleStepper::run(ImageView image, StepController& controller) {
  image_ = image;
  pixel_flags_.assign(grid_.area(), 0);
  PixelVisit visit;
  int filled_count = 0;

  // Not inlined: one copy for all methods and mistakes keeps the binary small.
  const auto report_visit = [&] [[gnu::noinline]] (Pixel pixel, bool inside,
                                                   SourceLocation source) {
    uint8_t& flags = pixel_flags_[pixel.y * grid_.right + pixel.x];
    if (inside && (flags & filled) == 0) ++filled_count;
    flags |= visited << visit.triangle_index | (inside ? filled : 0);
    return controller.report_step(pixel, inside, source, [&] {
      current_visit_ = {visit.triangle_index, pixel, visit.tile};
      return explain_step(current_visit_, controller, filled_count);
    });
  };
  StepProbe probe{
      controller, [&]<class Event>(const Event& event, SourceLocation source) {
        if constexpr (std::is_same_v<Event, TileClassified>) {
          visit.tile = event;
          for (const Pixel pixel : event.coverage == TileCoverage::none ? event.tile : Rect2i{}) {
            pixel_flags_[pixel.y * grid_.right + pixel.x] |= skipped;
          }
          return false;
        } else if constexpr (std::is_same_v<Event, SpanComputed>) {
          return false;
        } else if constexpr (std::is_same_v<Event, LanesVisited>) {
          for (int i = 0; i < event.count; ++i) {
            if (report_visit({event.first_pixel.x + i, event.first_pixel.y}, event.inside[i] != 0,
                             source))
              return true;
          }
          return false;
        } else {
          return report_visit(event.pixel, std::is_same_v<Event, PixelFilled>, source);
        }
      }};

  for (; visit.triangle_index < triangles_.size() && !controller.is_stopped();
       ++visit.triangle_index) {
    const LessonTriangle& triangle = triangles_[visit.triangle_index];
    if (triangle.culled) continue;
    rasterize_with_config({method_, mistake_}, image, triangle.setup, triangle.shader, probe);
  }
}

}  // namespace pixelstep
