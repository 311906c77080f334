// The result of running a user's program: plain values, sent whole from the worker to the page.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace pixelstep::debugger {

/// A position in a run: the number of statements done, which is also the index of the next one.
/// Returning into the middle of a caller's line counts as a statement.
using StatementIndex = uint32_t;

inline constexpr StatementIndex default_statement_limit = 2'000'000'000;
inline constexpr StatementIndex max_statement_limit = 4'000'000'000;

struct SourceLocation {
  std::string file;  ///< relative to the program's directory
  int line = 0;
};

/// The stores of one pixel's channels, merged.
struct PixelWrite {
  StatementIndex statement = 0;  ///< the statement that stored the first channel
  uint32_t pixel_index = 0;      ///< y * width + x, from the top left as a viewer shows the image
  uint32_t color = 0;            ///< an opaque `Color`
};

/// The history of one buffer of the image's size.
struct BufferHistory {
  std::vector<uint32_t> initial_pixels;  ///< the colors before the first write
  std::vector<PixelWrite> writes;        ///< in order of execution
  std::vector<float> values;             ///< for a scalar buffer such as depth: one for each write
};

struct BufferInfo {
  std::string name;         ///< the user's expression for it, such as "image.data"
  std::string format_name;  ///< such as "8-bit BGR" or "float"
};

enum class EndKind : uint8_t {
  exited,
  frame_limit,  ///< an SDL program presented `frame_limit` frames and ignored SDL_QUIT
  statement_limit,
  crash,
  assertion,
  exception,
  stack_overflow,
  memory_limit,
  unsupported,  ///< called a function that the stand-ins lack
};

struct ProgramEnd {
  EndKind kind = EndKind::exited;
  int exit_code = 0;
  std::string message;      ///< empty for `exited` and `frame_limit`
  SourceLocation location;  ///< of the last statement, if there is a message
};

enum class InputKind : uint8_t { point, subpixel_point, slider };

/// A `get_point` or `get_slider` call of pixelstep.h. A slider's value is `x`.
struct ProgramInput {
  std::string name;
  InputKind kind = InputKind::point;
  double x = 0;
  double y = 0;
  double min = 0;
  double max = 0;
};

struct ImageInfo {
  int width = 0;  ///< 0 if no image was found
  int height = 0;
  std::string name;                ///< a file name, "standard output", "SDL window" or "set_pixel"
  std::vector<std::string> names;  ///< every image of the run, for `RunRequest::image_name`
};

struct Trace {
  StatementIndex statement_count = 0;
  ProgramEnd end;
  ImageInfo image;
  BufferHistory framebuffer;
  std::vector<BufferInfo> buffers;   ///< the framebuffer, then other buffers of the image's size
  std::vector<ProgramInput> inputs;  ///< in the order of their first use
  std::string standard_output;       ///< its first 1 MB, without an image
  std::string standard_error;
  std::vector<std::string> notes;  ///< sentences for the user, such as a file that was not found
};

/// The number of writes that the statements before `statement` made.
inline size_t count_writes_before(std::span<const PixelWrite> writes, StatementIndex statement) {
  return std::ranges::lower_bound(writes, statement, {}, &PixelWrite::statement) - writes.begin();
}

/// The buffer's colors after its first `write_count` writes.
inline std::vector<uint32_t> replay_writes(const BufferHistory& history, size_t write_count) {
  std::vector<uint32_t> pixels = history.initial_pixels;
  for (const PixelWrite& write : std::span(history.writes).first(write_count)) {
    pixels[write.pixel_index] = write.color;
  }
  return pixels;
}

}  // namespace pixelstep::debugger
