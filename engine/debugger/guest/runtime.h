// Declarations shared by the files that are linked into a user's program.
#pragma once

#include <stddef.h>

#include "abi.h"

/// Exported functions are exempt from rewriting, so only they can use the guarded memory. They
/// must not use the program's stack: its contents would then depend on what is being recorded.
#define HOOK(type, name) __attribute__((export_name(#name), noinline)) type name
#define INLINE static inline __attribute__((always_inline))

#define CONTROL ((struct GuestControl*)guest_control_address)

__attribute__((import_module("pixelstep"), import_name("call"))) void pixelstep_call(
    uint32_t kind, uintptr_t first, uintptr_t second, uintptr_t third);

double pixelstep_get_operand(int index);
uint32_t pixelstep_get_statement_count(void);
void pixelstep_allocate(const void* address, size_t size, uint32_t variable_number);
void pixelstep_free(const void* address);

[[noreturn]] static inline void report_fault(enum GuestFault fault, const char* text,
                                             const char* detail) {
  pixelstep_call(guest_call_fault, fault, (uintptr_t)text, (uintptr_t)detail);
  __builtin_trap();
}
