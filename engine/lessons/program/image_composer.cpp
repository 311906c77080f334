#include "lessons/program/image_composer.hpp"

#include <cmath>
#include <utility>

namespace pixelstep::program {
namespace {

constexpr Color out_of_scope_color = from_hex(0x808080);

/// Maps `t` in [0, 1] to a piecewise linear approximation of the viridis color map.
Color get_heatmap_color(float t) {
  constexpr std::array stops = {from_hex(0x440154), from_hex(0x3B528B), from_hex(0x21918C),
                                from_hex(0x5EC962), from_hex(0xFDE725)};
  const float position = t * (stops.size() - 1);
  const size_t index = std::min(static_cast<size_t>(position), stops.size() - 2);
  return blend<Color>(stops[index], stops[index + 1],
                      round_to_byte((position - static_cast<float>(index)) * 255));
}

std::vector<Color> compute_heatmap_colors(std::span<const float> values, ValueRange range) {
  const double extent = static_cast<double>(range.max) - range.min;
  std::vector<Color> colors;
  colors.reserve(values.size());
  for (const float value : values) {
    const double t = extent > 0 ? (static_cast<double>(value) - range.min) / extent : 0.5;
    colors.push_back(std::isfinite(value) ? get_heatmap_color(static_cast<float>(t))
                                          : out_of_scope_color);
  }
  return colors;
}

}  // namespace

void WriteCursor::reset(std::vector<Color> initial_pixels) {
  pixels_ = std::move(initial_pixels);
  overwritten_colors_.clear();
}

void WriteCursor::seek(std::span<const debugger::PixelWrite> writes, std::span<const Color> colors,
                       size_t write_count) {
  const size_t applied_count = overwritten_colors_.size();
  for (size_t i = applied_count; i > write_count; --i)
    pixels_[writes[i - 1].pixel_index] = overwritten_colors_[i - 1];
  overwritten_colors_.resize(write_count);
  for (size_t i = applied_count; i < write_count; ++i) {
    overwritten_colors_[i] =
        std::exchange(pixels_[writes[i].pixel_index], colors.empty() ? writes[i].color : colors[i]);
  }
}

std::optional<ValueRange> find_value_range(std::span<const float> values) {
  ValueRange range = {INFINITY, -INFINITY};
  for (const float value : values) {
    if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
  }
  if (range.min > range.max) return {};
  return range;
}

void ImageComposer::draw(ImageView image, const ProgramState& program, int step,
                         bool shows_heatmap) {
  const debugger::Trace* trace = program.get_trace();
  if (!trace) return;
  const QueryCache& queries = program.queries;
  // The responses to an earlier run may not fit this one.
  const auto* buffer = queries.get_result<debugger::BufferHistory>(QueryKind::buffer);
  if (buffer && buffer->initial_pixels.size() != trace->framebuffer.initial_pixels.size())
    buffer = nullptr;
  const auto* series = queries.get_result<debugger::Series>(QueryKind::series);
  if (!shows_heatmap || buffer || (series && series->values.size() != program.get_writes().size()))
    series = nullptr;
  const debugger::BufferHistory& history = buffer ? *buffer : trace->framebuffer;

  const std::array versions = {queries.get_version(QueryKind::run),
                               buffer ? queries.get_version(QueryKind::buffer) : 0,
                               series ? queries.get_version(QueryKind::series) : 0};
  if (std::exchange(versions_, versions) != versions) {
    value_range_ = find_value_range(series ? series->values : history.values);
    heatmap_colors_.clear();
    if (series)
      heatmap_colors_ = compute_heatmap_colors(series->values, value_range_.value_or(ValueRange{}));
    has_black_write_ =
        !series && std::ranges::contains(history.writes, black, &debugger::PixelWrite::color);
    cursor_.reset(history.initial_pixels);
  }

  size_t write_count = step;
  if (buffer && program.is_at_statement()) {
    write_count = debugger::count_writes_before(buffer->writes, program.get_statement());
  } else if (buffer && step == std::ssize(program.get_writes())) {
    write_count = buffer->writes.size();
  } else if (buffer && step > 0) {
    write_count =
        debugger::count_writes_before(buffer->writes, program.get_writes()[step - 1].statement + 1);
  }
  cursor_.seek(history.writes, heatmap_colors_, write_count);

  // The sizes differ between a change of `grid` and the end of the rerun.
  const int width = trace->image.width;
  for (int y = 0; y < std::min(image.height, trace->image.height); ++y) {
    std::copy_n(&cursor_.get_pixels()[static_cast<size_t>(y) * width], std::min(image.width, width),
                &image[{0, y}]);
  }
}

}  // namespace pixelstep::program
