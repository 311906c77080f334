#include "lessons/model/lesson_links.hpp"

#include "core/text.hpp"
#include "lessons/common/keys_3d.hpp"
#include "lessons/common/return_link.hpp"

namespace pixelstep {
namespace {

std::string format_list(std::initializer_list<double> numbers, int decimals) {
  std::string text;
  for (const double number : numbers)
    text += (text.empty() ? "" : ",") + format_number(number, decimals);
  return text;
}

std::string format_color(Vec3 color) {
  const auto to_byte = [](float value) { return std::clamp(255.0 * value, 0.0, 255.0); };
  return format_list({to_byte(color.x), to_byte(color.y), to_byte(color.z)}, 2);
}

bool is_shaded_triangle(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry) {
  return entry.fragment && entry.primitive < binned_draw.get_mesh().triangle_count;
}

}  // namespace

std::string make_texture_query(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry,
                               Pixel pixel, const ParameterState& state) {
  if (!is_shaded_triangle(binned_draw, entry) || !entry.fragment->texture_lookup) return "";
  const Mesh& mesh = binned_draw.get_mesh();
  const Material& material = mesh.get_material(entry.primitive);
  const RasterConventions& conventions = binned_draw.get_state().conventions;
  const Point grid = get_grid_size(state);
  // The lesson `texture` samples pixel centers, with y down.
  const auto convert_position = [&](Point position) {
    return conventions.y_up ? Point{position.x, grid.y - position.y} : position;
  };
  const double sample_shift = conventions.sample == SamplePosition::corner ? 0.5 : 0;

  std::string triangle_query;
  binned_draw.for_each_screen_triangle(entry.draw_index, [&](const ScreenTriangle& triangle) {
    const auto [a, b, c] = triangle.get_positions();
    if (a != entry.vertices.a || b != entry.vertices.b || c != entry.vertices.c) return;
    const Triple<Vec3> barycentrics = triangle.clip_barycentrics
                                          ? *triangle.clip_barycentrics
                                          : Triple<Vec3>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const auto get_w = [&](int i) {
      return std::clamp<double>(triangle.vertices.a.inverse_w / triangle.vertices[i].inverse_w,
                                1e-5, 1e6);
    };
    triangle_query = "w=" + format_list({get_w(0), get_w(1), get_w(2)}, 6);
    for (int i = 0; const std::string_view name : {"a", "b", "c"}) {
      const SurfacePoint4 point = {static_cast<int32_t>(entry.primitive),
                                   broadcast(barycentrics[i]), 0};
      const Vec2x4 uv = FragmentInput{binned_draw.get_uniforms(), material, point}.get_uv();
      const FixedPoint2 position = entry.vertices[i++];
      const auto [x, y] =
          convert_position(Point{1.0 * position.x, 1.0 * position.y} / subpixel_scale +
                           Point{sample_shift, sample_shift});
      triangle_query += format_text("&{}={}&uv-{}={}", name, format_list({x, y}, 4), name,
                                    format_list({uv.x.x, uv.y.x}, 7));
    }
  });

  // The zoom shows about 48 pixels around the selected one.
  const Point center = convert_position({pixel.x + 0.5, pixel.y + 0.5});
  const double zoom = std::max(1.0, std::min(grid.x, grid.y) / 48);
  const Point pan = zoom > 1 ? center - grid / 2 : Point{};
  const std::string& model = state.get_text(keys::model);
  return format_text(
      "lesson=texture&image={}&material={}&filter={}&wrap={}&grid={}&{}&pixel={}&zoom={}&pan={}&"
      "step=end&{}",
      model == "file" ? "model" : model, &material - mesh.materials.data(),
      state.get_text(keys::filter), material.wrap == WrapMode::clamp ? "clamp" : "repeat",
      state.get_text(keys::grid), triangle_query,
      format_list({std::floor(center.x), std::floor(center.y)}, 0), zoom,
      format_list({pan.x, pan.y}, 1), format_back_parameter(state));
}

std::string make_lighting_query(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry,
                                const ParameterState& state) {
  const std::string_view shader = binned_draw.get_state().shader->name;
  if (!is_shaded_triangle(binned_draw, entry) ||
      (shader != "flat" && shader != "gouraud" && shader != "phong"))
    return "";
  const FragmentLighting& lighting = entry.fragment->lighting;
  const Material& material = binned_draw.get_mesh().get_material(entry.primitive);

  // The lesson `lighting` has V along +z. Rotating into that frame preserves all angles.
  const Vec3 screen_up = to_vec3(get_linear_row(binned_draw.get_uniforms().shading_to_clip, 1));
  const Vec3 right = normalize(cross(screen_up, lighting.to_eye));
  const Vec3 up = cross(lighting.to_eye, right);
  const auto to_view = [&](Vec3 vector) {
    return Point3{dot(vector, right), dot(vector, up), dot(vector, lighting.to_eye)};
  };
  const Point3 normal = normalize(to_view(lighting.normal));
  const auto [x, y, z] = to_view(lighting.to_light);
  const Point light = Point{std::atan2(x, z), std::atan2(y, std::hypot(x, z))} / to_radians(1.0);
  return format_text(
      "lesson=lighting&normal={}&light={}&albedo={}&specular={}&shininess={}&step=end&{}",
      format_list({normal.x, normal.y, normal.z}, 5), format_list({light.x, light.y}, 3),
      format_color(lighting.albedo), format_color(material.specular),
      std::min(material.shininess, 1000), format_back_parameter(state));
}

}  // namespace pixelstep
