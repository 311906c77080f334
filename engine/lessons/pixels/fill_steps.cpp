#include <type_traits>

#include "lessons/pixels/pixels_lesson.hpp"
#include "raster/rectangle.hpp"

namespace pixelstep {

void PixelsLesson::run(ImageView image, StepController& controller) {
  memory_ = {image.origin, static_cast<size_t>(grid_.area())};
  if (controller.is_count_only()) return controller.skip_steps(step_count_);
  fill_rect(image, grid_, background_);
  const PixelArray pixels(image);

  for (const FillCommand& command : commands_) {
    // Complete rows whose steps need no reporting use the fast path.
    Rect2i bounds = command.bounds;
    const int skipped_row_count =
        bounds.empty()
            ? 0
            : std::min(bounds.height(), controller.get_skippable_step_count() / bounds.width());
    draw_rectangle(image, {bounds.left, bounds.top, bounds.right, bounds.top + skipped_row_count},
                   command.color, mistake_);
    controller.skip_steps(skipped_row_count * bounds.width());
    bounds.top += skipped_row_count;
    if (controller.is_stopped()) break;

    const auto report_write = [&] [[gnu::noinline]] (Pixel requested, std::optional<int64_t> index,
                                                     SourceLocation source) {
      std::optional<Pixel> written_pixel;
      if (index && pixels.is_valid_index(*index)) written_pixel = pixels.index_to_pixel(*index);
      return controller.report_step(
          written_pixel.value_or(requested), written_pixel.has_value(), source, [&] {
            current_write_ = {requested, index, written_pixel, pack_color(command.color)};
            return explain_step(command, current_write_, controller.get_step_count());
          });
    };
    StepProbe probe{controller, [&]<class Event>(const Event& event, SourceLocation source) {
                      if constexpr (std::is_same_v<Event, PixelStored>) {
                        return report_write(event.pixel, event.index, source);
                      } else {
                        return report_write(event.pixel, {}, source);
                      }
                    }};
    visit_layout(mistake_, grid_, [&](auto layout) {
      fill_rect_per_pixel(pixels, layout, bounds, command.color, probe);
    });

    // The part of the rectangle beyond the margin has no steps, but without a bounds check it can
    // still write to the array.
    if (command.source == Source::rectangle && command.bounds != rectangle_ &&
        controller.get_step_count() == command.bounds.area()) {
      draw_rectangle(image, rectangle_, command.color, mistake_);
    }
  }

  if (mistake_ == PixelsMistake::no_padding) {
    original_pixels_.assign(memory_.begin(), memory_.end());
    memory_ = original_pixels_;
    simulate_unpadded_bmp(image);
  }
}

}  // namespace pixelstep
