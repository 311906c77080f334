// The state that the parts of the instrumenter share while they process one translation unit.
#pragma once

#include <span>

#include "debugger/instrument/instrumenter.hpp"
#include "debugger/instrument/ir_metadata.hpp"
#include "debugger/instrument/type_importer.hpp"

namespace pixelstep::debugger {

/// A line of a function's body, split into its text and its debug location.
struct Instruction {
  std::string_view text;  ///< without indentation and metadata attachments
  MetadataNode location;
};

struct UnitContext {
  uint32_t unit;
  const SourceTexts& sources;
  MetadataTable metadata;
  DebugInfo info;
  TypeImporter types{info.types};
  std::map<uint32_t, uint32_t> file_indices;  ///< by metadata ID
  std::string output;
  int temporary_count = 0;

  /// The index in `info.files` of the file of `node`; `no_index` if that is not one of `sources`.
  uint32_t find_file(const MetadataNode& node);

  /// Appends one line made of `parts` to `output`.
  void emit(std::initializer_list<std::string_view> parts);
  std::string create_temporary() { return "%pixelstep." + std::to_string(temporary_count++); }
};

/// Emits the body of a user's function with its hooks.
void instrument_function(UnitContext& context, const MetadataNode& subprogram,
                         std::span<const Instruction> body);

/// Emits `body[index]`, with x86-64's result for a float-to-integer conversion, and with checks for
/// undefined behavior if `is_checked`.
void emit_instruction(UnitContext& context, std::span<const Instruction> body, size_t index,
                      bool is_checked);

}  // namespace pixelstep::debugger
