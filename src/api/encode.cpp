#include "pngr/encode.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <utility>

#include "encoder/encode.h"
#include "io/parallel.h"

namespace pngr {
namespace {

// Hands what all threads report to the callbacks, on the caller's thread.
class Callbacks : public Progress {
 public:
  explicit Callbacks(const EncodeSettings& settings) : settings_(&settings) {}

  void phase(std::string_view name, u64 total, std::string_view /*unit*/) override {
    report(true);
    {
      const std::scoped_lock lock(mutex_);
      phase_ = name;
      total_ = total;
      done_ = 0;
    }
    report(true);
  }
  void advance(u64 units) override {
    done_ += units;
    report(false);
  }
  void note(std::string_view message) override {
    const std::scoped_lock lock(mutex_);
    notes_.emplace_back(message);
  }

  void report(bool at_once) {
    if (std::this_thread::get_id() != caller_) return;
    const auto now = std::chrono::steady_clock::now();
    if (!at_once && now < next_) return;
    next_ = now + std::chrono::milliseconds(50);
    std::unique_lock lock(mutex_);
    const std::vector<std::string> notes = std::exchange(notes_, {});
    const std::string phase = phase_;
    const u64 total = total_;
    lock.unlock();
    if (settings_->note) std::ranges::for_each(notes, settings_->note);
    if (settings_->progress && !phase.empty()) settings_->progress(phase, done_, total);
  }

 private:
  const EncodeSettings* settings_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_;
  std::atomic<u64> done_ = 0;
  std::mutex mutex_;  // guards all below
  std::string phase_;
  u64 total_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace

void encode(const std::string& input, const std::string& output, const EncodeSettings& settings) {
  encoder::Options options{.input = input, .output = output, .output_options = {.replace = settings.force}};
  options.format = settings.format;
  options.selection = {settings.sample, settings.reference_haplotype, settings.contig, settings.start, settings.end};
  options.texts.title = settings.title;
  options.annotations = {.file = settings.annotations, .sample = settings.annotation_sample};
  options.window_size = settings.window_size;
  options.min_window_size = std::min(options.min_window_size, settings.window_size.value_or(UINT64_MAX));
  options.path_membership = settings.path_membership;
  options.threads = settings.threads == 0 ? io::available_threads() : settings.threads;
  options.scratch_dir = settings.scratch_dir;
  encoder::check_options(options);
  Callbacks callbacks(settings);
  encoder::encode(options, callbacks);
  callbacks.report(true);
}

}  // namespace pngr
