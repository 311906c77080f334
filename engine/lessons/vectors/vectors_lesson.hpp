#pragma once

#include "lessons/framework/lesson.hpp"
#include "lessons/vectors/keys.hpp"
#include "lessons/vectors/operations.hpp"

namespace pixelstep {

extern const LessonInfo vectors_info;

namespace vectors {

/// An operation, its operands, and the values that a complete run computes.
struct Calculation {
  Operation operation = Operation::sum;
  Point3 a;
  Point3 b;
  double factor = 1;
  bool left_handed = false;

  std::vector<Computed> steps;
  Point3 result;  ///< zero if the result is a scalar

  bool is_3d() const { return operation == Operation::cross3d; }
  bool uses_b() const { return operation <= Operation::difference || operation >= Operation::dot; }
};

/// The orthographic projection from world to grid coordinates. The origin is at the grid center,
/// and at least ±8 units in x and ±5 in y are visible.
struct GridProjection {
  Point origin;
  double scale = 1;  ///< pixels per world unit
  Matrix4<double> view_matrix;

  Point to_grid(Point3 p) const {
    const Vector4<double> view_position = view_matrix * Vector4<double>{p.x, p.y, p.z, 0};
    return origin + Point{view_position.x, -view_position.y} * scale;
  }
};

/// One step as the equation `subject` = `symbols` = `substituted` = `value`, with a description.
struct Formula {
  std::string subject;
  std::string symbols;
  std::string substituted;
  std::string value;
  std::string description;
};

Formula make_formula(const Calculation& calculation, const Computed& step);

/// Formats `value` with enough decimals to distinguish it from -1, 0 and 1.
std::string format_scalar(double value);

/// Formats `degrees` with at least `decimals` decimals, and enough to distinguish it from 0, 90 and
/// 180.
std::string format_angle(double degrees, int decimals);

/// Formats `vector` as "(4, 1)", or in 3D as "(4, 1, 0)".
std::string format_vector(const Calculation& calculation, Point3 vector);

class VectorsLesson : public Lesson {
 public:
  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool accepts_drag() const override { return calculation_.is_3d(); }
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override;
  std::string_view get_step_unit() const override { return "value"; }
  bool has_rulers() const override { return false; }

 private:
  Explanation explain_step(int step) const;

  Calculation calculation_;
  GridProjection projection_;
};

}  // namespace vectors
}  // namespace pixelstep
