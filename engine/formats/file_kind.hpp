#pragma once

#include <string>
#include <string_view>

namespace pixelstep {

constexpr std::string_view strip_byte_order_mark(std::string_view text) {
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

/// Returns the file type that the signature in `prefix` identifies, such as "a PNG image". Empty if
/// there is no known signature, as in OBJ, MTL and TGA files.
std::string_view detect_file_type(std::string_view prefix);

/// Like `detect_file_type`, for a file that is expected to be text. Returns "a binary file" for
/// non-text data without a known signature.
std::string_view detect_non_text_type(std::string_view prefix);

/// Returns the model format that the extension of `file_name` identifies, such as "an STL model".
/// Empty for OBJ and for any other extension.
std::string_view detect_model_format(std::string_view file_name);

/// Returns true if `prefix` starts a binary STL file of `file_size` bytes, which has no signature.
bool is_binary_stl(std::string_view prefix, double file_size);

/// Returns the error message for a file of `file_type` that was opened as a model. For another
/// model format, it says how to convert the file.
std::string format_unsupported_model_error(std::string_view file_name, std::string_view file_type);

}  // namespace pixelstep
