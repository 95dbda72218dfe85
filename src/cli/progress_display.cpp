#include "cli/progress_display.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/messages.h"

namespace pngr::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};

std::string clock_time(double seconds) {
  const auto whole = static_cast<u64>(std::min(std::ceil(seconds), 1e9));
  if (whole < 3600) return text("{}:{:02}", whole / 60, whole % 60);
  return text("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

struct ProgressDisplay::Reading {
  u64 done = 0;
  double seconds = 0;
  double rate = 0;
  std::optional<double> percent;
  std::optional<double> seconds_left;

  [[nodiscard]] std::string figures(std::string_view unit) const {
    std::string out = percent ? text("{:3.0f}%", std::floor(*percent)) : amount(static_cast<double>(done), unit);
    out += text("  {}/s", amount(rate, unit));
    return seconds_left ? text("{}  {} left", out, clock_time(*seconds_left)) : out;
  }
};

ProgressDisplay::ProgressDisplay(ProgressOptions options)
    : mode_(options.mode == ProgressMode::automatic && ::isatty(STDERR_FILENO) == 0 ? ProgressMode::off : options.mode),
      interval_(mode_ == ProgressMode::automatic ? kRedrawInterval : std::chrono::seconds(options.interval_seconds)),
      next_report_(Clock::now() + interval_) {}

ProgressDisplay::~ProgressDisplay() { erase_bar(); }

ProgressDisplay::Reading ProgressDisplay::reading(bool complete) const {
  Reading now{.done = done_, .seconds = std::chrono::duration<double>(Clock::now() - started_).count()};
  now.rate = now.seconds > 0 ? static_cast<double>(now.done) / now.seconds : 0;
  if (complete) {
    now.percent = 100;
    now.seconds_left = 0;
  } else if (total_ > 0) {
    const u64 done = std::min(now.done, total_);
    now.percent = rounded(100 * static_cast<double>(done) / static_cast<double>(total_));
    if (now.rate > 0) now.seconds_left = rounded(static_cast<double>(total_ - done) / now.rate);
  }
  return now;
}

void ProgressDisplay::report(std::string_view event) {
  const Reading now = reading(event == "complete");
  if (mode_ == ProgressMode::json) {
    print_to_stderr(json_object(JsonWriter::Layout::compact, [&](JsonWriter& json) {
      json.field("phase", event == "start" ? name_ : text("{}_{}", name_, event));
      json.field("event", event).field("message", in_words(name_)).field("sequence", ++sequence_);
      json.field("unit", unit_)
          .field("done", now.done)
          .field("total", total_ > 0 ? std::optional(total_) : std::nullopt);
      json.field("percent_complete", now.percent).field("units_per_second", std::round(now.rate));
      json.field("estimated_seconds_remaining", now.seconds_left).field("elapsed_seconds", rounded(now.seconds));
    }));
  } else if (mode_ == ProgressMode::plain && event != "start") {
    print_message(text("{}: {}", in_words(name_),
                       event == "complete" ? text("done in {:.1f} s", now.seconds) : now.figures(unit_)));
  } else if (mode_ == ProgressMode::automatic && (event == "progress" || bar_shown_)) {
    constexpr size_t kCells = 24;
    const auto filled = static_cast<size_t>(now.percent.value_or(0) * kCells / 100);
    const std::string bar = now.percent ? text("[{:-<{}}] ", std::string(filled, '#'), kCells) : "";
    const std::string line = text("{:<18} {}{}", in_words(name_), bar, now.figures(unit_));
    print_to_stderr(text("\r{}\x1b[K", line.substr(0, terminal_columns() - 1)));
    bar_shown_ = true;
  }
}

void ProgressDisplay::erase_bar() {
  if (bar_shown_) print_to_stderr("\r\x1b[K");
  bar_shown_ = false;
}

void ProgressDisplay::end_phase() {
  if (name_.empty()) return;
  report("complete");
  auto time = std::ranges::find(times_, name_, &PhaseTime::name);
  if (time == times_.end()) time = times_.insert(time, {name_});
  time->seconds += reading(true).seconds;
  name_.clear();
}

void ProgressDisplay::phase(std::string_view name, u64 total, std::string_view unit) {
  const std::scoped_lock lock(mutex_);
  end_phase();
  name_ = name;
  unit_ = unit;
  total_ = total;
  done_ = 0;
  started_ = Clock::now();
  report("start");
}

void ProgressDisplay::advance(u64 units) {
  if (mode_ == ProgressMode::off) return;
  done_.fetch_add(units, std::memory_order_relaxed);
  const Clock::time_point now = Clock::now();
  if (now < next_report_.load(std::memory_order_relaxed)) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || name_.empty()) return;
  next_report_ = now + interval_;
  report("progress");
}

void ProgressDisplay::note(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  notes_.emplace_back(message);
  erase_bar();
  if (mode_ != ProgressMode::json) {
    print_message(message);
    return;
  }
  print_to_stderr(json_object(JsonWriter::Layout::compact, [&](JsonWriter& json) {
    json.field("phase", "note").field("event", "note").field("message", message).field("sequence", ++sequence_);
  }));
}

void ProgressDisplay::finish() {
  const std::scoped_lock lock(mutex_);
  end_phase();
  erase_bar();
}

}  // namespace pngr::cli
