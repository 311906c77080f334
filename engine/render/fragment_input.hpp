// The inputs of a fragment shader. All vectors are in shading space (see `Uniforms`).
#pragma once

#include "render/uniforms.hpp"

namespace pixelstep {

/// Four surface points of a mesh, produced by rasterization or ray intersection.
struct SurfacePoint4 {
  Int4 primitive;
  Vec3x4 barycentrics;  ///< one per vertex of the primitive; they sum to 1
  Mask is_back_face;    ///< active where the triangle is back-facing
};

/// The change of the second and third barycentric coordinates from a pixel to its right neighbor,
/// and to the next row. It determines the pixel's footprint in a texture.
struct BarycentricDerivatives {
  Vec2x4 per_x;
  Vec2x4 per_y;
};

/// Vertex attributes interpolated with the barycentric coordinates.
struct Varyings {
  Vec4x4 position_and_u;
  Vec4x4 normal_and_v;
};

// Inlining everything lets the compiler eliminate common subexpressions between accessors.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)

/// Attributes are evaluated on demand, so a shader computes only those that it reads.
struct FragmentInput {
  const Uniforms& uniforms;
  const Material& material;
  const SurfacePoint4& points;
  Texture::VFlipFunction v_flip = flip_v;
  const BarycentricDerivatives* derivatives = nullptr;  ///< if null, mip level 0 is sampled
  /// True if all four points are on one primitive, which enables a faster path with identical
  /// results.
  bool is_single_primitive = false;
  // Precomputed results of `interpolate_varyings` and `get_base_color`, or null.
  const Varyings* cached_varyings = nullptr;
  const Vec4x4* cached_base_color = nullptr;

  Varyings interpolate_varyings() const { return {get_position_and_u(), get_normal_and_v()}; }

  Vec3x4 get_position() const { return get_position_and_u().xyz(); }

  /// Returns the interpolated unit normal, negated on back faces.
  Vec3x4 get_normal() const { return face_forward(get_normal_and_v().xyz()); }

  /// Returns the triangle's geometric unit normal, negated on back faces.
  Vec3x4 get_face_normal() const {
    const Vec3x4 a = get_vertex_position(0);
    const Vec3x4 normal = cross(get_vertex_position(1) - a, get_vertex_position(2) - a);
    return face_forward(uniforms.is_mirrored ? -normal : normal);
  }

  Vec3x4 get_vertex_position(int vertex_slot) const {
    return transform(gather_position_and_u(vertex_slot), uniforms.to_shading_space).xyz();
  }

  Vec3x4 get_vertex_normal(int vertex_slot) const {
    return face_forward(
        transform(gather_normal_and_v(vertex_slot), uniforms.normal_to_shading_space).xyz());
  }

  Vec2x4 get_uv() const {
    return {get_position_and_u().w * material.uv_scale.x + material.uv_offset.x,
            get_normal_and_v().w * material.uv_scale.y + material.uv_offset.y};
  }

  UvDerivatives get_uv_derivatives() const {
    if (!derivatives) return {};
    const auto get_vertex_uv = [&](int slot) {
      return Vec2x4{gather_scalar(slot, &Vertex::u), gather_scalar(slot, &Vertex::v)};
    };
    const Vec2x4 a = get_vertex_uv(0);
    const Vec2x4 a_to_b = get_vertex_uv(1) - a;
    const Vec2x4 a_to_c = get_vertex_uv(2) - a;
    const auto apply_chain_rule = [&](Vec2x4 change) {
      const auto [u, v] = a_to_b * change.x + a_to_c * change.y;
      return Vec2x4{u * material.uv_scale.x, v * material.uv_scale.y};
    };
    return {apply_chain_rule(derivatives->per_x), apply_chain_rule(derivatives->per_y)};
  }

  Sampler get_sampler() const { return {uniforms.filter, material.wrap, v_flip}; }

  /// Returns the mip level of the material's texture, which must not be null.
  Float4 get_mip_level() const {
    return derivatives ? compute_mip_level(*material.texture, get_uv_derivatives()) : 0;
  }

  /// Samples the material's texture, which must not be null.
  Color4 sample_texture() const {
    return pixelstep::sample_texture(*material.texture, get_sampler(), get_uv(), get_mip_level());
  }

  /// Returns the interpolated vertex color. The mesh must have vertex colors.
  Vec3x4 get_vertex_color() const {
    return interpolate_attribute([&](uint32_t index) { return uniforms.mesh->colors[index]; })
        .xyz();
  }

  /// Returns the albedo in x, y and z, and the opacity in w. `texels` is the result of
  /// `sample_texture`, if the material has a texture.
  Vec4x4 compute_base_color(Color4 texels) const {
    Vec3x4 color = broadcast(material.diffuse);
    Float4 alpha = uniforms.opacity * material.opacity;
    if (!uniforms.mesh->colors.empty()) color = modulate_color(color, get_vertex_color());
    if (material.texture) {
      color = modulate_color(color, unpack_color(texels));
      if (material.has_alpha_map) {
        const Float4 texel_alpha = extract_byte_as_float(texels, 3) * (1.0f / 255);
        if (material.texture->is_premultiplied()) color = color / max(texel_alpha, 1.0f / 255);
        alpha *= texel_alpha;
      }
    }
    return {color.x, color.y, color.z, alpha};
  }

  Vec4x4 get_base_color() const {
    if (cached_base_color) return *cached_base_color;
    return compute_base_color(material.texture ? sample_texture() : 0);
  }

  /// Returns the product of the material's diffuse color, the vertex color and the texture color.
  Vec3x4 get_albedo() const { return get_base_color().xyz(); }

  /// Returns the opacity, in [0, 1].
  Float4 get_alpha() const { return get_base_color().w; }

  /// Returns the output of the shader's vertex stage, which must have run.
  Vec4x4 get_vertex_output(int vertex_slot) const {
    return gather_attribute(vertex_slot,
                            [&](uint32_t index) { return uniforms.vertex_outputs[index]; });
  }

  Vec3x4 get_light_direction() const { return broadcast(uniforms.to_light); }

  Vec3x4 get_view_direction(const Vec3x4& point) const {
    return uniforms.get_view_direction(point);
  }

  /// Returns the distance from the camera plane.
  Float4 get_view_distance() const {
    return dot(get_position() - broadcast(uniforms.eye), broadcast(uniforms.forward));
  }

  /// Returns the width of a pixel at the point's distance, in shading units.
  Float4 get_pixel_size() const {
    return (uniforms.is_perspective ? get_view_distance() : 1) * uniforms.pixel_size;
  }

  static Vec3x4 modulate_color(const Vec3x4& color, const Vec3x4& factor) {
    return {color.x * factor.x, color.y * factor.y, color.z * factor.z};
  }

  /// Converts `colors` to RGB components in [0, 1].
  static Vec3x4 unpack_color(Color4 colors) {
    return Vec3x4{extract_byte_as_float(colors, 0), extract_byte_as_float(colors, 1),
                  extract_byte_as_float(colors, 2)} *
           (1.0f / 255);
  }

 private:
  const TriangleIndices& get_indices(int lane) const {
    return uniforms.mesh->primitives[points.primitive[lane]];
  }
  const Vertex& get_vertex(uint32_t index) const { return uniforms.mesh->vertices[index]; }

  /// Gathers the 4-component attribute `fetch(vertex_index)` of vertex `vertex_slot` (0 to 2) of
  /// each lane's primitive.
  Vec4x4 gather_attribute(int vertex_slot, auto fetch) const {
    if (!is_single_primitive)
      return gather([&](int lane) { return fetch(get_indices(lane)[vertex_slot]); });
    const Float4 values = fetch(get_indices(0)[vertex_slot]);
    return {values.x, values.y, values.z, values.w};
  }

  /// Interpolates the 4-component attribute `fetch(vertex_index)` with the barycentric coordinates.
  Vec4x4 interpolate_attribute(auto fetch) const {
    if (is_single_primitive) {
      const auto [a, b, c] = points.barycentrics;
      return gather_attribute(0, fetch) * a + gather_attribute(1, fetch) * b +
             gather_attribute(2, fetch) * c;
    }
    return gather([&](int lane) {
      const auto [a, b, c] = get_indices(lane);
      const Vec3 barycentrics = extract_lane(points.barycentrics, lane);
      return fetch(a) * barycentrics.x + fetch(b) * barycentrics.y + fetch(c) * barycentrics.z;
    });
  }

  Float4 gather_scalar(int vertex_slot, float Vertex::* member) const {
    const auto fetch = [&](int lane) { return get_vertex(get_indices(lane)[vertex_slot]).*member; };
    return is_single_primitive ? fetch(0) : Float4{fetch(0), fetch(1), fetch(2), fetch(3)};
  }

  Vec4x4 gather_position_and_u(int vertex_slot) const {
    return gather_attribute(
        vertex_slot, [&](uint32_t index) { return get_vertex(index).load_position_and_u(); });
  }
  Vec4x4 gather_normal_and_v(int vertex_slot) const {
    return gather_attribute(vertex_slot,
                            [&](uint32_t index) { return get_vertex(index).load_normal_and_v(); });
  }

  /// Converts the x, y and z of `attribute` from mesh space with `map`.
  Vec4x4 transform(const Vec4x4& attribute, const LinearMap& map) const {
    if (!uniforms.has_transform) return attribute;
    const auto [x, y, z] = map(attribute.xyz());
    return {x, y, z, attribute.w};
  }

  Vec4x4 get_position_and_u() const {
    if (cached_varyings) return cached_varyings->position_and_u;
    return transform(interpolate_attribute(
                         [&](uint32_t index) { return get_vertex(index).load_position_and_u(); }),
                     uniforms.to_shading_space);
  }
  Vec4x4 get_normal_and_v() const {
    if (cached_varyings) return cached_varyings->normal_and_v;
    return transform(interpolate_attribute(
                         [&](uint32_t index) { return get_vertex(index).load_normal_and_v(); }),
                     uniforms.normal_to_shading_space);
  }

  Vec3x4 face_forward(const Vec3x4& normal) const {
    return normal *
           (select(points.is_back_face, Float4(-1), Float4(1)) / max(length(normal), 1e-18f));
  }
};

#pragma clang attribute pop

}  // namespace pixelstep
