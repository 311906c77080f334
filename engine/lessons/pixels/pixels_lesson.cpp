#include "lessons/pixels/pixels_lesson.hpp"

#include <cmath>
#include <utility>

#include "lessons/common/author_style.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/framework/pixel_history_2d.hpp"
#include "raster/line_pixels.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

/// Rejected writes count as steps up to this many pixels outside the grid, so that steps stay
/// visible.
constexpr int step_margin = 8;

Rect2i make_pixel_rect(Pixel pixel) { return {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}; }

Pixel floor_to_pixel(Point point) {
  return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

}  // namespace

void PixelsLesson::configure(const ParameterState& state) {
  grid_ = get_grid_bounds(state);
  mistake_ = static_cast<PixelsMistake>(state.get_choice_index(keys::mistake));
  background_ = get_color_parameter(state, pixels_keys::background);
  is_painting_ = state.get(pixels_keys::tool) == PixelsTool::paint;
  has_line_ = state.get(pixels_keys::line);
  line_endpoints_ = {state.get(pixels_keys::from), state.get(pixels_keys::to)};

  const auto [x, y] = state.get(pixels_keys::corner);
  rectangle_ = {x, y, x + state.get(pixels_keys::size).x, y + state.get(pixels_keys::size).y};
  const Rect2i stepped_bounds = rectangle_.intersect(
      {-step_margin, -step_margin, grid_.right + step_margin, grid_.bottom + step_margin});
  commands_ = {{stepped_bounds.empty() ? Rect2i{} : stepped_bounds,
                get_color_parameter(state, pixels_keys::color), Source::rectangle}};
  if (has_line_) {
    for_each_line_pixel({line_endpoints_[0], line_endpoints_[1]}, grid_, [&](Pixel pixel) {
      commands_.push_back({make_pixel_rect(pixel), white, Source::line});
      return false;
    });
  }
  const std::vector<double>& painted_pixels = state.get_numbers(pixels_keys::paint);
  for (size_t i = 0; i < painted_pixels.size(); i += 3) {
    commands_.push_back(
        {make_pixel_rect(floor_to_pixel({painted_pixels[i], painted_pixels[i + 1]})),
         from_hex(static_cast<uint32_t>(painted_pixels[i + 2])), Source::paint});
  }
  step_count_ = static_cast<int>(stepped_bounds.area() + std::ssize(commands_) - 1);

  file_layout_.reset();
  if (state.get(pixels_keys::view) == PixelsView::bmp) {
    file_layout_ = mistake_ == PixelsMistake::no_padding
                       ? make_unpadded_layout(grid_.right, grid_.bottom)
                       : BmpLayout{grid_.right, grid_.bottom, state.get(pixels_keys::bits) / 8};
  }
  picked_pixel_ = state.get(pixels_keys::pick);
  if (picked_pixel_ && !grid_.contains(*picked_pixel_)) picked_pixel_.reset();
  picked_byte_.reset();
  if (file_layout_ && !picked_pixel_ && state.get(pixels_keys::byte)) {
    picked_byte_ = std::min(*state.get(pixels_keys::byte), file_layout_->get_file_size() - 1);
  }
}

Color PixelsLesson::pack_color(Color color) const {
  const auto [r, g, b] = unpack_rgb(color);
  return visit_layout(mistake_, grid_, [&](auto layout) { return layout.pack_color(r, g, b); });
}

std::vector<std::string_view> PixelsLesson::get_extra_listings() const {
  return {listing("PixelLayout::is_in_bounds"), listing("PixelLayout::compute_index"),
          listing("PixelLayout::pack_color")};
}

std::optional<std::vector<Explanation>> PixelsLesson::get_pixel_history(Pixel pixel) {
  PixelHistory history;
  // With a mistake enabled, the pixels that a command writes are found by drawing it.
  Image scratch_image;
  if (mistake_ != PixelsMistake::none) scratch_image.resize(grid_.right, grid_.bottom);
  uint32_t primitive_index = 0;
  Source previous_source = Source::rectangle;
  for (const auto& [stepped_bounds, color, source] : commands_) {
    if (std::exchange(previous_source, source) != source || source == Source::paint)
      ++primitive_index;
    const Rect2i bounds = source == Source::rectangle ? rectangle_ : stepped_bounds;
    bool writes_pixel = bounds.contains(pixel);
    if (mistake_ != PixelsMistake::none) {
      scratch_image.get_view()[pixel] = 0;
      draw_rectangle(scratch_image.get_view(), bounds, color, mistake_);
      writes_pixel = scratch_image.get_view()[pixel] != 0;
    }
    if (!writes_pixel) continue;
    history.add({.command = std::to_underlying(source),
                 .primitive = primitive_index,
                 .color = pack_color(color)});
  }
  return explain_pixel_history(history, [](Explanation& explanation, const HistoryEntry& entry) {
    explanation.add_text("kind", std::array{"rectangle", "line", "paint"}[entry.command])
        .add_color("color", entry.color);
  });
}

std::vector<DragHandle> PixelsLesson::get_handles() const {
  if (is_painting_) return {};
  const auto [left, top, right, bottom] = rectangle_;
  std::vector<DragHandle> handles = {{.name = pixels_keys::corner,
                                      .position = {1.0 * left, 1.0 * top},
                                      .label_direction = {-1, -1}},
                                     {.name = pixels_keys::size,
                                      .position = {1.0 * right, 1.0 * bottom},
                                      .label_direction = {0, 1}}};
  if (has_line_) {
    handles.push_back({.name = pixels_keys::from,
                       .position = get_pixel_center(line_endpoints_[0]),
                       .label_direction = {-1, 1}});
    handles.push_back({.name = pixels_keys::to,
                       .position = get_pixel_center(line_endpoints_[1]),
                       .label_direction = {1, -1}});
  }
  return handles;
}

void PixelsLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  // The rectangle's handles are at pixel corners, and the line's handles at pixel centers.
  if (handle.name == pixels_keys::corner.name || handle.name == pixels_keys::size.name)
    to = to + Point{0.5, 0.5};
  if (handle.name == pixels_keys::size.name)
    to = to - Point{1.0 * rectangle_.left, 1.0 * rectangle_.top};
  state.set_numbers(handle.name, {std::floor(to.x), std::floor(to.y)});
}

void PixelsLesson::paint_pixel(Pixel pixel, bool may_erase, ParameterState& state) const {
  if (!grid_.contains(pixel)) return;
  const double brush_color = to_hex(get_color_parameter(state, pixels_keys::brush));
  const std::vector<double>& previous_pixels = state.get_numbers(pixels_keys::paint);
  std::vector<double> painted_pixels;
  bool erased = false;
  for (size_t i = 0; i < previous_pixels.size(); i += 3) {
    if (previous_pixels[i] == pixel.x && previous_pixels[i + 1] == pixel.y) {
      erased = may_erase && previous_pixels[i + 2] == brush_color;
    } else {
      painted_pixels.insert(painted_pixels.end(), &previous_pixels[i], &previous_pixels[i] + 3);
    }
  }
  if (!erased)
    painted_pixels.insert(painted_pixels.end(), {1.0 * pixel.x, 1.0 * pixel.y, brush_color});
  // Only a pixel that exceeds the limit displaces the oldest one.
  if (std::ssize(painted_pixels) > 3 * max_painted_pixels)
    painted_pixels.erase(painted_pixels.begin(), painted_pixels.begin() + 3);
  state.set(pixels_keys::paint, painted_pixels);
  state.set(keys::step, INFINITY);
  state.set(pixels_keys::pick, pixel);
}

bool PixelsLesson::on_click(Pixel pixel, ParameterState& state) {
  if (!grid_.contains(pixel)) return false;
  if (is_painting_) {
    paint_pixel(pixel, true, state);
  } else if (picked_pixel_ == pixel) {
    // A second click clears the selection and seeks to the step that writes the pixel.
    state.reset(pixels_keys::pick);
    state.set(pixels_keys::byte, {});
    return false;
  } else {
    state.set(pixels_keys::pick, pixel);
  }
  return true;
}

void PixelsLesson::on_drag(Point from, Point to, bool /*shift*/, ParameterState& state) {
  for_each_line_pixel({floor_to_pixel(from), floor_to_pixel(to)}, grid_, [&](Pixel pixel) {
    paint_pixel(pixel, false, state);
    return false;
  });
}

void PixelsLesson::draw_custom_controls(WidgetContext& context, Rect& column) {
  const bool has_painted_pixels = commands_.back().source == Source::paint;
  if (!is_painting_ && !has_painted_pixels) return;
  Rect row = column.cut_top(min_touch_size);
  const auto draw_action_button = [&](std::string_view name, bool is_enabled) {
    const ButtonOptions options = {
        .name = name, .variant = ButtonVariant::filled, .dimmed = !is_enabled};
    const Rect rect = row.cut_left(measure_button_width(context.ui, options));
    row.cut_left(8);
    return draw_button(context.ui, rect, options) && is_enabled;
  };
  if (draw_action_button("Paint the pick", picked_pixel_.has_value())) {
    paint_pixel(picked_pixel_.value_or(Pixel{}), true, context.state);
  }
  if (draw_action_button("Clear the paint", has_painted_pixels))
    context.state.reset(pixels_keys::paint);
}

}  // namespace pixelstep
