// Diagnoses why the learner's image differs from the reference, by searching for the simplest
// renderer model that reproduces it.
#pragma once

#include <memory>

#include "core/job.hpp"
#include "diagnose/diagnosis_result.hpp"

namespace pixelstep {

/// The result is deterministic: it does not depend on the clock.
class Diagnosis final : public Job {
 public:
  /// `actual` must be the output of `fit_image_to_grid`.
  Diagnosis(SceneDescription scene, Image actual);
  ~Diagnosis();

  bool is_done() const override;
  void advance() override;
  double get_progress() const override;
  std::string get_label() const override { return "Looking for the cause"; }

  /// Complete once `is_done` returns true. The result holds pointers into this object.
  const DiagnosisResult& get_result() const;

  /// Returns the scene with what was detected in the image: a fitted viewport, or a wireframe.
  const SceneDescription& get_resolved_scene() const;

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

}  // namespace pixelstep
