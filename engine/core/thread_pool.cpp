#include "core/thread_pool.hpp"

#ifdef __EMSCRIPTEN_PTHREADS__

#include <emscripten/threading.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <new>
#include <optional>
#include <thread>

#include "core/out_of_memory.hpp"
#include "core/stopwatch.hpp"

namespace pixelstep {
namespace {

/// The worker threads of `parallel_for`. The browser's main thread must not block, so it also
/// executes tasks, and then spin-waits for at most the duration of one task.
class ThreadPool {
 public:
  int thread_count = 1;
  std::atomic<int> running_thread_count = 1;
  /// Set when an allocation fails, because that worker never completes its task.
  std::atomic<bool> out_of_memory = false;

  bool start_workers() {
    if (!startup_timer_) startup_timer_.emplace();
    for (; spawned_thread_count_ < thread_count; ++spawned_thread_count_)
      std::thread(&ThreadPool::run_worker, this, spawned_thread_count_).detach();
    return running_thread_count == thread_count ||
           startup_timer_->get_elapsed_ms() > startup_timeout_ms;
  }

  void dispatch(int task_count, int max_thread_count, const std::function<void(int)>& task) {
    start_workers();
    task_ = &task;
    task_count_ = task_count;
    next_task_index_ = 0;
    active_thread_count_ = max_thread_count;
    ++generation_;
    emscripten_futex_wake(&generation_, INT_MAX);
    run_pending_tasks();
    active_thread_count_ = 0;
    while (busy_worker_count_ > 0) {
      if (out_of_memory) throw_out_of_memory();
    }
  }

 private:
  static constexpr double startup_timeout_ms = 2000;
  /// The interval between pipeline stages is shorter than a thread's wake-up latency, so a worker
  /// polls this many times (under a millisecond) before it blocks.
  static constexpr int spin_count = 400'000;

  void run_pending_tasks() {
    for (int index = next_task_index_++; index < task_count_; index = next_task_index_++)
      (*task_)(index);
  }

  [[noreturn]] void run_worker(int thread_index) {
    for (++running_thread_count;;) {
      const uint32_t generation = generation_;
      // The increment precedes the check, so either `dispatch` waits for a late worker or the
      // worker sees that the dispatch has ended.
      ++busy_worker_count_;
      const bool is_active = thread_index < active_thread_count_;
      if (is_active) run_pending_tasks();
      --busy_worker_count_;
      for (int remaining_spins = is_active ? spin_count : 0;
           remaining_spins > 0 && generation_ == generation;)
        --remaining_spins;
      if (generation_ == generation) emscripten_futex_wait(&generation_, generation, INFINITY);
    }
  }

  const std::function<void(int)>* task_ = nullptr;
  int task_count_ = 0;
  int spawned_thread_count_ = 1;
  std::optional<Stopwatch> startup_timer_;
  std::atomic<int> active_thread_count_ = 0;
  std::atomic<int> busy_worker_count_ = 0;
  std::atomic<int> next_task_index_ = 0;
  alignas(64) std::atomic<uint32_t> generation_ =
      0;  ///< on its own cache line, to avoid false sharing
};

constinit ThreadPool thread_pool;

}  // namespace

int get_available_thread_count() { return thread_pool.thread_count; }
int get_running_thread_count() { return thread_pool.running_thread_count; }
bool start_threads() { return thread_pool.start_workers(); }

void set_available_thread_count(int count) {
  thread_pool.thread_count = count;
  std::set_new_handler([] {
    if (emscripten_is_main_runtime_thread()) return;
    // The main thread throws the error, and this worker blocks until it is terminated.
    thread_pool.out_of_memory = true;
    for (uint32_t never_signaled = 0;;) emscripten_futex_wait(&never_signaled, 0, INFINITY);
  });
}

#else

namespace pixelstep {

int get_available_thread_count() { return 1; }
int get_running_thread_count() { return 1; }
bool start_threads() { return true; }
void set_available_thread_count(int /*count*/) {}

#endif

void parallel_for(int task_count, [[maybe_unused]] int max_thread_count,
                  const std::function<void(int)>& task) {
#ifdef __EMSCRIPTEN_PTHREADS__
  if (std::min({task_count, max_thread_count, thread_pool.thread_count}) > 1)
    return thread_pool.dispatch(task_count, max_thread_count, task);
#endif
  for (int index = 0; index < task_count; ++index) task(index);
}

}  // namespace pixelstep
