// Invariants that must hold for arbitrary input. Each check returns a description of the violation,
// or an empty string. libFuzzer runs them under the sanitizers, and the engine tests run them on
// seeded mutations.
#pragma once

#include <array>
#include <cmath>

#include "../engine/load_model.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "debugger/bundle.hpp"
#include "debugger/instrument/wasm_rewriter.hpp"
#include "formats/image/image_reader.hpp"
#include "params/parameter_state.hpp"

namespace pixelstep::fuzz {

using Violation = std::string_view;

inline bool is_valid_message(std::string_view text) {
  return !text.empty() && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
}

inline bool is_finite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

inline Violation check_mesh(const Mesh& mesh) {
  if (mesh.primitives.empty() || !std::isfinite(mesh.area))
    return "an empty mesh or a non-finite area";
  for (const TriangleIndices& indices : mesh.primitives) {
    if (std::ranges::max(indices) >= mesh.vertices.size()) return "a vertex index out of range";
  }
  for (const uint32_t index : mesh.material_indices) {
    if (index >= mesh.materials.size()) return "a primitive without a material";
  }
  if (!mesh.colors.empty() && mesh.colors.size() != mesh.vertices.size()) return "too few colors";
  for (const Vertex& vertex : mesh.vertices) {
    if (!is_finite(vertex.position) || !is_finite(vertex.normal) ||
        !is_finite({vertex.u, vertex.v}))
      return "a vertex that is not finite";
  }
  for (const Material& material : mesh.materials) {
    if (!is_finite(material.diffuse) || !is_finite(material.specular) || material.shininess < 1 ||
        !(material.opacity >= 0 && material.opacity <= 1))
      return "a material out of range";
  }
  return {};
}

/// Loading yields a valid mesh or an error message, independent of the chunk size.
inline Violation check_model(const std::vector<TestFile>& files) {
  const auto model = load_model(files);
  // The chunk size covers signature and NUL detection, which inspect only the first chunk.
  const auto chunked_model = load_model(files, 521);
  if (model.error_or("") != chunked_model.error_or("")) return "chunks change the error";
  if (!model) return is_valid_message(model.error()) ? "" : "a bad error message";
  if (model->mesh.primitives != chunked_model->mesh.primitives ||
      model->warnings != chunked_model->warnings)
    return "chunks change the model";
  if (!std::ranges::all_of(model->warnings, is_valid_message)) return "a bad warning";
  return check_mesh(model->mesh);
}

inline Violation check_obj(std::string_view bytes) {
  return check_model({{"model.obj", std::string(bytes)}, {"model.mtl", "newmtl wall\nKd 1 0 0\n"}});
}

inline Violation check_mtl(std::string_view bytes) {
  const std::vector<TestFile> files = {{"model.obj",
                                        "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 "
                                        "0\nusemtl wall\nf 1/1 2/1 3/1\nusemtl plain\nf 3 2 1\n"},
                                       {"model.mtl", std::string(bytes)},
                                       {"maps/tiles é.ppm", "P3 1 1 1 1 0 0"}};
  return load_model(files) ? check_model(files) : "a material library stopped the model";
}

inline Violation check_image(std::string_view bytes) {
  const DecodeResult image = decode_image(as_bytes(bytes));
  if (!image) return is_valid_message(image.error()) ? "" : "a bad error message";
  const int width = image->width();
  const int height = image->height();
  return std::min(width, height) >= 1 && std::max(width, height) <= limits::max_image_size
             ? ""
             : "a size beyond the limits";
}

/// An invalid value leaves the state unchanged, a valid value is within its range, and
/// serialization round-trips.
inline Violation check_parameters(std::span<const Parameter> table, std::string_view query) {
  ParameterState state;
  state.add_table(table);
  ParameterState copy = state;
  for (const std::string_view assignment : split_text(query, "&")) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    const std::string previous_query = state.to_query_string();
    const auto result =
        state.set_from_text(to_lowercase(trim_whitespace(name)),
                            assignment.substr(std::min(name.size() + 1, assignment.size())));
    if (!result && (!is_valid_message(result.error()) || state.to_query_string() != previous_query))
      return "an invalid rejection";
  }
  for (const auto& [parameter, value] : state.get_entries()) {
    if (!copy.set_from_text(parameter->name, value.text) ||
        copy.get_numbers(parameter->name) != value.numbers)
      return "a value that does not round-trip";
    const bool has_range = parameter->kind == ParameterKind::numbers ||
                           parameter->kind == ParameterKind::list ||
                           parameter->kind == ParameterKind::size;
    for (const double number : value.numbers) {
      if (has_range && !(number >= parameter->min && number <= parameter->max))
        return "a number out of range";
    }
  }
  return {};
}

inline Violation check_query(std::string_view bytes) {
  static constexpr auto all_parameter_kinds = std::to_array<Parameter>({
      {.name = "method", .default_text = "scan", .choices = "scan|scanline"},
      {.name = "edges",
       .kind = ParameterKind::multi_choice,
       .default_text = "none",
       .choices = "top|left"},
      {.name = "swap", .kind = ParameterKind::flag, .default_text = "off"},
      {.name = "a",
       .kind = ParameterKind::numbers,
       .default_text = "0,0",
       .count = 2,
       .min = -limits::max_coordinate,
       .max = limits::max_coordinate,
       .decimals = 4},
      {.name = "grid",
       .kind = ParameterKind::size,
       .default_text = "1x1",
       .count = 2,
       .min = 1,
       .max = limits::max_image_size},
      {.name = "step", .kind = ParameterKind::step, .default_text = "end", .max = 1e300},
      {.name = "boxes",
       .kind = ParameterKind::list,
       .default_text = "none",
       .count = 3,
       .min = -9,
       .max = 9,
       .max_group_count = 4},
  });
  return check_parameters(all_parameter_kinds, bytes);
}

/// A bundle is read and written back unchanged, or is refused with a message. Its debug
/// information is safe to index, and its WebAssembly is safe to rewrite.
inline Violation check_bundle(std::string_view bytes) {
  const debugger::Bytes file(bytes.begin(), bytes.end());
  const auto bundle = debugger::read_bundle(file);
  if (!bundle) return is_valid_message(bundle.error()) ? "" : "a bad error message";
  const debugger::Bytes written = debugger::write_bundle(*bundle);
  if (written.size() != file.size() || !debugger::read_bundle(written)) return "a changed bundle";
  const debugger::DebugInfo& info = bundle->debug_info;
  for (uint32_t index = 0; index < info.sites.size(); ++index) {
    const debugger::Site* site = info.find_site(info.get_site_id(index));
    if (!site) continue;
    if (info.get_location(*site).line != site->line) return "a wrong location";
    for (const auto& variable : info.functions[site->function].variables) {
      info.get_size(variable.type);
    }
  }
  const auto wasm = debugger::rewrite_wasm(bundle->wasm, debugger::CheckMode::without_checks);
  return wasm || is_valid_message(wasm.error()) ? "" : "a bad error message";
}

struct FuzzTarget {
  std::string_view name;  ///< the name of its directory in seeds/
  Violation (*check)(std::string_view bytes);
};

inline constexpr auto targets = std::to_array<FuzzTarget>({{"obj", check_obj},
                                                           {"mtl", check_mtl},
                                                           {"image", check_image},
                                                           {"link", check_query},
                                                           {"bundle", check_bundle}});

}  // namespace pixelstep::fuzz
