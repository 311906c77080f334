#include "diagnose/mesh_causes.hpp"

#include "diagnose/mesh_rasterizer.hpp"

namespace pixelstep {
namespace {

/// Appends conventions of one group.
struct ConventionGroup {
  CauseTable& causes;
  CauseGroup group;

  CandidateCause& add(std::string_view name, std::string_view title, double cost,
                      ApplyFunction apply) const {
    CandidateCause& added =
        causes.emplace_back(make_convention(name, title, std::move(apply), cost));
    added.group = group;
    return added;
  }
};

bool has_material_colors(const SceneDescription& scene) {
  return scene.is_textured() || !scene.mesh->colors.empty() || scene.mesh->materials.size() > 1 ||
         std::ranges::any_of(scene.mesh->materials, [](const Material& material) {
           return material.diffuse.x != material.diffuse.y ||
                  material.diffuse.y != material.diffuse.z;
         });
}

void add_shading_conventions(CauseTable& causes, const SceneDescription& scene,
                             const ImageTraits& traits) {
  const std::string_view shader = scene.pipeline_state.shader->name;
  const auto add = [&](std::string_view name, std::string_view title, ShadingInput input,
                       AlbedoSource albedo, double cost) {
    const std::string_view stated_name = shader == "gouraud" ? "phong" : shader;
    const bool is_stated = name.substr(name.find('=') + 1) == stated_name;
    ConventionGroup{causes, CauseGroup::shading}
        .add(name, title, cost + (is_stated ? 0 : 1),
             [=](RendererModel& renderer) {
               renderer.shading.input = input;
               renderer.shading.albedo = albedo;
             })
        .is_stated = is_stated || shader == "unlit";
  };
  const auto add_lit = [&](AlbedoSource albedo, double cost) {
    add("shader=phong", "normals are interpolated", ShadingInput::vertex_normals, albedo, cost);
    add("shader=flat", "each triangle has one normal", ShadingInput::face_normal, albedo, cost);
  };
  const bool has_colors = has_material_colors(scene);
  if (has_colors) add_lit(AlbedoSource::material, 0);
  if (!has_colors || !traits.has_many_hues) add_lit(AlbedoSource::uniform, has_colors ? 14 : 0);
  if (scene.course == Course::scratchapixel) add_lit(AlbedoSource::checkerboard, 2);

  const bool is_open = shader == "phong" || shader == "unlit";
  if (traits.flat_fraction > 0.4 && !traits.has_one_color &&
      (shader == "faces" || (is_open && traits.has_many_hues))) {
    add("shader=faces", "each triangle has its own color", ShadingInput::triangle,
        AlbedoSource::uniform, shader == "faces" ? 0 : 14);
  }
  if (shader == "normals" || (is_open && traits.has_many_hues && !has_colors)) {
    add("shader=normals", "the color is the normal", ShadingInput::normal_as_color,
        AlbedoSource::uniform, 0);
  }
  if (shader == "uv")
    add("shader=uv", "the color is (u, v)", ShadingInput::uv_as_color, AlbedoSource::uniform, 0);
  if (shader == "depth") {
    add("shader=depth", "the color is the depth", ShadingInput::depth_as_color,
        AlbedoSource::uniform, 0);
  }

  for (const LightingModel model :
       {LightingModel::specular, LightingModel::two_lights, LightingModel::perturbed}) {
    if (model == LightingModel::perturbed && !scene.is_textured()) break;
    ConventionGroup{causes, CauseGroup::lighting}
        .add("lighting", "", 2, [=](RendererModel& renderer) { renderer.shading.lighting = model; })
        .is_stated = true;
  }
  ConventionGroup{causes, CauseGroup::gamma}.add(
      "gamma", "colors are gamma-encoded after lighting", 12,
      [](RendererModel& renderer) { renderer.shading.is_gamma_encoded = true; });
  if (!scene.is_textured()) return;
  const bool is_nearest = scene.pipeline_state.view_setup.filter == TextureFilter::nearest;
  ConventionGroup{causes, CauseGroup::filter}
      .add(is_nearest ? "filter=bilinear" : "filter=nearest",
           is_nearest ? "the texture is filtered bilinearly" : "the nearest texel is sampled", 1,
           [=](RendererModel& renderer) { renderer.shading.is_bilinear = is_nearest; })
      .is_stated = scene.course != Course::none;
}

/// Adds the combinations of sample position, vertex rounding and half-pixel offset.
void add_placement_conventions(CauseTable& causes, const SceneDescription& scene) {
  const RendererModel stated = make_reference_model(scene);
  const auto add = [&](std::string_view name, std::string_view title, SamplePosition sample,
                       VertexRounding rounding, Point offset = {}) {
    if (sample == stated.fills.sample && rounding == stated.mesh.vertex_rounding &&
        offset == Point{})
      return;
    ConventionGroup{causes, CauseGroup::sample}
        .add(name, title, 3,
             [=](RendererModel& renderer) {
               renderer.fills.sample = sample;
               renderer.mesh.vertex_rounding = rounding;
               renderer.mesh.vertex_offset = offset;
             })
        .is_stated = scene.course == Course::tinyrenderer && sample == SamplePosition::corner;
  };
  using enum SamplePosition;
  using enum VertexRounding;
  const bool is_corner = stated.fills.sample == corner;
  add(is_corner ? "exact-vertices" : "sample=corner",
      is_corner ? "vertices keep their fractions" : "samples are at pixel corners", corner, exact);
  add("exact-centers", "vertices keep their fractions, and samples are at pixel centers", center,
      exact);
  add("truncated-vertices", "vertices are truncated to whole pixels after the perspective divide",
      corner, truncated);
  add("rounded-vertices", "vertices are offset by half a pixel, which rounds them", corner,
      rounded);
  add("truncated-centers", "vertices are truncated, and samples are at pixel centers", center,
      truncated);
  if (is_corner) {
    add("half-pixel", "vertices are offset by half a pixel", corner, exact, {0.5, 0.5});
    return;
  }
  // A model is upright for either row order, but the row order selects the pixel corner.
  add("flipped-corner", "samples are at pixel corners, with rows counted from the other side",
      center, exact, {0.5, -0.5});
  add("half-pixel", "vertices are offset by half a pixel", center, exact, {-0.5, -0.5});
}

void add_visibility_mistakes(CauseTable& causes, const SceneDescription& scene) {
  const auto add_lesson_mistake = [&](ModelMistake kind, CauseGroup group, ApplyFunction apply) {
    add_cause(causes, "model", model_mistakes, kind, group, std::move(apply));
  };
  const auto set_depth_rule = [](DepthRule rule) {
    return [=](RendererModel& renderer) { renderer.mesh.depth_rule = rule; };
  };
  // A correct depth test hides the back faces of a closed model, but an incorrect one shows them.
  const auto add_no_culling_variant = [&] {
    causes.back().symptoms = affects_colors;
    if (scene.pipeline_state.cull != CullMode::back) return;
    CandidateCause variant = causes.back();
    variant.apply = [apply = variant.apply](RendererModel& renderer) {
      apply(renderer);
      renderer.mesh.cull = CullMode::none;
    };
    variant.example_query += "&cull=none";
    if (!variant.fix_parameters.empty()) variant.fix_parameters += "&cull=none";
    variant.cost += 1;
    causes.push_back(std::move(variant));
  };
  add_lesson_mistake(ModelMistake::culling_reversed, CauseGroup::winding,
                     [](RendererModel& renderer) { renderer.mesh.cull = CullMode::front; });
  if (!scene.pipeline_state.depth_test) return;
  add_lesson_mistake(ModelMistake::depth_cleared_to_min, CauseGroup::depth,
                     set_depth_rule(DepthRule::cleared_to_zero));
  add_lesson_mistake(ModelMistake::depth_test_reversed, CauseGroup::depth,
                     set_depth_rule(DepthRule::farthest));
  add_no_culling_variant();
  CandidateCause& no_depth_test =
      add_no_depth_test_cause(causes, set_depth_rule(DepthRule::last_drawn));
  no_depth_test.example_query = no_depth_test.fix_parameters = "depth-test=off";
  no_depth_test.lesson = "model";
  add_no_culling_variant();
  add_cause(causes, "integer-depth", "Depth truncated to an integer",
            "Every depth between -1 and 1 becomes 0, so the first triangle drawn at a pixel wins. "
            "Store depth as a float.",
            CauseGroup::depth, set_depth_rule(DepthRule::truncated_to_integer));
  add_no_culling_variant();
  // Only these programs map a known range of z, [-1, 1], to a byte.
  if (scene.course != Course::tinyrenderer && !scene.has_direct_projection()) return;
  add_cause(causes, "depth-wraps", "Depth wraps around in 8 bits",
            "After the perspective divide, the nearest parts have a depth above 255, which wraps "
            "to 0 and puts them behind. Store depth as a float.",
            CauseGroup::depth, set_depth_rule(DepthRule::wrapped_8_bit))
      .symptoms = affects_colors;
}

void add_geometry_mistakes(CauseTable& causes, const SceneDescription& scene) {
  add_cause(causes, "model", model_mistakes, ModelMistake::index_from_zero, CauseGroup::independent,
            [](RendererModel& renderer) { renderer.mesh.zero_based_indices = true; });
  const uint32_t tested_count = std::min(scene.mesh->triangle_count, 1000u);
  uint32_t fan_count = 0;
  for (uint32_t i = 0; i < tested_count; ++i)
    fan_count += continues_triangle_fan(*scene.mesh, i) ? 1 : 0;
  if (fan_count * 5 > tested_count) {
    add_cause(causes, "quads-as-triangles", "Only three vertices of each quad are read",
              "A face of an OBJ file can have more than three vertices. Draw a triangle fan: "
              "(0, 1, 2), (0, 2, 3) and so on.",
              CauseGroup::independent,
              [](RendererModel& renderer) { renderer.mesh.skips_fourth_vertex = true; });
  }
  if (!scene.has_perspective()) return;
  add_cause(causes, "perspective-sign", "w has the wrong sign of z",
            "Nearer parts are smaller instead of larger. The camera looks along -z, so w must "
            "decrease as z increases.",
            CauseGroup::projection,
            [](RendererModel& renderer) { renderer.mesh.divide = PerspectiveDivide::wrong_sign; });
  add_cause(causes, "no-perspective-divide", "No perspective divide",
            "Near and far parts have the same scale. Divide x and y by w.", CauseGroup::projection,
            [](RendererModel& renderer) { renderer.mesh.divide = PerspectiveDivide::omitted; });
  for (const double near_fraction : {0.001, 0.03, 0.1, 0.3}) {
    add_cause(causes, "near-plane-dropped", "Triangles that cross the near plane are dropped",
              "Their visible part is missing. Clip each triangle to the near plane, which leaves "
              "three or four vertices.",
              CauseGroup::projection, [=](RendererModel& renderer) {
                renderer.mesh.near_plane = NearPlaneRule::dropped;
                renderer.mesh.near_fraction = near_fraction;
              });
  }
  add_cause(causes, "no-near-clip", "No near clipping",
            "A vertex behind the eye is divided by a negative w and lands on the opposite side. "
            "Clip each triangle to the near plane before the perspective divide.",
            CauseGroup::projection,
            [](RendererModel& renderer) { renderer.mesh.near_plane = NearPlaneRule::ignored; });
}

void add_shading_mistakes(CauseTable& causes, const SceneDescription& scene) {
  const size_t first_index = causes.size();
  if (scene.is_textured()) {
    add_cause(causes, "model", model_mistakes, ModelMistake::v_upside_down, CauseGroup::independent,
              [](RendererModel& renderer) { renderer.shading.mirrors_v = true; });
    add_cause(causes, "u-mirrored", "The texture's u is mirrored",
              "u = 0 is the left column of the texture. Flip only v, if its rows are stored top "
              "first.",
              CauseGroup::independent,
              [](RendererModel& renderer) { renderer.shading.mirrors_u = true; });
    add_cause(causes, "u-v-swapped", "u and v swapped",
              "u selects the texture's column, and v its row.", CauseGroup::independent,
              [](RendererModel& renderer) { renderer.shading.swaps_uv = true; });
  }
  if (scene.has_perspective() && !scene.accepts_affine_interpolation()) {
    add_cause(causes, "model", model_mistakes, ModelMistake::affine_texture,
              CauseGroup::independent,
              [](RendererModel& renderer) { renderer.mesh.is_affine = true; });
  }
  for (std::array order = {0, 1, 2}; std::ranges::next_permutation(order).found;) {
    const bool is_rotation = order[0] != 0 && order[1] != 1 && order[2] != 2;
    add_cause(causes, "barycentrics-swapped",
              is_rotation ? "Barycentric coordinates paired with the wrong vertices"
                          : "Two barycentric coordinates are swapped",
              "Attributes are interpolated from the wrong vertices, so each triangle's edges show. "
              "A vertex's barycentric coordinate comes from the opposite edge.",
              CauseGroup::barycentrics,
              [=](RendererModel& renderer) { renderer.shading.barycentric_order = order; });
  }
  add_cause(causes, "model", model_mistakes, ModelMistake::light_overflow, CauseGroup::independent,
            [](RendererModel& renderer) {
              renderer.shading.wraps_above_255 = true;
              renderer.shading.lighting =
                  std::max(renderer.shading.lighting, LightingModel::specular);
            });
  add_cause(causes, "negative-light", "Negative light wraps around",
            "A surface that faces away from the light has a negative dot product, which becomes a "
            "bright byte. Clamp it with max(0, n · l).",
            CauseGroup::independent,
            [](RendererModel& renderer) { renderer.shading.wraps_below_0 = true; });
  add_cause(causes, "unnormalized-normal", "The normal is not normalized",
            "The length of a cross product is twice the triangle's area, so larger triangles are "
            "brighter. Normalize it before the dot product.",
            CauseGroup::independent, [](RendererModel& renderer) {
              renderer.shading.input = ShadingInput::unnormalized_face_normal;
            });
  for (CandidateCause& cause : std::span(causes).subspan(first_index))
    cause.symptoms = affects_colors;
}

}  // namespace

CauseTable list_mesh_conventions(const SceneDescription& scene, const ImageTraits& traits) {
  CauseTable causes;
  add_shading_conventions(causes, scene, traits);
  add_placement_conventions(causes, scene);
  causes.push_back(make_size_minus_one_convention());
  if (scene.has_shifted_rows_variant()) causes.push_back(make_shifted_rows_convention());
  if (scene.pipeline_state.cull == CullMode::back) {
    ConventionGroup{causes, CauseGroup::winding}
        .add("cull=none", "back faces are drawn too", 6,
             [](RendererModel& renderer) { renderer.mesh.cull = CullMode::none; })
        .is_stated = scene.course != Course::none;
  }
  if (scene.pipeline_state.depth_test) {
    ConventionGroup{causes, CauseGroup::depth}
        .add("8-bit-depth", "the depth buffer has 8 bits", 3,
             [](RendererModel& renderer) { renderer.mesh.depth_rule = DepthRule::nearest_8_bit; })
        .is_stated = scene.course == Course::tinyrenderer;
  }
  if (scene.has_perspective() && scene.accepts_affine_interpolation()) {
    ConventionGroup{causes, CauseGroup::barycentrics}
        .add("affine", "attributes are interpolated in screen space, as in this course", 2,
             [](RendererModel& renderer) { renderer.mesh.is_affine = true; })
        .is_stated = true;
  }
  return causes;
}

void add_mesh_mistakes(CauseTable& causes, const SceneDescription& scene) {
  add_geometry_mistakes(causes, scene);
  if (scene.is_wireframe()) return;
  add_visibility_mistakes(causes, scene);
  add_cause(causes, "fractional-box", "The bounding-box loop starts at a fraction",
            "Each triangle samples its own grid of positions, which leaves cracks between "
            "triangles. Loop over integer pixel coordinates.",
            CauseGroup::bounds, [](RendererModel& renderer) {
              renderer.mesh.starts_at_fraction = true;
              renderer.mesh.vertex_rounding = VertexRounding::exact;
            });
  add_shading_mistakes(causes, scene);
}

MeshSymptoms::MeshSymptoms() {
  CauseTable causes;
  const auto make_cause = [&](std::string_view name, std::string_view title,
                              std::string_view advice) {
    return add_cause(causes, name, title, advice, CauseGroup::independent, [](RendererModel&) {});
  };
  unlit = make_cause("unlit", "The model is unlit",
                     "Every surface has the same intensity, whatever its normal. Compute normals "
                     "from world coordinates, not screen coordinates, and multiply the color by "
                     "max(0, n · l).");
  unlit.fix_parameters = "shader=unlit";
  light_reversed = make_cause("light-reversed", "The light comes from behind the model",
                              "The normal or the light vector has the wrong sign. The normal must "
                              "point outward, and l toward the light.");
  rounding_holes = make_rounding_holes_cause();
  holes =
      make_cause("holes", "Holes between triangles",
                 "Single pixels inside the model are never written. Look for a pixel position "
                 "that is interpolated and truncated, or a span or bounding box that ends early.");
  arbitrary_brightness = make_cause(
      "wrong-normals", "The brightness of the triangles follows no light",
      "The right triangles are visible, so the normal or the intensity is wrong. Normalize the "
      "normal, compute it from world coordinates, and clamp the intensity to [0, 1].");
  arbitrary_brightness.apply = [](RendererModel& renderer) {
    renderer.shading.input = ShadingInput::triangle;
  };
  scanline_edges = make_convention(
      "scanline", "edges are up to a pixel from ours, as with an integer scanline fill",
      [](RendererModel&) {});
}

}  // namespace pixelstep
