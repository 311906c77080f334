// Fits lights to the brightness of a model's pixels. All vectors are in view space.
#pragma once

#include <span>

#include "diagnose/mesh_behavior.hpp"

namespace pixelstep {

/// The inputs of the lighting at one pixel.
struct LitPoint {
  Vec3 normal;
  Vec3 position;  ///< relative to the center of the mesh, whose radius is about 1
  Vec3 to_eye;
};

struct LightObservation {
  LitPoint point;
  float albedo;      ///< in [0, 1]
  float brightness;  ///< linear, in [0, 255]
};

struct FittedLight {
  Vec3 vector;  ///< toward the light; its length is the intensity
  // The first-order change of direction and of attenuation over the model, for a point light.
  float direction_gradient = 0;
  float attenuation_gradient = 0;

  /// Returns the diffuse term before it is clamped at zero.
  float evaluate(const LitPoint& point) const;
};

/// brightness = albedo × (max(floor, base + lights[0]) + max(0, lights[1])) + emission.
struct FittedLighting {
  float floor = 0;
  float base = 0;
  std::array<FittedLight, 2> lights;
  float emission = 0;

  float evaluate_intensity(const LitPoint& point) const;

  /// Returns an upper bound on the specular term that `model` permits at `point`.
  float get_max_specular(const LitPoint& point, LightingModel model) const;
};

/// A robust fit: observations that disagree with the majority have no influence.
FittedLighting fit_lighting(std::span<const LightObservation> observations,
                            const ShadingBehavior& shading);

}  // namespace pixelstep
