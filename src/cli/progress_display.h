// Progress on standard error. docs/commands.md, "Progress", lists the JSON events.
#pragma once
#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

#include "base/progress.h"

namespace pngr::cli {

enum class ProgressMode : u8 { automatic, plain, json, off };

struct ProgressOptions {
  ProgressMode mode = ProgressMode::automatic;  // a bar on a terminal, else off
  unsigned interval_seconds = 5;
};

struct PhaseTime {
  std::string name;
  double seconds = 0;
};

// Notes are shown in every mode. Call `finish` when the work has succeeded, before printing its result.
class ProgressDisplay final : public Progress {
 public:
  explicit ProgressDisplay(ProgressOptions options);
  ~ProgressDisplay() override;

  void phase(std::string_view name, u64 total, std::string_view unit) override;
  void advance(u64 units) override;
  void note(std::string_view message) override;
  void finish();

  // The finished phases, in order of first appearance. A phase that recurs has the sum of its times.
  [[nodiscard]] const std::vector<PhaseTime>& times() const noexcept { return times_; }
  [[nodiscard]] const std::vector<std::string>& notes() const noexcept { return notes_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Reading;

  [[nodiscard]] Reading reading(bool complete) const;
  void report(std::string_view event);
  void end_phase();
  void erase_bar();

  ProgressMode mode_;  // `automatic` only on a terminal
  Clock::duration interval_;
  std::atomic<u64> done_ = 0;
  std::atomic<Clock::time_point> next_report_;

  std::mutex mutex_;  // guards the rest
  std::string name_;  // empty between phases
  std::string unit_;
  u64 total_ = 0;
  u64 sequence_ = 0;
  Clock::time_point started_;
  bool bar_shown_ = false;
  std::vector<PhaseTime> times_;
  std::vector<std::string> notes_;
};

}  // namespace pngr::cli
