#include "render/render_target.hpp"

#include "core/limits.hpp"

namespace pixelstep {

void Framebuffer::resize(int width, int height, int sample_count) {
  PIXELSTEP_ASSERT(int64_t{width} * height * sample_count <= limits::max_sample_count);
  image.resize(width, height);
  depth_buffer.resize(width, height, sample_count);
  samples.resize(width, height, sample_count);
}

void Framebuffer::clear(Color color, float depth) {
  // With this chunk size, a small image is cleared by a single thread.
  constexpr int chunk_size = 1 << 16;
  const int pixel_count = image.width() * image.height();
  parallel_for((pixel_count + chunk_size - 1) / chunk_size, get_available_thread_count(),
               [&](int index) {
                 const int first = index * chunk_size;
                 std::fill_n(image.get_view().origin + first,
                             std::min(chunk_size, pixel_count - first), color);
               });
  depth_buffer.clear(depth);
  samples.clear();
}

}  // namespace pixelstep
