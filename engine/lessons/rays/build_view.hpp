#pragma once

#include "lessons/rays/renderer_view.hpp"

namespace pixelstep::rays {

/// Shows the BVH build, one split per step. A split depends only on its ancestors, so a step
/// replays a single split of the finished BVH, regardless of the step index.
class BuildView : public RendererView {
 public:
  using RendererView::RendererView;

  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override;
  std::string_view get_step_unit() const override { return "split"; }
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  bool on_click(Pixel pixel, ParameterState& state) override;

 private:
  static constexpr std::array child_color_roles = {ColorRole::accent, ColorRole::keyword};

  struct SplitRecord {
    uint32_t node_index = 0;
    Aabb centroid_bounds = Aabb::make_empty();
    std::vector<SplitCandidate> candidates;  ///< the evaluated SAH planes
    bool is_sah_split = false;
    float median_plane = 0;  ///< the split plane, if `is_sah_split` is false
    SourceLocation source;
    std::vector<WatchedVariable> watched;
  };

  const Bvh& get_bvh() const { return renderer_.bvhs().binary; }
  const BvhNode& get_current_node() const { return get_bvh().nodes()[current_split_.node_index]; }
  const BvhNode& get_child(int child_index) const {
    return get_bvh().nodes()[get_current_node().first_child + child_index];
  }
  /// Returns the node indices from the root to the leaf that contains `ref_index`.
  std::vector<uint32_t> find_path_to_leaf(uint32_t ref_index) const;

  void update_lookup_tables();
  /// Both set `current_split_` to the split of node `index`; `load_split` uses the cache.
  void replay_split(uint32_t index);
  void load_split(uint32_t index);
  void tint_children(ImageView image) const;
  Explanation explain_split() const;
  float get_candidate_plane(const SplitCandidate& candidate) const;
  float get_chosen_plane() const;
  /// Converts an SAH `cost` to the expected test count of a ray that enters the current node.
  double to_expected_tests(float cost) const;
  double compute_chosen_cost() const;
  void draw_costs(Ui& ui, Rect rect) const;

  int indexed_bvh_version_ = 0;               ///< the BVH version of the next three members
  std::vector<uint32_t> split_node_indices_;  ///< the node index of each split
  std::vector<uint32_t> ref_indices_;         ///< each primitive's index among the BVH's references
  std::vector<SplitRecord>
      split_cache_;  ///< the last two splits, which the player requests repeatedly
  SplitRecord current_split_;
  bool has_current_split_ = false;  ///< whether `current_split_` is valid
};

}  // namespace pixelstep::rays
