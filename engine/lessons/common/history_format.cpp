#include "lessons/common/history_format.hpp"

#include "core/text.hpp"

namespace pixelstep {

std::string format_primitive_name(const Mesh& mesh, uint32_t primitive) {
  if (primitive < mesh.triangle_count) return format_text("Triangle {}", primitive);
  return format_text(
      "{} {}", primitive < mesh.triangle_count + mesh.segment_count ? "Line" : "Point", primitive);
}

std::string format_fragment_result(FragmentResult result) {
  if (result >= FragmentResult::blended)
    return colorize(ColorRole::accent, get_result_name(result));
  if (result == FragmentResult::excluded_by_fill_rule)
    return colorize(ColorRole::warning, "lost the edge tie");
  return colorize(
      result > FragmentResult::excluded_by_fill_rule ? ColorRole::warning : ColorRole::muted,
      get_result_name(result));
}

std::string format_rejecting_edges(const PixelHistoryEntry& entry) {
  constexpr Triple<std::string_view> edge_names = {"bc", "ca", "ab"};
  std::string text;
  for (int i = 0; i < 3; ++i) {
    if (entry.result == FragmentResult::excluded_by_fill_rule ? entry.edges[i] != 0
                                                              : entry.edges[i] >= 0)
      continue;
    text += (text.empty() ? "" : " and ") + colorize(get_vertex_color_role(i), edge_names[i]);
  }
  return text;
}

std::string format_depth(const BinnedDraw& binned_draw, float depth) {
  return depth == DepthBuffer::far_depth
             ? "empty"
             : format_number(binned_draw.get_vertex_stage().depth_to_distance(depth), 4);
}

std::string format_sample_mask(SampleMask mask, int sample_count) {
  std::string text;
  for (int sample = 0; sample < sample_count; ++sample) text += mask >> sample & 1 ? "●" : "○";
  return text;
}

const PixelHistoryEntry* find_deciding_entry(std::span<const PixelHistoryEntry> history) {
  const PixelHistoryEntry* deciding_entry = nullptr;
  for (const PixelHistoryEntry& entry : history) {
    if (!deciding_entry ||
        entry.result >= std::min(deciding_entry->result, FragmentResult::blended))
      deciding_entry = &entry;
  }
  return deciding_entry;
}

void add_fragment_rows(Explanation& explanation, const BinnedDraw& binned_draw,
                       const PixelHistoryEntry& entry) {
  const std::optional<Fragment>& fragment = entry.fragment;
  const Vec3 barycentrics = fragment ? fragment->barycentrics : entry.screen_barycentrics;
  explanation.add_row(fragment ? "Barycentric, 3D" : "Barycentric, 2D")
      .add_number("weight_a", barycentrics.x, colorize(ColorRole::a, "α"))
      .add_number("weight_b", barycentrics.y, colorize(ColorRole::b, "β"))
      .add_number("weight_c", barycentrics.z, colorize(ColorRole::c, "γ"));
  if (!fragment) return;
  explanation.add_row("Depth buffer").add_number("z", fragment->depth, "depth");
  if (std::isfinite(entry.stored_depth))
    explanation.add_number("stored_z", entry.stored_depth, "stored_depth");
  explanation.add_row("Distance, world")
      .add_number("depth", fragment->distance, "distance")
      .add_text("stored", format_depth(binned_draw, entry.stored_depth), "stored");
  if (const int sample_count = binned_draw.get_state().conventions.sample_count; sample_count > 1)
    explanation.add_row("Samples").add_text(
        "coverage", format_sample_mask(entry.coverage, sample_count), "coverage");
  if (fragment->texel) {
    explanation.add_row("Texture")
        .add_number("u", fragment->uv.x)
        .add_number("v", fragment->uv.y)
        .add_text("texel", format_text("{}, {}", fragment->texel->x, fragment->texel->y), "texel");
  } else {
    explanation.add_row("Normal, file")
        .add_number("normal_x", fragment->normal.x, "x")
        .add_number("normal_y", fragment->normal.y, "y")
        .add_number("normal_z", fragment->normal.z, "z");
  }
}

Explanation explain_history_entry(const BinnedDraw& binned_draw, const PixelHistoryEntry& entry) {
  Explanation explanation;
  explanation.add_row("")
      .add_number("primitive", entry.primitive)
      .add_text("verdict", get_result_name(entry.result));
  add_fragment_rows(explanation, binned_draw, entry);
  if (!entry.fragment) return explanation;
  const Fragment& fragment = *entry.fragment;
  const auto add_vector = [&](std::string_view name, std::string_view suffixes, Point3 values) {
    const Triple<double> components = {values.x, values.y, values.z};
    for (int i = 0; i < 3; ++i)
      explanation.add_number(format_text("{}_{}", name, suffixes.substr(i, 1)), components[i]);
  };
  add_vector("position", "xyz", fragment.position);
  if (fragment.vertex_color) add_vector("vertex", "rgb", to_point3(*fragment.vertex_color));
  if (fragment.texel) {
    add_vector("normal", "xyz", to_point3(fragment.normal));
    explanation.add_color("texture_color", fragment.texture_color);
  } else {
    explanation.add_number("u", fragment.uv.x).add_number("v", fragment.uv.y);
  }
  if (fragment.texture_lookup)
    explanation.add_number("mip_level", fragment.texture_lookup->mip_level);
  if (const int sample_count = binned_draw.get_state().conventions.sample_count; sample_count > 1) {
    explanation.add_number("covered_samples", std::popcount(entry.coverage))
        .add_number("visible_samples", std::popcount(entry.visible_samples));
  }
  return explanation.add_color("color", fragment.color)
      .add_number("alpha", get_alpha_fraction(fragment.color))
      .add_color("color_before", entry.color_before)
      .add_color("color_after", entry.color_after);
}

}  // namespace pixelstep
