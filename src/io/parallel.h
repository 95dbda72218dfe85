// Loops over several threads. The caller's thread is worker 0. After a failure no new item starts, and the error of the
// earliest failed item is thrown once all threads have stopped, so errors do not depend on the thread count.
#pragma once
#include <functional>
#include <optional>

#include "base/types.h"

namespace pngr::io {

// The cores that this process may use.
[[nodiscard]] unsigned available_threads();

using Task = std::function<void(size_t item, unsigned worker)>;

// Runs `task` on each of `count` items, started in order. `worker < threads`.
void parallel_for(size_t count, unsigned threads, const Task& task);

// `task(item)` for many items that are too small to hand out singly: a thread takes `group` neighbours at a time.
template <class SmallTask>
void parallel_in_groups(size_t count, size_t group, unsigned threads, const SmallTask& task) {
  parallel_for(ceil_div(count, group), threads, [&](size_t number, unsigned) {
    for (size_t item = number * group; item < std::min(count, (number + 1) * group); ++item) task(item);
  });
}

// As `parallel_for`, and `consume(item)` then runs for each item in order, on one thread at a time. At most `window`
// items are started but not yet consumed.
void parallel_in_order(size_t count, unsigned threads, size_t window, const Task& produce,
                       const std::function<void(size_t item)>& consume);

// The ordered, bounded pipeline: `consume(item, produce(item, worker))`, with at most `window` results in memory.
template <class Produce, class Consume>
void pipeline(size_t count, unsigned threads, size_t window, const Produce& produce, const Consume& consume) {
  std::vector<std::optional<std::invoke_result_t<Produce, size_t, unsigned>>> results(window);
  parallel_in_order(
      count, threads, window, [&](size_t item, unsigned worker) { results[item % window] = produce(item, worker); },
      [&](size_t item) {
        auto& result = results[item % window];
        if (result) consume(item, std::move(*result));
        result.reset();
      });
}

}  // namespace pngr::io
