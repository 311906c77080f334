#include "debugger/framebuffer/survey.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "debugger/inspect/frame_view.hpp"

namespace pixelstep::debugger {
namespace {

constexpr size_t max_text_size = 1 << 20;
constexpr size_t max_input_count = 64;
constexpr size_t max_listed_count = 100;

struct OutputRecord {
  StatementIndex statement_count = 0;    ///< at the latest write
  std::map<uint32_t, uint32_t> sources;  ///< size by address
};

struct ImageCandidate {
  std::string name;
  uint32_t file_index;
  StatementIndex statement_count;
};

/// Whether the name says that an image is a by-product, such as a depth buffer.
bool is_auxiliary(std::string_view name) {
  const std::string lowercase = to_lowercase(name.substr(name.rfind('/') + 1));
  return std::ranges::any_of(
      std::array{"depth", "zbuf", "z_buf", "z-buf", "shadow", "mask", "debug"},
      [&](const char* word) { return lowercase.contains(word); });
}

std::vector<uint32_t> find_global_addresses(const DebugInfo& info, Execution& execution) {
  std::vector<uint32_t> addresses;
  for (const GlobalVariable& global : info.globals) {
    const uint32_t table = execution.get_process().find_symbol(get_address_table_name(global.unit));
    const bool has_storage = table != 0 && global.slot != no_index;
    addresses.push_back(
        has_storage ? execution.get_memory().read<uint32_t>(table + 4 * global.slot).value_or(0)
                    : 0);
  }
  return addresses;
}

class Surveyor {
 public:
  explicit Surveyor(RunSetup& setup) : setup_(setup), execution_(setup), blocks_(setup) {}

  /// Returns false if the run must be repeated.
  bool run() {
    setup_.global_addresses = find_global_addresses(setup_.info, execution_);
    execution_.control.reports_blocks = 1;
    execution_.on_event = [&](const Event& event) {
      blocks_.handle_event(event);
      survey.standard_output.handle_store(event);
    };
    execution_.on_watch = [&](GuestRange buffer) {
      execution_.watch({buffer});
      survey.standard_output.add_buffer(buffer);
    };
    execution_.on_output = [&](uint32_t file_index, uint32_t offset, GuestRange source) {
      record_output(file_index, offset, source);
    };
    execution_.on_present = [&](const GuestImage& image) { record_present(image); };
    execution_.on_input = [&](const ProgramInput& input) {
      std::vector<ProgramInput>& inputs = survey.trace.inputs;
      if (inputs.size() < max_input_count &&
          !std::ranges::contains(inputs, input.name, &ProgramInput::name)) {
        inputs.push_back(input);
      }
    };
    // At the limit, the frame already stands on a statement that does not run.
    const StatementIndex last_statement = setup_.request.statement_limit - 1;
    SourceLocation last_location;
    execution_.stop_at(last_statement);
    execution_.on_stop = [&](const Position& position) {
      if (position.statement == last_statement) last_location = get_current_location();
      return true;
    };
    execution_.run();
    if (execution_.has_overflowed_engine_stack() && setup_.max_frame == guest_guard_size) {
      // The depth at which an engine overflows varies from run to run, so a lower one is enforced.
      const uint32_t used_size = execution_.control.frame - guest_root_frame_address;
      setup_.max_frame = guest_root_frame_address + std::max(used_size / 4 * 3, 4096u);
      return false;
    }
    survey.trace.statement_count = execution_.control.statement_count;
    ProgramEnd& end = survey.trace.end = execution_.get_end();
    if (!end.message.empty()) {
      end.location = end.kind == EndKind::statement_limit ? last_location : get_current_location();
    }
    execution_.flush_output();
    survey.blocks = blocks_.list_blocks();
    choose_image();
    read_text();
    return true;
  }

  Survey survey;

 private:
  SourceLocation get_current_location() {
    auto frame = FrameView::create(setup_, execution_.get_memory(), execution_.control.frame);
    if (frame && frame->get_entry_statement() == execution_.control.statement_count) {
      frame = frame->get_caller();
    }
    return frame ? setup_.info.get_location(frame->get_site()) : SourceLocation{};
  }

  void record_output(uint32_t file_index, uint32_t offset, GuestRange source) {
    OutputRecord& record = outputs_[file_index];
    record.statement_count = execution_.control.statement_count;
    if (record.sources.size() < max_listed_count || record.sources.contains(source.address)) {
      record.sources[source.address] = std::max(record.sources[source.address], source.size);
    }
    if (file_index == standard_output_index) {
      survey.standard_output.handle_output(offset, source,
                                           std::max(record.statement_count, 1u) - 1);
    }
  }

  void record_present(const GuestImage& image) {
    presented_ = image;
    if (image.kind == guest_image_canvas) return;
    presented_pixels_ = read_presented_image(execution_.get_process(), image);
  }

  std::vector<ImageCandidate> list_images() {
    Process& process = execution_.get_process();
    const std::vector<std::string> names = process.get_output_names();
    std::vector<ImageCandidate> images;
    for (const auto& [index, record] : outputs_) {
      if (index == standard_error_index || index >= names.size() || names[index].empty()) continue;
      if (is_image_file(names[index], process.get_output(index))) {
        images.push_back({names[index], index, record.statement_count});
      }
    }
    if (presented_ && presented_->kind == guest_image_canvas) {
      presented_pixels_ = read_presented_image(process, *presented_);
      images.push_back({"set_pixel", no_index, survey.trace.statement_count});
    } else if (presented_) {
      images.push_back({"SDL window", no_index, presented_->statement_count});
    }
    std::ranges::stable_sort(images, std::greater(), [&](const ImageCandidate& image) {
      return std::tuple(image.name == setup_.request.image_name, !is_auxiliary(image.name),
                        image.statement_count);
    });
    return images;
  }

  void choose_image() {
    Trace& trace = survey.trace;
    for (const ImageCandidate& candidate : list_images()) {
      if (trace.image.names.size() < max_listed_count) trace.image.names.push_back(candidate.name);
      if (survey.image.width != 0) continue;
      auto image = candidate.file_index == no_index
                       ? std::expected<OutputImage, std::string>(std::move(presented_pixels_))
                       : decode_output(execution_.get_process().get_output(candidate.file_index));
      if (!image) {
        trace.notes.push_back(format_text("The image in {} {}.", candidate.name, image.error()));
        continue;
      }
      survey.image = std::move(*image);
      survey.image_statement_count = candidate.statement_count;
      survey.image_file_index = candidate.file_index;
      trace.image.name = candidate.name;
      for (const auto& [address, size] : outputs_[candidate.file_index].sources) {
        survey.image_sources.push_back({address, size});
      }
    }
    if (const auto count = std::ranges::count(survey.image.pixel_offsets, no_index); count != 0) {
      trace.notes.push_back(format_text("The image in {} lacks its last {}.", trace.image.name,
                                        format_count(static_cast<double>(count), "pixel")));
    }
  }

  void read_text() {
    Process& process = execution_.get_process();
    Trace& trace = survey.trace;
    Bytes output = process.get_output(standard_output_index);
    if (survey.image_file_index == standard_output_index) {
      const auto image_begin = output.begin() + survey.image.extent.address;
      output.erase(image_begin, image_begin + survey.image.extent.size);
    }
    const Bytes errors = process.get_output(standard_error_index);
    const auto to_text = [](std::span<const uint8_t> bytes) {
      bytes = bytes.first(std::min(bytes.size(), max_text_size));
      return std::string(bytes.begin(), bytes.end());
    };
    trace.standard_output = to_text(output);
    trace.standard_error = to_text(errors);
    if (std::max(output.size(), errors.size()) > max_text_size) {
      trace.notes.emplace_back("Only the first 1 MB of the program's text output is shown.");
    }
    for (const std::string& path : process.get_missing_paths()) {
      trace.notes.push_back(
          format_text("The program could not open {}: it is not among the given files.", path));
    }
  }

  RunSetup& setup_;
  Execution execution_;
  BlockTable blocks_;
  std::map<uint32_t, OutputRecord> outputs_;
  std::optional<GuestImage> presented_;
  OutputImage presented_pixels_;
};

}  // namespace

Survey run_survey(RunSetup& setup) {
  while (true) {
    Surveyor surveyor(setup);
    if (surveyor.run()) return std::move(surveyor.survey);
  }
}

}  // namespace pixelstep::debugger
