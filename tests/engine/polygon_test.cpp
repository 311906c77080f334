#include "formats/obj/triangulation.hpp"

#include <doctest/doctest.h>

#include "formats/obj/sweep_triangulation.hpp"
#include "random.hpp"

namespace pixelstep {
namespace {

using Polygon2d = std::vector<Point>;

/// Checks that the triangulation has n - 2 triangles whose unsigned areas sum to the polygon's
/// area, which implies exact coverage.
void check_exact_coverage(const Polygon2d& outline, const Matrix4<double>& rotation = {}) {
  double area = 0;
  std::vector<Point3> polygon;
  for (size_t i = 0; i < outline.size(); ++i) {
    area += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
    polygon.push_back((rotation * Vector4<double>{outline[i].x, outline[i].y, 0, 1}).xyz());
  }
  std::vector<TriangleIndices> triangles;
  triangulate(polygon, triangles);
  CHECK(triangles.size() == outline.size() - 2);
  double covered_area = 0;
  for (const auto [a, b, c] : triangles)
    covered_area += std::abs(cross(outline[b] - outline[a], outline[c] - outline[a])) / 2;
  CHECK(covered_area == doctest::Approx(std::abs(area)).epsilon(1e-9));
}

Point polar_to_cartesian(double radius, double revolutions) {
  return Point{std::cos(to_radians(360 * revolutions)), std::sin(to_radians(360 * revolutions))} *
         radius;
}

TEST_CASE("polygons: random stars are covered exactly, in any plane and with either winding") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Polygon2d star(random.next_int(4, 40));
    for (size_t i = 0; i < star.size(); ++i)
      star[i] = polar_to_cartesian(random.next_double(1, 9), 1.0 * i / star.size());
    check_exact_coverage(star, Matrix4<double>::make_rotation(0, random.next_double(0, 7)) *
                                   Matrix4<double>::make_rotation(1, random.next_double(0, 7)));
  }
}

TEST_CASE("polygons: holes, slits, and duplicate and collinear vertices, from any start vertex") {
  for (Polygon2d outline : {
           Polygon2d{
               {0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
           Polygon2d{{0, 0}, {3, 0}, {3, 4}, {3, 0}, {6, 0}, {6, 6}, {0, 6}},
           Polygon2d{
               {0, 0}, {2, 0}, {2, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 2}, {2, 4}, {0, 4}, {0, 2}},
           Polygon2d{{0, 0}, {1, 1}, {2, 2}, {3, 3}},
       }) {
    for (size_t first_vertex = 0; first_vertex < outline.size(); ++first_vertex) {
      CAPTURE(outline.size());
      CAPTURE(first_vertex);
      check_exact_coverage(outline);
      check_exact_coverage({outline.rbegin(), outline.rend()});
      std::ranges::rotate(outline, outline.begin() + 1);
    }
  }
}

TEST_CASE("polygons: a comb and a spiral of 100,000 vertices") {
  constexpr int half_count = 50'000;
  Polygon2d comb = {{half_count, -1}, {0, -1}};
  Polygon2d spiral(2 * half_count);
  for (int i = 0; i < half_count; ++i) {
    comb.insert(comb.end(), {{1.0 * i, 0}, {i + 0.5, 9}});
    const double revolutions = i / 500.0;
    spiral[i] = polar_to_cartesian(revolutions + 1.5, revolutions);
    spiral[2 * half_count - 1 - i] = polar_to_cartesian(revolutions + 1, revolutions);
  }
  check_exact_coverage(comb);
  check_exact_coverage(spiral);
}

TEST_CASE("polygons: a large convex polygon has short edges, unlike a fan") {
  for (const size_t size : {65, 96, 127, 128, 129, 10'000}) {
    Polygon2d circle;
    std::vector<Point3> polygon;
    for (size_t i = 0; i < size; ++i) {
      circle.push_back(polar_to_cartesian(1, 1.0 * i / size));
      polygon.push_back({circle[i].x, circle[i].y, 0});
    }
    check_exact_coverage(circle);
    std::vector<TriangleIndices> triangles;
    triangulate(polygon, triangles);
    double edge_length = 0;
    for (const auto [a, b, c] : triangles) edge_length += length(circle[c] - circle[a]);
    CHECK(edge_length < to_radians(360.0) * std::log2(size));
  }
}

TEST_CASE("polygons: the plane sweep covers simple polygons, and survives any other") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Polygon2d star(seed == 0 ? 30'000 : random.next_int(4, 200));
    Polygon2d histogram = {{0, 0}, {20, 0}};
    Polygon2d scribble;
    for (size_t i = 0; i < star.size(); ++i)
      star[i] = polar_to_cartesian(random.next_double(1, 9), 1.0 * i / star.size());
    for (int x = 20; x >= 0; --x) {
      histogram.push_back({1.0 * x, 1.0 * random.next_int(1, 3)});
      scribble.push_back({1.0 * random.next_int(0, 9), 1.0 * random.next_int(0, 9)});
    }
    if (seed == 0) check_exact_coverage(star);
    for (const Polygon2d* outline : {&star, &histogram, &scribble}) {
      std::vector<TriangleIndices> triangles;
      const bool has_succeeded = triangulate_by_sweep(*outline, triangles);
      CHECK((has_succeeded || outline == &scribble));
      CHECK(triangles.size() == (has_succeeded ? outline->size() - 2 : 0));
    }
  }
}

TEST_CASE("polygons: a self-intersecting polygon still yields n - 2 triangles") {
  for (unsigned seed = 0; seed < 50; ++seed) {
    Random random(seed);
    std::vector<Point3> polygon(random.next_int(4, 500));
    for (Point3& vertex : polygon)
      vertex = {1.0 * random.next_int(0, 9), 1.0 * random.next_int(0, 9), 0};
    std::vector<TriangleIndices> triangles;
    triangulate(polygon, triangles);
    CHECK(triangles.size() == polygon.size() - 2);
  }
}

}  // namespace
}  // namespace pixelstep
