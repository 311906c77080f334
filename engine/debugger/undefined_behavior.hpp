// Lists what a run does that C leaves undefined.
#pragma once

#include "debugger/framebuffer/recording.hpp"

namespace pixelstep::debugger {

/// Replays the run of `recording`. The host must have compiled the program with checks.
std::vector<UndefinedBehavior> run_checks(const RunSetup& setup, const Recording& recording);

}  // namespace pixelstep::debugger
