#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/pixels/pixels_lesson.hpp"

namespace pixelstep {
namespace {

/// Describes the condition of the bounds check that `pixel` fails.
std::string describe_bounds_violation(Pixel pixel, Rect2i grid) {
  if (pixel.x < 0) return format_text("x = {} is negative", pixel.x);
  if (pixel.x >= grid.right)
    return format_text("x = {} is not less than the width, {}", pixel.x, grid.right);
  if (pixel.y < 0) return format_text("y = {} is negative", pixel.y);
  return format_text("y = {} is not less than the height, {}", pixel.y, grid.bottom);
}

std::string format_index_formula(PixelsMistake mistake, Pixel pixel, Rect2i grid) {
  if (mistake == PixelsMistake::swapped_size) {
    return format_text("y * {} + x = {} * {} + {}", colorize(ColorRole::warning, "height"), pixel.y,
                       grid.bottom, pixel.x);
  }
  if (mistake == PixelsMistake::upside_down) {
    return format_text("{} * width + x = {} * {} + {}",
                       colorize(ColorRole::warning, "(height - 1 - y)"), grid.bottom - 1 - pixel.y,
                       grid.right, pixel.x);
  }
  return format_text("y * width + x = {} * {} + {}", pixel.y, grid.right, pixel.x);
}

}  // namespace

Explanation PixelsLesson::explain_initial_state(int step_count) const {
  Explanation explanation;
  explanation.add_row("Grid, in pixels")
      .add_number("width", grid_.right)
      .add_number("height", grid_.bottom);
  explanation.add_row("Array")
      .add_number("pixels", static_cast<double>(grid_.area()))
      .add_number("bytes", static_cast<double>(4 * grid_.area()));
  const std::string_view hint =
      step_count > 0 ? "Step to fill the rectangle, one write at a time."
      : rectangle_.empty()
          ? "The rectangle has no area, so nothing is written."
          : "The rectangle is far outside the grid, so there is no write to watch.";
  explanation.narration =
      format_text("The {}×{} grid is one array of {}, row after row, 4 bytes each. {}", grid_.right,
                  grid_.bottom, format_count(grid_.area(), "pixel"), hint);
  return explanation;
}

std::string PixelsLesson::format_summary() const {
  const int64_t inside_count = rectangle_.intersect(grid_).area();
  const std::string_view outside_label =
      mistake_ == PixelsMistake::no_bounds_check ? "outside, and not rejected" : "rejected";
  return format_text(" In all, {} inside and {} {}{}.", format_count(inside_count, "pixel"),
                     rectangle_.area() - inside_count, outside_label,
                     commands_[0].bounds == rectangle_ ? "" : ", the far ones without a step");
}

Explanation PixelsLesson::explain_step(const FillCommand& command, const PixelWrite& write,
                                       int step) const {
  const auto& [requested, index, written_pixel, packed_color] = write;
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", requested.x).add_number("y", requested.y);
  explanation.add_row("Bounds check")
      .add_condition("allowed", index.has_value(), "is_in_bounds", format_pixel(requested));

  std::string& text = explanation.narration;
  const std::string subject = format_text(
      "{}{}",
      std::array{"", "The line's pixel ", "Your pixel "}[static_cast<size_t>(command.source)],
      format_pixel(requested));
  if (!index) {
    const int64_t unchecked_index =
        PixelLayout{grid_.right, grid_.bottom}.compute_index(requested.x, requested.y);
    const PixelArray pixels({nullptr, grid_.right, grid_.bottom});
    text = format_text("{} is {}: {}. Its index, {}, would have {}.", subject,
                       colorize(ColorRole::warning, "rejected"),
                       describe_bounds_violation(requested, grid_), unchecked_index,
                       pixels.is_valid_index(unchecked_index)
                           ? format_text("wrapped around to {}",
                                         format_pixel(pixels.index_to_pixel(unchecked_index)))
                           : "been outside the array");
  } else {
    const auto array_index = static_cast<double>(*index);
    const std::string bytes = format_bytes(packed_color, 4);
    explanation.add_row("In the array")
        .add_number("index", array_index)
        .add_number("offset", 4 * array_index, "byte offset");
    explanation.add_row("Bytes R G B A").add_text("bytes", bytes);
    explanation.add_row("As a word in C")
        .add_text("word", format_packed_color(packed_color))
        .add_color("color", packed_color);
    text = format_text("{} has index {} = {}", subject,
                       format_index_formula(mistake_, requested, grid_),
                       colorize(ColorRole::accent, format_number(array_index)));
    if (!written_pixel) {
      text += format_text(", which is {}. In C, that write would corrupt other memory, or crash.",
                          colorize(ColorRole::warning, "outside the array"));
    } else if (written_pixel != requested) {
      text += format_text(", and the screen shows that at {}.",
                          colorize(ColorRole::warning, format_pixel(*written_pixel)));
    } else if (packed_color != command.color) {
      text += format_text(". The word {} is stored as {}, so the screen shows {}.",
                          format_packed_color(command.color), bytes,
                          colorize(ColorRole::warning, "blue for red"));
    } else if (mistake_ == PixelsMistake::no_padding) {
      const int write_offset =
          make_unpadded_layout(grid_.right, grid_.bottom).get_pixel_offset(requested);
      const int read_offset = BmpLayout{grid_.right, grid_.bottom, 3}.get_pixel_offset(requested);
      explanation.add_row("In the file")
          .add_number("written_at", write_offset, "written")
          .add_number("read_at", read_offset, "read");
      text += format_text(". It is saved at byte {} of the file, and a viewer looks for it {}.",
                          write_offset,
                          write_offset == read_offset
                              ? "there"
                              : colorize(ColorRole::warning, format_text("at {}", read_offset)));
    } else {
      text += format_text(", so bytes {} to {} become {}.", 4 * array_index, 4 * array_index + 3,
                          bytes);
    }
  }
  if (step == commands_[0].bounds.area()) text += format_summary();
  return explanation;
}

}  // namespace pixelstep
