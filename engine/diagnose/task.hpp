#pragma once

#include <coroutine>
#include <cstdlib>
#include <utility>

namespace pixelstep {

/// A coroutine that runs in time slices. It ends a slice with `co_await end_time_slice`, and runs
/// another `Task` to completion with `co_await`.
class [[nodiscard]] Task {
 public:
  struct promise_type {
    Task* child = nullptr;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool is_done() const { return handle_.done(); }

  /// Runs one time slice. Requires `!is_done()`.
  void resume() {
    if (Task*& child = handle_.promise().child) {
      child->resume();
      if (!child->is_done()) return;
      child = nullptr;
    }
    handle_.resume();
  }

  bool await_ready() {
    resume();
    return is_done();
  }
  void await_suspend(Handle parent) { parent.promise().child = this; }
  void await_resume() {}

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

inline constexpr std::suspend_always end_time_slice;

}  // namespace pixelstep
