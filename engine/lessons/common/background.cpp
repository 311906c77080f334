#include "lessons/common/background.hpp"

#include "formats/background.hpp"
#include "formats/model_loader.hpp"
#include "lessons/common/keys_3d.hpp"

namespace pixelstep {

std::optional<Color> get_background(const ParameterState& state) {
  const std::vector<double>& rgb = state.get_numbers(background_parameter.name);
  if (rgb.empty()) return {};
  return from_hex(static_cast<uint32_t>(rgb[0] * 0x10000 + rgb[1] * 0x100 + rgb[2]));
}

void set_default_background(const LoadedFiles& opened, ParameterState& state) {
  if (!opened.model || state.get(keys::model) == "file") return;
  const Color color = choose_background(opened.model->mesh);
  if (color == black) return;
  state.set_numbers(
      background_parameter.name,
      {1.0 * get_channel(color, 0), 1.0 * get_channel(color, 1), 1.0 * get_channel(color, 2)});
}

}  // namespace pixelstep
