#pragma once

#include "core/job.hpp"
#include "lessons/framework/files.hpp"
#include "lessons/framework/step_controller.hpp"
#include "params/parameter_state.hpp"

namespace pixelstep {

/// The part of a lesson that renders and explains steps, without any UI. The image is a pure
/// function of the parameter state: a lesson stores nothing that `configure` and `run` cannot
/// recompute.
class LessonStepping {
 public:
  /// Stores the user's files. `configure` is called afterward.
  virtual void set_files(const LoadedFiles& /*files*/) {}

  /// Updates the state to display newly opened files. The other members of `opened` are empty.
  virtual void on_files_opened(const LoadedFiles& /*opened*/, ParameterState& /*state*/) const {}

  /// Applies asynchronous results to `state`. Called at the start of every `Session::refresh`.
  virtual void update_state(ParameterState& /*state*/) {}

  /// Called before a seek or a query sets the parameter `step`.
  virtual void on_seek(ParameterState& /*state*/) {}

  /// Reads the lesson's parameters. Called whenever one has changed.
  virtual void configure(const ParameterState& state) = 0;

  /// Renders into `image`, which is black and has the size of the `grid` parameter, and reports
  /// each step to `controller`.
  virtual void run(ImageView image, StepController& controller) = 0;

  /// Describes the state before the first of `step_count` steps, or why there are no steps.
  virtual Explanation explain_initial_state(int step_count) const = 0;

  /// Returns the explanation that replaces the current step's while the user has selected a pixel.
  virtual std::optional<Explanation> explain_selected_pixel() { return {}; }

  /// Returns the lesson's job, or null. Until the job is done, `run` renders a partial result and
  /// the player is not ready. `run` is called again after each time slice.
  virtual Job* get_job() { return nullptr; }

  /// Returns the pixel's history in draw order. Each entry has the variables `primitive` and
  /// `verdict`.
  virtual std::optional<std::vector<Explanation>> get_pixel_history(Pixel /*pixel*/) { return {}; }

  /// Returns whether row 0 of the image passed to `run` is the bottom row.
  virtual bool is_y_up() const { return false; }

 protected:
  ~LessonStepping() = default;
};

}  // namespace pixelstep
