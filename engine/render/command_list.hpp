// A command list: rectangles, lines, triangles and meshes, in draw
// order, each with its state. This file draws, steps and explains the
// 2D shapes; pipeline/command_renderer.hpp adds the meshes.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "raster/line_pixels.hpp"
#include "render/pixel_history.hpp"
#include "render/render_target.hpp"

namespace pixelstep {

struct Mesh;
struct PipelineState;

struct MeshDraw {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const PipelineState> pipeline_state;
};

/// The pipeline state of a 2D shape.
struct ShapeState {
  /// The sample count must be that of the render target. Rectangles and
  /// lines cover all samples of their pixels.
  RasterConventions conventions;
  float opacity = 1;  ///< in [0, 1]
  /// If set, the shape is depth-tested, and an opaque shape writes this
  /// depth. Smaller is nearer.
  std::optional<float> depth;
};

constexpr Triple<Color> make_flat(Color color) {
  return {color, color, color};
}

struct Command {
  std::variant<Rect2i, Line, Triple<FixedPoint2>, MeshDraw> shape;
  /// The vertex colors of a triangle; other shapes use `a`. Their alpha
  /// is ignored.
  Triple<Color> colors = make_flat(white);
  ShapeState state;

  bool is_flat() const {
    return colors.a == colors.b && colors.a == colors.c;
  }
};

using CommandList = std::vector<Command>;

/// Draws the 2D shape of `command` on the fast path.
void draw_shape(RenderTarget target, const Command& command);

/// A 2D shape prepared for testing single pixels. It is the reference
/// for `draw_shape`.
class ShapeRasterizer {
 public:
  /// `command` must outlive this object.
  explicit ShapeRasterizer(const Command& command);

  /// Calls `visit` with each pixel of `bounds` that the shape tests, in
  /// order, until it returns true: the pixels of a rectangle, of a
  /// line, or of a triangle's bounding box. Each is one step. Returns
  /// true if `visit` stopped the traversal.
  bool for_each_pixel(Rect2i bounds, auto visit) const {
    if (const auto* line = std::get_if<Line>(&command_.shape))
      return for_each_line_pixel(*line, bounds, visit);
    for (const Pixel pixel : box_.intersect(bounds)) {
      if (visit(pixel)) return true;
    }
    return false;
  }

  int64_t count_steps(Rect2i bounds) const;

  /// Returns the coverage, color and depth at `pixel`, which the shape
  /// must test. The result is `visible` if a sample is covered.
  HistoryEntry compute_fragment(Pixel pixel) const;

  /// Depth-tests `fragment` and blends it into `pixel`. Returns the
  /// samples that it wrote.
  SampleMask write_fragment(RenderTarget target, Pixel pixel,
                            const HistoryEntry& fragment) const;

 private:
  const Command& command_;
  Rect2i box_;
  std::optional<TriangleSetup> triangle_;
};

/// Event: command `command` tested `pixel`.
struct ShapePixelVisited {
  uint32_t command;
  Pixel pixel;
  SampleMask coverage;
  SampleMask written_samples;
  Color color;  ///< with straight alpha; valid if `coverage` is not 0
};

/// Draws the 2D shapes of `commands` one pixel at a time. The probe
/// receives no event for the first `skipped_step_count` steps, and the
/// commands within them take the fast path. Returns true if `probe`
/// stopped it.
bool step_commands(RenderTarget target,
                   std::span<const Command> commands,
                   int64_t skipped_step_count, auto&& probe) {
  const Rect2i bounds = target.image.bounds();
  for (uint32_t index = 0; index < commands.size(); ++index) {
    const ShapeRasterizer shape(commands[index]);
    if (shape.count_steps(bounds) <= skipped_step_count) {
      skipped_step_count -= shape.count_steps(bounds);
      draw_shape(target, commands[index]);
      continue;
    }
    const auto visit_pixel = [&](Pixel pixel) {
      const HistoryEntry fragment = shape.compute_fragment(pixel);
      const SampleMask written =
          shape.write_fragment(target, pixel, fragment);
      if (skipped_step_count-- > 0) return false;
      return probe(ShapePixelVisited{index, pixel, fragment.coverage,
                                     written, fragment.color});
    };
    if (shape.for_each_pixel(bounds, visit_pixel)) return true;
  }
  return false;
}

/// Returns the number of steps of the 2D shapes of `commands` in an
/// image of `bounds`.
int64_t count_steps(std::span<const Command> commands, Rect2i bounds);

/// Adds the entry of the 2D shape of `command`, whose index is `index`,
/// if it tests `pixel`. Returns true if it does.
bool append_shape_history(PixelHistory& history, uint32_t index,
                          const Command& command, Pixel pixel);

/// Returns the history of `pixel` under the 2D shapes of `commands`.
std::vector<HistoryEntry> compute_pixel_history(
    std::span<const Command> commands, Pixel pixel,
    Color background = black);

}  // namespace pixelstep
