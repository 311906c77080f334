// The secondary view: thumbnails of both images, then the causes or the current pixel's nearby
// shapes.
#include <cmath>

#include "core/text.hpp"
#include "lessons/common/pixel_coordinates.hpp"
#include "lessons/compare/compare_lesson.hpp"
#include "lessons/compare/sample_scene.hpp"
#include "ui/widgets.hpp"

namespace pixelstep {
namespace {

constexpr double gap = 10;

/// Downsamples `image` by `factor`. An output pixel is `background` only if its entire block is,
/// which preserves thin lines.
Image downsample(ImageView image, int factor, Color background) {
  const Rect2i blocks = compute_tile_grid(image.bounds(), factor);
  Image result(blocks.width(), blocks.height());
  fill_rect(result.get_view(), blocks, background);
  for (const Pixel pixel : image.bounds()) {
    if (image[pixel] != background)
      result.get_view()[{pixel.x / factor, pixel.y / factor}] = image[pixel];
  }
  return result;
}

/// Lays out buttons in rows. Each button applies a query string.
class LinkButtons {
 public:
  LinkButtons(WidgetContext& context, Rect& column) : context_(context), column_(column) {}

  void add(std::string_view name, std::string_view query, std::string_view id = {}) {
    add({.name = name, .variant = ButtonVariant::filled, .id = id}, query);
  }

  void add(const ButtonOptions& spec, std::string_view query = {}) {
    const double width = std::min(measure_button_width(context_.ui, spec), column_.width());
    if (row_.width() < width) row_ = column_.cut_top(min_touch_size).translate({-2, 0});
    if (draw_button(context_.ui, row_.cut_left(width), spec)) context_.pending_query = query;
    row_.cut_left(2);
  }

 private:
  WidgetContext& context_;
  Rect& column_;
  Rect row_;
};

void draw_heading(Ui& ui, Rect& column, std::string_view text) {
  column.cut_top(12);
  draw_accessible_paragraph(ui, column, text, text, {.font_face = FontFace::bold});
  column.cut_top(2);
}

}  // namespace

void CompareLesson::draw_thumbnails(WidgetContext& context, Rect& column, double height) {
  Ui& ui = context.ui;
  const Rect2i grid = scene_.grid;
  const double width = (column.width() - gap) / 2;
  double scale = std::max(std::min(width / grid.width(), height / grid.height()), 1e-3);
  if (scale * ui.get_pixel_ratio() >= 3)
    scale = std::floor(scale * ui.get_pixel_ratio()) / ui.get_pixel_ratio();
  const int factor = static_cast<int>(std::ceil(1 / (scale * ui.get_pixel_ratio())));
  if (std::exchange(thumbnail_factor_, factor) != factor) {
    const auto get_top_down_view = [&](Image& image) {
      return is_y_up() ? image.get_view().flip_vertically() : image.get_view();
    };
    thumbnails_ = {
        downsample(get_top_down_view(actual_), factor,
                   get_result() ? get_result()->background : black),
        downsample(get_top_down_view(reference_), factor, scene_.background.value_or(black))};
    ++thumbnail_version_;
  }

  const std::string source = is_sample()  ? "a sample"
                             : diagnosis_ ? quote_text(files_.image_name)
                                          : "no file";
  Rect row = column.cut_top(26 + grid.height() * scale);
  for (const int image_index : {0, 1}) {
    Rect cell = row.cut_left(width);
    row.cut_left(gap);
    const DisplayMode mode = image_index == 0 ? DisplayMode::actual : DisplayMode::reference;
    const Interaction interaction = ui.add_control(
        {.role = "button", .name = image_index == 0 ? "Show theirs" : "Show ours", .rect = cell});
    if (interaction.is_activated())
      context.state.set(compare_keys::view, mode == display_mode_ ? DisplayMode::difference : mode);
    ui.draw_truncated_text(cell.cut_top(26), image_index == 0 ? "Theirs: " + source : "Ours",
                           {.color_role = ColorRole::muted});
    const Rect thumbnail_rect = cell.cut_left(grid.width() * scale);
    ui.push_clip(thumbnail_rect);
    ui.draw_image(thumbnails_[image_index].get_view(), thumbnail_rect.top_left(), scale * factor, 0,
                  thumbnail_version_);
    ui.pop_clip();
    const bool is_highlighted = mode == display_mode_ || interaction.hovered;
    ui.stroke_rect(
        thumbnail_rect.inset(is_highlighted ? -2 : -1),
        is_highlighted ? ui.get_color(ColorRole::accent) : ui.get_color(ColorRole::muted, 0.45),
        is_highlighted ? 2 : 1);
    draw_focus_ring(ui, interaction, thumbnail_rect);
    if (context.step < 1 || context.step > std::ssize(differing_indices_)) continue;
    Point marker_position = get_pixel_center(index_to_pixel(differing_indices_[context.step - 1]));
    if (is_y_up()) marker_position.y = grid.height() - marker_position.y;
    ui.stroke_circle(thumbnail_rect.top_left() + marker_position * scale, 7.5, black, 3);
    ui.stroke_circle(thumbnail_rect.top_left() + marker_position * scale, 7, white);
  }
}

void CompareLesson::draw_open_file_prompt(WidgetContext& context, Rect& column) const {
  draw_heading(context.ui, column, is_sample() ? "Now try yours" : "Drop your image here");
  draw_accessible_paragraph(context.ui, column, "invitation",
                            is_sample() ? "Drop your program's output here, and type what it draws."
                                        : "BMP, TGA, PNG or PPM. It stays on your computer.",
                            {.color_role = ColorRole::muted});
  LinkButtons links(context, column);
  links.add({.name = "Open a picture…",
             .variant = is_sample() ? ButtonVariant::filled : ButtonVariant::primary,
             .command = "files"});
  if (is_sample() && !scene_.mesh) links.add("Clear the scene", "picture=file&" EMPTY_SCENE);
}

void CompareLesson::draw_causes(WidgetContext& context, Rect& column) const {
  Ui& ui = context.ui;
  const DiagnosisResult& result = *get_result();
  if (!matches_grid_size()) {
    draw_heading(ui, column, "The sizes differ");
    const std::string grid_query =
        format_text("grid={}x{}", files_.image->width(), files_.image->height());
    return LinkButtons(context, column).add("Set " + grid_query, grid_query);
  }
  const bool is_explained = result.has_cause();
  if (result.verdict == Verdict::unverified) {
    draw_heading(ui, column, colorize(ColorRole::warning, "Unverified"));
    draw_accessible_paragraph(ui, column, "unverified",
                              "The silhouette matches, but the interior could not be judged.",
                              {.color_role = ColorRole::muted});
  } else if (result.verdict == Verdict::right || !result.rejected_conventions.empty()) {
    draw_heading(ui, column,
                 result.verdict == Verdict::right
                     ? colorize(ColorRole::accent, "Right")
                     : colorize(ColorRole::warning, "Not the stated conventions"));
    for (const CandidateCause* convention : result.hypotheses[0].conventions) {
      draw_accessible_paragraph(ui, column, convention->name,
                                format_text("By convention: {}.", convention->title),
                                {.color_role = ColorRole::muted});
    }
    LinkButtons links(context, column);
    for (const CandidateCause* convention : result.hypotheses[0].conventions) {
      if (!convention->fix_parameters.empty())
        links.add(format_text("Set {}", convention->fix_parameters), convention->fix_parameters);
    }
  } else if (has_result() && !is_explained) {
    draw_heading(ui, column, colorize(ColorRole::warning, "Unexplained"));
    draw_accessible_paragraph(ui, column, "unexplained",
                              "Click a pixel that differs to see what should have drawn it.",
                              {.color_role = ColorRole::muted});
  } else if (!has_result() && !result.fitted_shape) {
    draw_heading(ui, column, "What should it show?");
    draw_accessible_paragraph(ui, column, "no scene",
                              "Type its lines, triangles or rects, or choose a model.",
                              {.color_role = ColorRole::muted});
  }
  for (int rank = 1; const Hypothesis& hypothesis : result.hypotheses) {
    if (!is_explained || hypothesis.mistakes.empty()) break;
    draw_heading(ui, column, format_text("{}. {}", rank, format_hypothesis_title(hypothesis)));
    std::string text =
        hypothesis.residual_pixel_count == 0
            ? format_text("Explains the {} that {}.",
                          format_count(result.differing_pixel_count, "pixel"),
                          result.differing_pixel_count == 1 ? "differs" : "differ")
            : format_text("Leaves {} of the {} unexplained.", hypothesis.residual_pixel_count,
                          format_count(result.differing_pixel_count, "pixel"));
    // The narration already includes the advice for the first hypothesis.
    if (rank > 1) text += format_text(" {}", hypothesis.mistakes[0]->advice);
    draw_accessible_paragraph(ui, column, format_text("cause {}", rank), text,
                              {.color_role = ColorRole::muted});
    LinkButtons links(context, column);
    for (const CandidateCause* cause : hypothesis.mistakes) {
      const std::string id = format_text("{} {}", rank, cause->name);
      if (!cause->fix_parameters.empty())
        links.add(format_text("Set {}", cause->fix_parameters), cause->fix_parameters,
                  "cure " + id);
      if (cause->lesson.empty()) continue;
      links.add(format_text("Open in the {} lesson", cause->lesson), make_mistake_link(*cause),
                "open " + id);
    }
    ++rank;
  }
  if (!result.fitted_shape) return;
  const std::string_view shape_kind = result.fitted_shape->points.size() == 2 ? "line" : "triangle";
  draw_heading(ui, column, format_text("It looks like one {}", shape_kind));
  LinkButtons(context, column)
      .add(format_text("Compare with that {}", shape_kind),
           make_fitted_shape_link(*result.fitted_shape));
}

void CompareLesson::draw_nearby_shapes(WidgetContext& context, Rect& column, Pixel pixel) const {
  draw_heading(context.ui, column, "Pixel " + format_pixel(pixel));
  std::vector<NearbyShape> nearby_shapes = find_nearby_shapes(pixel);
  std::ranges::reverse(nearby_shapes);
  std::ranges::stable_partition(nearby_shapes, &NearbyShape::covers_pixel);
  if (!scene_.mesh && nearby_shapes.empty()) {
    draw_accessible_paragraph(context.ui, column, "no lead", "No shape of ours comes near it.",
                              {.color_role = ColorRole::muted});
  }
  LinkButtons links(context, column);
  if (scene_.mesh) {
    links.add("Open its history",
              format_text("{}&pixel={},{}", make_model_link(), pixel.x, pixel.y));
  }
  for (const NearbyShape& nearby : nearby_shapes) {
    links.add(format_text(nearby.covers_pixel ? "See {} draw it" : "See {} miss it",
                          format_shape_name(nearby.shape_index)),
              nearby.link);
  }
  links.add("Back to the verdict", "step=end");
}

void CompareLesson::draw_secondary_view(WidgetContext& context, Rect rect) {
  rect = rect.inset(8);
  context.ui.fill_rect(rect, context.ui.get_color(ColorRole::background), 8);
  draw_scroll_area(context.ui, rect, "Diagnosis", [&](Rect& column) {
    column.cut_top(8);
    draw_thumbnails(context, column, std::max(rect.height() * 0.4, 56.0));
    if (context.step >= 1 && context.step <= std::ssize(differing_indices_)) {
      draw_nearby_shapes(context, column, index_to_pixel(differing_indices_[context.step - 1]));
    } else {
      if (get_result()) draw_causes(context, column);
      if (is_sample() || !diagnosis_) draw_open_file_prompt(context, column);
    }
    column.cut_top(8);
    return std::nullopt;
  });
}

}  // namespace pixelstep
