#include "diagnose/diagnosis.hpp"

#include "diagnose/difference_summary.hpp"
#include "diagnose/mesh_diagnosis.hpp"
#include "diagnose/shape_diagnosis.hpp"
#include "diagnose/viewport_fit.hpp"

namespace pixelstep {

struct Diagnosis::Search {
  Search(SceneDescription stated_scene, Image image)
      : scene(std::move(stated_scene)), actual(std::move(image)), task(run()) {}

  Task run();
  Task fit_wireframe_viewport(Color background);

  SceneDescription scene;
  Image actual;
  ImageTraits traits;
  std::optional<MeshDiagnosis> mesh_diagnosis;
  std::optional<ShapeDiagnosis> shape_diagnosis;
  std::vector<CandidateCause> detected_conventions;
  DiagnosisResult result;
  int time_slice_count = 0;
  Task task;
};

/// Selects the permitted viewport that puts the most vertices on drawn pixels.
Task Diagnosis::Search::fit_wireframe_viewport(Color background) {
  MeshRasterizer rasterizer(scene);
  std::vector<CandidateCause> viewports;
  std::vector<CandidateCause> unused_mistakes;
  const ImageView image = actual.get_view();
  co_await list_viewport_causes(scene, rasterizer, image, background, viewports, unused_mistakes);
  const auto count_drawn_vertices = [&](const RendererModel& renderer) {
    int count = 0;
    const uint32_t triangle_count = scene.mesh->triangle_count;
    for (uint32_t triangle = 0; triangle < triangle_count; triangle += 1 + triangle_count / 5000) {
      const ProjectedPolygon polygon = rasterizer.project_triangle(triangle, renderer.mesh);
      for (int i = 0; i < polygon.vertex_count; ++i) {
        const auto [x, y] = polygon.vertices[i].position;
        if (!(x >= 0 && x < image.width && y >= 0 && y < image.height)) continue;
        count += image[{static_cast<int>(x), static_cast<int>(y)}] != background ? 1 : 0;
      }
    }
    return count;
  };
  RendererModel best_renderer = make_reference_model(scene);
  int best_count = count_drawn_vertices(best_renderer);
  const CandidateCause* best_viewport = nullptr;
  for (const CandidateCause& viewport : viewports) {
    const RendererModel renderer = Hypothesis{{}, {&viewport}}.make_renderer_model(scene);
    const int count = count_drawn_vertices(renderer);
    if (count <= best_count) continue;
    best_count = count;
    best_renderer = renderer;
    best_viewport = &viewport;
  }
  if (!best_viewport) co_return;
  scene.viewport = transform_viewport(scene, best_renderer.mesh.screen_transform);
  detected_conventions.push_back(*best_viewport);
}

Task Diagnosis::Search::run() {
  const Color background = find_border_color(actual.get_view());
  traits = measure_image_traits(actual.get_view(), background);
  co_await end_time_slice;
  if (scene.is_solid() && scene.pipeline_state.shader->name == "phong" && traits.is_wireframe()) {
    scene.pipeline_state.shader = find_shader("wireframe");
    detected_conventions.push_back(
        make_convention("shader=wireframe", "the image is a wireframe", [](RendererModel&) {}));
  }
  if (scene.is_solid()) {
    co_await mesh_diagnosis.emplace(scene, actual, traits, result).run();
    if (!result.hypotheses.empty()) {
      const Hypothesis correct = {{}, result.hypotheses[0].conventions};
      scene.viewport =
          transform_viewport(scene, correct.make_renderer_model(scene).mesh.screen_transform);
    }
  } else {
    if (scene.mesh && scene.viewport_fit != ViewportFit::none)
      co_await fit_wireframe_viewport(background);
    shape_diagnosis.emplace(scene, std::move(actual), traits, result);
    while (!shape_diagnosis->is_done()) {
      co_await end_time_slice;
      shape_diagnosis->run_time_slice();
    }
    if (result.needs_no_mistake()) {
      result.verdict = Verdict::right;
    } else if (!result.has_cause()) {
      co_await end_time_slice;
      result.details = summarize_difference(result.pixel_diffs, scene.grid);
    }
  }
  result.differing_pixel_count = static_cast<int>(std::ranges::count_if(
      result.pixel_diffs, [](PixelDiff diff) { return diff > PixelDiff::same; }));
  if (result.hypotheses.empty()) co_return;
  CauseList& conventions = result.hypotheses[0].conventions;
  for (const CandidateCause& convention : detected_conventions) conventions.push_back(&convention);
  if (!scene.is_strict || result.verdict != Verdict::right) co_return;
  for (const CandidateCause* convention : conventions) {
    if (convention->is_stated) continue;
    result.rejected_conventions.push_back(convention);
    result.verdict = Verdict::different;
  }
}

Diagnosis::Diagnosis(SceneDescription scene, Image actual)
    : search_(std::make_unique<Search>(std::move(scene), std::move(actual))) {}

Diagnosis::~Diagnosis() = default;

bool Diagnosis::is_done() const { return search_->task.is_done(); }

void Diagnosis::advance() {
  search_->task.resume();
  ++search_->time_slice_count;
}

double Diagnosis::get_progress() const {
  // The length of the search is unknown; most take about a hundred time slices.
  return is_done() ? 1 : search_->time_slice_count / (search_->time_slice_count + 100.0);
}

const DiagnosisResult& Diagnosis::get_result() const { return search_->result; }

const SceneDescription& Diagnosis::get_resolved_scene() const { return search_->scene; }

}  // namespace pixelstep
