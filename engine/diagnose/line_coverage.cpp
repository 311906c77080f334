#include <utility>

#include "core/limits.hpp"
#include "diagnose/coverage.hpp"

namespace pixelstep {
namespace {

/// Returns a bound on the accumulated single-precision error along `line`, in pixels.
double estimate_float_error(const XMajorLine& line) {
  return 1e-4 + 2e-5 * std::min(line.dx, 2000);
}

/// Returns the bounding rectangle of two adjacent pixels.
Rect2i compute_pixel_bounds(Pixel first, Pixel second) {
  return {std::min(first.x, second.x), std::min(first.y, second.y), std::max(first.x, second.x) + 1,
          std::max(first.y, second.y) + 1};
}

/// Returns the line that an incorrect loop draws if it does not terminate at the endpoint of
/// `line`.
Line extend_past_endpoint(Line line, LineMistake mistake, Rect2i guard_band) {
  const auto [dx, dy, sx, sy] = line.compute_deltas();
  if (mistake == LineMistake::x_always) {
    // The loop runs once per pixel of the major axis.
    const int64_t x = line.from.x + sx * std::max(dx, dy);
    line.to.x =
        static_cast<int>(std::clamp<int64_t>(x, -limits::max_coordinate, limits::max_coordinate));
    return line;
  }
  // The loop tests for an endpoint that it has missed. Its decisions are the same for any multiple
  // of the line.
  if (!guard_band.contains(line.from) || !guard_band.contains(line.to) ||
      RecomputedE2::start_loop(line, compute_pixel_bounds(line.to, line.to)).count > 0)
    return line;
  const int scale = guard_band.width() / static_cast<int>(dx) + 1;
  line.to = {line.from.x + scale * (line.to.x - line.from.x),
             line.from.y + scale * (line.to.y - line.from.y)};
  return line;
}

class LineCoverageBuilder {
 public:
  LineCoverageBuilder(CoverageSpans& coverage, Line line, const LineBehavior& behavior,
                      Rect2i guard_band, int shape_index)
      : coverage_(coverage),
        line_(line),
        behavior_(behavior),
        guard_band_(guard_band),
        x_major_(line, guard_band),
        shape_index_(shape_index),
        omitted_pixel_(get_endpoint(behavior.omitted_endpoint)) {}

  /// Adds every pixel whose center is within half a pixel of the ideal line.
  void add_any_valid_line() {
    const XMajorLine& x_major = x_major_;
    const int64_t dx = std::max(x_major.dx, 1);
    // Half a pixel perpendicular to the line, measured along y and scaled by dx.
    const double max_distance =
        std::hypot(x_major.dx, x_major.dy) / 2 + estimate_float_error(x_major) * x_major.dx;
    std::optional<Pixel> previous_upper;  // the previous column's second candidate
    for (int x = x_major.first_x; x <= x_major.last_x; ++x) {
      const int64_t rise = int64_t{x_major.dy} * (x - x_major.a.x);
      const int y = x_major.a.y + static_cast<int>(rise / dx) * x_major.sy;
      const Pixel lower = x_major.to_pixel(x, y);
      const Pixel upper = x_major.to_pixel(x, y + x_major.sy);
      const bool lower_is_valid = static_cast<double>(rise % dx) <= max_distance;
      if (!lower_is_valid || static_cast<double>(dx - rise % dx) > max_distance) {
        add_pixel(lower_is_valid ? lower : upper);
        previous_upper.reset();
        continue;
      }
      add_ambiguous_pair(lower, upper);
      // If neither pixel is covered, the line skips their row.
      if (previous_upper == x_major.to_pixel(x - 1, y))
        coverage_.required_regions.push_back(compute_pixel_bounds(*previous_upper, lower));
      previous_upper = upper;
    }
  }

  /// Runs the actual line algorithm on a null image the size of the guard band.
  void add_rasterized_line() {
    const auto to_image_space = [&](Pixel p) {
      return Pixel{p.x - guard_band_.left, p.y - guard_band_.top};
    };
    Line line = {to_image_space(line_.from), to_image_space(line_.to), behavior_.ties};

    LineConfig config = {behavior_.method, {.dt = behavior_.dt}, behavior_.mistake};
    if (behavior_.truncates && config.method == LineMethod::bresenham) {
      config.method = LineMethod::transposed;
    }
    const bool is_transposed = config.method == LineMethod::transposed && x_major_.steep;

    std::optional<Pixel> pending_pixel;
    draw_line_with_config(config, NullImage{{0, 0, guard_band_.width(), guard_band_.height()}},
                          line, [&]<class Event>(const Event& event) {
                            if constexpr (std::is_same_v<Event, PositionRounded>) {
                              const auto [x, y] = event.exact;
                              add_rounded({(is_transposed ? y : x) + guard_band_.left,
                                           (is_transposed ? x : y) + guard_band_.top},
                                          is_transposed, event.t);
                            } else {
                              if (pending_pixel) add_pixel(*pending_pixel);
                              pending_pixel = {event.pixel.x + guard_band_.left,
                                               event.pixel.y + guard_band_.top};
                            }
                            return false;
                          });
    // An incorrect loop's last pixel may differ from the line's endpoint.
    if (pending_pixel && behavior_.omitted_endpoint != LineEndpoint::to) add_pixel(*pending_pixel);
  }

 private:
  std::optional<Pixel> get_endpoint(LineEndpoint end) const {
    switch (end) {
      case LineEndpoint::none: return {};
      case LineEndpoint::from: return line_.from;
      case LineEndpoint::to: return line_.to;
      case LineEndpoint::major_min: return x_major_.to_pixel(x_major_.a.x, x_major_.a.y);
      case LineEndpoint::major_max: return x_major_.to_pixel(x_major_.b.x, x_major_.b.y);
    }
    return {};
  }

  void add_pixel(Pixel pixel, Certainty certainty = Certainty::certain) {
    if (pixel != omitted_pixel_) coverage_.add(pixel, shape_index_, certainty);
  }

  void add_ambiguous_pair(Pixel first, Pixel second) {
    add_pixel(first, Certainty::ambiguous);
    add_pixel(second, Certainty::ambiguous);
    if (first != omitted_pixel_ && second != omitted_pixel_)
      coverage_.required_regions.push_back(compute_pixel_bounds(first, second));
  }

  /// A position on the boundary between two pixels can round to either, depending on floating-point
  /// error.
  void add_rounded(Point exact, bool is_transposed, double t) {
    const bool is_lerp = behavior_.method == LineMethod::lerp;
    const Pixel origin = get_endpoint(behavior_.truncation_origin).value_or(Pixel{});
    const auto to_integer = [&](double value, int origin_coordinate) {
      return behavior_.truncates ? origin_coordinate + static_cast<int>(value - origin_coordinate)
                                 : static_cast<int>(std::round(value));
    };
    const double float_error = estimate_float_error(x_major_);
    const Point uncertainty = {is_lerp || is_transposed ? float_error : 0,
                               is_lerp || !is_transposed ? float_error : 0};
    const Rect2i candidates = {to_integer(exact.x - uncertainty.x, origin.x),
                               to_integer(exact.y - uncertainty.y, origin.y),
                               to_integer(exact.x + uncertainty.x, origin.x) + 1,
                               to_integer(exact.y + uncertainty.y, origin.y) + 1};
    if (std::exchange(last_rounded_, candidates) == candidates) return;
    // Whether a loop over t reaches 1 also depends on rounding.
    if (candidates.area() > 2 || (is_lerp && t > 0.9999)) {
      for (const Pixel pixel : candidates) add_pixel(pixel, Certainty::ambiguous);
    } else if (candidates.area() == 2) {
      add_ambiguous_pair(candidates.get_origin(), {candidates.right - 1, candidates.bottom - 1});
    } else {
      add_pixel(candidates.get_origin());
    }
  }

  CoverageSpans& coverage_;
  Line line_;
  const LineBehavior& behavior_;
  Rect2i guard_band_;
  XMajorLine x_major_;
  int shape_index_;
  std::optional<Pixel> omitted_pixel_;
  Rect2i last_rounded_;
};

/// Returns the line that a program with `mistake` draws for `line`, if any.
std::optional<Line> apply_endpoint_mistake(Line line, EndpointMistake mistake) {
  const auto [dx, dy, sx, sy] = line.compute_deltas();
  const bool is_steep = dy > dx;
  const bool is_reversed = is_steep ? line.to.y < line.from.y : line.to.x < line.from.x;
  const auto mirror_above = [](int origin, int& coordinate) {
    coordinate = static_cast<int>(
        std::min<int64_t>(origin + std::abs(int64_t{coordinate} - origin), limits::max_coordinate));
  };
  switch (mistake) {
    case EndpointMistake::none: break;
    case EndpointMistake::not_transposed_back:
      if (is_steep) return Line{{line.from.y, line.from.x}, {line.to.y, line.to.x}, line.tie_break};
      break;
    case EndpointMistake::not_swapped:
      if (is_reversed) return {};
      break;
    case EndpointMistake::leftward_skipped:
      if (line.to.x < line.from.x) return {};
      break;
    case EndpointMistake::minor_always_increases:
      if (is_reversed) std::swap(line.from, line.to);
      is_steep ? mirror_above(line.from.x, line.to.x) : mirror_above(line.from.y, line.to.y);
      break;
    case EndpointMistake::y_always_increases: mirror_above(line.from.y, line.to.y); break;
  }
  return line;
}

void add_line(CoverageSpans& coverage, SceneSegment segment, const LineBehavior& behavior,
              Rect2i guard_band, int shape_index) {
  CoverageSpans approximate;
  if (behavior.has_endpoint_dots) {
    for (const Pixel endpoint : {segment.line.from, segment.line.to}) {
      if (guard_band.contains(endpoint)) coverage.add(endpoint, shape_index, Certainty::ambiguous);
    }
  }
  const std::optional<Line> drawn_line = apply_endpoint_mistake(
      {segment.line.from, segment.line.to, behavior.ties}, behavior.endpoint_mistake);
  if (!drawn_line) return;
  Line line = *drawn_line;
  if (behavior.overruns_endpoint) line = extend_past_endpoint(line, behavior.mistake, guard_band);
  LineCoverageBuilder builder(
      segment.is_ambiguous || behavior.is_approximate ? approximate : coverage, line, behavior,
      guard_band, shape_index);
  if (behavior.accepts_any_valid) {
    builder.add_any_valid_line();
  } else {
    builder.add_rasterized_line();
  }
  // If an endpoint is ambiguous, each pixel may be replaced by one of its neighbors.
  for (const CoverageSpan& span : approximate.spans) {
    for (int y = span.y - 1; y <= span.y + 1; ++y)
      coverage.add(y, span.left - 1, span.right + 1, shape_index, Certainty::ambiguous);
    for (int x = span.left; span.certainty == Certainty::certain && x < span.right; ++x)
      coverage.required_regions.push_back({x - 1, span.y - 1, x + 2, span.y + 2});
  }
}

}  // namespace

CoverageSpans compute_line_coverage(const SceneDescription& scene,
                                    std::span<const SceneSegment> segments,
                                    const LineBehavior& behavior) {
  CoverageSpans coverage;
  const Rect2i guard_band = get_guard_band(scene.grid);
  for (int shape_index = scene.get_first_line_index(); const SceneSegment segment : segments) {
    add_line(coverage, segment, behavior, guard_band, scene.mesh ? 0 : shape_index++);
  }
  return coverage;
}

}  // namespace pixelstep
