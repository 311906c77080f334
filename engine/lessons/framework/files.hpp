#pragma once

#include <memory>
#include <string>

#include "core/image.hpp"

namespace pixelstep {

struct Model;

/// The files that the user has opened. They persist across lessons and are not serialized in the
/// URL.
struct LoadedFiles {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Image> image;
  std::string image_name;
};

/// The file types that a lesson accepts.
enum class AcceptedFiles : uint8_t { none, model, model_and_image, program, image };

}  // namespace pixelstep
