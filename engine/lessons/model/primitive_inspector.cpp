#include "lessons/model/primitive_inspector.hpp"

#include "pipeline/line_primitive.hpp"

namespace pixelstep {
namespace {

TriangleScene make_triangle_scene(Triple<FixedPoint2> positions, bool is_culled,
                                  const ParameterState& state) {
  const auto make_vertex = [&](int index, std::string_view name) {
    return TriangleVertex{.position = to_pixel_coordinates(positions[index]),
                          .name = name,
                          .label = std::string(name),
                          .color_role = get_vertex_color_role(index)};
  };
  return {.triangles = {{make_vertex(0, "a"), make_vertex(1, "b"), make_vertex(2, "c")}},
          .grid = get_grid_bounds(state),
          .conventions = get_raster_conventions(state),
          .culls_clockwise = is_culled};
}

}  // namespace

std::vector<Triple<FixedPoint2>> get_clipped_outlines(const BinnedDraw& binned_draw,
                                                      uint32_t primitive) {
  std::vector<Triple<FixedPoint2>> outlines;
  if (primitive < binned_draw.get_mesh().triangle_count) {
    binned_draw.for_each_screen_triangle(primitive, [&](const ScreenTriangle& clipped_triangle) {
      outlines.push_back(clipped_triangle.get_positions());
    });
  } else if (const auto line_primitive = LinePrimitive::create(binned_draw, primitive)) {
    outlines.push_back(line_primitive->get_vertices());
  }
  return outlines;
}

void PrimitiveInspector::record_written_pixel(Pixel pixel) {
  if (!written_spans_.empty() && written_spans_.back().top == pixel.y &&
      written_spans_.back().right == pixel.x) {
    ++written_spans_.back().right;
  } else {
    written_spans_.push_back({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
  }
}

void PrimitiveInspector::seek_to_step(const BinnedDraw& binned_draw, uint32_t primitive,
                                      int step_count, const ParameterState& state) {
  std::ranges::sort(written_spans_, {}, [](Rect2i span) { return std::pair{span.top, span.left}; });
  stepper_.reset();
  const auto outlines = get_clipped_outlines(binned_draw, primitive);
  if (primitive >= binned_draw.get_mesh().triangle_count || outlines.empty()) return;

  // If clipping split the triangle, selects the sub-triangle that contains the step.
  Triple<FixedPoint2> vertices = outlines[0];
  step_ = 0;
  for (const Triple<FixedPoint2>& clipped_triangle : outlines) {
    const auto pixel_count = static_cast<int>(
        binned_draw
            .get_raster_bounds(TriangleSetup(clipped_triangle, binned_draw.get_state().conventions))
            .area());
    if (pixel_count == 0) continue;
    vertices = clipped_triangle;
    step_ = step_count;
    step_count -= pixel_count;
    if (step_count <= 0) break;
  }
  stepper_.emplace().configure(make_triangle_scene(
      vertices, binned_draw.is_culled(TriangleSetup(vertices, binned_draw.get_state().conventions)),
      state));
  scratch_image_.resize(binned_draw.bounds().width(), binned_draw.bounds().height());
  StepController controller(
      {.stop_after = step_, .explain_from = step_, .on_explanation = [](int, Explanation&&) {}});
  stepper_->run(scratch_image_.get_view(), controller);
}

/// Dims all pixels except those that the primitive wrote.
void PrimitiveInspector::draw_dimming_mask(const OverlayContext& overlay) const {
  const Rect2i grid = overlay.view.get_grid();
  const auto dim_rect = [&](Rect2i rect) {
    rect = rect.intersect(overlay.view.get_visible_pixels());
    if (!rect.empty())
      overlay.painter.fill_rect(overlay.view.get_screen_rect(rect),
                                overlay.painter.get_color(ColorRole::background, 0.75));
  };
  Pixel next_pixel;
  const auto dim_until = [&](Pixel end) {
    if (end.y > next_pixel.y) {
      dim_rect({next_pixel.x, next_pixel.y, grid.right, next_pixel.y + 1});
      dim_rect({0, next_pixel.y + 1, grid.right, end.y});
      next_pixel = {0, end.y};
    }
    dim_rect({next_pixel.x, next_pixel.y, end.x, next_pixel.y + 1});
  };
  for (const Rect2i span : written_spans_) {
    dim_until(span.get_origin());
    next_pixel = {span.right, span.top};
  }
  dim_until({0, grid.bottom});
}

void PrimitiveInspector::draw(const OverlayContext& overlay) const {
  draw_dimming_mask(overlay);
  if (!stepper_) return;
  const auto& [painter, view, step] = overlay;
  stepper_->draw_overlay({painter, view, step_});
  // The vertices belong to the model, so they are labeled but not draggable.
  for (const DragHandle& vertex : stepper_->get_handles(1)) {
    const Point position = view.to_screen(vertex.position);
    const Point label_direction =
        normalize(view.to_screen(vertex.position + vertex.label_direction) - position);
    painter.fill_circle(position, 4.5, painter.get_color(vertex.color_role));
    painter.draw_label(position + label_direction * 19, vertex.name,
                       {.color_role = vertex.color_role, .font_face = FontFace::bold});
  }
}

std::vector<std::string> PrimitiveInspector::get_legend() const {
  return stepper_ ? stepper_->get_legend() : std::vector<std::string>{};
}

}  // namespace pixelstep
