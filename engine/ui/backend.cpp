#include "ui/backend.hpp"

#include <climits>
#include <cmath>

#include "ui/shapes.hpp"

namespace pixelstep {
namespace {

constexpr int dirty_tile_size = 64;

/// Returns the bounds of the pixels whose centers are inside the given rectangle.
Rect2i compute_pixel_bounds(float left, float top, float right, float bottom) {
  const auto round_to_pixel = [](float value) {
    return static_cast<int>(std::ceil(max(-1e6f, min(1e6f, value)) - 0.5f));
  };
  return {round_to_pixel(left), round_to_pixel(top), round_to_pixel(right), round_to_pixel(bottom)};
}

/// ImGui writes a rectangle or a glyph as the triangles (0, 1, 2) and (0, 2, 3).
bool is_quad(const ImDrawVert* vertices, const ImDrawIdx* indices) {
  const ImDrawIdx first_index = indices[0];
  if (indices[1] != first_index + 1 || indices[2] != first_index + 2 || indices[3] != first_index ||
      indices[4] != first_index + 2 || indices[5] != first_index + 3) {
    return false;
  }
  const ImDrawVert* v = vertices + first_index;
  return v[0].pos.y == v[1].pos.y && v[1].pos.x == v[2].pos.x && v[2].pos.y == v[3].pos.y &&
         v[3].pos.x == v[0].pos.x && v[0].col == v[1].col && v[0].col == v[2].col &&
         v[0].col == v[3].col;
}

void for_each_command_shape(const ImDrawList& draw_list, const ImDrawCmd& command, Rect2i clip,
                            auto visit) {
  const ImDrawVert* vertices = draw_list.VtxBuffer.Data + command.VtxOffset;
  const ImDrawIdx* indices = draw_list.IdxBuffer.Data + command.IdxOffset;
  const ImDrawIdx* const end = indices + command.ElemCount;
  while (indices < end) {
    const ImDrawVert& a = vertices[indices[0]];
    if (indices[0] == indices[1]) {
      const ImDrawVert* box = &a;
      const Rect2i bounds =
          compute_pixel_bounds(box[0].pos.x, box[0].pos.y, box[1].pos.x, box[1].pos.y)
              .intersect(clip);
      if (!bounds.empty()) visit(Shape{Shape::Kind::rounded_box, bounds, {box, box + 1, box + 2}});
      indices += 3;
      continue;
    }
    const ImDrawVert& b = vertices[indices[1]];
    const ImDrawVert& c = vertices[indices[2]];
    Shape::Kind kind = Shape::Kind::triangle;
    float margin = 0.1f;  // allows for subpixel snapping of the vertices
    if (end - indices >= 6 && is_quad(vertices, indices)) {
      kind = a.uv.x == c.uv.x ? Shape::Kind::rectangle : Shape::Kind::glyph;
      margin = 0;
      indices += 3;
    }
    indices += 3;
    const Rect2i bounds = compute_pixel_bounds(min(a.pos.x, min(b.pos.x, c.pos.x)) - margin,
                                               min(a.pos.y, min(b.pos.y, c.pos.y)) - margin,
                                               max(a.pos.x, max(b.pos.x, c.pos.x)) + margin,
                                               max(a.pos.y, max(b.pos.y, c.pos.y)) + margin)
                              .intersect(clip);
    if (!bounds.empty()) visit(Shape{kind, bounds, {&a, &b, &c}, command.TexRef._TexData});
  }
}

void for_each_shape(const ImDrawData& draw_data, Rect2i screen, auto visit) {
  for (const ImDrawList* draw_list : draw_data.CmdLists) {
    for (const ImDrawCmd& command : draw_list->CmdBuffer) {
      const ImVec4 clip_rect = command.ClipRect;
      const Rect2i clip = compute_pixel_bounds(clip_rect.x, clip_rect.y, clip_rect.z, clip_rect.w)
                              .intersect(screen);
      if (clip.empty()) continue;
      if (command.UserCallback) {
        const auto* scaled_image = static_cast<const ScaledImage*>(command.UserCallbackData);
        visit(
            Shape{.kind = Shape::Kind::scaled_image, .bounds = clip, .scaled_image = scaled_image});
      } else {
        for_each_command_shape(*draw_list, command, clip, visit);
      }
    }
  }
}

/// Returns the range of tile coordinates that `bounds` overlaps.
Rect2i compute_tile_range(Rect2i bounds) {
  return {bounds.left / dirty_tile_size, bounds.top / dirty_tile_size,
          (bounds.right - 1) / dirty_tile_size + 1, (bounds.bottom - 1) / dirty_tile_size + 1};
}

}  // namespace

void add_scaled_image(ImDrawList& draw_list, ScaledImage scaled_image) {
  // The callback is a no-op that tags the command; the backend reads only its user data.
  draw_list.AddCallback([](const ImDrawList*, const ImDrawCmd*) {}, &scaled_image,
                        sizeof scaled_image);
}

RendererBackend::RendererBackend() = default;
RendererBackend::~RendererBackend() = default;

void RendererBackend::find_dirty_rects(const ImDrawData& draw_data) {
  const Rect2i screen = framebuffer_.get_view().bounds();
  const Rect2i tile_bounds = compute_tile_grid(screen, dirty_tile_size);
  std::vector<uint64_t> hashes(tile_bounds.area(), 1);
  first_visible_shape_.assign(hashes.size(), 0);
  tile_rows_.resize(tile_bounds.bottom);
  for (std::vector<Shape>& tile_row : tile_rows_) tile_row.clear();
  for_each_shape(draw_data, screen, [&](const Shape& shape) {
    const Rect2i tile_range = compute_tile_range(shape.bounds);
    const uint64_t shape_hash = shape.hash_attributes();
    for (int y = tile_range.top; y < tile_range.bottom; ++y) {
      // The shape is clipped to the tiles of this row that it may cover.
      Shape row_shape = shape;
      row_shape.bounds.left = INT_MAX;
      for (int x = tile_range.left; x < tile_range.right; ++x) {
        const Rect2i tile = get_tile_rect(screen, {x, y}, dirty_tile_size);
        const int tile_index = y * tile_bounds.right + x;
        const Rect2i region = shape.bounds.intersect(tile);
        if (!shape.may_cover(region)) continue;
        row_shape.bounds.left = std::min(row_shape.bounds.left, region.left);
        row_shape.bounds.right = region.right;
        if (shape.occludes(tile)) {
          hashes[tile_index] = 1;
          first_visible_shape_[tile_index] = static_cast<int>(tile_rows_[y].size());
        }
        hashes[tile_index] =
            combine_hash(hashes[tile_index], shape.hash_region(shape_hash, region));
      }
      if (row_shape.bounds.left != INT_MAX) tile_rows_[y].push_back(row_shape);
    }
  });

  // Merge dirty tiles into horizontal runs, and equal runs in consecutive rows into rectangles.
  tile_hashes_.resize(hashes.size());
  dirty_rects_.clear();
  const auto is_dirty = [&](int x, int y) {
    return x < tile_bounds.right &&
           hashes[y * tile_bounds.right + x] != tile_hashes_[y * tile_bounds.right + x];
  };
  for (int y = 0; y < tile_bounds.bottom; ++y) {
    for (int x = 0; x < tile_bounds.right; ++x) {
      if (!is_dirty(x, y)) continue;
      Rect2i tile_run = get_tile_rect(screen, {x, y}, dirty_tile_size);
      while (is_dirty(x + 1, y))
        tile_run.right = get_tile_rect(screen, {++x, y}, dirty_tile_size).right;
      const auto rect_above = std::ranges::find_if(dirty_rects_, [&](Rect2i bounds) {
        return bounds.bottom == tile_run.top && bounds.left == tile_run.left &&
               bounds.right == tile_run.right;
      });
      if (rect_above == dirty_rects_.end()) {
        dirty_rects_.push_back(tile_run);
      } else {
        rect_above->bottom = tile_run.bottom;
      }
    }
  }
  for (size_t tile_index = 0; tile_index < hashes.size(); ++tile_index) {
    if (hashes[tile_index] == tile_hashes_[tile_index]) first_visible_shape_[tile_index] = INT_MAX;
  }
  tile_hashes_ = std::move(hashes);
}

const std::vector<Rect2i>& RendererBackend::render(ImDrawData& draw_data) {
  // Glyphs are read directly from ImGui's atlas, so texture requests only need a status update.
  for (ImTextureData* texture : *draw_data.Textures) {
    const bool should_destroy = texture->Status == ImTextureStatus_WantDestroy;
    if (texture->Status == ImTextureStatus_Destroyed) continue;
    texture->SetTexID(should_destroy ? ImTextureID_Invalid : 1);
    texture->SetStatus(should_destroy ? ImTextureStatus_Destroyed : ImTextureStatus_OK);
  }

  const int width = static_cast<int>(draw_data.DisplaySize.x);
  const int height = static_cast<int>(draw_data.DisplaySize.y);
  if (width != framebuffer_.width() || height != framebuffer_.height()) {
    framebuffer_.resize(width, height);
    tile_hashes_.clear();
  }

  find_dirty_rects(draw_data);
  if (dirty_rects_.empty()) return dirty_rects_;
  // Draw one tile row at a time, so that its pixels stay in the cache between shapes.
  for (int y = 0; y * dirty_tile_size < height; ++y) draw_tile_row(y);
  return dirty_rects_;
}

void RendererBackend::draw_tile_row(int tile_y) {
  const ImageView screen = framebuffer_.get_view();
  const int* first_visible_shape =
      &first_visible_shape_[tile_y * compute_tile_grid(screen.bounds(), dirty_tile_size).right];
  int shape_index = 0;
  for (const Shape& shape : tile_rows_[tile_y]) {
    const Rect2i tile_bounds = compute_tile_range(shape.bounds);
    for (int x = tile_bounds.left; x < tile_bounds.right; ++x) {
      const int first_x = x;
      while (x < tile_bounds.right && first_visible_shape[x] <= shape_index) ++x;
      const Rect2i tile_run = {first_x * dirty_tile_size, tile_y * dirty_tile_size,
                               x * dirty_tile_size, (tile_y + 1) * dirty_tile_size};
      if (x > first_x) shape.draw(screen, shape.bounds.intersect(tile_run));
    }
    ++shape_index;
  }
}

}  // namespace pixelstep
