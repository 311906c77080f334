// Bindings for `pixelstep/engine`. web/engine validates every argument before calling them.
#include <array>

#include "bindings/engine/canvas.hpp"
#include "bindings/to_js.hpp"
#include "core/limits.hpp"
#include "render/draw_shape.hpp"

namespace pixelstep {
namespace {

class Renderer : public Canvas {
 public:
  /// The maximum number of primitives per batch. With fixed buffers, submitting a batch allocates
  /// nothing.
  static constexpr int batch_size = 2048;

  using Canvas::Canvas;

  JsBytes get_pixels() const { return make_memory_view(framebuffer.image.get_pixels()); }
  JsBytes encode_image(const std::string& file_format) const {
    return encode_to_js(framebuffer.image, file_format);
  }

  // The staging buffers into which JavaScript writes a batch.
  JsBytes get_integer_buffer() const { return make_memory_view(integers_); }
  JsBytes get_float_buffer() const { return make_memory_view(floats_); }
  JsBytes get_color_buffer() const { return make_memory_view(colors_); }

  void clear(uint32_t hex_color) {
    background = from_hex(hex_color);
    framebuffer.clear(background);
  }

  void draw_rects(int count, float opacity) {
    draw_batch(count, opacity, [&](RenderTarget target, int i, Color color) {
      const auto [x, y, width, height] = integers_[i];
      draw_rect(target, {x, y, x + width, y + height}, color);
    });
  }

  void draw_lines(int count, float opacity) {
    draw_batch(count, opacity, [&](RenderTarget target, int i, Color color) {
      const auto [x0, y0, x1, y1] = integers_[i];
      draw_line(target, {{x0, y0}, {x1, y1}}, color);
    });
  }

  void draw_triangles(int count, float opacity) {
    const RasterConventions conventions = {.sample_count = framebuffer.samples.get_sample_count()};
    draw_batch(count, opacity, [&](RenderTarget target, int i, Color color) {
      draw_triangle(target, TriangleSetup(floats_[i].map(snap_to_subpixel<float>), conventions),
                    color);
    });
  }

 private:
  /// Calls `draw(target, index, color)` for the first `count` primitives of the staging buffers.
  void draw_batch(int count, float opacity, auto draw) {
    PIXELSTEP_ASSERT(count <= batch_size);
    const RenderTarget target = framebuffer.get_target();
    const uint32_t alpha = opacity_to_alpha(opacity);
    for (int i = 0; i < count; ++i) draw(target, i, replace_alpha(from_hex(colors_[i]), alpha));
  }

  std::array<std::array<int32_t, 4>, batch_size> integers_{};
  std::array<Triple<Vec2>, batch_size> floats_{};
  std::array<uint32_t, batch_size> colors_{};
};

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  register_js_bytes_type();
  emscripten::constant("maxImageSize", limits::max_image_size);
  emscripten::constant("maxSampleCount", limits::max_sample_count);
  emscripten::constant("maxCoordinate", limits::max_coordinate);
  emscripten::constant("maxVertexCoordinate", limits::max_vertex_coordinate);
  emscripten::class_<Renderer, emscripten::base<Canvas>>("Renderer")
      .constructor<int, int, int>()
      .function("getPixels", &Renderer::get_pixels)
      .function("encode", &Renderer::encode_image)
      .function("getIntegerBuffer", &Renderer::get_integer_buffer)
      .function("getFloatBuffer", &Renderer::get_float_buffer)
      .function("getColorBuffer", &Renderer::get_color_buffer)
      .function("clear", &Renderer::clear)

      .function("drawRects", &Renderer::draw_rects)
      .function("drawLines", &Renderer::draw_lines)
      .function("drawTriangles", &Renderer::draw_triangles);
}

}  // namespace pixelstep
