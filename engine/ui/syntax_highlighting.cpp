#include "ui/syntax_highlighting.hpp"

#include <algorithm>

#include "ui/theme.hpp"

namespace pixelstep {
namespace {

constexpr std::string_view keywords =
    "auto bool break case char class const constexpr continue default delete do double else enum "
    "explicit extern false float for goto if inline int long namespace new noexcept nullptr "
    "operator private protected public return short signed sizeof static static_cast struct switch "
    "template this true typedef typename union unsigned using virtual void volatile while size_t "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

struct Token {
  size_t size;
  ColorRole color_role = ColorRole::text;
};

/// Returns the token at the start of `text`, which must not be empty.
Token read_token(std::string_view text) {
  const char first = text[0];
  const auto find_end = [&](std::string_view terminator) {
    return std::min(text.find(terminator, 2), text.size());
  };
  if (text.starts_with("//")) return {find_end("\n"), ColorRole::muted};
  if (text.starts_with("/*")) return {find_end("*/") + 2, ColorRole::muted};
  size_t size = 1;
  if (first == '"' || first == '\'') {
    while (size < text.size() && text[size] != first && text[size] != '\n')
      size += text[size] == '\\' ? 2 : 1;
    return {size + 1, ColorRole::literal};
  }
  if (first != '#' && !is_identifier_character(first)) return {size};
  const bool is_number = first >= '0' && first <= '9';
  while (size < text.size() && (is_identifier_character(text[size]) ||
                                (is_number && (text[size] == '.' || text[size] == '\''))))
    ++size;
  if (is_number) return {size, ColorRole::literal};
  const bool is_keyword = first == '#' || !find_word(keywords, text.substr(0, size)).empty();
  return {size, is_keyword ? ColorRole::keyword : ColorRole::text};
}

}  // namespace

std::vector<std::string> highlight_source(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  if (source.ends_with('\n')) source.remove_suffix(1);
  std::vector<std::string> lines(1);
  size_t column = 0;
  while (!source.empty()) {
    const auto [size, color_role] = read_token(source);
    std::string text_run;
    const auto flush_run = [&] {
      lines.back() += color_role == ColorRole::text ? text_run : colorize(color_role, text_run);
      text_run.clear();
    };
    for (const char c : source.substr(0, size)) {
      if (c == '\n') {
        flush_run();
        lines.emplace_back();
        column = 0;
      } else if (c == '\t' || static_cast<unsigned char>(c) >= ' ') {
        const size_t count = c == '\t' ? 4 - column % 4 : 1;
        text_run.append(count, c == '\t' ? ' ' : c);
        column += count;
      }
    }
    flush_run();
    source.remove_prefix(std::min(size, source.size()));
  }
  return lines;
}

std::string_view find_word(std::string_view text, std::string_view word) {
  for (size_t start = text.find(word); start < text.size(); start = text.find(word, start + 1)) {
    const char before = start > 0 ? text[start - 1] : ' ';
    const char after = start + word.size() < text.size() ? text[start + word.size()] : ' ';
    if (!is_identifier_character(before) && before != '.' && !is_identifier_character(after))
      return text.substr(start, word.size());
  }
  return {};
}

}  // namespace pixelstep
