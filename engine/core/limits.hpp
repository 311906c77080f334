#pragma once

namespace pixelstep::limits {

/// Maximum width or height of a framebuffer, texture or image, in pixels.
inline constexpr int max_image_size = 8192;

/// Maximum of width × height × samples per pixel of a framebuffer. A sample takes 8 bytes.
inline constexpr int max_sample_count = 1 << 27;

/// Maximum absolute coordinate of a line endpoint or rectangle. Twice the product of two coordinate
/// differences fits in 64 bits.
inline constexpr int max_coordinate = 1'000'000'000;

/// Maximum absolute coordinate of a 2D triangle vertex. The change of an edge function across a
/// tile fits in 32 bits.
inline constexpr int max_vertex_coordinate = 16384;

/// Maximum total size of the files of one model, in bytes.
inline constexpr double max_model_bytes = 500e6;

/// Maximum total number of triangles, line segments and points in a mesh.
inline constexpr int max_primitive_count = 5'000'000;

/// Maximum number of positions in a mesh. Normals and texture coordinates have the same limit.
inline constexpr int max_vertex_count = 3 * max_primitive_count;

/// Maximum absolute coordinate of a mesh or camera. Distances fit in a float.
inline constexpr double max_mesh_coordinate = 1e30;

/// Maximum total texel count of a model: two textures of the maximum size.
inline constexpr int max_texel_count = 128 << 20;

}  // namespace pixelstep::limits
