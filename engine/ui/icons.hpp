#pragma once

#include "ui/painter.hpp"

namespace pixelstep {

enum class Icon : uint8_t {
  none,
  first,
  previous,
  play,
  pause,
  next,
  skip,
  last,
  plus,
  minus,
  fit,
  open,
  close,
  theme,
  expand,
  collapse,
  copy,
  help,
  check,
};

/// Draws an icon about 16 pixels square.
void draw_icon(Painter& painter, Icon icon, Point center, Color color);

}  // namespace pixelstep
