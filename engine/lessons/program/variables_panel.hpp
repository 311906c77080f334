#pragma once

#include "lessons/common/charts.hpp"
#include "lessons/framework/widget_context.hpp"
#include "lessons/program/program_state.hpp"

namespace pixelstep::program {

/// The call stack, the selected frame's variables, the globals, and the chart of one of them.
class VariablesPanel {
 public:
  void draw(WidgetContext& context, Rect rect, ProgramState& program);

 private:
  void draw_chart(WidgetContext& context, Rect rect, const ProgramState& program);
  void update_plot(const debugger::Series& series);

  uint32_t series_version_ = 0;
  std::vector<PlotPoint> plot_points_;  ///< a subsample of the finite values
  std::vector<int> plot_steps_;         ///< the step of each point
};

}  // namespace pixelstep::program
