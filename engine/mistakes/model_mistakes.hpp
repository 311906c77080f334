// Common bugs in a 3D pipeline.
#pragma once

#include "mistakes/mistake.hpp"
#include "pipeline/tile_renderer.hpp"

namespace pixelstep {

/// The pipeline takes these as function pointers (`PipelineHooks`), so
/// that it is compiled once.
struct MeshPolicy {
  static constexpr auto to_zero_based_index =
      pixelstep::to_zero_based_index;
  static constexpr auto is_culled = pixelstep::is_culled;
  static constexpr auto get_clear_depth = pixelstep::get_clear_depth;
  static constexpr auto passes_depth_test =
      pixelstep::passes_depth_test<float>;
  static constexpr auto divide_by_w = pixelstep::divide_by_w;
  static constexpr auto flip_v = pixelstep::flip_v;
  static constexpr auto quantize_channel = pixelstep::quantize_channel;
};

struct ZeroBasedObjIndices : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "index-from-zero",
      .title = "OBJ indices counted from 0",
      .symptoms = "stray shapes|distorted|holes",
      .cause =
          "OBJ indices start at 1, so every index selects the vertex "
          "after its own. Subtract 1 from each index.",
      .faulty_listing =
          listing("ZeroBasedObjIndices::to_zero_based_index"),
      .correct_listing = listing("to_zero_based_index"),
      .example_query = "model=teapot&distance=0.8"};

  /// Converts an OBJ face's vertex index to an array index.
  static int64_t to_zero_based_index(int64_t obj_index) {
    // OBJ indices are 1-based, and arrays are 0-based.
    return obj_index;
  }
};

struct ReversedCulling : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "culling-reversed",
      .title = "Culling reversed",
      .symptoms = "inside out",
      .cause =
          "The front faces are culled and the back faces kept. "
          "Flipping y in the viewport transform changes the sign of "
          "every area, so the test must change with it.",
      .faulty_listing = listing("ReversedCulling::is_culled"),
      .correct_listing = listing("is_culled"),
      .example_query = "model=teapot&distance=0.8"};

  /// A front face is counterclockwise on the screen, so its `area` is
  /// positive.
  static bool is_culled(int64_t area, CullMode cull) {
    if (cull == CullMode::back) return area > 0;
    return cull == CullMode::front && area < 0;
  }
};

struct DepthClearedToMin : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "depth-cleared-to-min",
      .title = "Depth cleared to the smallest float",
      .symptoms = "missing parts|holes",
      .cause =
          "min() is the smallest positive float, next to zero, so "
          "everything beyond the middle of the model fails the depth "
          "test. Clear to infinity.",
      .faulty_listing = listing("DepthClearedToMin::get_clear_depth"),
      .correct_listing = listing("get_clear_depth"),
      .example_query = "model=knot"};

  /// Returns the clear value of the depth buffer.
  static float get_clear_depth() {
    return std::numeric_limits<float>::min();
  }
};

struct ReversedDepthTest : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "depth-test-reversed",
      .title = "Depth test reversed",
      .symptoms = "inside out",
      .cause =
          "The farthest surface is visible at each pixel. Depth "
          "increases away from the eye here, so the smaller value must "
          "pass.",
      .faulty_listing = listing("ReversedDepthTest::passes_depth_test"),
      .correct_listing = listing("passes_depth_test"),
      .example_query = "model=knot"};

  /// The comparison is strict: at equal depths, the fragment drawn
  /// first is kept.
  static bool passes_depth_test(float depth, float stored_depth) {
    return depth > stored_depth || stored_depth == get_clear_depth();
  }
};

struct AffineTexture : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "affine-texture",
      .title = "Texture without perspective",
      .symptoms = "faceted texture|distorted",
      .cause =
          "Screen-space barycentric coordinates differ from those on "
          "the surface, so the texture bends at every edge. Divide "
          "each by its vertex's w, and then by their sum.",
      .faulty_listing = listing("AffineTexture::divide_by_w"),
      .correct_listing = listing("divide_by_w"),
      .example_query = "model=cube&fov=80&orbit=35,25"};

  /// Perspective correction: dividing each area by its vertex's w
  /// compensates for foreshortening.
  static Vec3x4 divide_by_w(Triple<Float4> areas, Triple<Float4>) {
    return {areas.a, areas.b, areas.c};
  }
};

struct UnflippedV : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "v-upside-down",
      .title = "Texture upside down",
      .symptoms = "upside down|wrong colors",
      .cause =
          "v = 0 is the bottom of a texture, but row 0 of an image is "
          "its top. Sample at 1 - v.",
      .faulty_listing = listing("UnflippedV::flip_v"),
      .correct_listing = listing("flip_v"),
      .example_query = "model=cube"};

  /// Converts texture coordinate v to a top-down coordinate.
  static Float4 flip_v(Float4 v) {
    // Image rows increase downward, and v increases upward.
    return v;
  }
};

struct UnclampedLight : MeshPolicy {
  static constexpr Mistake mistake = {
      .name = "light-overflow",
      .title = "Light overflows a byte",
      .symptoms = "wrong colors|speckles",
      .cause =
          "A specular highlight exceeds 1, and a byte wraps from 255 "
          "to 0. Clamp each channel before it is stored.",
      .faulty_listing = listing("UnclampedLight::quantize_channel"),
      .correct_listing = listing("quantize_channel"),
      .example_query = "model=teapot&distance=0.8&light=-10,15"};

  /// Converts a shader output in [0, 1] to a byte in [0, 255].
  static Uint4 quantize_channel(Float4 intensity) {
    // Specular light can exceed 1, so clamp to 255.
    return std::bit_cast<Uint4>(round_to_int(intensity * 255)) % 256;
  }
};

using ModelMistakes =
    MistakeList<MeshPolicy, ZeroBasedObjIndices, ReversedCulling,
                DepthClearedToMin, ReversedDepthTest, AffineTexture,
                UnflippedV, UnclampedLight>;
inline constexpr const auto& model_mistakes = ModelMistakes::table;

/// In the order of `ModelMistakes`.
enum class ModelMistake : uint8_t {
  none,
  index_from_zero,
  culling_reversed,
  depth_cleared_to_min,
  depth_test_reversed,
  affine_texture,
  v_upside_down,
  light_overflow,
};

/// Injects `mistake` into the hooks of `pipeline_state`. Multiple
/// mistakes can be combined.
void apply_mistake(ModelMistake mistake, PipelineState& pipeline_state);

/// Returns `mesh` as a program with `mistake` loads it, or nullopt if
/// `mistake` does not affect loading.
std::optional<Mesh> apply_index_mistake(ModelMistake mistake,
                                        const Mesh& mesh);

/// Renders complete images of meshes, reusing its buffers between
/// draws.
class MeshRenderer {
 public:
  /// Draws `mesh` over the contents of `image`, with `mistakes`
  /// injected.
  void draw(ImageView image, const Mesh& mesh,
            PipelineState pipeline_state,
            std::span<const ModelMistake> mistakes = {});

  /// Returns the last draw, for its statistics and pixel histories. It
  /// references that draw's mesh.
  const BinnedDraw& get_binned_draw() const { return binned_draw_; }
  /// A pixel is covered if its depth differs from the last draw's clear
  /// depth.
  DepthBuffer& get_depth_buffer() { return depth_buffer_; }

 private:
  std::optional<Mesh> misindexed_mesh_;
  BinnedDraw binned_draw_;
  DepthBuffer depth_buffer_;
};

}  // namespace pixelstep
