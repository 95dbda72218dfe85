// serial_share GRAPH OUT: encodes in format 2, and prints as JSON its CPU time and the time it would take on 32 cores.
//
// This program has its own io/parallel.h, which the linker takes in place of the library's. It runs each loop's items
// one after another, times them by the thread's CPU clock and deals them out to 32 imagined cores. So the result needs
// neither many cores nor a quiet machine. It leaves out waiting for the disk, for locks and for memory.
#include <cstdio>
#include <ctime>
#include <utility>

#include "base/json_writer.h"
#include "encoder/encode.h"
#include "io/parallel.h"

namespace {

constexpr unsigned kCores = 32;

double cpu_seconds(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

double saved_seconds = 0;  // by the imagined cores, in the loops that have ended

double imagined_time() { return cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - saved_seconds; }

void run_loop(size_t count, unsigned threads, const pngr::io::Task& produce,
              const std::function<void(size_t)>& consume) {
  if (threads == 1 || count < 2) {
    for (size_t item = 0; item < count; ++item) {
      produce(item, 0);
      if (consume) consume(item);
    }
    return;
  }
  const double started = imagined_time();
  double last = started;
  const auto lap = [&] {
    const double before = std::exchange(last, imagined_time());
    return last - before;
  };
  std::vector<double> busy_until(threads);
  double done_at = 0;
  for (size_t item = 0; item < count; ++item) {
    produce(item, 0);
    double& core = *std::ranges::min_element(busy_until);
    core += lap();
    done_at = std::max(done_at, core);
    if (!consume) continue;
    consume(item);
    done_at += lap();
  }
  saved_seconds += imagined_time() - started - done_at;
}

}  // namespace

namespace pngr::io {

unsigned available_threads() { return kCores; }

void parallel_for(size_t count, unsigned threads, const Task& task) { run_loop(count, threads, task, {}); }

void parallel_in_order(size_t count, unsigned threads, size_t /*window*/, const Task& produce,
                       const std::function<void(size_t)>& consume) {
  run_loop(count, threads, produce, consume);
}

}  // namespace pngr::io

int main(int count, char** words) try {
  if (count != 3) return 2;
  const double started = imagined_time();
  pngr::Progress silent;
  pngr::encoder::encode({.input = words[1], .output = words[2], .output_options = {.replace = true}, .threads = kCores},
                        silent);
  const double all = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
  const double beside = all - cpu_seconds(CLOCK_THREAD_CPUTIME_ID);  // hashing and flushing have threads of their own
  const std::string result = pngr::json_object(pngr::JsonWriter::Layout::compact, [&](pngr::JsonWriter& json) {
    json.field("cores", kCores).field("seconds", all - started);
    json.field("seconds_on_cores", std::max(imagined_time() - started, beside));
  });
  return std::fputs(result.c_str(), stdout) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
