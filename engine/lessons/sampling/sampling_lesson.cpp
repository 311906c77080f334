#include "lessons/sampling/sampling_lesson.hpp"

#include "core/text.hpp"
#include "lessons/common/vertex_handles.hpp"
#include "mistakes/sampling_mistakes.hpp"
#include "raster/rectangle.hpp"

namespace pixelstep {
namespace {

/// Returns the color of diagonal stripes that are finer than two pixels, so that they alias.
Color shade_stripes(Pixel pixel, FixedPoint2 offset) {
  constexpr int period = 27;  // in 1/16 pixel
  const int phase =
      (pixel.x * subpixel_scale + offset.x) + (pixel.y * subpixel_scale + offset.y) / 4;
  return (phase + period) % period < period / 2 ? white : from_hex(0x14807A);
}

Explanation explain_line_pixel(Pixel pixel, const StepController& controller) {
  const auto get_number = [&](std::string_view name) {
    return controller.get_watched(name).get_number();
  };
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_row("Minor axis")
      .add_number("line_y", get_number("y"), "line")
      .add_number("center", get_number("row") + 0.5);
  explanation.add_row("Pixel")
      .add_number("coverage", get_number("coverage"))
      .add_number("gray", get_number("gray"));
  explanation.narration = format_text(
      "The line passes {} from the center of pixel {}{}, which gets coverage {} and gray level {}.",
      std::abs(get_number("row") + 0.5 - get_number("y")), format_pair(pixel.x, pixel.y),
      get_number("width") < 1 ? format_text(" and spans {} of its width", get_number("width")) : "",
      colorize(ColorRole::accent, format_number(get_number("coverage"))), get_number("gray"));
  return explanation;
}

}  // namespace

void SamplingLesson::sample_with_options(ImageView image, AntialiasingOptions options,
                                         auto&& probe) const {
  const TriangleSetup triangle(vertices_.map(snap_to_subpixel<double>),
                               {.sample_count = options.sample_count});
  const auto shade = [&](Pixel pixel, FixedPoint2 offset) {
    return has_stripes_ ? shade_stripes(pixel, offset) : white;
  };
  SamplingMistakes::visit(mistake_, [&]<class Policy>(Policy) {
    sample_triangle<Policy>(image, triangle, options, shade, probe);
  });
}

void SamplingLesson::configure(const ParameterState& state) {
  is_line_ = state.get(sampling_keys::shape) == SampledShape::line;
  has_stripes_ = state.get(sampling_keys::fill) == SampledFill::stripes;
  mistake_ = state.get_choice_index(keys::mistake);
  grid_ = get_grid_bounds(state);
  vertices_ = sampling_keys::vertices.map([&](const Key<Point>& key) { return state.get(key); });
  from_ = state.get(sampling_keys::from);
  to_ = state.get(sampling_keys::to);
  options_ = {state.get(keys::samples),
              state.get(sampling_keys::method) == AntialiasingMethod::supersample,
              state.get(sampling_keys::average) == AverageSpace::linear};
  if (!is_line_) render_method_results();
}

void SamplingLesson::render_method_results() {
  ++version_;
  for (const bool supersamples : {false, true}) {
    MethodResult& result = method_results_[supersamples ? 1 : 0];
    result.image.resize(grid_.width(), grid_.height());
    fill_rect(result.image.get_view(), grid_, black);
    result.shader_call_count = covered_sample_count_ = 0;
    sample_with_options(result.image.get_view(),
                        {options_.sample_count, supersamples, options_.is_linear},
                        [&](const PixelSampled& event) {
                          if (!event.is_resolved || event.mask == 0) return false;
                          covered_sample_count_ += std::popcount(event.mask);
                          result.shader_call_count += supersamples ? std::popcount(event.mask) : 1;
                          return false;
                        });
  }
}

void SamplingLesson::run(ImageView image, StepController& controller) {
  current_.reset();
  if (controller.is_stopped()) return;
  if (is_line_) {
    StepProbe probe{controller, [&](const CoveragePlotted& event, SourceLocation source) {
                      return controller.report_step(event.pixel, true, source, [&] {
                        return explain_line_pixel(event.pixel, controller);
                      });
                    }};
    return SamplingMistakes::visit(mistake_, [&]<class Policy>(Policy) {
      draw_wu_line<Policy>(image, from_, to_, options_.is_linear, probe);
    });
  }
  sample_with_options(
      image, options_,
      StepProbe{controller, [&](const PixelSampled& event, SourceLocation source) {
                  return controller.report_step(
                      event.pixel, event.is_resolved && event.mask != 0, source, [&] {
                        current_ = {
                            event.pixel, {event.samples.begin(), event.samples.end()}, event.mask};
                        if (!event.is_resolved) return explain_sample(controller);
                        current_->resolved_color = image[event.pixel];
                        return explain_resolve();
                      });
                }});
}

Point SamplingLesson::get_sample_position(Pixel pixel, int sample) const {
  const auto [x, y] = SamplingMistakes::visit(mistake_, [&]<class Policy>(Policy) {
    return Policy::get_offset(sample, options_.sample_count);
  });
  return Point{pixel.x + 0.5, pixel.y + 0.5} + Point{1.0 * x, 1.0 * y} / subpixel_scale;
}

Explanation SamplingLesson::explain_initial_state(int step_count) const {
  Explanation explanation;
  if (is_line_) {
    explanation.narration = step_count == 0
                                ? "The line has no length inside the image, so it covers no pixel."
                                : "Wu's algorithm writes two pixels per column, and divides the "
                                  "color between them by their distances from the line.";
    return explanation;
  }
  const double area = std::abs(cross(vertices_.b - vertices_.a, vertices_.c - vertices_.a)) / 2;
  const double covered_area = 1.0 * covered_sample_count_ / options_.sample_count;
  explanation.add_row("Area, pixels")
      .add_number("area", area, "exact")
      .add_number("sampled_area", covered_area, "sampled");
  explanation.narration = format_text(
      "Each pixel has {}. The triangle covers {} in the image, which estimates an area of {} "
      "pixels; its exact area is {}.",
      format_count(options_.sample_count, "sample"), format_count(covered_sample_count_, "sample"),
      covered_area, area);
  return explanation;
}

Explanation SamplingLesson::explain_sample(const StepController& controller) const {
  const auto& [pixel, colors, mask, resolved_color] = *current_;
  const auto sample = static_cast<int>(controller.get_watched("i").get_number());
  const bool is_inside = (mask >> sample & 1) != 0;
  const Point position = get_sample_position(pixel, sample);
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_row("Sample, screen")
      .add_number("i", sample)
      .add_text("position", format_pair(position.x, position.y), "at");
  explanation.add_row("Coverage")
      .add_text("verdict", is_inside ? "inside" : "outside")
      .add_number("mask", mask);
  explanation.add_row("Sample color").add_color("color", colors.back());
  const std::string subject =
      format_text("Sample {} of pixel {}", sample, format_pair(pixel.x, pixel.y));
  explanation.narration =
      is_inside
          ? format_text("{} is {}, so bit {} of the coverage mask is set. It gets {}.", subject,
                        colorize(ColorRole::accent, "inside"), sample,
                        options_.supersamples ? "its own shader result"
                                              : "the color that was shaded once for the pixel")
          : format_text("{} is {}, so it keeps the background color.", subject,
                        colorize(ColorRole::warning, "outside"));
  return explanation;
}

Explanation SamplingLesson::explain_resolve() const {
  const auto& [pixel, colors, mask, resolved_color] = *current_;
  Explanation explanation;
  explanation.add_row("Screen pixel").add_number("x", pixel.x).add_number("y", pixel.y);
  explanation.add_row("Coverage")
      .add_text("verdict", "resolved")
      .add_number("mask", mask)
      .add_number("covered", std::popcount(mask));
  explanation.add_row("Pixel color").add_color("color", *resolved_color);
  explanation.narration = format_text(
      "The resolve of pixel {}: the triangle covers {} of {}, and their average in {} is {}.",
      format_pair(pixel.x, pixel.y), std::popcount(mask),
      format_count(options_.sample_count, "sample"),
      options_.is_linear ? "linear light" : "sRGB bytes", format_hex_color(*resolved_color));
  return explanation;
}

std::vector<DragHandle> SamplingLesson::get_handles() const {
  if (is_line_) {
    return {{sampling_keys::from, from_, ColorRole::a, 0.25, from_ - to_},
            {sampling_keys::to, to_, ColorRole::b, 0.25, to_ - from_}};
  }
  return make_vertex_handles(sampling_keys::vertices, vertices_, 0.25);
}

void SamplingLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  state.set(Key<Point>{handle.name}, snap_handle_position(to));
}

}  // namespace pixelstep
