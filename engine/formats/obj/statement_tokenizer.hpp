// The syntax common to OBJ and MTL: one statement per line, whitespace-separated tokens, # for
// comments, and a trailing backslash for line continuation.
#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/simd.hpp"
#include "formats/file_kind.hpp"

namespace pixelstep {

/// Returns true for a space, a tab or any other control character.
constexpr bool is_whitespace(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// Returns a suffix for an error message if `text` contains a common number syntax error; otherwise
/// an empty string.
inline std::string_view get_number_syntax_hint(std::string_view text) {
  if (text.contains(','))
    return "; write decimal points, not decimal commas, and spaces between numbers";
  if (text.contains("\u00A0")) return "; it has a no-break space instead of an ASCII space";
  if (text.contains("−") || text.contains("–"))
    return "; it has a dash instead of an ASCII minus sign";
  return {};
}

/// The unread part of a statement. It never starts with whitespace.
class Statement {
 public:
  explicit Statement(std::string_view text) : next_(text.data()), end_(next_ + text.size()) {
    while (end_ != next_ && is_whitespace(end_[-1])) --end_;
    skip_to(next_);
  }

  /// Returns true if nothing but a comment remains.
  bool is_at_end() const { return next_ == end_ || *next_ == '#'; }

  /// Returns all unread text, including spaces and #.
  std::string_view get_remaining_text() const { return {next_, end_}; }

  /// Returns the unread text without its comment. A name may contain #, so a comment here needs
  /// whitespace on both sides of its #.
  std::string_view peek_name() const {
    Statement lookahead = *this;
    for (const char* end = next_;;) {
      const std::string_view token = lookahead.read_token();
      if (token.empty() || token == "#") return {next_, end};
      end = token.data() + token.size();
    }
  }

  std::string_view read_token() {
    const char* const first = next_;
    const char* const last = std::find_if(first, end_, is_whitespace);
    skip_to(last);
    return {first, last};
  }

  /// Consumes the next token if it is a number in C or Fortran syntax.
  std::optional<double> read_number() {
    constexpr auto number_format =
        fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
    double value = 0;
    auto result = fast_float::from_chars(next_, end_, value, number_format);
    if (result.ptr != end_ && (*result.ptr | 0x20) == 'd') [[unlikely]] {
      result = fast_float::from_chars(next_, end_, value,
                                      number_format | fast_float::chars_format::fortran);
    }
    if (result.ptr == next_ || !is_token_end(result.ptr)) return {};
    skip_to(result.ptr);
    return value;
  }

  // Cursor access, for parsing compound tokens such as 1/2/3.
  const char* get_position() const { return next_; }
  const char* end() const { return end_; }
  bool is_token_end(const char* cursor) const {
    return cursor == end_ || is_whitespace(*cursor) || *cursor == '#';
  }
  void skip_to(const char* cursor) {
    while (cursor != end_ && is_whitespace(*cursor)) ++cursor;
    next_ = cursor;
  }

 private:
  const char* next_;
  const char* end_;
};

/// Splits chunked text into statements. Lines end in LF, CRLF or CR.
class StatementSplitter {
 public:
  /// Returns the line on which the most recent statement began.
  int get_line_number() const { return first_line_; }

  /// Calls `on_statement` for each statement that `chunk` completes, until it returns false.
  bool feed_chunk(std::string_view chunk, auto on_statement) {
    const char* next = chunk.data();
    const char* const end = next + chunk.size();
    while (next != end) {
      if (after_carriage_return_ && *next == '\n') ++next;
      const char* const terminator = find_line_end(next, end);
      after_carriage_return_ = terminator != end && *terminator == '\r';
      if (terminator == end) {
        pending_text_.append(next, end);
        break;
      }
      if (!process_line({next, terminator}, on_statement)) return false;
      next = terminator + 1;
    }
    return true;
  }

  /// Call at the end of the file, to process an unterminated last line.
  bool finish_input(auto on_statement) {
    return process_line({}, on_statement) &&
           (pending_text_.empty() || process_line({}, on_statement));
  }

 private:
  static const char* find_line_end(const char* next, const char* end) {
    using Char16 = char __attribute__((ext_vector_type(sizeof(Mask))));
    for (Char16 bytes; end - next >= static_cast<int>(sizeof bytes); next += sizeof bytes) {
      std::memcpy(&bytes, next, sizeof bytes);
      const auto match_masks =
          std::bit_cast<std::array<uint64_t, 2>>((bytes == '\n') | (bytes == '\r'));
      if (match_masks[0] != 0) return next + std::countr_zero(match_masks[0]) / 8;
      if (match_masks[1] != 0) return next + 8 + std::countr_zero(match_masks[1]) / 8;
    }
    return std::find_if(next, end, [](char c) { return c == '\n' || c == '\r'; });
  }

  bool process_line(std::string_view text, auto on_statement) {
    ++line_count_;
    if (continued_length_ == 0) first_line_ = line_count_;
    if (!pending_text_.empty()) text = pending_text_ += text;
    // In concatenated files, a byte-order mark can also start a later line.
    if (continued_length_ == 0) text = strip_byte_order_mark(text);
    // A comment may end in a Windows directory path, whose backslash is not a line continuation.
    const std::string_view line_text =
        Statement(text.substr(continued_length_)).get_remaining_text();
    if (line_text.ends_with('\\') && !line_text.contains('#')) [[unlikely]] {
      const size_t length = line_text.data() + line_text.size() - text.data();
      if (text.data() != pending_text_.data()) pending_text_ = std::string(text);
      pending_text_.resize(length);
      pending_text_.back() = ' ';
      continued_length_ = length;
      return true;
    }
    const bool should_continue = on_statement(Statement(text));
    pending_text_.clear();
    continued_length_ = 0;
    return should_continue;
  }

  std::string pending_text_;     ///< the incomplete statement, from earlier lines and chunks
  size_t continued_length_ = 0;  ///< bytes of `pending_text_` from earlier lines
  int line_count_ = 0;
  int first_line_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace pixelstep
