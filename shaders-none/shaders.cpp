// The shader registry, and the batch loops into which each shader is inlined.
#include "core/uninitialized_array.hpp"
#include "probe/listing.hpp"
#include "render/shader.hpp"

// Inlines all helpers, so each shader compiles to one function.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include "shaders-none/depth.hpp"
#include "shaders-none/faces.hpp"
#include "shaders-none/flat.hpp"
#include "shaders-none/gouraud.hpp"
#include "shaders-none/normals.hpp"
#include "shaders-none/phong.hpp"
#include "shaders-none/unlit.hpp"
#include "shaders-none/uv.hpp"
#include "shaders-none/wireframe.hpp"
#pragma clang attribute pop

namespace pixelstep {
namespace {

/// The inputs that a shader reads. Those listed are computed ahead of it in short loops, whose
/// iterations the CPU can overlap. A shader may still read any other.
struct ShaderInputs {
  bool varyings = false;
  bool albedo = false;
};

/// Returns how many of the first `point_groups` have the material `material_index` in all lanes.
size_t count_leading_groups(const Mesh& mesh, std::span<const SurfacePoint4> point_groups,
                            uint32_t material_index) {
  if (mesh.material_indices.empty()) return point_groups.size();
  const auto has_other_material = [&](const SurfacePoint4& points) {
    return any(gather_material_indices(mesh, points.primitive) != material_index);
  };
  return std::ranges::find_if(point_groups, has_other_material) - point_groups.begin();
}

/// Groups of four fragments that have one material, and their precomputed inputs.
class FragmentBatch {
 public:
  FragmentBatch(const Uniforms& uniforms, const Material& material,
                std::span<const SurfacePoint4> point_groups,
                const BarycentricDerivatives* derivatives)
      : uniforms_(uniforms),
        material_(material),
        point_groups_(point_groups),
        derivatives_(derivatives) {}

  /// Calls `visit(index, input)` for each group. It is instantiated separately for the groups that
  /// lie on one primitive.
  [[gnu::always_inline]] void for_each_input(auto visit) const {
    const Uniforms& uniforms = uniforms_;
    const Material& material = material_;
    const BarycentricDerivatives* const derivatives = derivatives_;
    for (size_t i = 0; const SurfacePoint4& points : point_groups_) {
      if (are_lanes_equal(points.primitive)) {
        [[clang::always_inline]] visit(
            i, FragmentInput{uniforms, material, points, flip_v,
                             derivatives ? derivatives + i : nullptr, true});
      } else {
        [[clang::always_inline]] visit(
            i, FragmentInput{uniforms, material, points, flip_v,
                             derivatives ? derivatives + i : nullptr, false});
      }
      ++i;
    }
  }

  [[gnu::noinline, gnu::flatten]] void interpolate_varyings() {
    for_each_input(
        [&](size_t i, const FragmentInput& input) { varyings_[i] = input.interpolate_varyings(); });
  }

  [[gnu::noinline, gnu::flatten]] void interpolate_uvs() {
    for_each_input([&](size_t i, const FragmentInput& input) {
      const Varyings varyings = input.interpolate_varyings();
      varyings_[i].position_and_u.w = varyings.position_and_u.w;
      varyings_[i].normal_and_v.w = varyings.normal_and_v.w;
    });
  }

  /// The uvs must have been interpolated if the material has a texture.
  [[gnu::noinline, gnu::flatten]] void compute_base_colors() {
    if (material_.texture) sample_texture();
    for_each_input([&](size_t i, const FragmentInput& input) {
      base_colors_[i] = input.compute_base_color(texels_[i]);
    });
  }

  template <auto shader, ShaderInputs inputs>
  [[gnu::always_inline]] void shade(Color4* colors) {
    if (inputs.varyings) interpolate_varyings();
    if (inputs.albedo || uniforms_.has_transparency) {
      if (!inputs.varyings && material_.texture) interpolate_uvs();
      compute_base_colors();
    }
    for_each_input([&](size_t i, FragmentInput input) {
      if (inputs.varyings) input.cached_varyings = &varyings_[i];
      if (inputs.albedo || input.uniforms.has_transparency)
        input.cached_base_color = &base_colors_[i];
      colors[i] = FragmentStage{shader}.shade_fragment(input);
    });
  }

 private:
  [[gnu::noinline, gnu::flatten]] void sample_texture() {
    if (derivatives_) {
      for_each_input(
          [&](size_t i, const FragmentInput& input) { mip_levels_[i] = input.get_mip_level(); });
    }
    const Texture& texture = *material_.texture;
    const Sampler sampler = {uniforms_.filter, material_.wrap};
    for (size_t i = 0; i < point_groups_.size(); ++i) {
      const FragmentInput input = {.uniforms = uniforms_,
                                   .material = material_,
                                   .points = point_groups_[i],
                                   .cached_varyings = &varyings_[i]};
      texels_[i] = pixelstep::sample_texture(texture, sampler, input.get_uv(),
                                             derivatives_ ? mip_levels_[i] : 0);
    }
  }

  template <class T>
  using PerGroup = UninitializedArray<T, Shader::max_batch_size>;

  const Uniforms& uniforms_;
  const Material& material_;
  std::span<const SurfacePoint4> point_groups_;
  const BarycentricDerivatives* derivatives_;
  PerGroup<Varyings> varyings_;
  PerGroup<Float4> mip_levels_;
  PerGroup<Color4> texels_;
  PerGroup<Vec4x4> base_colors_;
};

template <auto shader, ShaderInputs inputs>
[[gnu::flatten]] void run_shader(const Uniforms& uniforms,
                                 std::span<const SurfacePoint4> point_groups,
                                 const BarycentricDerivatives* derivatives, Color4* colors) {
  const Mesh& mesh = *uniforms.mesh;
  for (size_t first = 0; first < point_groups.size();) {
    const auto groups = point_groups.subspan(first);
    const BarycentricDerivatives* const group_derivatives =
        derivatives ? derivatives + first : nullptr;
    const uint32_t material_index = gather_material_indices(mesh, groups.front().primitive).x;
    const size_t count = count_leading_groups(mesh, groups, material_index);
    if (count == 0) [[unlikely]] {
      colors[first++] = FragmentStage{shader}(uniforms, groups.front(), group_derivatives);
      continue;
    }
    FragmentBatch(uniforms, mesh.materials[material_index], groups.first(count), group_derivatives)
        .template shade<shader, inputs>(colors + first);
    first += count;
  }
}

template <auto vertex_shader>
[[gnu::flatten]] void run_vertex_shader(const Uniforms& uniforms, std::span<const Vertex> vertices,
                                        Float4* outputs) {
  for (size_t first = 0; first < vertices.size(); first += lane_count) {
    const auto get_vertex = [&](int lane) -> const Vertex& {
      return vertices[std::min(first + lane, vertices.size() - 1)];
    };
    Vec3x4 position =
        gather([&](int lane) { return get_vertex(lane).load_position_and_u(); }).xyz();
    Vec3x4 normal = gather([&](int lane) { return get_vertex(lane).load_normal_and_v(); }).xyz();
    if (uniforms.has_transform) {
      position = uniforms.to_shading_space(position);
      normal = normalize(uniforms.normal_to_shading_space(normal));
    }
    const Vec4x4 results = transpose(vertex_shader(uniforms, position, normal));
    std::memcpy(outputs + first, &results, sizeof results);
  }
}

/// `name` must equal the name of the `shader` function.
template <auto shader, ShaderInputs inputs = ShaderInputs{}>
constexpr Shader make_shader(std::string_view name,
                             decltype(Shader::shade_vertices) shade_vertices = nullptr) {
  return {name, shader, run_shader<shader, inputs>, shade_vertices};
}

constexpr ShaderInputs albedo = {.albedo = true};
constexpr ShaderInputs varyings_and_albedo = {.varyings = true, .albedo = true};

constexpr std::array shader_table = {
    make_shader<shaders::wireframe>(listing("wireframe")),
    make_shader<shaders::faces>(listing("faces")),
    make_shader<shaders::unlit, albedo>(listing("unlit")),
    make_shader<shaders::flat, albedo>(listing("flat")),
    make_shader<shaders::gouraud, albedo>(listing("gouraud"),
                                          run_vertex_shader<shaders::light_vertex>),
    make_shader<shaders::phong, varyings_and_albedo>(listing("phong")),
    make_shader<shaders::normals>(listing("normals")),
    make_shader<shaders::depth>(listing("depth")),
    make_shader<shaders::uv>(listing("uv")),
};

}  // namespace

std::span<const Shader> get_shaders() { return shader_table; }

const Shader* find_shader(std::string_view name) {
  const auto found = std::ranges::find(shader_table, name, &Shader::name);
  return found == shader_table.end() ? nullptr : &*found;
}

}  // namespace pixelstep
