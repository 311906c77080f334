// Parallel loops on a thread pool. In a single-threaded build, the calling thread runs all tasks.
#pragma once

#include <functional>

namespace pixelstep {

/// Returns the maximum number of concurrent threads, including the calling thread.
int get_available_thread_count();

/// Returns the number of threads that have started. Web workers start only after the page's script
/// returns to the event loop.
int get_running_thread_count();

/// Sets the thread count to `count` in a multithreaded build. The threads start on the first
/// dispatch.
void set_available_thread_count(int count);

/// Starts the worker threads. Returns true once all are running or the startup timeout has expired;
/// tasks still complete with fewer threads.
bool start_threads();

/// Calls `task` with each index in [0, `task_count`), in any order, on at most `max_thread_count`
/// threads, and returns when all calls have completed. Not reentrant: `task` must not call
/// `parallel_for`.
void parallel_for(int task_count, int max_thread_count, const std::function<void(int index)>& task);

}  // namespace pixelstep
