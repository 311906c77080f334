#pragma once

#include "player/catalog.hpp"
#include "player/lesson_runner.hpp"
#include "player/quiz.hpp"

namespace pixelstep {

/// An unvalidated name and value from the user. An absent value selects the default.
struct QueryParameter {
  std::string name;
  std::optional<std::string> value;
};

/// The progress of a job that spans several frames.
struct JobProgress {
  std::string label;  ///< for example, "Building the BVH"
  double fraction;    ///< from 0 to 1
};

/// Splits a trusted query string into its parameters.
std::vector<QueryParameter> parse_query(std::string_view query);

/// The parameter state, and the image and explanation derived from it. Independent of the UI.
///
/// Modify `get_state()`, then call `refresh`, which replays the lesson if necessary.
class Session {
 public:
  Session();

  /// Applies the valid `parameters`, and returns an error message for each invalid one. If `atomic`
  /// is true, any error leaves the state unchanged. Switching to another lesson starts from that
  /// lesson's defaults.
  std::vector<std::string> apply_parameters(const std::vector<QueryParameter>& parameters,
                                            bool atomic = false);

  /// Resets all parameters to their defaults, then calls `apply_parameters`.
  std::vector<std::string> load_parameters(const std::vector<QueryParameter>& parameters);

  /// Returns to the lesson at `lesson_index` of `get_all_lessons` in the state in which it was
  /// left. A first visit opens the first preset of its tour.
  void switch_lesson(int lesson_index);

  /// Stores and displays `opened_files`. Switches lessons if the current one does not accept them.
  void open_files(const LoadedFiles& opened_files);
  const LoadedFiles& get_files() const { return files_; }

  void apply_preset(const Preset& preset);
  /// Returns the index of the preset that matches the state, ignoring the step.
  std::optional<int> get_preset_index() const { return preset_index_; }

  /// Updates the image and explanation. Returns true if the state had changed.
  bool refresh();

  /// Makes the next `refresh` replay the lesson although the state is unchanged.
  void request_replay() { needs_replay_ = true; }

  /// Seeks to `step`, clamped to the valid range.
  void seek_to_step(double step);
  /// Seeks to the next step that visits `pixel`, wrapping around. Without `pixel`, seeks to the
  /// next step that writes a pixel.
  bool seek_to_pixel(std::optional<Pixel> pixel);

  /// Handles a click on `pixel`: answers the quiz, passes it to the lesson, seeks to the step that
  /// visits the pixel, or explains that none does. Returns true if the state changed.
  bool click_pixel(Pixel pixel);

  const Quiz& get_quiz() const { return quiz_; }
  /// Scores `answer` to the current question, and reveals the next step.
  void answer_quiz(std::string_view answer);
  void restart_quiz();

  /// Calls `listener` with the explanation of each step in [first_step, last_step], in order.
  void explain_steps(int first_step, int last_step, const StepController::StepListener& listener);

  std::optional<JobProgress> get_job_progress() const;
  /// Runs the pending job for a few milliseconds. Call `refresh` to show the result.
  void advance_job();
  /// Runs all pending jobs to completion, and refreshes.
  void finish_jobs();

  /// Returns the selected mistake, or null.
  const Mistake* get_mistake() const;
  /// With a mistake selected, returns the number of pixels that differ from the reference image at
  /// the current step.
  int get_mismatch_count() const { return mismatch_count_; }
  /// Seeks to the first step at which the mistake and the reference code differ. Returns false if
  /// there is none.
  bool seek_to_first_difference();

  ParameterState& get_state() { return state_; }
  const LessonInfo& get_lesson_info() const { return *info_; }
  Lesson& get_lesson() { return runner_->get_lesson(); }
  int get_step() const { return step_; }
  int get_step_count() const { return runner_->get_step_count(); }
  const Explanation& get_current_explanation() const { return current_explanation_; }
  /// The previous step's explanation, used to detect changed variables.
  const Explanation& get_previous_explanation() const { return previous_explanation_; }
  Image& get_framebuffer() { return runner_->get_framebuffer(); }
  /// Returns the image for the viewport: the framebuffer, or its difference from the reference.
  Image& get_displayed_image();
  /// Incremented whenever the framebuffer changes.
  uint64_t get_image_version() const { return image_version_; }

 private:
  /// The state in which a lesson was left.
  struct SavedLesson {
    std::string query;      ///< empty before the first visit
    int model_version = 0;  ///< the `model_version_` that the lesson has displayed
  };

  void save_lesson_state();
  /// Selects `opened_files` in the current lesson. If `resets_view`, frames the model and draws it
  /// completely.
  void display_files(const LoadedFiles& opened_files, bool resets_view);
  ParameterState make_preset_state(const Preset& preset) const;
  void prepare_quiz_question();
  Job* find_pending_job() const;
  void configure_runners();
  void replay_lesson();
  void update_auto_speed();
  std::optional<int> find_matching_preset() const;

  ParameterState state_;
  /// Until the step is set explicitly, it depends on `has_explicit_geometry_`.
  bool has_explicit_step_ = false;
  bool has_explicit_geometry_ = false;
  std::string applied_step_;
  /// Until the speed is set explicitly, it is derived from the step count.
  std::optional<double> auto_speed_;

  const LessonInfo* info_ = nullptr;
  LoadedFiles files_;
  int model_version_ = 0;  ///< incremented whenever a model is opened
  std::vector<SavedLesson> saved_lessons_{get_all_lessons().size()};
  bool is_state_provisional_ = true;  ///< `state_` holds defaults that no caller has selected
  Quiz quiz_;
  std::optional<LessonRunner> runner_;
  std::optional<LessonRunner> reference_runner_;  ///< present while a mistake is shown
  bool needs_replay_ = false;     ///< the image is stale although the state is unchanged
  std::string configured_query_;  ///< the lesson's parameters at the last configuration
  std::string refreshed_query_;   ///< all parameters at the last `refresh`
  std::optional<int> preset_index_;
  int step_ = 0;
  int mismatch_count_ = 0;
  uint64_t image_version_ = 0;
  Explanation current_explanation_;
  Explanation previous_explanation_;
};

}  // namespace pixelstep
