#include "debugger/run/memory.hpp"

#include <algorithm>

namespace pixelstep::debugger {

Memory::Page* Memory::find_page(uint32_t address) {
  const auto [entry, is_new] = pages_.try_emplace(address / page_size);
  if (!is_new || process_.read(address - address % page_size, entry->second)) return &entry->second;
  pages_.erase(entry);
  return nullptr;
}

bool Memory::read(uint32_t address, std::span<uint8_t> bytes) {
  while (!bytes.empty()) {
    const Page* page = find_page(address);
    if (!page) return false;
    const uint32_t size = std::min<uint32_t>(bytes.size(), page_size - address % page_size);
    std::copy_n(page->data() + address % page_size, size, bytes.data());
    bytes = bytes.subspan(size);
    address += size;
  }
  return true;
}

std::string Memory::read_text(uint32_t address, uint32_t max_size) {
  std::string text;
  while (text.size() < max_size) {
    const char character = read<char>(address++).value_or(0);
    if (character == 0) break;
    text += character;
  }
  return text;
}

void Memory::exchange(uint32_t address, std::span<uint8_t> bytes) {
  Page* page = find_page(address);
  if (!page || address % page_size + bytes.size() > page_size) return;
  std::swap_ranges(bytes.begin(), bytes.end(), page->data() + address % page_size);
}

}  // namespace pixelstep::debugger
