#include "debugger/instrument/wasm_rewriter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>

#include "debugger/guest/abi.h"

namespace pixelstep::debugger {
namespace {

enum Opcode : uint8_t {
  op_block = 0x02,
  op_if = 0x04,
  op_else = 0x05,
  op_end = 0x0B,
  op_br = 0x0C,
  op_br_if = 0x0D,
  op_br_table = 0x0E,
  op_call = 0x10,
  op_call_indirect = 0x11,
  op_drop = 0x1A,
  op_local_get = 0x20,
  op_local_set = 0x21,
  op_local_tee = 0x22,
  op_global_set = 0x24,
  op_i32_load = 0x28,
  op_first_store = 0x36,
  op_last_store = 0x3E,
  op_memory_size = 0x3F,
  op_i32_const = 0x41,
  op_i64_const = 0x42,
  op_f32_const = 0x43,
  op_f64_const = 0x44,
  op_i32_lt_u = 0x49,
  op_i32_add = 0x6A,
  op_i32_sub = 0x6B,
  op_i64_extend_i32_u = 0xAD,
  op_i32_reinterpret_f32 = 0xBC,
  op_i64_reinterpret_f64 = 0xBD,
  op_last_numeric = 0xC4,
  op_prefix = 0xFC,
};

enum SectionId : uint8_t {
  section_custom = 0,
  section_type = 1,
  section_import = 2,
  section_function = 3,
  section_export = 7,
  section_start = 8,
  section_code = 10,
};

/// The locals added to each function: one for a stored value of each type, then its address.
enum Scratch : uint8_t { scratch_i32, scratch_i64, scratch_f32, scratch_f64, scratch_address };
constexpr std::array<uint8_t, 5> scratch_types = {0x7F, 0x7E, 0x7D, 0x7C, 0x7F};

struct StoreKind {
  Scratch value;
  uint8_t size;
};

/// By opcode, from `op_first_store`.
constexpr std::array<StoreKind, 9> store_kinds = {{{scratch_i32, 4},
                                                   {scratch_i64, 8},
                                                   {scratch_f32, 4},
                                                   {scratch_f64, 8},
                                                   {scratch_i32, 1},
                                                   {scratch_i32, 2},
                                                   {scratch_i64, 1},
                                                   {scratch_i64, 2},
                                                   {scratch_i64, 4}}};

struct Decoder {
  std::span<const uint8_t> bytes;
  bool has_failed = false;

  bool has_more() const { return !has_failed && !bytes.empty(); }

  std::span<const uint8_t> take(size_t size) {
    has_failed |= size > bytes.size();
    const auto taken = bytes.first(std::min(size, bytes.size()));
    bytes = bytes.subspan(taken.size());
    return taken;
  }

  uint8_t read_byte() {
    const auto taken = take(1);
    return taken.empty() ? 0 : taken[0];
  }

  /// Reads a LEB128 number of any length, and returns its low 32 bits.
  uint32_t read_number() {
    uint32_t value = 0;
    for (uint32_t shift = 0;; shift = std::min(shift + 7, 32u)) {
      const uint8_t byte = read_byte();
      if (shift < 32) value |= static_cast<uint32_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
  }

  std::span<const uint8_t> read_vector() { return take(read_number()); }
};

struct Encoder {
  Bytes bytes;

  void write_bytes(std::span<const uint8_t> data) {
    bytes.insert(bytes.end(), data.begin(), data.end());
  }

  void write_number(uint32_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back((value & 0x7F) | 0x80);
    bytes.push_back(value);
  }

  void write_vector(std::span<const uint8_t> data) {
    write_number(data.size());
    write_bytes(data);
  }

  void emit(uint8_t opcode) { bytes.push_back(opcode); }

  void emit(uint8_t opcode, uint32_t operand) {
    emit(opcode);
    write_number(operand);
  }

  void emit_constant(uint32_t bits) {
    emit(op_i32_const);
    auto value = static_cast<int32_t>(bits);
    for (; value < -64 || value >= 64; value >>= 7) bytes.push_back((value & 0x7F) | 0x80);
    bytes.push_back(value & 0x7F);
  }

  void emit_access(uint8_t opcode, uint32_t alignment, uint32_t offset) {
    emit(opcode, alignment);
    write_number(offset);
  }

  /// Subtracts from the address on the stack so that a guarded one wraps around and traps.
  /// Returns the static offset that makes up for it.
  uint32_t emit_guard(uint32_t offset) {
    if (offset >= guest_guard_size) return offset;
    emit_constant(guest_guard_size - offset);
    emit(op_i32_sub);
    return guest_guard_size;
  }
};

class Rewriter {
 public:
  explicit Rewriter(CheckMode mode) : mode_(mode) {}

  std::expected<Bytes, std::string> rewrite(std::span<const uint8_t> wasm) {
    constexpr std::array<uint8_t, 8> header = {0, 'a', 's', 'm', 1, 0, 0, 0};
    Decoder input = {wasm};
    if (!std::ranges::equal(input.take(header.size()), header)) {
      return std::unexpected("is not WebAssembly");
    }
    Encoder output;
    output.write_bytes(header);
    while (input.has_more()) {
      const uint8_t id = input.read_byte();
      const auto contents = input.read_vector();
      Decoder section = {contents};
      if (id == section_custom) continue;
      output.emit(id);
      if (id == section_code) {
        output.write_vector(rewrite_code(section));
      } else {
        read_section(id, section);
        output.write_vector(contents);
      }
      input.has_failed |= section.has_failed;
    }
    if (input.has_failed) return std::unexpected("has malformed or unsupported WebAssembly");
    return std::move(output.bytes);
  }

 private:
  void read_section(uint8_t id, Decoder& section) {
    // A start function would run before the debugger has set up the runtime.
    section.has_failed = id == section_start;
    if (id != section_type && id != section_import && id != section_function &&
        id != section_export) {
      return;
    }
    for (uint32_t count = section.read_number(); count > 0 && !section.has_failed; --count) {
      if (id == section_type) {
        section.has_failed |= section.read_byte() != 0x60;
        type_parameter_counts_.push_back(section.read_vector().size());
        section.read_vector();
      } else if (id == section_export) {
        const auto name = section.read_vector();
        const bool is_function = section.read_byte() == 0;
        const uint32_t index = section.read_number();
        const std::string text(name.begin(), name.end());
        if (is_function && text.starts_with("pixelstep_")) hook_names_[index] = text;
      } else {
        if (id == section_import) {
          section.read_vector();
          section.read_vector();
          section.has_failed |= section.read_byte() != 0;  // only functions
          ++import_count_;
        }
        const uint32_t type = section.read_number();
        section.has_failed |= type >= type_parameter_counts_.size();
        if (!section.has_failed) parameter_counts_.push_back(type_parameter_counts_[type]);
      }
    }
  }

  uint32_t find_hook(std::string_view name, Decoder& section) const {
    for (const auto& [index, hook_name] : hook_names_) {
      if (hook_name == name) return index;
    }
    section.has_failed = true;
    return 0;
  }

  Bytes rewrite_code(Decoder& section) {
    store_hook_ = find_hook("pixelstep_store", section);
    copy_hook_ = find_hook("pixelstep_copy", section);
    fill_hook_ = find_hook("pixelstep_fill", section);
    const uint32_t count = section.read_number();
    section.has_failed |= count != parameter_counts_.size() - import_count_;
    Encoder output;
    output.write_number(count);
    for (uint32_t index = import_count_; index < parameter_counts_.size() && !section.has_failed;
         ++index) {
      Decoder body = {section.read_vector()};
      if (hook_names_.contains(index)) {
        output.write_vector(body.bytes);
      } else {
        output.write_vector(rewrite_function(body, parameter_counts_[index]));
      }
      section.has_failed |= body.has_failed;
    }
    return std::move(output.bytes);
  }

  Bytes rewrite_function(Decoder& body, uint32_t parameter_count) {
    Encoder output;
    const uint32_t group_count = body.read_number();
    output.write_number(group_count + scratch_types.size());
    first_scratch_ = parameter_count;
    for (uint32_t group = 0; group < group_count && !body.has_failed; ++group) {
      const uint32_t local_count = body.read_number();
      first_scratch_ += local_count;
      output.write_number(local_count);
      output.emit(body.read_byte());
    }
    for (const uint8_t type : scratch_types) output.write_bytes(std::array<uint8_t, 2>{1, type});
    while (body.has_more()) {
      const auto start = body.bytes;
      if (!rewrite_instruction(body, output)) {
        output.write_bytes(start.first(start.size() - body.bytes.size()));
      }
    }
    return std::move(output.bytes);
  }

  /// Consumes one instruction. Returns whether a replacement was written.
  bool rewrite_instruction(Decoder& body, Encoder& output) {
    const uint8_t opcode = body.read_byte();
    if (opcode >= op_i32_load && opcode <= op_last_store) {
      const uint32_t alignment = body.read_number();
      const uint32_t offset = body.read_number();
      if (opcode >= op_first_store) {
        emit_store(output, opcode, alignment, offset);
      } else {
        output.emit_access(opcode, alignment, output.emit_guard(offset));
      }
      return true;
    }
    if (opcode == op_call) return remove_check(body.read_number(), output);
    if (opcode == op_prefix) return rewrite_bulk_memory(body, output);
    if (opcode == op_br_table) {
      for (uint32_t count = body.read_number(); count > 0 && !body.has_failed; --count) {
        body.read_number();
      }
      body.read_number();
    } else if (opcode == op_call_indirect) {
      body.read_number();
      body.read_number();
    } else if (opcode == op_f32_const || opcode == op_f64_const) {
      body.take(opcode == op_f32_const ? 4 : 8);
    } else if ((opcode >= op_block && opcode <= op_if) || opcode == op_br || opcode == op_br_if ||
               (opcode >= op_local_get && opcode <= op_global_set) ||
               (opcode >= op_memory_size && opcode <= op_i64_const)) {
      body.read_number();
    } else {
      constexpr std::array<uint8_t, 7> without_operand = {0,    1,       op_else, op_end,
                                                          0x0F, op_drop, 0x1B};
      body.has_failed |= !(opcode > op_f64_const && opcode <= op_last_numeric) &&
                         !std::ranges::contains(without_operand, opcode);
    }
    return false;
  }

  bool remove_check(uint32_t callee, Encoder& output) const {
    const auto hook = hook_names_.find(callee);
    if (mode_ == CheckMode::with_checks || hook == hook_names_.end() ||
        !hook->second.starts_with("pixelstep_check_") || callee >= parameter_counts_.size() ||
        parameter_counts_[callee] > 4) {
      return false;
    }
    output.bytes.insert(output.bytes.end(), parameter_counts_[callee], op_drop);
    return true;
  }

  bool rewrite_bulk_memory(Decoder& body, Encoder& output) const {
    constexpr uint32_t last_saturating_truncation = 7;
    constexpr uint32_t memory_copy = 10;
    constexpr uint32_t memory_fill = 11;
    const uint32_t operation = body.read_number();
    if (operation <= last_saturating_truncation) return false;
    body.has_failed |= operation != memory_copy && operation != memory_fill;
    body.take(operation == memory_copy ? 2 : 1);
    output.emit(op_call, operation == memory_copy ? copy_hook_ : fill_hook_);
    return true;
  }

  /// if (address + offset - watched.address < watched.size) pixelstep_store(...) else the store.
  void emit_store(Encoder& output, uint8_t opcode, uint32_t alignment, uint32_t offset) const {
    constexpr uint32_t watched = guest_control_address + offsetof(GuestControl, watched);
    constexpr uint8_t no_result = 0x40;
    const StoreKind kind = store_kinds[opcode - op_first_store];
    const uint32_t value = first_scratch_ + kind.value;
    const uint32_t address = first_scratch_ + scratch_address;
    const auto add_offset = [&] {
      if (offset == 0) return;
      output.emit_constant(offset);
      output.emit(op_i32_add);
    };
    output.emit(op_local_set, value);
    output.emit(op_local_tee, address);
    add_offset();
    output.emit_constant(0);
    output.emit_access(op_i32_load, 2, watched + offsetof(GuestRange, address));
    output.emit(op_i32_sub);
    output.emit_constant(0);
    output.emit_access(op_i32_load, 2, watched + offsetof(GuestRange, size));
    output.emit(op_i32_lt_u);
    output.emit(op_if, no_result);

    output.emit(op_local_get, address);
    add_offset();
    output.emit(op_local_get, value);
    if (kind.value == scratch_f64) output.emit(op_i64_reinterpret_f64);
    if (kind.value == scratch_f32) output.emit(op_i32_reinterpret_f32);
    if (kind.value == scratch_f32 || kind.value == scratch_i32) output.emit(op_i64_extend_i32_u);
    output.emit_constant(kind.size);
    output.emit(op_call, store_hook_);
    output.emit(op_else);

    output.emit(op_local_get, address);
    const uint32_t guarded_offset = output.emit_guard(offset);
    output.emit(op_local_get, value);
    output.emit_access(opcode, alignment, guarded_offset);
    output.emit(op_end);
  }

  CheckMode mode_;
  std::vector<uint32_t> type_parameter_counts_;
  std::vector<uint32_t> parameter_counts_;  ///< by function index
  std::map<uint32_t, std::string> hook_names_;
  uint32_t import_count_ = 0;
  uint32_t store_hook_ = 0;
  uint32_t copy_hook_ = 0;
  uint32_t fill_hook_ = 0;
  uint32_t first_scratch_ = 0;
};

}  // namespace

std::expected<Bytes, std::string> rewrite_wasm(std::span<const uint8_t> wasm, CheckMode mode) {
  return Rewriter(mode).rewrite(wasm);
}

}  // namespace pixelstep::debugger
