#include "scene/shapes.hpp"

#include <numbers>

namespace pixelstep {
namespace {

#include "teapot.inc"

constexpr double two_pi = 2 * std::numbers::pi;

struct GridVertex {
  Point3 position;
  Point3 normal;
};

/// Appends a grid of quads with u and v in [0, 1]. Viewed from the front, u increases to the right
/// and v upward. `make_column_evaluator(u)` returns a function that maps a row index to its vertex.
void add_quad_grid(Mesh& mesh, int column_count, int row_count, auto make_column_evaluator) {
  const uint32_t first_vertex = mesh.vertices.size();
  mesh.vertices.reserve(first_vertex + static_cast<size_t>(column_count + 1) * (row_count + 1));
  mesh.primitives.reserve(mesh.triangle_count += 2 * column_count * row_count);
  for (int column = 0; column <= column_count; ++column) {
    const double u = static_cast<double>(column) / column_count;
    const auto evaluate_row = make_column_evaluator(u);
    for (int row = 0; row <= row_count; ++row) {
      const auto [position, normal] = evaluate_row(row);
      mesh.vertices.push_back({to_vec3(position), static_cast<float>(u), to_vec3(normal),
                               to_float(row) / to_float(row_count)});
      mesh.bounds.expand(position);
      if (column == 0 || row == 0) continue;
      const uint32_t right = first_vertex + column * (row_count + 1) + row - 1;
      const uint32_t left = right - row_count - 1;
      const auto get_position = [&](uint32_t index) {
        return to_point3(mesh.vertices[index].position);
      };
      for (const TriangleIndices indices :
           {TriangleIndices{left, right, right + 1}, {left, right + 1, left + 1}}) {
        mesh.primitives.push_back(indices);
        mesh.accumulate_area(get_position(indices[0]), get_position(indices[1]),
                             get_position(indices[2]));
      }
    }
  }
}

/// Converts `fraction` of a revolution to radians. 1 maps to 0, so both sides of a seam have
/// identical positions.
double fraction_to_angle(double fraction) { return fraction < 1 ? fraction * two_pi : 0; }

/// Returns the row count that yields about `triangle_count` triangles in a grid with
/// `columns_per_row` times as many columns as rows.
int compute_row_count(int triangle_count, int columns_per_row) {
  return std::max(
      3, static_cast<int>(std::lround(std::sqrt(triangle_count / (2.0 * columns_per_row)))));
}

/// Returns (cos, sin) of `segment_count` + 1 evenly spaced angles from 0 to `fraction` of a
/// revolution.
std::vector<Point> sample_unit_arc(int segment_count, double fraction) {
  std::vector<Point> points;
  for (int i = 0; i <= segment_count; ++i) {
    const double angle = fraction_to_angle(fraction * i / segment_count);
    points.push_back({std::cos(angle), std::sin(angle)});
  }
  return points;
}

/// Generates a two-color checkerboard with light borders. If `has_arrows`, each tile has a triangle
/// that points up.
std::shared_ptr<const Texture> make_tile_texture(bool has_arrows) {
  constexpr int texture_size = 512;
  constexpr int tile_size = 128;
  std::vector<Color> pixels;
  for (const auto [x, y] : Rect2i{0, 0, texture_size, texture_size}) {
    const int center_distance = std::max(std::abs(2 * (x % tile_size) + 1 - tile_size),
                                         std::abs(2 * (y % tile_size) + 1 - tile_size));
    const Color base_color =
        from_hex((x / tile_size + y / tile_size) % 2 == 0 ? 0x2A8FBD : 0xF2A541);
    const Color shaded_color = blend(base_color, black, static_cast<uint32_t>(y % tile_size / 2));
    const uint32_t border_alpha = std::clamp((center_distance - (tile_size - 16)) * 32, 0, 255);
    const int arrow_distance =
        std::min(y % tile_size - 34 - std::abs(2 * (x % tile_size) + 1 - tile_size),
                 2 * (88 - y % tile_size));
    const uint32_t arrow_alpha = has_arrows ? std::clamp(arrow_distance * 80, 0, 255) : 0;
    pixels.push_back(blend(shaded_color, from_hex(0xF5F0E6), std::max(border_alpha, arrow_alpha)));
  }
  return std::make_shared<Texture>(texture_size, texture_size, pixels);
}

}  // namespace

Mesh make_cube() {
  constexpr std::array<Point3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Mesh mesh;
  for (int face_index = 0; face_index < 6; ++face_index) {
    const double sign = face_index < 3 ? 1 : -1;
    const Point3 normal = axes[face_index % 3] * sign;
    const Point3 up = face_index % 3 == 1 ? axes[2] * -sign : axes[1];
    add_quad_grid(mesh, 1, 1, [&](double u) {
      return [=](int row) {
        return GridVertex{normal + cross(up, normal) * (2 * u - 1) + up * (2 * row - 1), normal};
      };
    });
    const auto [red, green, blue] = to_vec3(Point3{0.6, 0.6, 0.6} + normal * 0.35);
    mesh.colors.insert(mesh.colors.end(), 4, Float4{red, green, blue, 0});
  }
  return mesh;
}

Mesh make_tiled_cube() {
  Mesh mesh = make_cube();
  mesh.colors.clear();
  mesh.materials[0].texture = make_tile_texture(true);
  return mesh;
}

Mesh make_sphere(int triangle_count) {
  const int row_count = compute_row_count(triangle_count, 2);
  std::vector<Point> meridian = sample_unit_arc(row_count, 0.5);
  meridian.back().y = 0;
  Mesh mesh;
  add_quad_grid(mesh, 2 * row_count, row_count, [&](double u) {
    return [&, x = std::sin(fraction_to_angle(u)), z = std::cos(fraction_to_angle(u))](int row) {
      const auto [cos_polar, sin_polar] = meridian[row];
      const Point3 point = {sin_polar * x, -cos_polar, sin_polar * z};
      return GridVertex{point, point};
    };
  });
  mesh.materials[0].diffuse = {0.3f, 0.6f, 0.85f};
  return mesh;
}

Mesh make_knot(int triangle_count) {
  const auto evaluate_curve = [](double t) {
    const double radius = (2 + std::cos(3 * t)) * 0.27;
    return Point3{radius * std::sin(2 * t), radius * std::cos(2 * t), std::sin(3 * t) * 0.27};
  };
  const int row_count = compute_row_count(triangle_count, 8);
  const std::vector<Point> circle = sample_unit_arc(row_count, 1);
  Mesh mesh;
  add_quad_grid(mesh, std::max(24, triangle_count / (2 * row_count)), row_count, [&](double u) {
    const double t = fraction_to_angle(u);
    const Point3 tangent = evaluate_curve(t + 1e-4) - evaluate_curve(t - 1e-4);
    // The tangent is never parallel to z, so this frame never flips.
    const Point3 binormal = normalize(cross(tangent, Point3{0, 0, 1}));
    const Point3 up = normalize(cross(binormal, tangent));
    return [&circle, binormal, up, center = evaluate_curve(t)](int row) {
      const Point3 normal = binormal * circle[row].x + up * circle[row].y;
      return GridVertex{center + normal * 0.17, normal};
    };
  });
  mesh.materials[0].texture = make_tile_texture(false);
  mesh.materials[0].uv_scale = {14, 2};
  return mesh;
}

Mesh make_teapot() {
  const float max_position = std::ranges::max(teapot_positions);
  MeshArrays arrays;
  for (const float value : teapot_positions) arrays.positions.push_back(0.9 * value / max_position);
  arrays.indices.assign(std::begin(teapot_indices), std::end(teapot_indices));
  Mesh mesh = *make_mesh(arrays);
  mesh.materials[0].diffuse = {0.85f, 0.45f, 0.3f};
  return mesh;
}

}  // namespace pixelstep
