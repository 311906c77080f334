#pragma once

#include "lessons/framework/lesson.hpp"
#include "lessons/pixels/byte_list.hpp"
#include "lessons/pixels/keys.hpp"
#include "mistakes/pixels_mistakes.hpp"

namespace pixelstep {

extern const LessonInfo pixels_info;

class PixelsLesson : public Lesson {
 public:
  /// The limit on painted pixels, all of which are serialized in the URL.
  static constexpr int max_painted_pixels = 512;

  void configure(const ParameterState& state) override;
  void run(ImageView image, StepController& controller) override;
  Explanation explain_initial_state(int step_count) const override;
  ListingName get_entry_function_name() const override { return listing("fill_rect_per_pixel"); }
  std::vector<std::string_view> get_extra_listings() const override;
  void draw_overlay(const OverlayContext& overlay) const override;
  std::vector<std::string> get_legend() const override;
  void draw_chart(Ui& ui, Rect rect, int step) override;
  double get_secondary_view_fraction() const override { return 0.47; }
  void draw_secondary_view(WidgetContext& context, Rect rect) override;
  void draw_custom_controls(WidgetContext& context, Rect& column) override;
  std::vector<DragHandle> get_handles() const override;
  void move_handle(const DragHandle& handle, Point to, ParameterState& state) const override;
  bool on_click(Pixel pixel, ParameterState& state) override;
  bool accepts_drag() const override { return is_painting_; }
  void on_drag(Point from, Point to, bool shift, ParameterState& state) override;
  std::optional<std::vector<Explanation>> get_pixel_history(Pixel pixel) override;
  bool has_transparent_background() const override { return false; }
  int get_grid_margin() const override { return 2; }

 private:
  enum class Source : uint8_t { rectangle, line, paint };

  /// A rectangle fill. All drawing uses the same loop, so a pixel of the line is a 1×1 rectangle.
  struct FillCommand {
    Rect2i bounds;
    Color color;
    Source source;
  };

  /// One iteration of the fill loop.
  struct PixelWrite {
    Pixel requested;
    std::optional<int64_t> index;        ///< empty if the bounds check failed
    std::optional<Pixel> written_pixel;  ///< also empty if `index` is out of range
    Color packed_color = 0;
  };

  Explanation explain_step(const FillCommand& command, const PixelWrite& write, int step) const;
  std::string format_summary() const;
  Color pack_color(Color color) const;
  void paint_pixel(Pixel pixel, bool may_erase, ParameterState& state) const;
  void draw_indices(const OverlayContext& overlay) const;
  void draw_out_of_bounds_cells(const OverlayContext& overlay) const;
  /// Returns the index in `list` of the user's selection, or else of the pixel written at `step`.
  int get_selected_index(const ByteList& list, int step) const;

  Rect2i grid_;
  Rect2i rectangle_;
  Color background_ = black;
  /// The first command is the rectangle, clipped to the grid plus a margin.
  std::vector<FillCommand> commands_;
  int step_count_ = 0;
  PixelsMistake mistake_ = PixelsMistake::none;
  bool is_painting_ = false;
  bool has_line_ = false;
  std::array<Pixel, 2> line_endpoints_;
  std::optional<BmpLayout> file_layout_;  ///< set in the BMP view
  std::optional<Pixel> picked_pixel_;
  std::optional<int> picked_byte_;

  // Results of the last run.
  std::span<const Color> memory_;
  std::vector<Color> original_pixels_;  ///< backs `memory_` when the image is the decoded file
  PixelWrite current_write_;
};

}  // namespace pixelstep
