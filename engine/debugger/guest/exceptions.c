// The C++ library is built without exceptions, so a `throw` ends the run with its message.
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

/// `std::type_info` of a class with one base, in the Itanium C++ ABI.
struct TypeInfo {
  const void* const* vtable;
  const char* mangled_name;
  const struct TypeInfo* base;
};

struct Exception {
  const struct {
    void* destructors[2];
    const char* (*what)(const struct Exception*);
  }* vtable;
};

extern __attribute__((weak)) const void* const _ZTVN10__cxxabiv120__si_class_type_infoE[];

static bool is_standard_exception(const struct TypeInfo* type) {
  while (type->vtable == _ZTVN10__cxxabiv120__si_class_type_infoE + 2) type = type->base;
  return strcmp(type->mangled_name, "St9exception") == 0;
}

void* __cxa_allocate_exception(size_t size) { return malloc(size); }

void __cxa_free_exception(void* object) { free(object); }

[[noreturn]] void __cxa_throw(void* object, const struct TypeInfo* type, void*) {
  const struct Exception* exception = object;
  const char* message = "";
  if (is_standard_exception(type)) message = exception->vtable->what(exception);
  if (strcmp(type->mangled_name, "PKc") == 0) message = *(const char**)object;
  report_fault(guest_fault_exception, message, type->mangled_name);
}

[[noreturn]] void __cxa_rethrow(void) { report_fault(guest_fault_exception, "", ""); }
