#include <cmath>

#include "core/text.hpp"
#include "lessons/common/charts.hpp"
#include "lessons/common/triangle/triangle_stepper.hpp"

namespace pixelstep {
namespace {

Point compute_centroid(Triple<Point> points) { return (points.a + points.b + points.c) / 3; }

Triple<Point> get_screen_vertices(const LessonTriangle& triangle, const GridView& view) {
  return triangle.vertices.map([&](Point point) { return view.to_screen(point); });
}

void draw_dashed_rect(Painter& painter, Rect rect, Color color) {
  const std::array<Point, 4> corners = {{rect.top_left(),
                                         {rect.right, rect.top},
                                         {rect.right, rect.bottom},
                                         {rect.left, rect.bottom}}};
  for (size_t i = 0; i < 4; ++i)
    painter.draw_dashed_line(corners[i], corners[(i + 1) % 4], color, 1.25);
}

}  // namespace

/// Shades the rejected and skipped pixels, one horizontal run at a time.
void TriangleStepper::draw_pixel_flags(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const Rect2i bounds = view.get_visible_pixels();
  const int stride = static_cast<int>(std::ceil(1 / view.get_cell_size()));
  const auto get_shade = [&](Pixel pixel) {
    const uint8_t flags = get_pixel_flags(pixel);
    if (flags == 0) return Color{0};
    // Redraw black pixels, because black is the transparent color key.
    if ((flags & filled) != 0) return image_[pixel] == black ? black : Color{0};
    return flags == skipped ? painter.get_color(ColorRole::keyword, 0.13)
                            : painter.get_color(ColorRole::muted, 0.12);
  };
  for (int y = bounds.top; y < bounds.bottom; y += stride) {
    for (int x = bounds.left; x < bounds.right;) {
      const int start = x;
      const Color shade = get_shade({x, y});
      while (x < bounds.right && get_shade({x, y}) == shade) x += stride;
      if (shade != 0)
        painter.fill_rect(view.get_screen_rect(Rect2i{start, y, x, y + stride}.intersect(grid_)),
                          shade);
    }
  }
}

/// Marks the samples that are rejected, decided by the fill rule, or covered twice or by neither
/// triangle.
void TriangleStepper::draw_samples(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  if (view.get_cell_size() < 5) return;
  const double dot_radius = view.get_cell_size() < 16 ? 1 : 1.5;
  for (const Pixel pixel : view.get_visible_pixels()) {
    const uint8_t flags = get_pixel_flags(pixel);
    if (flags == 0 && method_ != FillMethod::scanline) continue;
    int coverage_count = 0;
    bool is_on_edge = false;
    for (size_t i = 0; i < triangles_.size(); ++i) {
      if ((flags & visited << i) == 0 || !triangles_[i].contains_inclusive(pixel)) continue;
      const auto [a, b, c] = RasterPolicy::evaluate_edges(triangles_[i].setup, pixel);
      is_on_edge = is_on_edge || a == 0 || b == 0 || c == 0;
      coverage_count += triangles_[i].is_covered(pixel) ? 1 : 0;
    }
    const Point sample = view.to_screen(get_sample_position(pixel));
    if (coverage_count == 2 ||
        (step > 0 && current_visit_.triangle_index == 1 &&
         (flags != 0 || pixel.y <= current_visit_.pixel.y) && is_crack(pixel))) {
      const Rect cell = view.get_screen_rect(pixel);
      painter.fill_rect(
          cell, painter.get_color(coverage_count == 2 ? ColorRole::text : ColorRole::background));
      painter.stroke_rect(cell, painter.get_color(ColorRole::text),
                          view.get_cell_size() < 16 ? 1 : 2);
      const TextStyle style = {coverage_count == 2 ? ColorRole::background : ColorRole::text,
                               FontFace::bold, 14, Align::center};
      if (view.get_cell_size() >= 16)
        painter.draw_text(cell, coverage_count == 2 ? "2" : "0", style);
    } else if (is_on_edge) {
      painter.fill_diamond(sample, std::min(view.get_cell_size() * 0.3, 6.0),
                           painter.get_color(ColorRole::text));
    } else if (coverage_count == 0 && (flags & ~skipped) != 0 && (flags & filled) == 0 &&
               view.get_cell_size() >= 9) {
      painter.fill_rect(Rect::from_center(sample, dot_radius),
                        painter.get_color(ColorRole::muted, 0.75));
    }
  }
}

void TriangleStepper::draw_tiles(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const Rect2i bounds = triangles_[step > 0 ? current_visit_.triangle_index : 0].bounds;
  if (view.get_cell_size() * raster_tile_size >= 8) {
    const Rect2i tiles = compute_tile_grid(bounds, raster_tile_size);
    for (int i = 1; i < std::max(tiles.right, tiles.bottom); ++i) {
      const int x = bounds.left + i * raster_tile_size;
      const int y = bounds.top + i * raster_tile_size;
      const Color color = painter.get_color(ColorRole::keyword, 0.6);
      if (i < tiles.right)
        painter.fill_rect(
            view.get_screen_rect(Rect2i{x, bounds.top, x, bounds.bottom}).inset(-0.5, 0), color);
      if (i < tiles.bottom)
        painter.fill_rect(
            view.get_screen_rect(Rect2i{bounds.left, y, bounds.right, y}).inset(0, -0.5), color);
    }
  }
  if (step > 0)
    painter.stroke_rect(view.get_screen_rect(current_visit_.tile.tile).inset(-1),
                        painter.get_color(ColorRole::keyword), 2);
}

/// Draws the current span and the intersections of its scanline with the two edges.
void TriangleStepper::draw_span(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const LessonTriangle& triangle = triangles_[current_visit_.triangle_index];
  const int y = current_visit_.pixel.y;
  const SpanComputed span = compute_span(triangle.setup, triangle.bounds, y);
  painter.stroke_rect(view.get_screen_rect(Rect2i{span.left, y, span.right, y + 1}).inset(-1),
                      painter.get_color(ColorRole::keyword), 2);
  const auto to_screen = [&](double x) {
    return view.to_screen(get_sample_position({0, y}) + Point{x, 0});
  };
  painter.draw_dashed_line(to_screen(-0.5), to_screen(grid_.right - 0.5),
                           painter.get_color(ColorRole::text, 0.65));
  for (const auto& [edge_index, x] : triangle.find_edge_crossings(y)) {
    if (!view.get_viewport().contains(to_screen(x))) continue;
    painter.fill_circle(to_screen(x), 6, painter.get_color(ColorRole::background));
    painter.fill_circle(to_screen(x), 4.5, painter.get_color(triangle.color_roles[edge_index]));
  }
}

/// Draws the three sub-triangles between the sample and the edges, each in the color of the
/// opposite vertex.
void TriangleStepper::draw_sub_areas(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const LessonTriangle& triangle = triangles_[current_visit_.triangle_index];
  const auto vertices = get_screen_vertices(triangle, view);
  const Point sample = view.to_screen(get_sample_position(current_visit_.pixel));
  for (int i = 0; i < 3; ++i) {
    painter.fill_polygon({sample, vertices[(i + 1) % 3], vertices[(i + 2) % 3]},
                         painter.get_color(triangle.color_roles[i], 0.17));
  }
  for (int i = 0; i < 3; ++i)
    painter.draw_line(sample, vertices[i], painter.get_color(ColorRole::text, 0.65), 1.25);
  painter.fill_circle(sample, 4.5, painter.get_color(ColorRole::background));
  painter.fill_circle(sample, 3, painter.get_color(ColorRole::text));
}

void TriangleStepper::draw_overlay(const OverlayContext& overlay) const {
  const auto& [painter, view, step] = overlay;
  const LessonTriangle& current_triangle = triangles_[step > 0 ? current_visit_.triangle_index : 0];
  draw_pixel_flags(overlay);
  const Rect2i bounds = current_triangle.bounds;
  if (!bounds.empty()) {
    if (method_ == FillMethod::tiles) draw_tiles(overlay);
    draw_dashed_rect(painter, view.get_screen_rect(bounds), painter.get_color(ColorRole::muted));
  }
  const bool is_scanline = method_ == FillMethod::scanline;
  if (step > 0 && !is_scanline) draw_sub_areas(overlay);

  for (const LessonTriangle& triangle : triangles_) {
    const auto vertices = get_screen_vertices(triangle, view);
    for (int i = 0; i < 3; ++i) {
      const Point from = vertices[(i + 1) % 3];
      const Point to = vertices[(i + 2) % 3];
      if (triangle.culled) {
        painter.draw_dashed_line(from, to, painter.get_color(triangle.color_roles[i]), 2);
        continue;
      }
      painter.draw_line(from, to, painter.get_color(ColorRole::background, 0.75), 4);
      painter.draw_line(from, to, painter.get_color(triangle.color_roles[i]), 2);
    }
  }
  draw_samples(overlay);
  if (step > 0 && is_scanline) draw_span(overlay);

  // Label each sub-area just outside its edge.
  const auto vertices = get_screen_vertices(current_triangle, view);
  for (int i = 0; i < 3 && step > 0 && !is_scanline; ++i) {
    const Point from = vertices[(i + 1) % 3];
    const Point to = vertices[(i + 2) % 3];
    if (length(to - from) < 80) continue;
    const std::string area_text = format_consistent(
        current_triangle.to_sub_areas(current_triangle.evaluate_edges(current_visit_.pixel))[i], 2);
    Point outward_normal = normalize(Point{from.y - to.y, to.x - from.x});
    if (dot(outward_normal, from - vertices[i]) < 0) outward_normal = outward_normal * -1;
    const double label_distance =
        8 + std::abs(outward_normal.x) * (painter.measure_text_width(area_text) / 2 + 4) +
        std::abs(outward_normal.y) * 10;
    painter.draw_label(
        mix(from, to, 0.5) + outward_normal * label_distance, area_text,
        {.color_role = current_triangle.color_roles[i], .font_face = FontFace::bold});
  }

  view.draw_cell_labels(painter, 7, 4, [&](Pixel pixel) {
    std::string text = format_text("{}, {}", pixel.x, pixel.y);
    if (step == 0 || (get_pixel_flags(pixel) & visited << current_visit_.triangle_index) == 0)
      return text;
    const auto barycentrics = current_triangle.compute_barycentrics(pixel);
    for (int i = 0; i < 3; ++i) {
      text += "\n" + colorize(current_triangle.color_roles[i],
                              format_text("{} {}", barycentric_names[i],
                                          format_consistent(barycentrics[i], 2)));
    }
    return text;
  });
}

std::vector<std::string> TriangleStepper::get_legend() const {
  std::vector<std::string> items;
  if (statistics_.overlap_count > 0)
    items.push_back(colorize(ColorRole::text, "■") + " covered twice");
  if (statistics_.crack_count > 0)
    items.push_back(colorize(ColorRole::text, "□") + " covered by neither");
  if (method_ == FillMethod::tiles)
    items.push_back(colorize(ColorRole::keyword, "■") + " tile skipped");
  items.push_back(method_ == FillMethod::scanline
                      ? colorize(ColorRole::keyword, "□") + " this row's span"
                      : "• rejected");
  items.insert(items.end(), {colorize(ColorRole::text, "◆") + " on an edge", "- - bounding box"});
  return items;
}

void TriangleStepper::draw_chart(Ui& ui, Rect rect) const {
  const int tiled_test_count = statistics_.tile_test_count + statistics_.tile_pixel_test_count;
  const std::array bars = std::to_array<Bar>({
      {"bounding box", 1.0 * statistics_.bounding_box_test_count,
       format_count(statistics_.bounding_box_test_count, "pixel"),
       method_ == FillMethod::bounding_box},
      {"tiles", 1.0 * tiled_test_count,
       format_text("{} + {}", format_count(statistics_.tile_test_count, "tile"),
                   format_count(statistics_.tile_pixel_test_count, "pixel")),
       method_ == FillMethod::tiles},
      {"scanline", 1.0 * statistics_.row_count, format_count(statistics_.row_count, "row"),
       method_ == FillMethod::scanline},
  });
  draw_bar_chart(ui, rect, "Tests that each method needs", bars);
}

std::vector<DragHandle> TriangleStepper::get_handles(double keyboard_step) const {
  std::vector<DragHandle> handles;
  for (const LessonTriangle& triangle : triangles_) {
    // The second triangle has only one unshared vertex.
    for (int i = 0; i < (handles.size() < 3 ? 3 : 1); ++i) {
      const Point position = triangle.vertices[i];
      handles.push_back({triangle.names[i], position, triangle.color_roles[i], keyboard_step,
                         position - compute_centroid(triangle.vertices), triangle.labels[i]});
    }
  }
  return handles;
}

}  // namespace pixelstep
