#include "debugger/undefined_behavior.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

constexpr size_t max_finding_count = 200;

class Checker {
 public:
  Checker(const RunSetup& setup, const Recording& recording)
      : setup_(setup), recording_(recording), execution_(setup, CheckMode::with_checks) {}

  std::vector<UndefinedBehavior> run() {
    add_buffer(recording_.framebuffer_rows);
    for (const RecordedBuffer& buffer : recording_.other_buffers) {
      add_buffer(buffer.log.get_layout().rows);
    }
    execution_.on_check = [&](GuestCheck check, int32_t detail) { handle_check(check, detail); };
    execution_.run();
    if (execution_.get_end().message.contains("division by zero")) {
      add_finding(UndefinedKind::division_by_zero,
                  [] { return "An integer is divided by zero, which crashes the program."; });
    }
    return std::move(findings_);
  }

 private:
  void add_buffer(std::span<const Block> rows) {
    GuestControl& control = execution_.control;
    if (rows.size() != 1 || control.buffer_count == guest_max_range_count) return;
    control.buffers[control.buffer_count++] = rows[0].range;
    buffers_.push_back(rows[0]);
  }

  bool contains(const Block& block, uint32_t address) const {
    const StatementIndex count = execution_.control.statement_count;
    return address - block.range.address < block.range.size &&
           count >= block.first_statement_count && count <= block.last_statement_count;
  }

  bool is_in_framebuffer(uint32_t address) const {
    return std::ranges::any_of(recording_.framebuffer_rows,
                               [&](const Block& row) { return contains(row, address); });
  }

  void add_finding(UndefinedKind kind, auto get_message) {
    const Position position = execution_.get_position();
    const Site* site = setup_.info.find_site(position.site_id);
    if (!site) return;
    const auto [entry, is_new] =
        indices_.emplace(std::tuple(kind, site->file, site->line), findings_.size());
    if (is_new && findings_.size() < max_finding_count) {
      findings_.push_back({kind, get_message(), setup_.info.functions[site->function].name,
                           setup_.info.get_location(*site), position.statement});
    }
    if (entry->second < findings_.size()) ++findings_[entry->second].occurrence_count;
  }

  void handle_pointer(uint32_t base, uint32_t result, bool is_stored) {
    const auto buffer =
        std::ranges::find_if(buffers_, [&](const Block& block) { return contains(block, base); });
    if (buffer == buffers_.end() || contains(*buffer, result)) return;
    const bool is_framebuffer_store = is_stored && is_in_framebuffer(base);
    add_finding(is_framebuffer_store ? UndefinedKind::store_outside_framebuffer
                                     : UndefinedKind::index_out_of_bounds,
                [&] {
                  return format_text("A {} is at byte offset {} of {}, which has {}.",
                                     is_stored ? "store" : "load",
                                     static_cast<int32_t>(result - buffer->range.address),
                                     is_in_framebuffer(base) ? "the framebuffer" : "a buffer",
                                     format_count(buffer->range.size, "byte"));
                });
  }

  void handle_check(GuestCheck check, int32_t detail) {
    const double first = execution_.control.operands[0];
    const double second = execution_.control.operands[1];
    if (check == guest_check_overflow) {
      add_finding(UndefinedKind::signed_overflow, [&] {
        return format_text("{} {} {} overflows a signed integer.", first,
                           std::string(1, static_cast<char>(detail)), second);
      });
    } else if (check == guest_check_division) {
      add_finding(UndefinedKind::division_by_zero, [&] {
        return format_text("{} is divided by zero, which gives {}.", first,
                           first == 0 || std::isnan(first) ? "NaN" : "infinity");
      });
    } else if (check == guest_check_conversion) {
      add_finding(UndefinedKind::float_conversion, [&] {
        return format_text("{} is converted to {} {}-bit integer, which cannot hold it.",
                           std::isnan(first) ? "NaN" : format_number(first),
                           detail < 0 ? "a signed" : "an unsigned", std::abs(detail));
      });
    } else if (check == guest_check_index) {
      const bool is_framebuffer_store = is_in_framebuffer(static_cast<uint32_t>(detail));
      add_finding(is_framebuffer_store ? UndefinedKind::store_outside_framebuffer
                                       : UndefinedKind::index_out_of_bounds,
                  [&] {
                    return format_text(
                        "Index {} is outside {} of {}.", first,
                        is_framebuffer_store ? "the framebuffer's array" : "an array",
                        format_count(second, "element"));
                  });
    } else if (check == guest_check_pointer) {
      handle_pointer(static_cast<uint32_t>(first), static_cast<uint32_t>(second), detail != 0);
    }
  }

  const RunSetup& setup_;
  const Recording& recording_;
  Execution execution_;
  std::vector<Block> buffers_;
  std::map<std::tuple<UndefinedKind, uint32_t, int>, size_t> indices_;  ///< by kind, file and line
  std::vector<UndefinedBehavior> findings_;
};

}  // namespace

std::vector<UndefinedBehavior> run_checks(const RunSetup& setup, const Recording& recording) {
  return Checker(setup, recording).run();
}

}  // namespace pixelstep::debugger
