// Builds the actual and reference images from the parameters and the opened files.
#include "core/text.hpp"
#include "diagnose/input_image.hpp"
#include "lessons/common/orbit.hpp"
#include "lessons/compare/compare_lesson.hpp"
#include "lessons/compare/sample_scene.hpp"

namespace pixelstep {
namespace {

/// Returns whether `state` has all the values of `query`.
bool matches_query(const ParameterState& state, std::string_view query) {
  return std::ranges::all_of(split_text(query, "&"), [&](std::string_view assignment) {
    const auto name_and_value = split_text(assignment, "=");
    return state.get_text(name_and_value[0]) == name_and_value[1];
  });
}

const Mistake* find_model_sample(const ParameterState& state) {
  const auto found =
      std::ranges::find(model_mistakes, state.get(compare_keys::picture), &Mistake::name);
  return found == model_mistakes.end() ? nullptr : &*found;
}

bool has_scene(const ParameterState& state) {
  return std::ranges::any_of(
      std::to_array<std::string_view>(
          {keys::model, compare_keys::rects, compare_keys::triangles, compare_keys::lines}),
      [&](auto name) { return state.get_text(name) != "none"; });
}

std::vector<Color> parse_color_list(const ParameterState& state, Key<NumberList> key) {
  const NumberList values = state.get(key);
  std::vector<Color> colors;
  for (size_t i = 0; i < values.size(); i += 3) {
    colors.push_back(from_hex(
        static_cast<uint32_t>(values[i] * 0x10000 + values[i + 1] * 0x100 + values[i + 2])));
  }
  return colors;
}

void translate_shapes(SceneDescription& scene, Pixel offset) {
  const auto translate = [&](Pixel pixel) {
    const int limit = limits::max_coordinate;
    return Pixel{std::min(pixel.x + offset.x, limit), std::min(pixel.y + offset.y, limit)};
  };
  for (Rect2i& rect : scene.rects)
    rect = {rect.left + offset.x, rect.top + offset.y, rect.right + offset.x,
            rect.bottom + offset.y};
  for (Line& line : scene.lines) line = {translate(line.from), translate(line.to), line.tie_break};
  for (Triple<Point>& vertices : scene.triangles) {
    vertices = vertices.map([&](Point vertex) {
      const double limit = limits::max_vertex_coordinate;
      return Point{std::min(vertex.x + offset.x, limit), std::min(vertex.y + offset.y, limit)};
    });
  }
}

ViewSetup make_course_view(const ParameterState& state, const ModelSelection& model) {
  const Course course = state.get(compare_keys::course);
  const Projection projection = state.get(keys::projection);
  ViewSetup view = make_camera_view(
      state, model,
      projection == Projection::direct ||
          (course == Course::tinyrenderer && projection == Projection::orthographic));
  Camera& camera = view.camera;
  if (course == Course::gambetta && !camera.world_to_clip && state.get(camera_keys::eye)) {
    // That course is left-handed, and its view plane is square.
    camera.world_to_clip = Transform::make_scale({-1, 1, 1}) * camera.get_projection_matrix(1) *
                           camera.get_view_matrix();
  }
  return view;
}

void parse_shapes(const ParameterState& state, SceneDescription& scene) {
  const auto parse_integer_list = [&](Key<NumberList> key) {
    const NumberList values = state.get(key);
    return std::vector<int>(values.begin(), values.end());
  };
  for (const std::vector<int> values = parse_integer_list(compare_keys::rects);
       scene.rects.size() < values.size() / 4;) {
    const int* fields = &values[4 * scene.rects.size()];
    scene.rects.push_back({fields[0], fields[1], fields[0] + fields[2], fields[1] + fields[3]});
  }
  for (const std::vector<int> values = parse_integer_list(compare_keys::lines);
       scene.lines.size() < values.size() / 4;) {
    const int* fields = &values[4 * scene.lines.size()];
    scene.lines.push_back({{fields[0], fields[1]}, {fields[2], fields[3]}, scene.ties});
  }
  for (const auto& values = state.get_numbers(compare_keys::triangles);
       scene.triangles.size() < values.size() / 6;) {
    const double* fields = &values[6 * scene.triangles.size()];
    scene.triangles.push_back(
        {{fields[0], fields[1]}, {fields[2], fields[3]}, {fields[4], fields[5]}});
  }
  if (state.get(compare_keys::origin) == "center")
    translate_shapes(scene, {scene.grid.width() / 2, scene.grid.height() / 2});
  scene.depths = state.get(compare_keys::depths);
  scene.colors = parse_color_list(state, compare_keys::colors);
  if (std::vector<Color> vertex_colors = parse_color_list(state, compare_keys::corners);
      !vertex_colors.empty()) {
    vertex_colors.resize(3, Color{vertex_colors.back()});
    scene.vertex_colors = {vertex_colors[0], vertex_colors[1], vertex_colors[2]};
  }
}

SceneDescription parse_scene_description(const ParameterState& state, const ModelSelection& model) {
  SceneDescription scene = {.grid = get_grid_bounds(state),
                            .conventions = get_raster_conventions(state),
                            .ties = state.get(keys::ties),
                            .course = state.get(compare_keys::course),
                            .is_strict = state.get(compare_keys::strict)};
  scene.conventions.y_up = state.get(compare_keys::origin) != "top-left";
  for (const Color color : parse_color_list(state, compare_keys::background))
    scene.background = color;
  if (state.get_text(keys::model) == "none") {
    parse_shapes(state, scene);
    return scene;
  }
  scene.mesh = model.get_shared_mesh();
  scene.pipeline_state = {.view_setup = make_course_view(state, model),
                          .shader = find_shader(state.get_text(keys::shader)),
                          .cull = state.get(keys::cull),
                          .depth_test = state.get(keys::depth_test),
                          .conventions = scene.conventions};
  scene.pipeline_state.view_setup.filter = state.get(keys::filter);
  scene.viewport = get_viewport_rect(state);
  const std::string_view viewport = state.get_text(camera_keys::viewport);
  if (viewport == "fit") scene.viewport_fit = ViewportFit::scale_and_offset;
  // That course changes its viewport from lesson to lesson.
  if (viewport == "none" && scene.course == Course::tinyrenderer && scene.has_perspective())
    scene.viewport_fit = ViewportFit::centered_scale;
  return scene;
}

Image render_to_image(const SceneDescription& scene, std::string_view mistake_name = {}) {
  Image image(scene.grid.width(), scene.grid.height());
  render_scene_description(image.get_view(), scene, mistake_name);
  return image;
}

}  // namespace

void CompareLesson::set_files(const LoadedFiles& files) {
  if (files.image != files_.image || files.model != files_.model) diagnosis_key_.clear();
  files_ = files;
  model_.set_files(files);
}

void CompareLesson::on_files_opened(const LoadedFiles& opened_files, ParameterState& state) const {
  ModelSelection::on_files_opened(opened_files, state);
  state.set(keys::step, INFINITY);
  if (!opened_files.image) return;
  state.apply_query("picture=file&zoom=1&pan=0,0");
  // The sample's scene does not describe the user's image.
  if (matches_query(state, SAMPLE_COLORS) && !matches_query(state, SAMPLE_SHAPES))
    state.apply_query("colors=none&corners=none&background=none");
  const int scale = opened_files.image->width() / scene_.grid.width();
  const bool has_sample_size = opened_files.image->width() == scale * scene_.grid.width() &&
                               opened_files.image->height() == scale * scene_.grid.height();
  if (matches_query(state, SAMPLE_SCENE) && !has_sample_size) state.apply_query(EMPTY_SCENE);
  // A small image is often saved upscaled.
  if (has_scene(state) && detect_upscale_factor(*opened_files.image, scene_.grid) > 1) return;
  state.apply_query(
      format_text("grid={}x{}", opened_files.image->width(), opened_files.image->height()));
}

void CompareLesson::update_state(ParameterState& state) {
  const bool has_model =
      state.get_text(keys::model) != "none" || find_model_sample(state) != nullptr;
  if (has_model && matches_query(state, SAMPLE_SCENE)) state.apply_query(EMPTY_SCENE);
  if (!has_model && !has_scene(state) && state.get(compare_keys::picture) != "file")
    state.apply_query(SAMPLE_SCENE);
}

void CompareLesson::render_reference() { reference_ = render_to_image(scene_); }

void CompareLesson::configure(const ParameterState& state) {
  display_mode_ = state.get(compare_keys::view);
  std::string key;
  for (const Parameter& parameter : compare_info.parameters) {
    if (parameter.name != compare_keys::view.name) key += state.get_text(parameter.name) + "&";
  }
  if (std::exchange(diagnosis_key_, key) == key) return;

  sample_mistake_ =
      state.get_text(compare_keys::picture) == "file" ? "" : state.get_text(compare_keys::picture);
  scene_state_ = state;
  if (const Mistake* mistake = find_model_sample(state); mistake && !has_scene(state))
    scene_state_.apply_query(mistake->example_query);
  const bool has_model = scene_state_.get_text(keys::model) != "none";
  if (has_model) model_.configure(scene_state_);
  warning_text_ = has_model ? model_.get_warning_text() : "";
  scene_ = parse_scene_description(scene_state_, model_);
  error_text_ = has_model ? validate_explicit_camera(scene_state_, model_.get_mesh()) : "";
  if (!scene_.depths.empty() && scene_.depths.size() != scene_.triangles.size()) {
    error_text_ =
        format_text("\"depths\" must have one value for each of the {}, not {}.",
                    format_count(scene_.triangles.size(), "triangle"), scene_.depths.size());
    scene_.depths.clear();
  }
  render_reference();

  diagnosis_.reset();
  diff_pyramid_.clear();
  diff_counts_ = {};
  differing_indices_.clear();
  thumbnail_factor_ = 0;
  upscale_factor_ = 1;
  if (is_sample()) {
    // Like a file, a sample does not change with the selected conventions.
    ParameterState default_conventions = scene_state_;
    default_conventions.apply_query("origin=top-left&sample=center&edges=top-left&ties=strict");
    actual_ = fit_image_to_grid(
        render_to_image(parse_scene_description(default_conventions, model_), sample_mistake_),
        scene_.grid, is_y_up());
  } else if (files_.image) {
    actual_ = fit_image_to_grid(*files_.image, scene_.grid, is_y_up());
    upscale_factor_ = detect_upscale_factor(*files_.image, scene_.grid);
  } else {
    actual_ = Image(scene_.grid.width(), scene_.grid.height());
    return;
  }
  if (error_text_.empty()) diagnosis_.emplace(scene_, actual_);
}

bool CompareLesson::matches_grid_size() const {
  return is_sample() || (files_.image->width() == upscale_factor_ * scene_.grid.width() &&
                         files_.image->height() == upscale_factor_ * scene_.grid.height());
}

}  // namespace pixelstep
