#include "lessons/lighting/lighting_lesson.hpp"

#include "core/float_color.hpp"
#include "core/text.hpp"
#include "lessons/common/direction.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/common/panes.hpp"
#include "mistakes/lighting_mistakes.hpp"
#include "pipeline/tile_renderer.hpp"
#include "scene/shapes.hpp"

namespace pixelstep {
namespace {

constexpr Color background_color = from_hex(0x14181F);
constexpr int thumbnail_size = 128;

/// The sphere's radius, as a fraction of the image's shorter side.
constexpr double sphere_radius = 0.38;

/// Returns the normal of the sphere at `position` in an image of `size`. Outside the sphere, z is 0
/// and the vector is longer than 1.
Vec3 compute_sphere_normal(Point position, Point size) {
  const auto [x, y] = (position - size / 2) / (sphere_radius * std::min(size.x, size.y));
  return to_vec3(Point3{x, -y, std::sqrt(std::max(0.0, 1 - x * x - y * y))});
}

/// Draws the sphere in the colors that `shade` returns for its normals.
void draw_sphere(ImageView image, auto shade) {
  const Point size = {1.0 * image.width, 1.0 * image.height};
  for (const Pixel pixel : image.bounds()) {
    const Vec3 normal = compute_sphere_normal({pixel.x + 0.5, pixel.y + 0.5}, size);
    image[pixel] = normal.z > 0 ? to_color(shade(normal)) : background_color;
  }
}

Vec3 normalize_or_forward(Point3 vector) {
  return length(vector) > 0 ? to_vec3(normalize(vector)) : Vec3{0, 0, 1};
}

}  // namespace

Vec3 LightingLesson::light_normal(Vec3 normal, auto&& probe) const {
  return shaders::LightingMistakes::visit(
      mistake_, [&]<class Policy>(Policy) { return light_point<Policy>(normal, setup_, probe); });
}

void LightingLesson::configure(const ParameterState& state) {
  setup_ = {.to_light = to_vec3(angles_to_direction(state.get(keys::light))),
            .albedo = to_vec3(state.get(lighting_keys::albedo) / 255),
            .specular_color = to_vec3(state.get(lighting_keys::specular) / 255),
            .shininess = state.get(lighting_keys::shininess)};
  normal_ = normalize_or_forward(state.get(lighting_keys::normal));
  mistake_ = state.get_choice_index(keys::mistake);
  grid_size_ = get_grid_size(state);
  light_handle_ = make_light_handle(state);
  light_handle_.position =
      Rect{0, 0, grid_size_.x, grid_size_.y}.clamp_point(light_handle_.position);
  render_term_images();
  render_shading_images();
  ++version_;
}

void LightingLesson::render_term_images() {
  for (int index = 0; Image& image : term_images_) {
    const auto term = static_cast<LightingTerm>(index++);
    image.resize(thumbnail_size, thumbnail_size);
    draw_sphere(image.get_view(), [&](Vec3 normal) {
      Vec3 term_color;
      light_normal(normal, [&](const TermAdded& event) {
        term_color = event.term_color;
        return event.term == term;
      });
      return term_color;
    });
  }
}

/// Draws a coarse mesh with the pipeline's three lit shaders.
void LightingLesson::render_shading_images() {
  Mesh mesh = make_sphere(200);
  mesh.materials[0] = {
      .diffuse = setup_.albedo, .specular = setup_.specular_color, .shininess = setup_.shininess};
  constexpr double distance = 3;
  const double fov_y = 2 * std::atan(0.5 / sphere_radius / distance) / to_radians(1.0);
  PipelineState pipeline_state = {.view_setup = {.camera = {.eye = {0, 0, distance},
                                                            .fov_y = fov_y,
                                                            .projection = Projection::orthographic},
                                                 .light_direction = to_point3(setup_.to_light)}};
  BinnedDraw draw;
  for (int index = 0; const std::string_view shader : {"flat", "gouraud", "phong"}) {
    pipeline_state.shader = find_shader(shader);
    Framebuffer framebuffer(thumbnail_size, thumbnail_size);
    framebuffer.clear(background_color);
    draw.prepare(mesh, pipeline_state, thumbnail_size, thumbnail_size, /*thread_count=*/1);
    render_tiled(framebuffer.get_target(), draw);
    shading_images_[index++] = std::move(framebuffer.image);
  }
}

void LightingLesson::run(ImageView image, StepController& controller) {
  if (controller.is_count_only()) return controller.skip_steps(term_count);
  if (!controller.is_stopped()) {
    light_normal(normal_, StepProbe{controller, [&](const TermAdded& event, SourceLocation source) {
                                      return controller.report_step(
                                          {}, true, source, [&] { return explain_term(event); });
                                    }});
  }
  // Every pixel has as many terms as the explained point.
  const int added_count = controller.get_step_count();
  draw_sphere(image, [&](Vec3 normal) {
    if (added_count == 0) return Vec3{};
    return light_normal(normal, [&](const TermAdded& event) {
      return static_cast<int>(event.term) + 1 == added_count;
    });
  });
}

Vec3 LightingLesson::get_half_vector() const {
  return normalize_or_forward(to_point3(setup_.to_light + setup_.to_eye));
}

Explanation LightingLesson::explain_initial_state(int /*step_count*/) const {
  Explanation explanation;
  explanation.add_row("N, view").add_text("normal", format_vec3(normal_));
  explanation.add_row("L, view").add_text("to_light", format_vec3(setup_.to_light));
  explanation.narration =
      "The point has no light yet. N is its normal, L points to the light and V to the eye. Step "
      "to add three terms.";
  return explanation;
}

Explanation LightingLesson::explain_term(const TermAdded& event) const {
  const float n_dot_l = dot(normal_, setup_.to_light);
  const float n_dot_h = dot(normal_, get_half_vector());
  Explanation explanation = explain_initial_state(term_count);
  if (event.term == LightingTerm::specular)
    explanation.add_row("H, view").add_text("half_vector", format_vec3(get_half_vector()));
  explanation.add_row("Cosines").add_number("n_dot_l", n_dot_l, "N·L");
  if (event.term == LightingTerm::specular) explanation.add_number("n_dot_h", n_dot_h, "N·H");
  constexpr std::array<std::string_view, term_count> term_names = {"ambient", "diffuse",
                                                                   "specular"};
  explanation.add_row("Term")
      .add_text("term", term_names[static_cast<size_t>(event.term)])
      .add_number("intensity", event.intensity, " ")
      .add_color("color", to_color(event.color));

  std::string& text = explanation.narration;
  if (event.term == LightingTerm::ambient) {
    text = format_text(
        "The ambient term stands for light scattered by the surroundings: {} of the albedo, "
        "everywhere.",
        event.intensity);
  } else if (n_dot_l <= 0) {
    text = format_text("The surface faces away from the light (N·L is {}), and the {} term is {}.",
                       n_dot_l, term_names[static_cast<size_t>(event.term)], event.intensity);
  } else if (event.term == LightingTerm::diffuse) {
    text = format_text(
        "The diffuse term follows N·L = {}, the cosine of the light's angle. It adds {} of the "
        "albedo.",
        n_dot_l, event.intensity);
  } else {
    text = format_text(
        "The specular term is N·H = {} to the power {}, the shininess. It adds {} of the specular "
        "color.",
        n_dot_h, setup_.shininess, event.intensity);
  }
  text += format_text(" The point is now {}.", format_hex_color(to_color(event.color)));
  return explanation;
}

Point LightingLesson::project_normal(Vec3 normal) const {
  return grid_size_ / 2 +
         Point{normal.x, -normal.y} * (sphere_radius * std::min(grid_size_.x, grid_size_.y));
}

std::vector<DragHandle> LightingLesson::get_handles() const {
  const Point away_from_light = {-setup_.to_light.x - normal_.x,
                                 setup_.to_light.y + normal_.y + 0.01};
  return {light_handle_,
          {lighting_keys::normal, project_normal(normal_), ColorRole::text, grid_size_.y / 48,
           away_from_light, "point"}};
}

void LightingLesson::move_handle(const DragHandle& handle, Point to, ParameterState& state) const {
  if (handle.name == keys::light.name) return move_light(to, state);
  state.set(lighting_keys::normal, to_point3(normalize(compute_sphere_normal(to, grid_size_))));
}

bool LightingLesson::on_click(Pixel pixel, ParameterState& state) {
  const Vec3 normal = compute_sphere_normal({pixel.x + 0.5, pixel.y + 0.5}, grid_size_);
  if (normal.z > 0) state.set(lighting_keys::normal, to_point3(normal));
  return true;
}

}  // namespace pixelstep
