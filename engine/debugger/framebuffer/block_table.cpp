#include "debugger/framebuffer/block_table.hpp"

#include <algorithm>

namespace pixelstep::debugger {
namespace {

constexpr size_t max_ended_count = 200'000;
constexpr size_t max_layout_count = 12;
constexpr uint32_t max_element_size = 64;

/// The bytes that a file header, or the other members of a struct, may add to the pixels.
constexpr uint32_t max_extra_size = 138;

class LayoutFinder {
 public:
  LayoutFinder(const DebugInfo& info, uint32_t width, uint32_t height)
      : info_(info), width_(width), height_(height) {}

  std::vector<BufferLayout> layouts;

  /// Adds `block`, or the arrays among its members.
  void add_block(const Block& block, int depth = 0) {
    const Type& type = info_.resolve(block.type);
    if (block.range.size < width_ * height_ || depth > 4 || layouts.size() > 1000) return;
    if (type.kind != TypeKind::structure) return add_untyped(block);
    for (const Member& member : type.members) {
      Block part = block;
      part.range = {block.range.address + static_cast<uint32_t>(member.bit_offset / 8),
                    info_.get_size(member.type)};
      part.type = member.type;
      add_block(part, depth + 1);
    }
  }

  /// Adds buffers whose rows or columns are separate allocations.
  void add_row_tables(std::span<const Block> blocks) {
    std::map<std::pair<uint32_t, uint32_t>, std::vector<Block>> groups;
    for (const Block& block : blocks) groups[{block.site_id, block.range.size}].push_back(block);
    for (const auto& [key, rows] : groups) {
      for (const auto& [row_count, row_length] :
           {std::pair{height_, width_}, std::pair{width_, height_}}) {
        const uint32_t element_size = key.second / row_length;
        if (rows.size() != row_count || key.second % row_length != 0) continue;
        if (element_size <= max_element_size) layouts.push_back({rows, element_size});
        break;
      }
    }
  }

 private:
  void add_rows(Block block, uint32_t offset, uint32_t element_size, uint32_t pitch) {
    BufferLayout& layout = layouts.emplace_back(BufferLayout{{}, element_size});
    const uint32_t row_size = width_ * element_size;
    const uint32_t row_count = pitch == row_size ? 1 : height_;
    block.range = {block.range.address + offset, row_size * (height_ / row_count)};
    for (uint32_t row = 0; row < row_count; ++row, block.range.address += pitch) {
      layout.rows.push_back(block);
    }
  }

  void add_untyped(const Block& block) {
    const uint32_t element_size = block.range.size / (width_ * height_);
    const uint32_t extra_size = block.range.size % (width_ * height_);
    const uint32_t bmp_pitch = (3 * width_ + 3) / 4 * 4;
    if (element_size > max_element_size) return;
    if (extra_size == 0) return add_rows(block, 0, element_size, width_ * element_size);
    if (bmp_pitch != 3 * width_ && block.range.size - bmp_pitch * height_ <= max_extra_size) {
      add_rows(block, block.range.size - bmp_pitch * height_, 3, bmp_pitch);
    }
    if (extra_size <= max_extra_size && element_size >= 3) {
      add_rows(block, extra_size, element_size, width_ * element_size);
      add_rows(block, 0, element_size, width_ * element_size);
    }
  }

  const DebugInfo& info_;
  uint32_t width_;
  uint32_t height_;
};

}  // namespace

void BlockTable::end_block(uint32_t address, StatementIndex statement_count) {
  auto entry = live_blocks_.extract(address);
  if (!entry) return;
  entry.mapped().last_event = event_number_;
  entry.mapped().last_statement_count = statement_count;
  ended_blocks_.push_back(entry.mapped());
  if (ended_blocks_.size() < max_ended_count) return;
  // Keeps the latest quarter, and the largest of the others.
  const auto recent = ended_blocks_.end() - max_ended_count / 4;
  const auto kept = ended_blocks_.begin() + max_ended_count / 4;
  std::ranges::nth_element(ended_blocks_.begin(), kept, recent, std::greater(),
                           [](const Block& block) { return block.range.size; });
  ended_blocks_.erase(kept, recent);
}

void BlockTable::handle_event(const Event& event) {
  if (!is_block_event(event)) return;
  ++event_number_;
  const StatementIndex statement_count = event.words[0];
  if (event.kind == guest_event_free) return end_block(event.words[1], statement_count);
  const uint32_t frame = event.words[1];
  if (event.kind == guest_event_release_frame) {
    for (; !variables_.empty() && variables_.back().first >= frame; variables_.pop_back()) {
      end_block(variables_.back().second, statement_count);
    }
    return;
  }
  Block block = {.range = {event.words[3], event.words[4]},
                 .site_id = event.words[2],
                 .first_event = event_number_,
                 .first_statement_count = statement_count};
  if (const Site* site = setup_.info.find_site(block.site_id); site && event.detail != 0) {
    const std::vector<LocalVariable>& variables = setup_.info.functions[site->function].variables;
    if (event.detail <= variables.size()) block.type = variables[event.detail - 1].type;
    if (!live_blocks_.contains(block.range.address)) {
      variables_.emplace_back(frame, block.range.address);
    }
  }
  end_block(block.range.address, statement_count);
  live_blocks_[block.range.address] = block;
}

std::vector<Block> BlockTable::list_blocks() const {
  std::vector<Block> blocks = ended_blocks_;
  std::map<uint32_t, Block> remaining = live_blocks_;
  for (size_t index = 0; index < setup_.info.globals.size(); ++index) {
    const TypeIndex type = setup_.info.globals[index].type;
    const uint32_t address = setup_.global_addresses[index];
    if (address != 0) remaining[address] = {{address, setup_.info.get_size(type)}, type};
  }
  for (const auto& [address, block] : remaining) blocks.push_back(block);
  std::ranges::stable_sort(blocks, {}, &Block::first_event);
  return blocks;
}

std::vector<BufferLayout> find_buffer_layouts(const DebugInfo& info, std::span<const Block> blocks,
                                              uint32_t width, uint32_t height,
                                              StatementIndex statement_count) {
  std::vector<Block> existing;
  std::ranges::copy_if(blocks, std::back_inserter(existing), [&](const Block& block) {
    return block.first_statement_count <= statement_count;
  });
  // Those that still exist come first, then the most recently freed.
  std::ranges::stable_sort(existing, std::greater(), [&](const Block& block) {
    return std::min(block.last_statement_count, statement_count);
  });
  LayoutFinder finder(info, width, height);
  const auto first_freed = std::ranges::find_if(
      existing, [&](const Block& block) { return block.last_statement_count < statement_count; });
  for (const Block& block : std::span(existing.begin(), first_freed)) finder.add_block(block);
  finder.add_row_tables({existing.begin(), first_freed});
  for (const Block& block : std::span(first_freed, existing.end())) finder.add_block(block);
  finder.add_row_tables({first_freed, existing.end()});
  if (finder.layouts.size() > max_layout_count) finder.layouts.resize(max_layout_count);
  return std::move(finder.layouts);
}

}  // namespace pixelstep::debugger
