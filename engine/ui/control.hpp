#pragma once

#include <string>

#include "ui/rect.hpp"

namespace pixelstep {

/// Describes a widget to the host page, which overlays a transparent native control for the
/// keyboard, screen readers and test tools. web/element/controls.ts defines the roles.
struct Control {
  std::string role;
  std::string name;
  Rect rect;  ///< relative to the parent group, if any
  std::string value;
  std::string description;
  std::string options;  ///< select: one choice per line; slider: "min|max|step"
  /// An action that the browser must perform inside its own event handler.
  std::string command;
  std::string id;     ///< unique; defaults to "role:name"
  std::string group;  ///< the id of the parent control
};

}  // namespace pixelstep
