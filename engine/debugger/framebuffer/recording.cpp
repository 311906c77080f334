#include "debugger/framebuffer/recording.hpp"

#include <algorithm>
#include <cmath>

#include "core/color.hpp"
#include "core/text.hpp"
#include "debugger/framebuffer/buffer_names.hpp"
#include "debugger/framebuffer/survey.hpp"
#include "debugger/instrument/ir_metadata.hpp"

namespace pixelstep::debugger {
namespace {

constexpr int jpeg_tolerance = 24;

/// Makes the history end in exactly `pixels`: a fitted transfer function is only approximate.
void force_final_colors(BufferHistory& history, std::span<const uint32_t> pixels) {
  std::vector<bool> is_written(pixels.size());
  for (auto write = history.writes.rbegin(); write != history.writes.rend(); ++write) {
    if (!is_written[write->pixel_index]) write->color = pixels[write->pixel_index];
    is_written[write->pixel_index] = true;
  }
  for (size_t index = 0; index < pixels.size(); ++index) {
    if (!is_written[index]) history.initial_pixels[index] = pixels[index];
  }
}

/// Whether the words of a buffer look like floats: those of small integers are denormal.
bool holds_floats(const BufferLog& log) {
  return std::ranges::all_of(std::array{0.3, 0.5, 0.7}, [&](double fraction) {
    const auto write = static_cast<size_t>(fraction * static_cast<double>(log.get_writes().size()));
    const auto value = static_cast<float>(read_scalar(ScalarType::float32, log.get_written(write)));
    return !std::isnan(value) && std::fpclassify(value) != FP_SUBNORMAL;
  });
}

/// The format of a buffer that there is no image of. `type` is that of its elements, if known.
std::optional<PixelFormat> guess_format(const BufferLog& log, const Type& type) {
  using enum ScalarType;
  const uint32_t size = log.get_layout().element_size;
  if (log.get_writes().empty()) return std::nullopt;
  if (size == 1 || size == 2 || size == 8) {
    return PixelFormat{size == 1 ? uint8 : size == 2 ? uint16 : float64, {0, 0, 0}};
  }
  if (size == 12 || size == 16 || size == 24 || size == 32) {
    const bool is_int = size <= 16 && !holds_floats(log);
    if (is_int) return PixelFormat{int32};
    return PixelFormat{size <= 16 ? float32 : float64, {0, 1, 2}, make_thresholds(0, 1)};
  }
  if (size == 4 && type.size == 4 && type.kind != TypeKind::structure) {
    if (type.kind == TypeKind::unsigned_integer) return PixelFormat{uint8, {2, 1, 0}};
    return PixelFormat{type.kind == TypeKind::floating ? float32 : int32, {0, 0, 0}};
  }
  if (size == 4 && type.size == 0)
    return PixelFormat{holds_floats(log) ? float32 : int32, {0, 0, 0}};
  if (size > 4) return std::nullopt;
  const bool is_blue_first = !type.members.empty() && type.members[0].name.starts_with('b');
  return is_blue_first ? PixelFormat{uint8, {2, 1, 0}} : PixelFormat{uint8};
}

/// Spreads a scalar buffer's values over the grays. The value that it was cleared with is often
/// an extreme one, so the range is taken without its first value.
void fit_gray_range(const BufferLog& log, PixelFormat& format) {
  const double clear_value = read_scalar(format.type, log.get_written(0));
  double min = INFINITY;
  double max = -INFINITY;
  for (size_t write = 0; write < log.get_writes().size(); ++write) {
    const double value = read_scalar(format.type, log.get_written(write));
    if (value == clear_value || !std::isfinite(value)) continue;
    min = std::min(min, value);
    max = std::max(max, value);
  }
  if (min > max) return;
  const double margin = max > min ? (max - min) / 8 : 1;
  format.thresholds = make_thresholds(min - margin, max + margin);
}

class Recorder {
 public:
  Recorder(RunSetup& setup, std::span<const BundleFile> sources)
      : setup_(setup), sources_(sources), survey_(run_survey(setup)) {}

  Recording record() {
    Trace& trace = recording_.trace = std::move(survey_.trace);
    const bool is_guessed = survey_.image.width == 0;
    if (is_guessed && trace.statement_count > 0) guess_image_size();
    const OutputImage& image = survey_.image;
    if (image.width != 0) {
      log_buffers();
      const bool is_found = is_guessed ? guess_framebuffer() : match_framebuffer();
      if (!is_found && !is_guessed) attribute_output();
    }
    if (trace.buffers.empty()) {
      if (trace.end.message.empty() && trace.image.names.empty()) {
        trace.notes.emplace_back(
            "No image was found. Write a BMP, TGA, PNG or PPM image to a file or to standard "
            "output, present one with SDL2, or include <pixelstep.h> and call set_pixel.");
      }
      return std::move(recording_);
    }
    trace.image.width = static_cast<int>(image.width);
    trace.image.height = static_cast<int>(image.height);
    trace.framebuffer.values.clear();
    if (!is_guessed) force_final_colors(trace.framebuffer, image.pixels);
    add_other_buffers();
    return std::move(recording_);
  }

 private:
  /// Scans the variables at the statement that completes the image.
  void scan_at_image(Execution& execution, bool resumes) {
    const StatementIndex statement = std::max(survey_.image_statement_count, 1u) - 1;
    execution.stop_at(statement);
    execution.on_stop = [this, &execution, statement, resumes](const Position& position) {
      if (position.statement != statement) return position.statement < statement;
      if (const auto frame = FrameView::create(setup_, execution.get_memory(), position.frame)) {
        variables_ = scan_variables(*frame);
      }
      execution.stop_at(statement + 1);
      return resumes;
    };
  }

  void guess_image_size() {
    survey_.image_statement_count = recording_.trace.statement_count;
    Execution execution(setup_);
    scan_at_image(execution, false);
    execution.run();
    for (const BundleFile& source : sources_) {
      const std::string text(source.bytes.begin(), source.bytes.end());
      for (auto rest = skip_past(text, "#define "); !rest.empty();
           rest = skip_past(rest, "#define ")) {
        const std::string_view name = take_until(rest, " \t\n");
        variables_.add_dimension(name,
                                 parse_integer(trim_whitespace(rest.substr(name.size(), 40))));
      }
    }
    for (const uint32_t width : variables_.widths) {
      for (const uint32_t height : variables_.heights) {
        const auto is_color = [&](const BufferLayout& layout) {
          const uint32_t size = layout.element_size;
          return size == 3 || size == 4 || size == 12 || size == 24;
        };
        if (width * height > survey_.image.width * survey_.image.height &&
            std::ranges::any_of(find_layouts(width, height), is_color)) {
          survey_.image = {width, height};
        }
      }
    }
  }

  std::vector<BufferLayout> find_layouts(uint32_t width, uint32_t height) const {
    return find_buffer_layouts(setup_.info, survey_.blocks, width, height,
                               survey_.image_statement_count);
  }

  /// Replays the program, and logs the writes to every buffer of the image's size.
  void log_buffers() {
    std::vector<BufferLayout> layouts = find_layouts(survey_.image.width, survey_.image.height);
    if (layouts.empty()) return;
    Execution execution(setup_);
    std::vector<GuestRange> ranges;
    for (BufferLayout& layout : layouts) {
      for (const Block& row : layout.rows) ranges.push_back(row.range);
      logs_.emplace_back(std::move(layout), execution.get_process());
    }
    is_listed_.resize(logs_.size());
    execution.watch(std::move(ranges));
    execution.control.reports_blocks = 1;
    uint32_t event_number = 0;
    execution.on_event = [&](const Event& event) {
      event_number += is_block_event(event);
      if (event.kind != guest_event_store) return;
      for (BufferLog& log : logs_) log.handle_store(event, event_number);
    };
    scan_at_image(execution, true);
    execution.run();
    for (BufferLog& log : logs_) log.drop_initial_clear();
  }

  BufferName get_name(const BufferLog& log) const {
    const Block& block = log.get_layout().rows[0];
    const auto named = variables_.buffers.find(block.range.address);
    const bool exists = block.last_statement_count >= survey_.image_statement_count;
    if (exists && named != variables_.buffers.end()) return named->second;
    const Site* site = setup_.info.find_site(block.site_id);
    if (!site) return {"buffer"};
    return {format_text("buffer from {}:{}", setup_.info.files[site->file], site->line)};
  }

  void set_framebuffer(size_t index, FormatMatch match) {
    BufferLog& log = logs_[index];
    Trace& trace = recording_.trace;
    orientation_ = match.orientation = log.drop_final_flips(match.orientation);
    trace.framebuffer = decode_history(log, match);
    trace.buffers.push_back({get_name(log).expression, match.format.get_name()});
    recording_.framebuffer_rows = log.get_layout().rows;
    if (log.get_dropped_count() != 0) {
      trace.notes.push_back(format_text("Only the last {} of {} pixel writes can be stepped.",
                                        log.get_writes().size(),
                                        log.get_writes().size() + log.get_dropped_count()));
    }
    is_listed_[index] = true;
  }

  /// Of the buffers that hold the image, takes the one that was complete first: the others are
  /// copies or conversions of it.
  bool match_framebuffer() {
    const OutputImage& image = survey_.image;
    const Orientation preferred = {image.width, image.height, image.is_bottom_up};
    std::vector<std::pair<size_t, FormatMatch>> matches;
    for (size_t index = 0; index < logs_.size(); ++index) {
      auto match =
          match_format(logs_[index], image.pixels, preferred, image.is_lossy ? jpeg_tolerance : 0);
      if (match) matches.emplace_back(index, std::move(*match));
    }
    if (matches.empty()) return false;
    const auto& [index, match] = *std::ranges::min_element(matches, {}, [&](const auto& entry) {
      const std::vector<ElementWrite>& writes = logs_[entry.first].get_writes();
      const PixelFormat& format = entry.second.format;
      // A depth buffer can pass for the source of a gray image.
      return std::tuple(writes.empty(), format.is_gray(),
                        format.is_gray() && !format.thresholds.empty(),
                        writes.empty() ? 0 : writes.back().statement);
    });
    set_framebuffer(index, match);
    for (const auto& [copy_index, copy] : matches) {
      is_listed_[copy_index] = copy_index == index || !copy.format.is_gray();
    }
    return true;
  }

  bool guess_framebuffer() {
    for (size_t index = 0; index < logs_.size(); ++index) {
      const Type& type = setup_.info.resolve(get_name(logs_[index]).element_type);
      const std::optional<PixelFormat> format = guess_format(logs_[index], type);
      if (!format || format->is_gray()) continue;
      Trace& trace = recording_.trace;
      set_framebuffer(index, {*format, {survey_.image.width, survey_.image.height}});
      trace.image.name = trace.buffers[0].name;
      trace.notes.push_back(format_text(
          "The program output no image, so {} is shown, read as {} with its first row on top.",
          trace.image.name, format->get_name()));
      return true;
    }
    return false;
  }

  /// Takes the statement that printed a pixel for its write.
  void attribute_output() {
    const OutputImage& image = survey_.image;
    Trace& trace = recording_.trace;
    orientation_ = {image.width, image.height, image.is_bottom_up};
    trace.buffers.push_back({trace.image.name, "8-bit RGB"});
    if (trace.statement_count == 0 || image.pixel_offsets.empty()) {
      trace.framebuffer.initial_pixels = image.pixels;
      trace.notes.push_back(
          format_text("No buffer of the program holds the pixels of {}, so its writes are unknown. "
                      "Statements can still be stepped.",
                      trace.image.name));
      return;
    }
    if (survey_.image_file_index == standard_output_index) {
      trace.framebuffer = survey_.standard_output.build_history(image);
      return;
    }
    OutputTracker tracker;
    Execution execution(setup_);
    execution.watch(survey_.image_sources);
    for (const GuestRange& range :
         std::span(execution.control.ranges, execution.control.range_count)) {
      tracker.add_buffer(range);
    }
    execution.on_event = [&](const Event& event) { tracker.handle_store(event); };
    execution.on_output = [&](uint32_t file_index, uint32_t offset, GuestRange source) {
      if (file_index != survey_.image_file_index) return;
      tracker.handle_output(offset, source, std::max(execution.control.statement_count, 1u) - 1);
    };
    execution.run();
    execution.flush_output();
    trace.framebuffer = tracker.build_history(image);
  }

  void add_other_buffers() {
    for (size_t index = 0; index < logs_.size(); ++index) {
      if (is_listed_[index]) continue;
      BufferLog& log = logs_[index];
      const BufferName name = get_name(log);
      log.drop_final_flips(orientation_);
      std::optional<PixelFormat> format = guess_format(log, setup_.info.resolve(name.element_type));
      // What no variable names is a library's, unless it looks like a depth buffer.
      const bool is_depth = format && format->is_gray() && format->type == ScalarType::float32;
      if (!format || (name.element_type == 0 && !is_depth)) continue;
      if (format->is_gray()) fit_gray_range(log, *format);
      recording_.trace.buffers.push_back({name.expression, format->get_name()});
      recording_.other_buffers.push_back({std::move(log), {std::move(*format), orientation_}});
    }
  }

  RunSetup& setup_;
  std::span<const BundleFile> sources_;
  Survey survey_;
  Recording recording_;
  std::vector<BufferLog> logs_;
  std::vector<bool> is_listed_;  ///< for each log: it is the framebuffer, or a copy of that
  VariableScan variables_;
  Orientation orientation_;
};

}  // namespace

Recording record_run(RunSetup& setup, std::span<const BundleFile> sources) {
  return Recorder(setup, sources).record();
}

}  // namespace pixelstep::debugger
