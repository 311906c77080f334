#include "render/command_list.hpp"

#include "raster/color_shaders.hpp"
#include "raster/triangle_coverage.hpp"
#include "render/draw_shape.hpp"

namespace pixelstep {

void draw_shape(RenderTarget target, const Command& command) {
  const ShapeState& state = command.state;
  PIXELSTEP_ASSERT(std::holds_alternative<MeshDraw>(command.shape) ||
                   target.get_sample_count() == state.conventions.sample_count);
  const Color color = replace_alpha(command.colors.a, opacity_to_alpha(state.opacity));

  if (state.depth) {
    const ShapeRasterizer shape(command);
    shape.for_each_pixel(target.image.bounds(), [&](Pixel pixel) {
      shape.write_fragment(target, pixel, shape.compute_fragment(pixel));
      return false;
    });
  } else if (const auto* rect = std::get_if<Rect2i>(&command.shape)) {
    draw_rect(target, *rect, color);
  } else if (const auto* line = std::get_if<Line>(&command.shape)) {
    draw_line(target, *line, color);
  } else if (const auto* vertices = std::get_if<Triple<FixedPoint2>>(&command.shape)) {
    const TriangleSetup triangle(*vertices, state.conventions);
    if (command.is_flat()) return draw_triangle(target, triangle, color);
    draw_triangle(target, triangle, command.colors, get_channel(color, 3));
  }
}

ShapeRasterizer::ShapeRasterizer(const Command& command) : command_(command) {
  if (const auto* rect = std::get_if<Rect2i>(&command.shape)) box_ = *rect;
  if (const auto* vertices = std::get_if<Triple<FixedPoint2>>(&command.shape))
    box_ = triangle_.emplace(*vertices, command.state.conventions).bounds;
}

int64_t ShapeRasterizer::count_steps(Rect2i bounds) const {
  const auto* line = std::get_if<Line>(&command_.shape);
  return line ? clip_line(*line, bounds).count : box_.intersect(bounds).area();
}

HistoryEntry ShapeRasterizer::compute_fragment(Pixel pixel) const {
  const ShapeState& state = command_.state;
  const int sample_count = state.conventions.sample_count;
  HistoryEntry fragment = {.coverage = get_full_sample_mask(sample_count),
                           .color = command_.colors.a,
                           .depth = state.depth.value_or(0)};
  if (triangle_) {
    fragment.coverage = compute_coverage(*triangle_, pixel, sample_count);
    if (!command_.is_flat()) {
      fragment.color = VertexColorShader{command_.colors}(
          RasterPolicy::compute_barycentrics(*triangle_, pixel.x, pixel.y));
    }
    if (fragment.coverage == 0)
      fragment.result =
          classify_uncovered(RasterPolicy::evaluate_edges(*triangle_, pixel), sample_count);
  }
  fragment.color = replace_alpha(fragment.color, opacity_to_alpha(state.opacity));
  return fragment;
}

SampleMask ShapeRasterizer::write_fragment(RenderTarget target, Pixel pixel,
                                           const HistoryEntry& fragment) const {
  PIXELSTEP_ASSERT(target.get_sample_count() == command_.state.conventions.sample_count);
  SampleMask written = is_transparent(fragment.color) ? 0 : fragment.coverage;
  for (SampleMask samples = command_.state.depth ? written : 0; samples != 0;
       samples &= samples - 1) {
    const int sample = std::countr_zero(samples);
    float& stored_depth = target.depth_buffer.at(pixel, sample);
    if (!passes_depth_test(fragment.depth, stored_depth)) {
      written &= ~(1u << sample);
    } else if (is_opaque(fragment.color)) {
      stored_depth = fragment.depth;
    }
  }
  if (written != 0) target.write_fragment(pixel, fragment.color, written);
  return written;
}

int64_t count_steps(std::span<const Command> commands, Rect2i bounds) {
  int64_t step_count = 0;
  for (const Command& command : commands)
    step_count += ShapeRasterizer(command).count_steps(bounds);
  return step_count;
}

bool append_shape_history(PixelHistory& history, uint32_t index, const Command& command,
                          Pixel pixel) {
  const ShapeRasterizer shape(command);
  if (shape.count_steps({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}) == 0) return false;
  HistoryEntry entry = shape.compute_fragment(pixel);
  entry.command = index;
  std::array<float, max_samples_per_pixel> depths{};
  depths.fill(entry.depth);
  history.add(entry, std::span(depths).first(
                         command.state.depth ? command.state.conventions.sample_count : 0));
  return true;
}

std::vector<HistoryEntry> compute_pixel_history(std::span<const Command> commands, Pixel pixel,
                                                Color background) {
  if (commands.empty()) return {};
  PixelHistory history(background, commands.front().state.conventions.sample_count);
  for (uint32_t index = 0; index < commands.size(); ++index)
    append_shape_history(history, index, commands[index], pixel);
  return history.get_entries();
}

}  // namespace pixelstep
