// The hooks that an instrumented program calls: they count statements, keep the shadow stack, and
// write events into a buffer that the debugger drains.
#include "runtime.h"

#define FRAME ((struct GuestFrame*)CONTROL->frame)

typedef uint64_t __attribute__((aligned(1), may_alias)) Unaligned64;
typedef uint32_t __attribute__((aligned(1), may_alias)) Unaligned32;
typedef uint16_t __attribute__((aligned(1), may_alias)) Unaligned16;

INLINE uint32_t* begin_event(uint32_t header, uint32_t word_count) {
  if (CONTROL->event_size + 4 * word_count > guest_events_end - guest_events_address) {
    pixelstep_call(guest_call_flush, 0, 0, 0);
  }
  uint32_t* words = (uint32_t*)(guest_events_address + CONTROL->event_size);
  CONTROL->event_size += 4 * word_count;
  words[0] = header;
  return words + 1;
}

/// Saves the memory lines of a range that the current statement has not yet saved.
HOOK(void, pixelstep_before_write)(uint32_t address, uint32_t size) {
  if (!CONTROL->is_recording || size == 0) return;
  const uint32_t last_line = (address + size - 1) / guest_undo_line_size;
  for (uint32_t line = address / guest_undo_line_size; line <= last_line; ++line) {
    uint32_t* tag = (uint32_t*)guest_undo_tags_address + 2 * (line % guest_undo_tag_count);
    if (tag[0] == line && tag[1] == CONTROL->statement_count) continue;
    const Unaligned64* source = (const Unaligned64*)(line * guest_undo_line_size);
    const uint64_t low = source[0];
    const uint64_t high = source[1];
    tag[0] = line;
    tag[1] = CONTROL->statement_count;
    uint32_t* words = begin_event(guest_event_undo, 6);
    words[0] = line * guest_undo_line_size;
    ((Unaligned64*)(words + 1))[0] = low;
    ((Unaligned64*)(words + 1))[1] = high;
  }
}

/// Reports the new bytes of a range where it overlaps the reported ranges.
HOOK(void, pixelstep_after_write)(uint32_t address, uint32_t size) {
  const uint32_t max_chunk_size = 0x8000;
  for (uint32_t i = 0; i < CONTROL->range_count; ++i) {
    const uint32_t range_begin = CONTROL->ranges[i].address;
    const uint32_t range_end = range_begin + CONTROL->ranges[i].size;
    const uint32_t end = address + size < range_end ? address + size : range_end;
    for (uint32_t begin = address > range_begin ? address : range_begin; begin < end;) {
      const uint32_t chunk_size = end - begin < max_chunk_size ? end - begin : max_chunk_size;
      uint32_t* words = begin_event(guest_event_store | chunk_size << 8, 4 + (chunk_size + 3) / 4);
      words[0] = CONTROL->statement_count;
      words[1] = CONTROL->frame;
      words[2] = begin;
      if (chunk_size == 1) {
        words[3] = *(const uint8_t*)begin;
      } else if (chunk_size == 4) {
        words[3] = *(const Unaligned32*)begin;
      } else {
        __builtin_memcpy(words + 3, (const void*)begin, chunk_size);
      }
      begin += chunk_size;
    }
  }
}

/// Traps as an access outside the memory does.
INLINE void check_guard(uint32_t address) {
  if (address < guest_guard_size) (void)*(volatile uint32_t*)0xFFFFFFF0;
}

HOOK(void, pixelstep_store)(uint32_t address, uint64_t bits, uint32_t size) {
  check_guard(address);
  if (CONTROL->is_recording) pixelstep_before_write(address, size);
  if (size == 4) {
    *(Unaligned32*)address = (uint32_t)bits;
  } else if (size == 1) {
    *(uint8_t*)address = (uint8_t)bits;
  } else if (size == 8) {
    *(Unaligned64*)address = bits;
  } else {
    *(Unaligned16*)address = (uint16_t)bits;
  }
  if (CONTROL->range_count != 0) pixelstep_after_write(address, size);
}

INLINE bool is_watched(uint32_t address, uint32_t size) {
  return address + size > CONTROL->watched.address &&
         address < CONTROL->watched.address + CONTROL->watched.size;
}

HOOK(void, pixelstep_copy)(uint32_t destination, uint32_t source, uint32_t size) {
  if (size == 0) return;
  check_guard(destination);
  check_guard(source);
  const bool watched = is_watched(destination, size);
  if (watched) pixelstep_before_write(destination, size);
  __builtin_memmove((void*)destination, (const void*)source, size);
  if (watched) pixelstep_after_write(destination, size);
}

HOOK(void, pixelstep_fill)(uint32_t destination, int byte, uint32_t size) {
  if (size == 0) return;
  check_guard(destination);
  const bool watched = is_watched(destination, size);
  if (watched) pixelstep_before_write(destination, size);
  __builtin_memset((void*)destination, byte, size);
  if (watched) pixelstep_after_write(destination, size);
}

/// The slow path of `begin_statement`.
HOOK(void, pixelstep_test_stop)(uint32_t is_return) {
  const uint32_t statement = CONTROL->statement_count - 1;
  const uint32_t site_id = FRAME->site_id;
  const uint8_t* site_flags = (const uint8_t*)guest_site_flags_address;
  if (statement >= CONTROL->stop_statement ||
      (statement >= CONTROL->search_statement &&
       (2 * CONTROL->frame + is_return <= CONTROL->max_frame_key ||
        (!is_return && site_flags[guest_hash_site(site_id)])))) {
    CONTROL->is_return = is_return;
    pixelstep_call(guest_call_stop, 0, 0, 0);
  }
  if (CONTROL->is_recording) {
    uint32_t* words = begin_event(guest_event_statement | is_return << 8, 3);
    words[0] = CONTROL->frame;
    words[1] = site_id;
  }
}

INLINE void begin_statement(uint32_t is_return) {
  if (CONTROL->statement_count++ >= CONTROL->slow_statement) pixelstep_test_stop(is_return);
}

INLINE void begin_line(struct GuestFrame* frame, uint32_t site_id, uint32_t line) {
  if (CONTROL->is_recording) pixelstep_before_write((uint32_t)frame, sizeof *frame);
  frame->site_id = site_id;
  frame->line = line;
  begin_statement(false);
}

HOOK(void, pixelstep_line)(uint32_t site_id, uint32_t line) {
  if (FRAME->line != line) begin_line(FRAME, site_id, line);
}

/// The header of a loop that is all on one line: each iteration is a statement.
HOOK(void, pixelstep_iteration)(uint32_t site_id, uint32_t line) {
  begin_line(FRAME, site_id, line);
}

/// The header of any other loop: an iteration that stayed on the header's line is a statement too.
HOOK(void, pixelstep_loop)(uint32_t site_id, uint32_t line) {
  struct GuestFrame* frame = FRAME;
  if (frame->line != line || frame->loop_statement == CONTROL->statement_count) {
    begin_line(frame, site_id, line);
  }
  frame->loop_statement = CONTROL->statement_count;
}

HOOK(void, pixelstep_enter)(uint32_t site_id, uint32_t variable_count) {
  const uint32_t address = FRAME->next;
  const uint32_t size = sizeof(struct GuestFrame) + 4 * variable_count;
  if (address + size > CONTROL->max_frame) report_fault(guest_fault_stack_overflow, "", "");
  if (CONTROL->is_recording) pixelstep_before_write(address, size);
  struct GuestFrame* frame = (struct GuestFrame*)address;
  frame->previous = CONTROL->frame;
  frame->next = address + size;
  frame->site_id = site_id;
  frame->line = 0;
  frame->entry_statement = CONTROL->statement_count;
  CONTROL->frame = address;
  if (CONTROL->reports_calls) {
    uint32_t* words = begin_event(guest_event_enter, 3);
    words[0] = CONTROL->statement_count;
    words[1] = site_id;
  }
}

HOOK(void, pixelstep_leave)(void) {
  if (CONTROL->reports_calls) begin_event(guest_event_leave, 2)[0] = CONTROL->statement_count;
  CONTROL->frame = FRAME->previous;
  if (CONTROL->frame != guest_root_frame_address) begin_statement(true);
}

/// Sets the address of a variable, directly after `pixelstep_enter`.
HOOK(void, pixelstep_declare)(uint32_t index, uint32_t address) {
  ((uint32_t*)(FRAME + 1))[index] = address;
}

/// The same at any later time, for a variable-length array.
HOOK(void, pixelstep_declare_late)(uint32_t index, uint32_t address) {
  uint32_t* slot = (uint32_t*)(FRAME + 1) + index;
  pixelstep_before_write((uint32_t)slot, sizeof *slot);
  *slot = address;
}

HOOK(void, pixelstep_allocate)(const void* address, size_t size, uint32_t variable_number) {
  if (!CONTROL->reports_blocks || size < guest_min_block_size) return;
  uint32_t* words = begin_event(guest_event_allocate | variable_number << 8, 6);
  words[0] = CONTROL->statement_count;
  words[1] = CONTROL->frame;
  words[2] = FRAME->site_id;
  words[3] = (uint32_t)address;
  words[4] = size;
}

HOOK(void, pixelstep_free)(const void* address) {
  if (!CONTROL->reports_blocks) return;
  uint32_t* words = begin_event(guest_event_free, 3);
  words[0] = CONTROL->statement_count;
  words[1] = (uint32_t)address;
}

/// Frees the variables that the innermost frame reported with `pixelstep_allocate`.
HOOK(void, pixelstep_release_frame)(void) {
  if (!CONTROL->reports_blocks) return;
  uint32_t* words = begin_event(guest_event_release_frame, 3);
  words[0] = CONTROL->statement_count;
  words[1] = CONTROL->frame;
}

HOOK(double, pixelstep_get_operand)(int index) { return CONTROL->operands[index]; }

HOOK(uint32_t, pixelstep_get_statement_count)(void) { return CONTROL->statement_count; }
