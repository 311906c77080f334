// The 3D bindings of `pixelstep/engine`. web/engine validates argument types; array and file
// contents are validated here, and reported in an `error` string that is empty on success.
#include "bindings/engine/canvas.hpp"
#include "bindings/engine/mesh_handle.hpp"
#include "bindings/loader_bindings.hpp"
#include "core/limits.hpp"
#include "formats/image/image_reader.hpp"
#include "pipeline/tile_renderer.hpp"
#include "raytrace/image_tracer.hpp"

namespace pixelstep {
namespace {

using emscripten::val;

val to_js(Point3 point) { return val::array(std::vector{point.x, point.y, point.z}); }

val get_mesh_summary(const MeshHandle& handle) {
  const auto& model = handle.model;
  const Mesh& mesh = handle.get_mesh();
  val bounds = val::object();
  bounds.set("min", to_js(mesh.bounds.min));
  bounds.set("max", to_js(mesh.bounds.max));
  val summary = val::object();
  summary.set("bounds", bounds);
  summary.set("triangleCount", mesh.triangle_count);
  summary.set("segmentCount", mesh.segment_count);
  summary.set("pointCount", mesh.get_point_count());
  summary.set("area", mesh.area);
  summary.set("warnings", val::array(model->warnings));
  summary.set("textures", val::array(model->texture_files));
  return summary;
}

std::shared_ptr<const Texture> create_texture(const val& image) {
  if (image.isUndefined()) return nullptr;
  const int width = image["width"].as<int>();
  const int height = image["height"].as<int>();
  const std::vector<Color> pixels(static_cast<size_t>(width) * height);
  make_memory_view(pixels).call<void>("set", image["data"]);
  return std::make_shared<Texture>(width, height, pixels);
}

MeshHandle create_mesh(const val& attributes) {
  auto mesh = make_mesh(
      {copy_js_array<double>(attributes["positions"]),
       copy_js_array<uint32_t>(attributes["indices"]), copy_js_array<float>(attributes["normals"]),
       copy_js_array<float>(attributes["uvs"]), copy_js_array<float>(attributes["colors"]),
       create_texture(attributes["texture"])});
  return {std::move(mesh).transform(
      [](Mesh&& created_mesh) { return Model{.mesh = std::move(created_mesh)}; })};
}

MeshHandle take_mesh(ModelLoader& loader) { return {loader.take_result()}; }

val decode_image_to_js(const val& bytes) {
  const DecodeResult image = decode_image(copy_js_bytes(bytes));
  val result = val::object();
  result.set("error", image.error_or(""));
  if (!image) return result;
  result.set("width", image->width());
  result.set("height", image->height());
  result.set("data", make_memory_view(image->get_pixels()).call<val>("slice"));
  return result;
}

val get_shader_names() {
  val names = val::array();
  for (const Shader& shader : get_shaders()) names.call<void>("push", std::string(shader.name));
  return names;
}

JsBytes get_draw_option_buffer(const Canvas& canvas) {
  return make_memory_view(std::span(&canvas.draw_options, 1));
}

PipelineState make_pipeline_state(const Canvas& canvas, const Mesh& mesh) {
  const Image& image = canvas.framebuffer.image;
  PipelineState state =
      canvas.draw_options.to_pipeline_state(mesh, 1.0 * image.width() / image.height());
  state.view_setup.background = canvas.background;
  state.conventions.sample_count = canvas.framebuffer.samples.get_sample_count();
  return state;
}

DrawStatistics draw_mesh(Canvas& canvas, const MeshHandle& handle) {
  const RenderTarget target = canvas.framebuffer.get_target();
  canvas.binned_draw.prepare(handle.get_mesh(), make_pipeline_state(canvas, handle.get_mesh()),
                             target.image.width, target.image.height);
  render_tiled(target, canvas.binned_draw);
  return canvas.binned_draw.get_statistics();
}

/// Returns false, without drawing, if the transform is singular: no ray can be mapped to the mesh.
bool trace_mesh(Canvas& canvas, MeshHandle& handle) {
  const RenderTarget target = canvas.framebuffer.get_target();
  const PipelineState state = make_pipeline_state(canvas, handle.get_mesh());
  if (compute_determinant(state.view_setup.transform.value_or(Transform{})) == 0) return false;
  const rays::ImageTracer tracer(handle.get_mesh(), handle.get_or_build_bvh(), state,
                                 target.image.width, target.image.height);
  rays::trace_image(target, tracer);
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(meshes) {
  emscripten::constant("maxMeshCoordinate", limits::max_mesh_coordinate);
  emscripten::value_object<DrawStatistics>("DrawStatistics")
      .field("drawn", &DrawStatistics::drawn_count)
      .field("culled", &DrawStatistics::culled_count)
      .field("missed", &DrawStatistics::rejected_count)
      .field("clipped", &DrawStatistics::clipped_count);
  emscripten::class_<MeshHandle>("MeshHandle")
      .function("getError", &MeshHandle::get_error)
      .function("getSummary", &get_mesh_summary);
  bind_loader().function("takeMesh", &take_mesh, emscripten::return_value_policy::take_ownership());
  emscripten::class_<Canvas>("Canvas")
      .function("getDrawOptionBuffer", &get_draw_option_buffer)
      .function("drawMesh", &draw_mesh)
      .function("traceMesh", &trace_mesh);
  emscripten::function("createMesh", &create_mesh,
                       emscripten::return_value_policy::take_ownership());
  emscripten::function("decodeImage", &decode_image_to_js);
  emscripten::function("getShaderNames", &get_shader_names);
}

}  // namespace pixelstep
