#include "debugger/run/execution.hpp"

#include <algorithm>
#include <cstddef>

#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

constexpr StatementIndex progress_interval = 1 << 22;
constexpr uint32_t max_text_size = 1000;

/// Presents without a look at the event queue in between, as of a ray tracer showing its progress.
constexpr int max_partial_frame_count = 5000;

template <class T>
std::span<uint8_t> get_bytes(T& value) {
  return {reinterpret_cast<uint8_t*>(&value), sizeof value};
}

/// The number of words after an event's first; 0 for an unknown kind.
uint32_t count_event_words(GuestEvent kind, uint32_t detail) {
  switch (kind) {
    case guest_event_leave: return 1;
    case guest_event_statement:
    case guest_event_free:
    case guest_event_release_frame:
    case guest_event_enter: return 2;
    case guest_event_undo:
    case guest_event_allocate: return 5;
    case guest_event_store: return 3 + (detail + 3) / 4;
  }
  return 0;
}

/// Demangles the name of a plain class in the global namespace or in `std`.
std::string demangle_class(std::string_view mangled) {
  const bool is_standard = mangled.starts_with("St");
  if (is_standard) mangled.remove_prefix(2);
  const size_t digit_count = std::min(mangled.find_first_not_of("0123456789"), mangled.size());
  const std::string name(mangled.substr(digit_count));
  if (mangled.substr(0, digit_count) != std::to_string(name.size())) return "an exception";
  return is_standard ? "std::" + name : name;
}

ProgramEnd describe_stack_overflow() {
  return {EndKind::stack_overflow, 0,
          "Stack overflow: the calls are nested too deeply, or the local variables need more than "
          "8 MB. Look for recursion that does not end, or make a large array static."};
}

}  // namespace

Execution::Execution(const RunSetup& setup, CheckMode mode)
    : setup_(setup),
      process_(setup.host.create_process(mode, setup.request.arguments)),
      memory_(*process_),
      next_progress_(progress_interval) {
  control.frame = guest_root_frame_address;
  control.max_frame = setup.max_frame;
  control.search_statement = no_index;
  GuestFrame root = {.next = guest_root_frame_address + sizeof(GuestFrame), .site_id = no_index};
  process_->write(guest_root_frame_address, get_bytes(root));
}

void Execution::search(StatementIndex first_statement, std::span<const uint32_t> site_ids,
                       uint32_t max_frame_key) {
  Bytes flags(guest_site_flag_count);
  for (const uint32_t site_id : site_ids) flags[guest_hash_site(site_id)] = 1;
  process_->write(guest_site_flags_address, flags);
  control.search_statement = first_statement;
  control.max_frame_key = max_frame_key;
}

void Execution::watch(std::vector<GuestRange> ranges) {
  if (ranges.empty()) return;
  std::ranges::sort(ranges, {}, &GuestRange::address);
  // Joins ranges across ever larger gaps, until the runtime has room for them.
  for (uint64_t max_gap = 64; max_gap == 64 || ranges.size() > guest_max_range_count;
       max_gap *= 4) {
    std::vector<GuestRange> joined = {ranges[0]};
    for (const GuestRange& range : ranges) {
      GuestRange& last = joined.back();
      if (range.address > uint64_t{last.address} + last.size + max_gap) {
        joined.push_back(range);
      } else {
        last.size = std::max(last.size, range.address + range.size - last.address);
      }
    }
    ranges = std::move(joined);
  }
  std::ranges::copy(ranges, control.ranges);
  control.range_count = ranges.size();
  // A store of 8 bytes can begin before the first range.
  const uint32_t begin = ranges.front().address - 7;
  control.watched = {begin, ranges.back().address + ranges.back().size - begin};
}

void Execution::start_recording() {
  control.is_recording = 1;
  control.watched = {0, UINT32_MAX};
}

void Execution::write_control() {
  control.stop_statement =
      std::min({requested_stop_, next_progress_, setup_.request.statement_limit});
  control.slow_statement =
      control.is_recording ? 0 : std::min(control.stop_statement, control.search_statement);
  process_->write(guest_control_address, get_bytes(control));
}

/// Reads the runtime's fields of the control block, and drains the event buffer.
void Execution::read_control() {
  memory_.invalidate();
  process_->read(guest_control_address,
                 get_bytes(control).first(offsetof(GuestControl, slow_statement)));
  const uint32_t size =
      std::min(std::exchange(control.event_size, 0), guest_events_end - guest_events_address);
  if (size == 0 || !on_event) return;
  event_words_.resize(size / 4);
  process_->read(guest_events_address,
                 {reinterpret_cast<uint8_t*>(event_words_.data()), size / 4 * 4});
  for (std::span<const uint32_t> words = event_words_; !words.empty();) {
    const auto kind = static_cast<GuestEvent>(words[0] & 0xFF);
    const uint32_t word_count = count_event_words(kind, words[0] >> 8);
    if (word_count == 0 || word_count >= words.size()) break;
    on_event({kind, words[0] >> 8, words.subspan(1, word_count)});
    words = words.subspan(1 + word_count);
  }
}

Position Execution::get_position() {
  const GuestFrame frame = memory_.read<GuestFrame>(control.frame).value_or(GuestFrame{});
  return {control.statement_count - 1, control.frame, frame.site_id, control.is_return != 0};
}

bool Execution::handle_stop() {
  const StatementIndex statement = control.statement_count - 1;
  if (statement >= setup_.request.statement_limit) {
    control.statement_count = statement;
    end_ = {EndKind::statement_limit, 0,
            format_text("Stopped after {}. If the program should have ended by now, look for a "
                        "loop that does not end.",
                        format_count(statement, "statement"))};
    return false;
  }
  if (statement >= next_progress_) {
    setup_.host.report_progress(statement);
    next_progress_ = statement + progress_interval;
  }
  if (statement >= requested_stop_) requested_stop_ = no_index;
  return !on_stop || on_stop(get_position());
}

bool Execution::handle_present(uint32_t address) {
  const GuestImage image = memory_.read<GuestImage>(address).value_or(GuestImage{});
  if (on_present) on_present(image);
  frame_count_ += image.kind == guest_image_frame;
  partial_frame_count_ += image.kind == guest_image_partial_frame;
  if (frame_count_ < std::max(setup_.request.frame_limit, 1) &&
      partial_frame_count_ < max_partial_frame_count) {
    return true;
  }
  end_.kind = EndKind::frame_limit;
  return false;
}

void Execution::handle_input(uint32_t address) {
  const GuestInput guest = memory_.read<GuestInput>(address).value_or(GuestInput{});
  ProgramInput input = {memory_.read_text(guest.name_address, 100),
                        static_cast<InputKind>(std::min(guest.kind, 2u)),
                        guest.values[0],
                        guest.values[1],
                        guest.values[2],
                        guest.values[3]};
  const std::vector<ProgramInput>& overrides = setup_.request.inputs;
  if (const auto given = std::ranges::find(overrides, input.name, &ProgramInput::name);
      given != overrides.end()) {
    const bool is_slider = input.kind == InputKind::slider;
    input.x = is_slider ? std::max(input.min, std::min(given->x, input.max)) : given->x;
    input.y = given->y;
  }
  control.operands[0] = input.x;
  control.operands[1] = input.y;
  if (on_input) on_input(input);
}

void Execution::handle_fault(uint32_t fault, uint32_t text_address, uint32_t detail_address) {
  const std::string text = memory_.read_text(text_address, max_text_size);
  if (fault == guest_fault_assertion) {
    end_ = {EndKind::assertion, 0, format_text("Assertion failed: {}", text)};
  } else if (fault == guest_fault_exception) {
    const std::string type = demangle_class(memory_.read_text(detail_address, max_text_size));
    end_ = {EndKind::exception, 0,
            format_text("The program threw {}{}{}. The run stops at a throw, even inside a try "
                        "block.",
                        type, text.empty() ? "" : ": ", text)};
  } else if (fault == guest_fault_stack_overflow) {
    end_ = describe_stack_overflow();
  } else if (fault == guest_fault_memory_limit) {
    end_ = {EndKind::memory_limit, 0,
            format_text("An allocation of {} failed: a program's memory is limited to 1 GB.",
                        format_count(text_address, "byte"))};
  } else if (fault == guest_fault_unsupported) {
    end_ = {EndKind::unsupported, 0, text};
  } else {
    end_ = {EndKind::crash, 0, "The program called abort()."};
  }
}

/// Classifies a trap by words that the messages of V8, SpiderMonkey and JavaScriptCore share.
void Execution::handle_trap(const ProcessResult& result) {
  const std::string message = to_lowercase(result.trap_message);
  constexpr uint32_t red_zone_size = 256;
  has_overflowed_engine_stack_ = message.contains("call stack") || message.contains("recursion");
  end_.kind = EndKind::crash;
  if (has_overflowed_engine_stack_ ||
      result.stack_pointer - (guest_guard_size + red_zone_size) > guest_stack_size) {
    end_ = describe_stack_overflow();
  } else if (message.contains("zero")) {
    end_.message = "Crash: integer division by zero.";
  } else if (message.contains("overflow") || message.contains("unrepresentable")) {
    end_.message = "Crash: the smallest integer was divided by -1.";
  } else if (message.contains("signature") || message.contains("table") ||
             message.contains("indirect") || message.contains("null")) {
    end_.message = "Crash: a call through a null or invalid function pointer.";
  } else if (message.contains("bounds")) {
    end_.message =
        "Crash: invalid memory access. A pointer is null or invalid, or an index is far out of "
        "bounds.";
  } else if (message.contains("unreachable")) {
    end_.message =
        "Crash: the program reached code that must never run, or called a function whose "
        "definition differs from its declaration.";
  } else {
    end_.message = format_text("Crash: {}", result.trap_message);
  }
}

bool Execution::handle_call(uint32_t kind, uint32_t first, uint32_t second, uint32_t third) {
  read_control();
  bool resumes = true;
  if (kind == guest_call_stop) {
    resumes = handle_stop();
  } else if (kind == guest_call_fault) {
    handle_fault(first, second, third);
    resumes = false;
  } else if (kind == guest_call_present) {
    resumes = handle_present(first);
  } else if (kind == guest_call_input) {
    handle_input(first);
  } else if (kind == guest_call_grid) {
    control.operands[0] = setup_.request.grid_width;
    control.operands[1] = setup_.request.grid_height;
  } else if (kind == guest_call_watch && on_watch) {
    on_watch({first, second});
  } else if (kind == guest_call_check && on_check) {
    on_check(static_cast<GuestCheck>(first), static_cast<int32_t>(second));
  }
  write_control();
  return resumes;
}

void Execution::handle_output(uint32_t file_index, uint32_t offset, uint32_t address,
                              uint32_t size) {
  if (!on_output) return;
  read_control();
  on_output(file_index, offset, {address, size});
  write_control();
}

void Execution::run() {
  write_control();
  const ProcessResult result = process_->run(*this);
  read_control();
  write_control();
  end_.exit_code = result.exit_code;
  if (!result.trap_message.empty()) handle_trap(result);
}

void Execution::flush_output() {
  if (end_.kind != EndKind::exited) process_->flush_output(*this);
}

}  // namespace pixelstep::debugger
