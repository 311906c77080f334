#include "ui/shapes.hpp"

#include "core/limits.hpp"
#include "raster/color_shaders.hpp"
#include "raster/rectangle.hpp"
#include "raster/triangle_scanline.hpp"

namespace pixelstep {
namespace {

/// A region of an image that is written with source-over alpha blending.
struct BlendTarget {
  ImageView image;
  Rect2i region;

  void write(Pixel first_pixel, Color4 colors, Mask mask) const {
    image.write(first_pixel, blend(load(&image[first_pixel]), colors, colors >> 24), mask);
  }
};

[[gnu::noinline, gnu::flatten]] void draw_triangle(const Shape& shape, BlendTarget target) {
  const Triple<const ImDrawVert*> vertices = {shape.vertices[0], shape.vertices[1],
                                              shape.vertices[2]};
  // The painter has already clipped distant geometry; the clamp only prevents overflow.
  const TriangleSetup triangle(vertices.map([](const ImDrawVert* vertex) {
    constexpr float limit = limits::max_vertex_coordinate;
    return snap_to_subpixel(
        Vec2{std::clamp(vertex->pos.x, -limit, limit), std::clamp(vertex->pos.y, -limit, limit)});
  }));
  const auto colors = vertices.map([](const ImDrawVert* vertex) { return vertex->col; });
  const Rect2i bounds = triangle.bounds.intersect(target.region);
  if (bounds.empty()) return;
  // These triangles are flat or are thin antialiasing fringes, so rasterize spans, not tiles.
  for (int y = bounds.top; y < bounds.bottom; ++y) {
    const SpanComputed span = compute_span(triangle, bounds, y);
    if (colors.a == colors.b && colors.a == colors.c) {
      blend_rect(target.image, {span.left, y, span.right, y + 1}, colors.a);
      continue;
    }
    for (int x = span.left; x < span.right; x += lane_count) {
      // Each shape of the painter has one color, so only alpha needs interpolation.
      const Color4 alpha = VertexColorShader{colors}(
                               RasterPolicy::compute_barycentrics(triangle, x + lane_index, y)) &
                           opaque_alpha;
      target.write({x, y}, (colors.a & ~opaque_alpha) | alpha, make_prefix_mask(span.right - x));
    }
  }
}

/// Copies a glyph from the atlas at an integer offset. Each atlas byte is a coverage value.
[[gnu::noinline]] void draw_glyph(const Shape& shape, BlendTarget target) {
  const ImDrawVert& top_left = *shape.vertices[0];
  const ImTextureData& atlas = *shape.atlas;
  const auto compute_atlas_offset = [](float uv, int size, float position) {
    return static_cast<int>(std::rint(uv * to_float(size)) - std::rint(position));
  };
  const int offset_x = compute_atlas_offset(top_left.uv.x, atlas.Width, top_left.pos.x);
  const int offset_y = compute_atlas_offset(top_left.uv.y, atlas.Height, top_left.pos.y);
  const Rect2i region = target.region;
  for (int y = region.top; y < region.bottom; ++y) {
    const uint8_t* row = atlas.Pixels + (y + offset_y) * atlas.Width + offset_x;
    for (int x = region.left; x < region.right; x += lane_count) {
      const Uint4 alpha = load_bytes(row + x) * ((top_left.col >> 24) + 1) >> 8;
      target.write({x, y}, (top_left.col & ~opaque_alpha) | alpha << 24,
                   make_prefix_mask(region.right - x));
    }
  }
}

Color apply_color_key(const ScaledImage& scaled, Color color) {
  return color == scaled.color_key ? scaled.background : color;
}

/// Returns the mean color of `source`. This box filter keeps thin lines visible in a minified
/// image.
Color compute_mean_color(const ScaledImage& scaled, Rect2i source) {
  if (source.area() == 1) return apply_color_key(scaled, scaled.image[source.get_origin()]);
  Uint4 sum = 0;
  for (const Pixel pixel : source) {
    const Color color = apply_color_key(scaled, scaled.image[pixel]);
    sum += load_bytes(reinterpret_cast<const uint8_t*>(&color));
  }
  sum /= static_cast<uint32_t>(source.area());
  return sum[0] | sum[1] << 8 | sum[2] << 16 | opaque_alpha;
}

/// Returns the range of source columns or rows that map to `screen_coord`: the nearest one when
/// magnifying, or the filter footprint when minifying.
std::pair<int, int> compute_source_range(const ScaledImage& scaled, int screen_coord, double origin,
                                         int size) {
  const double filter_radius = scaled.scale < 1 ? 0.5 : 0;
  const auto to_source_index = [&](double offset) {
    return static_cast<int>((screen_coord + 0.5 + offset - origin) / scaled.scale);
  };
  const int first = std::clamp(to_source_index(-filter_radius), 0, size - 1);
  return {first, std::clamp(to_source_index(filter_radius), first + 1, size)};
}

[[gnu::noinline]] void draw_scaled_image(const ScaledImage scaled, ImageView framebuffer,
                                         Rect2i region) {
  std::vector<std::pair<int, int>> column_ranges;
  column_ranges.reserve(region.width());
  for (int x = region.left; x < region.right; ++x)
    column_ranges.push_back(compute_source_range(scaled, x, scaled.origin.x, scaled.image.width));

  int previous_top = -1;
  for (int y = region.top; y < region.bottom; ++y) {
    Color* row = &framebuffer[{region.left, y}];
    const auto [top, bottom] =
        compute_source_range(scaled, y, scaled.origin.y, scaled.image.height);
    if (top == previous_top) {
      std::copy_n(row - framebuffer.stride, region.width(), row);
      continue;
    }
    previous_top = top;
    if (scaled.scale < 1) {
      for (const auto& [left, right] : column_ranges)
        *row++ = compute_mean_color(scaled, {left, top, right, bottom});
      continue;
    }
    const Color* source = &scaled.image[{0, top}];
    for (const auto& [left, right] : column_ranges) *row++ = apply_color_key(scaled, source[left]);
  }
}

uint64_t pack_vec2(ImVec2 vector) { return std::bit_cast<uint64_t>(vector); }

}  // namespace

uint64_t hash_source_pixels(const ScaledImage& scaled, Rect2i region) {
  if (scaled.scale < 1) return scaled.version;
  const int left =
      compute_source_range(scaled, region.left, scaled.origin.x, scaled.image.width).first;
  const int right =
      compute_source_range(scaled, region.right - 1, scaled.origin.x, scaled.image.width).second;
  const int top =
      compute_source_range(scaled, region.top, scaled.origin.y, scaled.image.height).first;
  const int bottom =
      compute_source_range(scaled, region.bottom - 1, scaled.origin.y, scaled.image.height).second;
  uint64_t hash = 1;
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; x += lane_count) {
      const Color4 colors =
          select(make_prefix_mask(right - x), load(&scaled.image[{x, y}]), Color4(0));
      const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(colors);
      hash = combine_hash(hash, low + combine_hash(0, high));
    }
  }
  return hash;
}

uint64_t Shape::hash_attributes() const {
  uint64_t hash = combine_hash(1, static_cast<uint64_t>(kind));
  if (kind == Kind::scaled_image) {
    for (const double value : {scaled_image->origin.x, scaled_image->origin.y, scaled_image->scale})
      hash = combine_hash(hash, std::bit_cast<uint64_t>(value));
    return combine_hash(combine_hash(hash, scaled_image->color_key), scaled_image->background);
  }
  // A rectangle's pixels in a region do not depend on where its corners are.
  if (kind == Kind::rectangle) return combine_hash(hash, vertices[0]->col);
  for (const ImDrawVert* vertex : vertices) {
    hash = combine_hash(combine_hash(hash, pack_vec2(vertex->pos)), vertex->col);
    if (kind != Kind::triangle) hash = combine_hash(hash, pack_vec2(vertex->uv));
  }
  return kind == Kind::glyph ? combine_hash(hash, atlas->UniqueID) : hash;
}

void Shape::draw(ImageView framebuffer, Rect2i region) const {
  switch (kind) {
    case Kind::rectangle: return blend_rect(framebuffer, region, vertices[0]->col);
    case Kind::glyph: return draw_glyph(*this, {framebuffer, region});
    case Kind::triangle: return draw_triangle(*this, {framebuffer, region});
    case Kind::rounded_box:
      return read_rounded_box(vertices[0]).draw(framebuffer, region, vertices[0]->col);
    case Kind::scaled_image: return draw_scaled_image(*scaled_image, framebuffer, region);
  }
}

}  // namespace pixelstep
