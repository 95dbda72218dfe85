#include "io/parallel.h"

#include <sched.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace pngr::io {
namespace {

class Loop {
 public:
  Loop(size_t count, size_t window, const Task& produce, const std::function<void(size_t)>& consume)
      : produce_(produce), consume_(consume), ready_(window), stop_at_(count) {}

  void work(unsigned worker) {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return started_ >= stop_at_ || started_ - consumed_ < ready_.size(); });
      if (started_ >= stop_at_) return;
      const size_t item = started_++;
      attempt(lock, item, [&] { produce_(item, worker); });
      ready_[item % ready_.size()] = true;
      drain(lock);
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  // Whoever finishes the oldest item consumes it, so no thread is spent on waiting.
  void drain(std::unique_lock<std::mutex>& lock) {
    if (draining_) return;
    draining_ = true;
    while (consumed_ < stop_at_ && ready_[consumed_ % ready_.size()]) {
      const size_t item = consumed_;
      attempt(lock, item, [&] { consume_(item); });
      ready_[item % ready_.size()] = false;
      ++consumed_;
      room_.notify_all();
    }
    draining_ = false;
  }

  template <class Work>
  void attempt(std::unique_lock<std::mutex>& lock, size_t item, const Work& work) {
    std::exception_ptr error;
    lock.unlock();
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    if (error && item < stop_at_) {
      stop_at_ = item;
      error_ = error;
      room_.notify_all();
    }
  }

  const Task& produce_;
  const std::function<void(size_t)>& consume_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::vector<bool> ready_;
  size_t stop_at_;
  size_t started_ = 0;
  size_t consumed_ = 0;
  bool draining_ = false;
  std::exception_ptr error_;
};

}  // namespace

unsigned available_threads() {
#ifdef __linux__
  // A cluster job is often confined to a few of the machine's cores.
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(size_t count, unsigned threads, const Task& task) {
  parallel_in_order(count, threads, count, task, [](size_t) {});
}

void parallel_in_order(size_t count, unsigned threads, size_t window, const Task& produce,
                       const std::function<void(size_t)>& consume) {
  Loop loop(count, window, produce, consume);
  {
    std::vector<std::jthread> helpers;
    for (unsigned worker = 1; worker < std::min<size_t>(threads, count); ++worker) {
      helpers.emplace_back([&loop, worker] { loop.work(worker); });
    }
    loop.work(0);
  }
  loop.rethrow();
}

}  // namespace pngr::io
