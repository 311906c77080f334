// A thread runs to its end when it is created, which suits renderers that split an image into parts
// and then join. A thread cannot wait for another.
#include <pthread.h>

#include "runtime.h"

static void* thread_results[1024];
static uintptr_t thread_count;

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t*, void* (*start)(void*),
                          void* argument) {
  const uintptr_t id = ++thread_count;
  *thread = (pthread_t)id;
  thread_results[id % 1024] = start(argument);
  return 0;
}

int __wrap_pthread_join(pthread_t thread, void** result) {
  if (result) *result = thread_results[(uintptr_t)thread % 1024];
  return 0;
}

int __wrap_pthread_detach(pthread_t) { return 0; }

int __wrap_pthread_cond_wait(pthread_cond_t*, pthread_mutex_t*) {
  report_fault(guest_fault_unsupported,
               "A thread waits for another, but threads run one after the other here. Call the "
               "rendering function directly, without a thread pool.",
               "");
}
