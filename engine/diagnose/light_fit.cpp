#include "diagnose/light_fit.hpp"

#include <algorithm>
#include <vector>

#include "diagnose/least_squares.hpp"

namespace pixelstep {
namespace {

using Observations = std::span<const LightObservation>;

/// Returns the actual minus the predicted brightness, less what a highlight can explain.
float compute_residual(const FittedLighting& lighting, const LightObservation& observation,
                       float max_specular) {
  const float predicted =
      observation.albedo * lighting.evaluate_intensity(observation.point) + lighting.emission;
  const float residual = observation.brightness - predicted;
  return residual > 0 ? std::max(residual - max_specular, 0.0f) : residual;
}

/// Returns a count of inliers that falls smoothly with the residual.
float score_lighting(const FittedLighting& lighting, Observations observations,
                     LightingModel model) {
  float score = 0;
  for (const LightObservation& observation : observations) {
    const float specular = lighting.get_max_specular(observation.point, model);
    const float residual = compute_residual(lighting, observation, specular);
    score += 1 / ((1 + residual * residual / 25) * (1 + specular / 64));
  }
  return score;
}

/// RANSAC: returns the best of the single lights through random subsets of `observations`.
FittedLighting estimate_single_light(Observations observations, LightingModel model) {
  std::vector<float> intensities;
  for (const LightObservation& observation : observations)
    intensities.push_back(observation.brightness / std::max(observation.albedo, 0.02f));
  const auto percentile = intensities.begin() + std::ssize(intensities) / 50;
  std::ranges::nth_element(intensities, percentile);

  const Observations scored = observations.first(std::min<size_t>(observations.size(), 150));
  FittedLighting best;
  float best_score = -1;
  size_t index = 0;
  for (int trial = 0; trial < 24; ++trial) {
    LeastSquares<4> system;
    const size_t subset_size = trial == 0 ? observations.size() : 5;
    for (size_t count = 0, tried = 0; count < subset_size && tried < observations.size(); ++tried) {
      const auto& [point, albedo, brightness] = observations[index++ % observations.size()];
      if (brightness < 2) continue;  // clamped at zero
      const auto [x, y, z] = point.normal * albedo;
      system.add_observation({albedo, x, y, z}, brightness);
      ++count;
    }
    const auto [base, x, y, z] = system.solve();
    const FittedLighting candidate = {*percentile, std::max(base, 0.0f), {{{{x, y, z}}}}};
    const float score = score_lighting(candidate, scored, model);
    if (score <= best_score) continue;
    best_score = score;
    best = candidate;
  }
  return best;
}

/// Iteratively reweighted least squares. Each iteration is linear, because it keeps the set of
/// points that each light reaches.
FittedLighting refine_lighting(FittedLighting lighting, Observations observations,
                               const ShadingBehavior& shading, int iteration_count) {
  const bool has_two_lights = shading.lighting == LightingModel::two_lights;
  const bool is_perturbed = shading.lighting == LightingModel::perturbed;
  const bool has_emission = shading.albedo == AlbedoSource::material && !is_perturbed;
  for (int iteration = iteration_count; iteration-- > 0;) {
    const float inlier_scale = (is_perturbed ? 20 : 4) + 3 * to_float(iteration);
    LeastSquares<13> system;
    for (const LightObservation& observation : observations) {
      const auto& [point, albedo, brightness] = observation;
      LeastSquares<13>::Terms terms{};
      const bool is_lit = lighting.base + lighting.lights[0].evaluate(point) > lighting.floor;
      terms[is_lit ? 1 : 0] = albedo;
      terms[2] = has_emission ? 1 : 0;
      for (int i = 0; i < 2; ++i) {
        if (i == 0 ? !is_lit : lighting.lights[1].evaluate(point) <= 0) continue;
        const Vec3 normal = point.normal * albedo;
        const Vec3 direction = normalize(lighting.lights[i].vector);
        float* const light_terms = &terms[3 + 5 * i];
        light_terms[0] = normal.x;
        light_terms[1] = normal.y;
        light_terms[2] = normal.z;
        if (!has_two_lights) continue;
        light_terms[3] = dot(normal, point.position);
        light_terms[4] = dot(normal, direction) * dot(direction, point.position);
      }
      const float specular = lighting.get_max_specular(point, shading.lighting);
      const float error = compute_residual(lighting, observation, 0) / inlier_scale;
      const float weight = 1 / (1 + error * error);
      system.add_observation(terms, brightness, weight * weight / (1 + specular / 8));
    }
    const auto [first, second] = lighting.lights;
    const auto c = system.solve({lighting.floor, lighting.base, 0, first.vector.x, first.vector.y,
                                 first.vector.z, 0, 0, second.vector.x, second.vector.y,
                                 second.vector.z, 0, 0});
    // A negative base would darken a rim of the model, and so hide missing geometry.
    lighting = {c[0],
                std::max(c[1], -2.0f),
                {{{{c[3], c[4], c[5]}, c[6], c[7]}, {{c[8], c[9], c[10]}, c[11], c[12]}}},
                c[2]};
  }
  return lighting;
}

}  // namespace

float FittedLight::evaluate(const LitPoint& point) const {
  const float directional = dot(point.normal, vector);
  if (direction_gradient == 0) return directional;
  return directional + direction_gradient * dot(point.normal, point.position) +
         attenuation_gradient * directional * dot(vector, point.position) /
             std::max(dot(vector, vector), 1e-6f);
}

float FittedLighting::evaluate_intensity(const LitPoint& point) const {
  return std::max(floor, base + lights[0].evaluate(point)) +
         std::max(0.0f, lights[1].evaluate(point));
}

float FittedLighting::get_max_specular(const LitPoint& point, LightingModel model) const {
  if (model == LightingModel::diffuse) return 0;
  float sum = 0;
  for (const FittedLight& light : lights) {
    if (dot(light.vector, light.vector) < 25) continue;
    // Programs use either the direction to the eye or the view axis for the half vector.
    const Vec3 to_light = normalize(light.vector);
    float n_dot_h = std::max({dot(point.normal, normalize(to_light + point.to_eye)),
                              dot(point.normal, normalize(to_light + Vec3{0, 0, 1})), 0.0f});
    for (int i = 0; i < 3; ++i) n_dot_h *= n_dot_h;
    sum += 300 * std::min(n_dot_h * n_dot_h * n_dot_h, 1.0f);  // a Blinn-Phong exponent of 24
  }
  return sum;
}

FittedLighting fit_lighting(Observations observations, const ShadingBehavior& shading) {
  if (observations.empty()) return {.floor = 255, .base = 255};
  const FittedLighting single = estimate_single_light(observations, shading.lighting);
  if (shading.lighting != LightingModel::two_lights)
    return refine_lighting(single, observations, shading, 5);
  FittedLighting best = refine_lighting(single, observations, shading, 6);
  float best_score = score_lighting(best, observations, shading.lighting);
  // Split the single light in two, horizontally and then vertically.
  const Vec3 half = single.lights[0].vector / 2;
  for (const Vec3 axis : {Vec3{0, 1, 0}, Vec3{1, 0, 0}}) {
    const Vec3 spread = normalize(cross(half, axis)) * length(half);
    const FittedLighting candidate =
        refine_lighting({single.floor, single.floor, {{{half + spread}, {half - spread}}}},
                        observations, shading, 10);
    const float score = score_lighting(candidate, observations, shading.lighting);
    if (score <= best_score) continue;
    best_score = score;
    best = candidate;
  }
  return best;
}

}  // namespace pixelstep
