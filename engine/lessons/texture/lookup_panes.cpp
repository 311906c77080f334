#include "lessons/texture/lookup_panes.hpp"

#include "core/text.hpp"
#include "lessons/common/panes.hpp"
#include "lessons/common/vertex_handles.hpp"

namespace pixelstep {
namespace {

constexpr int uv_image_size = 256;
constexpr int max_thumbnail_size = 48;
constexpr TextStyle caption_style = {
    .color_role = ColorRole::muted, .font_size = 12, .align = Align::center};

Point to_point(Vec2 vector) { return {vector.x, vector.y}; }

/// Returns black or white, whichever is legible on `background`.
ColorRole get_contrasting_role(const Ui& ui, Color background) {
  const bool is_light =
      3 * get_channel(background, 0) + 6 * get_channel(background, 1) + get_channel(background, 2) >
      1400;
  return is_light == ui.is_dark_theme() ? ColorRole::background : ColorRole::text;
}

/// Draws the texels that `level` reads, each with its weight.
void draw_texels(Ui& ui, Rect rect, const LevelLookup& level, bool shows_level_weight) {
  ui.draw_truncated_text(
      rect.cut_top(18),
      shows_level_weight ? format_text("level {} × {}", level.index, format_number(level.weight, 2))
                         : format_text("level {}", level.index),
      caption_style);
  const Rect block =
      rect.inset(std::max(3.0, rect.width() / 2 - 64), std::max(0.0, rect.height() / 2 - 56));
  const int column_count = level.texels.size() == 1 ? 1 : 2;
  const Point size = Point{block.width(), block.height()} / column_count;
  for (int index = 0; const TexelWeight& texel : level.texels) {
    const int column = index % 2;
    const int row = index++ / 2;
    const Rect cell = Rect{0, 0, size.x, size.y}.translate(block.top_left() +
                                                           Point{column * size.x, row * size.y});
    ui.fill_rect(cell, texel.color | opaque_alpha);
    ui.stroke_rect(cell, ui.get_color(ColorRole::border));
    if (size.x >= 30 && size.y >= 13) {
      ui.draw_text(cell, format_number(texel.weight, 2),
                   {.color_role = get_contrasting_role(ui, texel.color),
                    .font_size = 12,
                    .align = Align::center});
    }
  }
}

std::string describe_texels(const TextureLookup& lookup) {
  std::string text;
  for (const LevelLookup& level : lookup.levels) {
    text += format_text("Level {}, weight {}:", level.index, level.weight);
    for (const TexelWeight& texel : level.texels)
      text += format_text(" {} {} × {}.", format_pair(texel.texel.x, texel.texel.y),
                          format_hex_color(texel.color), texel.weight);
    text += " ";
  }
  return text;
}

}  // namespace

void LookupPanes::update(const TexturedTriangle& triangle) {
  const Texture& texture = *triangle.texture;
  const auto [a, b, c] = uv_ = triangle.uv;
  // The region consists of whole copies of the texture.
  const Point low = {std::floor(std::min({a.x, b.x, c.x})), std::floor(std::min({a.y, b.y, c.y}))};
  const Point high = {std::max(low.x + 1, std::ceil(std::max({a.x, b.x, c.x}))),
                      std::max(low.y + 1, std::ceil(std::max({a.y, b.y, c.y})))};
  uv_region_ = Rect::from_corners(low, high);
  texture_size_ = {texture.width(), texture.height()};
  ++version_;

  const Point region_in_texels = {uv_region_.width() * texture.width(),
                                  uv_region_.height() * texture.height()};
  const double texels_per_pixel = std::max(region_in_texels.x, region_in_texels.y) / uv_image_size;
  uv_image_.resize(std::max(8, static_cast<int>(region_in_texels.x / texels_per_pixel)),
                   std::max(8, static_cast<int>(region_in_texels.y / texels_per_pixel)));
  const Sampler sampler = {texels_per_pixel > 1 ? TextureFilter::trilinear : TextureFilter::nearest,
                           triangle.sampler.wrap};
  const auto mip_level = static_cast<float>(
      std::clamp(std::log2(texels_per_pixel), 0.0, texture.get_level_count() - 1.0));
  const ImageView image = uv_image_.get_view();
  for (const Pixel pixel : image.bounds()) {
    const Point uv = {mix(low.x, high.x, (pixel.x + 0.5) / image.width),
                      mix(high.y, low.y, (pixel.y + 0.5) / image.height)};
    image[pixel] = filter_texels(texture, sampler, uv, mip_level);
  }

  level_thumbnails_.resize(texture.get_level_count());
  for (int index = 0; Image& thumbnail : level_thumbnails_) {
    // A large level is represented by the first level that is small enough.
    int source_index = index++;
    while (std::max(texture.get_level(source_index).width(),
                    texture.get_level(source_index).height()) > max_thumbnail_size)
      ++source_index;
    const MipLevel& level = texture.get_level(source_index);
    thumbnail.resize(level.width(), level.height());
    for (const Pixel texel : thumbnail.get_view().bounds())
      thumbnail.get_view()[texel] = level[texel] | opaque_alpha;
  }
}

void LookupPanes::draw_uv_pane(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current) {
  const Rect pane =
      begin_pane(ui, rect,
                 format_text("Texture space: u {} to {}, v {} to {}", uv_region_.left,
                             uv_region_.right, uv_region_.top, uv_region_.bottom),
                 "The texture, the triangle's uv coordinates and the pixel's footprint.");
  const Rect area = draw_fitted_image(ui, pane.inset(10), uv_image_.get_view(), version_);
  const auto to_screen = [&](Point uv) {
    return Point{mix(area.left, area.right, (uv.x - uv_region_.left) / uv_region_.width()),
                 mix(area.bottom, area.top, (uv.y - uv_region_.top) / uv_region_.height())};
  };
  ui.fill_rect(area, ui.get_color(ColorRole::background, 0.45));
  draw_triangle_edges(ui, uv_.map(to_screen), false);
  for (int i = 0; i < 3; ++i)
    ui.fill_circle(to_screen(uv_[i]), 4, ui.get_color(get_vertex_color_role(i)));
  if (current) {
    const Point uv = to_point(current->lookup.uv);
    const Point half_x = to_point(current->lookup.uv_per_x) / 2;
    const Point half_y = to_point(current->lookup.uv_per_y) / 2;
    ui.fill_polygon({to_screen(uv - half_x - half_y), to_screen(uv + half_x - half_y),
                     to_screen(uv + half_x + half_y), to_screen(uv - half_x + half_y)},
                    ui.get_color(ColorRole::accent));
    ui.stroke_circle(to_screen(uv), 8, ui.get_color(ColorRole::text), 2);
    ui.fill_diamond(to_screen(current->other_uv), 5, ui.get_color(ColorRole::warning));
  }
  ui.pop_clip();
}

void LookupPanes::draw_pyramid(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current) {
  const double cell_width = std::min(rect.width() / level_thumbnails_.size(), 44.0);
  rect.cut_left((rect.width() - cell_width * level_thumbnails_.size()) / 2);
  for (int index = 0; Image& thumbnail : level_thumbnails_) {
    const bool is_read =
        current && std::ranges::contains(current->lookup.levels, index, &LevelLookup::index);
    Rect cell = rect.cut_left(cell_width);
    ui.draw_text(cell.cut_bottom(15), format_number(index++),
                 {.color_role = is_read ? ColorRole::accent : ColorRole::muted,
                  .font_size = 11,
                  .align = Align::center});
    const Rect image_rect = draw_fitted_image(ui, cell.inset(2), thumbnail.get_view(), version_);
    if (is_read) ui.stroke_rect(image_rect.inset(-2), ui.get_color(ColorRole::accent), 2);
  }
}

void LookupPanes::draw(Ui& ui, Rect rect, const std::optional<InspectedLookup>& current) {
  const auto [uv_pane, texel_pane] = split_into_panes(rect, 0.54);
  draw_uv_pane(ui, uv_pane, current);
  Rect pane = begin_pane(ui, texel_pane,
                         format_text("Texels and mipmaps, {}×{}", texture_size_.x, texture_size_.y),
                         current ? describe_texels(current->lookup) : "")
                  .inset(6, 4);
  if (pane.height() > 100)
    draw_pyramid(ui, pane.cut_bottom(std::min(52.0, pane.height() / 3)), current);
  if (current) {
    const double column_width = pane.width() / current->lookup.levels.size();
    for (const LevelLookup& level : current->lookup.levels)
      draw_texels(ui, pane.cut_left(column_width).inset(0, 2), level,
                  current->lookup.levels.size() > 1);
  }
  ui.pop_clip();
}

}  // namespace pixelstep
