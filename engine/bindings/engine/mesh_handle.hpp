#pragma once

#include <emscripten/val.h>

#include "bvh/bvh4.hpp"
#include "formats/model_loader.hpp"

namespace pixelstep {

/// A mesh or its loading error. Must not be moved once `bvh`, which points to the mesh, is built.
struct MeshHandle {
  std::expected<Model, std::string> model;
  std::optional<rays::Bvh4> bvh;
  std::vector<std::array<Point3, 2>>
      ray_buffer;  ///< the origins and directions of the rays to cast

  std::string get_error() const { return model.error_or(""); }
  const Mesh& get_mesh() const { return model->mesh; }

  /// Returns the most recently built BVH, or builds one with the default options.
  const rays::Bvh4& get_or_build_bvh() {
    return bvh ? *bvh
               : bvh.emplace(
                     std::move(rays::BvhPair({&get_mesh()}, {.use_early_split_clipping = true})
                                   .finish_build()));
  }
};

/// Copies a JavaScript array. Returns an empty vector if `array` is undefined.
template <class T>
std::vector<T> copy_js_array(const emscripten::val& array) {
  if (array.isUndefined()) return {};
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

}  // namespace pixelstep
