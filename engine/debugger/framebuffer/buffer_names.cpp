#include "debugger/framebuffer/buffer_names.hpp"

#include <algorithm>
#include <ranges>

#include "core/text.hpp"
#include "debugger/framebuffer/output_image.hpp"

namespace pixelstep::debugger {
namespace {

constexpr int max_depth = 3;
constexpr size_t max_frame_count = 32;

class Scanner {
 public:
  VariableScan scan;

  void visit(const FrameView& frame, const Object& object, const std::string& expression,
             int depth) {
    if (depth > max_depth || --budget_ < 0) return;
    const Type& type = frame.get_info().resolve(object.type);
    const std::optional<Number> number = frame.read_number(object);
    if (type.kind == TypeKind::structure) {
      visit_members(frame, object, expression + ".", depth);
    } else if (const std::optional<Elements> elements = frame.get_elements(object)) {
      add_buffer(frame, *elements, expression);
    } else if (type.kind == TypeKind::pointer && number && number->integer != 0) {
      const Elements target = {type.element, static_cast<uint32_t>(number->integer), 0};
      add_buffer(frame, target, expression);
      visit_members(frame, frame.get_element(target, 0),
                    expression == "this" ? "" : expression + "->", depth);
    } else if (number && !number->is_floating) {
      scan.add_dimension(expression.substr(expression.find_last_of(".>") + 1), number->integer);
    }
  }

 private:
  void visit_members(const FrameView& frame, const Object& object, const std::string& prefix,
                     int depth) {
    for (const NamedObject& member : frame.list_members(object)) {
      visit(frame, member.object, prefix + std::string(member.name), depth + 1);
    }
  }

  /// Descends through nested arrays, vectors and row pointers to the first element.
  void add_buffer(const FrameView& frame, Elements elements, const std::string& expression) {
    for (int depth = 0; depth < max_depth; ++depth) {
      const Object first = frame.get_element(elements, 0);
      const Type& type = frame.get_info().resolve(first.type);
      std::optional<Elements> inner = frame.get_elements(first);
      if (type.kind == TypeKind::pointer) {
        const int64_t address = frame.read_number(first).value_or(Number{}).integer;
        inner = {type.element, static_cast<uint32_t>(address), 0};
      }
      if (!inner) break;
      if (depth == 0 && inner->count > 4) {
        scan.add_dimension("height", elements.count);
        scan.add_dimension("width", inner->count);
      }
      elements = *inner;
    }
    // A struct's address is also that of an array that is its first member, which is seen later.
    const auto [entry, is_new] =
        scan.buffers.emplace(elements.address, BufferName{expression, elements.type});
    if (!is_new && elements.count != 0 && expression.starts_with(entry->second.expression)) {
      entry->second = {expression, elements.type};
    }
  }

  int budget_ = 20'000;
};

}  // namespace

void VariableScan::add_dimension(std::string_view name, int64_t value) {
  if (value < 2 || value > max_image_size) return;
  const std::string lowercase = to_lowercase(name);
  const auto add = [&](std::vector<uint32_t>& values, std::string_view word, char axis) {
    const std::string letter(1, word[0]);
    const bool matches = lowercase.contains(word) || lowercase == letter ||
                         lowercase.ends_with("_" + letter) ||
                         lowercase == std::string("n") + axis || lowercase.ends_with("size");
    if (matches && !std::ranges::contains(values, value)) values.push_back(value);
  };
  add(widths, "width", 'x');
  add(heights, "height", 'y');
}

VariableScan scan_variables(const FrameView& innermost) {
  std::vector<FrameView> frames;
  for (std::optional<FrameView> frame = innermost; frame; frame = frame->get_caller()) {
    if (frames.size() == max_frame_count) frames.erase(frames.begin() + max_frame_count / 2);
    frames.push_back(*frame);
  }
  Scanner scanner;
  const auto visit_all = [&](const FrameView& frame, const std::vector<NamedObject>& variables) {
    for (const NamedObject& variable : variables) {
      scanner.visit(frame, variable.object, std::string(variable.name), 0);
    }
  };
  visit_all(innermost, innermost.list_globals());
  for (const FrameView& frame : frames | std::views::reverse) {
    visit_all(frame, frame.list_variables());
  }
  return std::move(scanner.scan);
}

}  // namespace pixelstep::debugger
