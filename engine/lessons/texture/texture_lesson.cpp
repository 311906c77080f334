#include "lessons/texture/texture_lesson.hpp"

#include "core/text.hpp"
#include "lessons/common/return_link.hpp"
#include "lessons/common/vertex_handles.hpp"
#include "mistakes/texture_mistakes.hpp"

namespace pixelstep {
namespace {

/// Indexed by `TextureFilter`.
constexpr std::array<std::string_view, 3> filter_names = {"bilinear", "nearest", "trilinear"};

Vec2 to_vec2(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

std::string prefix_warning(const TextureSource& source, const std::string& text) {
  const std::string_view warning = source.get_warning_text();
  return warning.empty() ? text : format_text("{} {}", colorize(ColorRole::warning, warning), text);
}

std::string describe_filtering(const TextureLookup& lookup, TextureFilter filter) {
  const LevelLookup& level = lookup.levels[0];
  if (filter == TextureFilter::nearest)
    return format_text("The nearest texel is {}",
                       format_pair(level.texels[0].texel.x, level.texels[0].texel.y));
  if (lookup.levels.size() == 1)
    return format_text("Four texels of level {} are weighted by distance", level.index);
  return format_text("That is mip level {}, so four texels each of levels {} and {} are weighted",
                     format_number(lookup.mip_level, 2), level.index, level.index + 1);
}

}  // namespace

void TextureLesson::configure(const ParameterState& state) {
  source_.select(state.get(texture_keys::image), state.get(texture_keys::material));
  mistake_ = state.get_choice_index(keys::mistake);
  selected_pixel_ = state.get(keys::pixel);
  is_corrected_ = state.get(texture_keys::correction);
  const auto [w_a, w_b, w_c] = state.get(texture_keys::w);
  w_ = {w_a, w_b, w_c};
  const auto get_point = [&](const Key<Point>& key) { return state.get(key); };
  const TexturedTriangle triangle = {
      .positions = texture_keys::vertices.map(get_point).map(snap_handle_position),
      .w = is_corrected_ ? w_ : Triple{1.0, 1.0, 1.0},
      .uv = texture_keys::uv.map(get_point),
      .texture = source_.get_texture().get(),
      .sampler = {state.get(keys::filter), state.get(texture_keys::wrap)}};
  panes_.update(triangle);
  triangles_ = {triangle};
  if (!state.get(texture_keys::all_filters)) return;
  triangles_.clear();
  const Point spacing = {std::floor(get_grid_size(state).x / 3), 0};
  for (const TextureFilter filter :
       {TextureFilter::nearest, TextureFilter::bilinear, TextureFilter::trilinear}) {
    const Point offset = spacing * static_cast<double>(triangles_.size());
    triangles_.push_back(triangle);
    triangles_.back().positions = triangle.positions.map([&](Point position) {
      return Point{std::min<double>(position.x + offset.x, limits::max_vertex_coordinate),
                   position.y};
    });
    triangles_.back().sampler.filter = filter;
  }
}

void TextureLesson::draw_triangles(ImageView image, Rect2i scissor, StepController& controller) {
  for (const TexturedTriangle& triangle : triangles_) {
    if (controller.is_stopped()) return;
    StepProbe probe{controller, [&](const PixelTextured& event, SourceLocation source) {
                      return controller.report_step(event.pixel, true, source, [&] {
                        return explain_lookup(triangle, event);
                      });
                    }};
    TextureMistakes::visit(mistake_, [&]<class Policy>(Policy) {
      texture_triangle<Policy>(image, triangle, scissor, probe);
    });
  }
}

void TextureLesson::run(ImageView image, StepController& controller) {
  image_ = image;
  current_.reset();
  draw_triangles(image, image.bounds(), controller);
}

std::optional<Explanation> TextureLesson::explain_selected_pixel() {
  if (!selected_pixel_ || !image_.bounds().contains(*selected_pixel_)) return {};
  const auto [x, y] = *selected_pixel_;
  current_.reset();
  Explanation explanation = {
      .narration = format_text("Pixel {} is outside the triangle, so it has no texture lookup.",
                               format_pair(x, y)),
      .pixel = selected_pixel_};
  StepController controller({.explain_from = 1, .on_explanation = [&](int, Explanation&& step) {
                               explanation = std::move(step);
                             }});
  // The current step may not have reached the pixel yet.
  const Color displayed_color = image_[{x, y}];
  draw_triangles(image_, {x, y, x + 1, y + 1}, controller);
  image_[{x, y}] = displayed_color;
  return explanation;
}

Explanation TextureLesson::explain_initial_state(int step_count) const {
  return {prefix_warning(source_, step_count == 0
                                      ? "The triangle covers no pixel of the image."
                                      : "Each vertex has texture coordinates u and v. Step to look "
                                        "up each pixel's color, or click a pixel.")};
}

Explanation TextureLesson::explain_lookup(const TexturedTriangle& triangle,
                                          const PixelTextured& event) {
  const auto [pixel, uv, footprint] = event;
  const Triple<double> barycentrics = triangle.compute_barycentrics({pixel.x + 0.5, pixel.y + 0.5});
  const Point other_uv = TexturingPolicy::interpolate_uv(
      triangle.uv, is_corrected_ ? Triple{1.0, 1.0, 1.0} : w_, barycentrics);
  current_ = {inspect_texture_lookup(*triangle.texture, triangle.sampler, to_vec2(uv),
                                     to_vec2(footprint.per_x), to_vec2(footprint.per_y)),
              other_uv};
  const TextureLookup& lookup = current_->lookup;

  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_color("color", lookup.color | opaque_alpha);
  explanation.add_row(is_corrected_ ? "uv, corrected" : "uv, uncorrected")
      .add_number("u", uv.x)
      .add_number("v", uv.y);
  explanation.add_row(is_corrected_ ? "uv, uncorrected" : "uv, corrected")
      .add_number("other_u", other_uv.x, "u")
      .add_number("other_v", other_uv.y, "v");
  explanation.add_row("uv, wrapped")
      .add_number("wrapped_u", lookup.wrapped_uv.x, "u")
      .add_number("wrapped_v", lookup.wrapped_uv.y, "v");
  explanation.add_row("Texels")
      .add_number("footprint", lookup.footprint)
      .add_number("mip_level", lookup.mip_level);

  const bool is_aliased =
      triangle.sampler.filter != TextureFilter::trilinear && lookup.footprint > 2;
  explanation.narration = format_text(
      "Pixel {} is at uv {}, and its footprint is {} texels long. {}: {}.{}",
      format_pair(pixel.x, pixel.y), format_pair(uv.x, uv.y), format_number(lookup.footprint, 2),
      describe_filtering(lookup, triangle.sampler.filter), format_hex_color(lookup.color),
      is_aliased ? " Most of the footprint is not read, which causes aliasing." : "");
  explanation.narration = prefix_warning(source_, explanation.narration);
  return explanation;
}

void TextureLesson::draw_overlay(const OverlayContext& overlay) const {
  if (triangles_.size() == 1) return;
  for (const TexturedTriangle& triangle : triangles_) {
    const auto [a, b, c] = triangle.positions;
    overlay.painter.draw_label(
        overlay.view.to_screen({(a.x + b.x + c.x) / 3, std::max({a.y, b.y, c.y})}) + Point{0, 16},
        filter_names[static_cast<size_t>(triangle.sampler.filter)]);
  }
}

std::vector<std::string> TextureLesson::get_legend() const {
  return {"○ the pixel's uv", colorize(ColorRole::accent, "■") + " its footprint",
          colorize(ColorRole::warning, "◆") +
              (is_corrected_ ? " without perspective correction" : " with perspective correction")};
}

void TextureLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  draw_back_button(context, rect);
  panes_.draw(context.ui, rect, current_);
}

std::vector<DragHandle> TextureLesson::get_handles() const {
  return make_vertex_handles(texture_keys::vertices, triangles_[0].positions, 1);
}

void TextureLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  state.set(Key<Point>{handle.name}, snap_handle_position(to));
}

bool TextureLesson::on_click(Pixel pixel, ParameterState& state) {
  if (get_grid_bounds(state).contains(pixel)) state.set(keys::pixel, pixel);
  return true;
}

}  // namespace pixelstep
