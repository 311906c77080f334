#include "player/lesson_runner.hpp"

#include "raster/rectangle.hpp"

namespace pixelstep {
namespace {

/// Explaining a step takes microseconds, so variables are compared for only this many steps.
constexpr int max_compared_steps = 2000;

/// Returns the pixel and variables of each of the first `max_compared_steps` steps.
std::vector<Explanation> explain_first_steps(LessonRunner& runner) {
  std::vector<Explanation> steps;
  runner.run_to_step(max_compared_steps, max_compared_steps,
                     [&](int, Explanation&& step) { steps.push_back(std::move(step)); });
  return steps;
}

bool does_image_depend_on_step(LessonRunner& runner) {
  runner.run_to_step(0);
  const Image initial_image = runner.get_framebuffer();
  runner.run_to_step(runner.get_step_count());
  return !std::ranges::equal(initial_image.get_pixels(), runner.get_framebuffer().get_pixels());
}

/// Ignores variables that only one explanation has, such as a note about the mistake.
bool are_steps_equal(const Explanation& a, const Explanation& b) {
  for (const VariableRow& row : a.rows) {
    for (const Variable& variable : row.variables) {
      const Variable* other = b.find_variable(variable.name);
      if (other && other->display_text != variable.display_text) return false;
    }
  }
  return a.pixel == b.pixel;
}

}  // namespace

void LessonRunner::configure(const ParameterState& state, const LoadedFiles& files) {
  lesson_->set_files(files);
  lesson_->configure(state);
  framebuffer_.resize(state.get(keys::grid).x, state.get(keys::grid).y);
}

StepController LessonRunner::run_lesson(StepController::RunOptions options) {
  const ImageView image = framebuffer_.get_view();
  fill_rect(image, image.bounds(), black);
  StepController controller(std::move(options));
  lesson_->run(lesson_->is_y_up() ? image.flip_vertically() : image, controller);
  return controller;
}

void LessonRunner::run_to_step(int step, int explained_count,
                               const StepController::StepListener& listener) {
  // The last step runs to completion, to include the work after the algorithm's last pixel.
  run_lesson({.stop_after = step < step_count_ ? step : INT_MAX,
              .explain_from = explained_count > 0 ? step - explained_count + 1 : INT_MAX,
              .on_explanation = listener});
}

std::optional<int> find_first_difference(LessonRunner& a, LessonRunner& b) {
  const auto steps_a = explain_first_steps(a);
  const auto steps_b = explain_first_steps(b);
  const auto first_mismatch = std::ranges::mismatch(steps_a, steps_b, are_steps_equal);
  const auto do_images_differ = [&](int step) {
    a.run_to_step(step);
    b.run_to_step(step);
    return !std::ranges::equal(a.get_framebuffer().get_pixels(), b.get_framebuffer().get_pixels());
  };

  int high = static_cast<int>(first_mismatch.in1 - steps_a.begin()) + 1;
  const bool are_all_steps_equal =
      first_mismatch.in1 == steps_a.end() && first_mismatch.in2 == steps_b.end();
  // A lesson that steps through one ray displays the complete image at every step.
  if (do_images_differ(0) && !does_image_depend_on_step(b))
    return are_all_steps_equal ? std::nullopt : std::optional(high);
  if (are_all_steps_equal) {
    high = std::max(a.get_step_count(), b.get_step_count());
    if (!do_images_differ(high)) return {};
  }
  // Images that have diverged rarely become equal again, so a binary search finds the first
  // difference.
  for (int low = 0; high - low > 1;) {
    const int middle = low + (high - low) / 2;
    (do_images_differ(middle) ? high : low) = middle;
  }
  return high;
}

std::optional<Pixel> find_central_difference(Image& a, Image& b) {
  const Rect2i bounds = a.get_view().bounds();
  std::optional<Pixel> nearest;
  int min_distance = INT_MAX;
  for (const Pixel pixel : bounds) {
    const int distance =
        std::abs(2 * pixel.x - bounds.right) + std::abs(2 * pixel.y - bounds.bottom);
    if (distance >= min_distance || a.get_view()[pixel] == b.get_view()[pixel]) continue;
    min_distance = distance;
    nearest = pixel;
  }
  return nearest;
}

int draw_difference(Image& reference, const Image& actual, bool has_transparent_background) {
  int mismatch_count = 0;
  Color* pixel = reference.get_view().origin;
  for (const Color color : actual.get_pixels()) {
    if (*pixel != color) {
      *pixel = difference_color;
      ++mismatch_count;
    } else if (color != black) {
      *pixel = blend<Color>(has_transparent_background ? from_hex(0x999FA6) : black, color,
                            has_transparent_background ? 20 : 70);
    }
    ++pixel;
  }
  return mismatch_count;
}

}  // namespace pixelstep
