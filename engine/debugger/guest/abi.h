// The contract between a built program and the debugger. Bundles store built programs, so a change
// here is a new bundle version. Valid as C and as C++.
//
// The lowest `guard_size` bytes of the program's memory belong to the runtime. The rewritten
// program traps on any access to them, which also catches null pointers and stack overflows.
#pragma once

#include <stdint.h>

// NOLINTBEGIN(performance-enum-size): these values are passed and stored as 32-bit words

enum GuestLayout : uint32_t {
  guest_control_address = 0x400,
  guest_undo_tags_address = 0x8000,    ///< `guest_undo_tag_count` pairs of line and statement
  guest_site_flags_address = 0x10000,  ///< one byte for each `guest_hash_site` value
  guest_events_address = 0x20000,
  guest_events_end = 0x60000,
  guest_root_frame_address = 0x60000,  ///< the shadow stack grows upward from here
  guest_guard_size = 0x400000,
  guest_stack_size = 0x800000,

  guest_undo_tag_count = 4096,
  guest_undo_line_size = 16,
  guest_site_flag_count = 0x10000,
  guest_max_range_count = 16,
  guest_min_block_size = 48,  ///< smaller allocations are not reported
  guest_unit_shift = 20,      ///< a site ID is `unit << guest_unit_shift | index`
};

static inline uint32_t guest_hash_site(uint32_t site_id) {
  return (site_id + (site_id >> guest_unit_shift) * 4099) % guest_site_flag_count;
}

struct GuestRange {
  uint32_t address;
  uint32_t size;
};

/// One call of a user's function. The addresses of its variables follow it.
struct GuestFrame {
  uint32_t previous;
  uint32_t next;
  uint32_t site_id;
  uint32_t line;
  uint32_t entry_statement;
  uint32_t loop_statement;  ///< `statement_count` when a loop header was last passed
};

struct GuestControl {
  // Written by the runtime.
  uint32_t statement_count;  ///< statements begun
  uint32_t frame;
  uint32_t is_return;  ///< of the statement at which `guest_call_stop` is made
  uint32_t event_size;
  double operands[2];  ///< of a failed check; the answer to `guest_call_input`

  // Written by the debugger.
  uint32_t slow_statement;    ///< statements from this one on test the conditions below
  uint32_t stop_statement;    ///< `guest_call_stop` is made here,
  uint32_t search_statement;  ///< and from here on at flagged sites,
  uint32_t max_frame_key;     ///< and where `2 * frame + is_return` is at most this
  uint32_t max_frame;
  uint32_t is_recording;  ///< emit statement and undo events
  uint32_t reports_blocks;
  uint32_t reports_calls;
  struct GuestRange watched;  ///< stores in it go through `pixelstep_store`
  uint32_t range_count;
  struct GuestRange ranges[guest_max_range_count];  ///< stores in them are reported
  uint32_t buffer_count;
  struct GuestRange buffers[guest_max_range_count];  ///< pointers must not leave them
};

/// The first word of an event has its kind in the low byte, and a flag or size above that.
enum GuestEvent : uint32_t {
  guest_event_statement = 1,  ///< is_return; frame, site ID
  guest_event_undo,           ///< address, the line's previous bytes
  guest_event_store,          ///< size; statement count, frame, address, the bytes
  guest_event_allocate,       ///< variable index + 1, or 0; statement count, frame, site ID, range
  guest_event_free,           ///< statement count, address
  guest_event_release_frame,  ///< statement count, frame
  guest_event_enter,          ///< statement count, site ID
  guest_event_leave,          ///< statement count
};

/// The first argument of the program's only import besides WASI.
enum GuestCall : uint32_t {
  guest_call_flush = 1,
  guest_call_stop,
  guest_call_fault,    ///< GuestFault, address of a text, address of a second text
  guest_call_check,    ///< GuestCheck, detail
  guest_call_watch,    ///< address and size of a buffer that is likely to hold the image
  guest_call_present,  ///< address of a GuestImage
  guest_call_input,    ///< address of a GuestInput
  guest_call_grid,
};

enum GuestFault : uint32_t {
  guest_fault_assertion = 1,
  guest_fault_abort,
  guest_fault_exception,
  guest_fault_stack_overflow,
  guest_fault_memory_limit,
  guest_fault_unsupported,
};

enum GuestCheck : uint32_t {
  guest_check_overflow = 1,  ///< detail: the operator's character
  guest_check_division,
  guest_check_conversion,  ///< detail: the bit count, negative for a signed type
  guest_check_index,       ///< operands: index and element count; detail: the address, if stored to
  guest_check_pointer,     ///< operands: base and result; detail: whether it is stored to
};

enum GuestImageKind : uint32_t { guest_image_canvas, guest_image_frame, guest_image_partial_frame };

struct GuestImage {
  uint32_t kind;
  uint32_t address;
  uint32_t width;
  uint32_t height;
  uint32_t pitch;
  uint32_t pixel_size;
  uint32_t masks[3];         ///< of red, green and blue
  uint32_t statement_count;  ///< when the pixels were complete
};

struct GuestInput {
  uint32_t name_address;
  uint32_t kind;  ///< an `InputKind`
  double values[4];
};

// NOLINTEND(performance-enum-size)
