// Checks for undefined behavior. Calls of `pixelstep_check_*` are removed from the program unless
// the debugger is looking for it.
#include "runtime.h"

HOOK(void, pixelstep_report)(uint32_t check, double first, double second, int32_t detail) {
  CONTROL->operands[0] = first;
  CONTROL->operands[1] = second;
  pixelstep_call(guest_call_check, check, detail, 0);
}

HOOK(void, pixelstep_check_i32)(int32_t a, int32_t b, int operation) {
  const int64_t wide = a;
  const int64_t result = operation == '+' ? wide + b : operation == '-' ? wide - b : wide * b;
  if (result != (int32_t)result) pixelstep_report(guest_check_overflow, a, b, operation);
}

HOOK(void, pixelstep_check_i64)(int64_t a, int64_t b, int operation) {
  int64_t result;
  // The built-in for multiplication would call a library function that uses the stack.
  const bool overflows = operation == '+'   ? __builtin_add_overflow(a, b, &result)
                         : operation == '-' ? __builtin_sub_overflow(a, b, &result)
                                            : __builtin_fabs((double)a * (double)b) > 0x1p63;
  if (overflows) pixelstep_report(guest_check_overflow, (double)a, (double)b, operation);
}

HOOK(void, pixelstep_check_float_division)(float dividend, float divisor) {
  if (divisor == 0) pixelstep_report(guest_check_division, dividend, 0, 0);
}

HOOK(void, pixelstep_check_double_division)(double dividend, double divisor) {
  if (divisor == 0) pixelstep_report(guest_check_division, dividend, 0, 0);
}

HOOK(void, pixelstep_check_conversion)(double value, int32_t signed_bit_count) {
  const int bit_count = signed_bit_count < 0 ? -signed_bit_count : signed_bit_count;
  const double half_range = (double)(1ULL << (bit_count - 1));
  const double whole = __builtin_trunc(value);
  const double min = signed_bit_count < 0 ? -half_range : 0;
  if (!(whole >= min && whole < min + 2 * half_range)) {
    pixelstep_report(guest_check_conversion, value, 0, signed_bit_count);
  }
}

HOOK(void, pixelstep_check_index)(uint32_t array, int32_t index, uint32_t count, int is_stored) {
  if ((uint32_t)index >= count) {
    pixelstep_report(guest_check_index, index, count, is_stored ? array : 0);
  }
}

HOOK(void, pixelstep_check_vector)(const uint32_t* vector, int32_t index, uint32_t element_size,
                                   int is_stored) {
  if ((uint32_t)vector < guest_guard_size) return;
  pixelstep_check_index(vector[0], index, (vector[1] - vector[0]) / element_size, is_stored);
}

/// Reports pointer arithmetic that starts in one of `CONTROL->buffers` and ends outside it.
HOOK(void, pixelstep_check_pointer)(uint32_t base, uint32_t result, int is_stored) {
  for (uint32_t i = 0; i < CONTROL->buffer_count; ++i) {
    const uint32_t address = CONTROL->buffers[i].address;
    const uint32_t size = CONTROL->buffers[i].size;
    if (base - address < size && result - address >= size) {
      pixelstep_report(guest_check_pointer, base, result, is_stored);
    }
  }
}

// WebAssembly saturates a float that is out of range. These give what x86-64 gives.

HOOK(int32_t, pixelstep_truncate_i32)(double value) {
  return value > -2147483649.0 && value < 2147483648.0 ? (int32_t)value : INT32_MIN;
}

HOOK(int64_t, pixelstep_truncate_i64)(double value) {
  return value >= -0x1p63 && value < 0x1p63 ? (int64_t)value : INT64_MIN;
}
