#include "player/listings.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace pixelstep {
namespace {

/// Returns `line` without its comment and surrounding spaces.
std::string_view get_code(const ListingLine& line) {
  return trim_whitespace(line.text.substr(0, line.text.find("//")));
}

}  // namespace

std::vector<ListingLine> Listing::get_lines() const {
  std::vector<ListingLine> lines;
  std::string_view remaining = text;
  for (int number = first_line; number <= last_line; ++number) {
    const std::string_view line = remaining.substr(0, remaining.find('\n'));
    if (line != "@") lines.push_back({line, number});
    remaining.remove_prefix(std::min(line.size() + 1, remaining.size()));
  }
  return lines;
}

const Listing* Listing::find_callee(std::string_view unqualified_name) const {
  for (const uint16_t index : callees) {
    const Listing& callee = get_all_listings()[index];
    if (callee.name.substr(callee.name.rfind(':') + 1) == unqualified_name) return &callee;
  }
  return nullptr;
}

std::pair<int, int> Listing::find_deciding_lines(int line) const {
  std::vector<ListingLine> lines = get_lines();
  std::erase_if(lines,
                [&](const ListingLine& l) { return l.number > line || get_code(l).empty(); });
  if (lines.empty()) return {line, line};
  size_t last = lines.size() - 1;
  // After a block, the condition of that block decided the step.
  if (get_code(lines[last]) == "}") {
    const auto get_indent = [&](size_t index) { return lines[index].text.find_first_not_of(' '); };
    const size_t indent = get_indent(last);
    if (last > 0) --last;
    while (last > 0 && get_indent(last) > indent) --last;
    while (last + 1 < lines.size() && !get_code(lines[last]).ends_with('{')) ++last;
  }
  size_t first = last;
  const auto is_test = [&](size_t index) {
    return get_code(lines[index]).starts_with("const bool");
  };
  // Include the start of a wrapped statement, and directly preceding tests.
  while (first > 0 && (!std::string_view(";{}").contains(get_code(lines[first - 1]).back()) ||
                       (is_test(first) && is_test(first - 1))))
    --first;
  return {lines[first].number, lines[last].number};
}

const Listing* find_listing(std::string_view name) {
  const auto match = std::ranges::find(get_all_listings(), name, &Listing::name);
  return match == get_all_listings().end() ? nullptr : &*match;
}

const Listing* find_listing(SourceLocation source) {
  for (const Listing& listing : get_all_listings()) {
    if (listing.file == source.file && source.line >= listing.first_line &&
        source.line <= listing.last_line)
      return &listing;
  }
  return nullptr;
}

SourceLocation find_deciding_location(SourceLocation source) {
  const Listing* listing = find_listing(source);
  return {source.file, listing ? listing->find_deciding_lines(source.line).first : source.line};
}

}  // namespace pixelstep
