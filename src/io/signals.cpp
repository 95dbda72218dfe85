#include "io/signals.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>

namespace pngr::io {
namespace {

// A handler may not allocate or lock, so the paths lie in fixed slots. The program has a few outputs at most.
struct Slot {
  std::atomic<bool> taken;
  std::atomic<bool> armed;
  int descriptor;
  std::array<char, PATH_MAX> path;
};

std::array<Slot, 8> slots;
std::atomic<int> deferring;
std::atomic<int> deferred_signal;

void remove_registered() {
  for (const Slot& slot : slots) {
    if (!slot.armed) continue;
    struct stat named{};
    struct stat held{};
    const bool found = ::lstat(slot.path.data(), &named) == 0 && ::fstat(slot.descriptor, &held) == 0;
    if (found && named.st_ino == held.st_ino) ::unlink(slot.path.data());
  }
}

void on_interrupt(int number) {
  deferred_signal = number;
  if (deferring > 0) return;
  remove_registered();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_bus_error(int /*number*/) {
  static std::atomic<bool> reported;
  while (reported.exchange(true)) ::pause();  // several threads may fault at once
  remove_registered();
  constexpr std::string_view kMessage =
      "pngr: a file shrank or became unreadable while it was in use, or the disk that holds the scratch files is "
      "full. Nothing was written; run again once the input is complete and there is room.\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(1);
}

}  // namespace

void install_signal_handlers() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the parent ignores, as `nohup` does, stays ignored.
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGBUS, on_bus_error);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

RemoveOnSignal::RemoveOnSignal(const Path& path, const File& file) {
  while (slot_ < slots.size() && slots[slot_].taken.exchange(true)) ++slot_;
  if (slot_ == slots.size()) return;
  Slot& slot = slots[slot_];
  slot.path[path.native().copy(slot.path.data(), slot.path.size() - 1)] = '\0';
  slot.descriptor = file.descriptor();
  slot.armed = true;
}

RemoveOnSignal::~RemoveOnSignal() {
  if (slot_ == slots.size()) return;
  slots[slot_].armed = false;
  slots[slot_].taken = false;
}

DeferSignals::DeferSignals() { ++deferring; }

DeferSignals::~DeferSignals() {
  if (--deferring == 0 && deferred_signal != 0) on_interrupt(deferred_signal);
}

}  // namespace pngr::io
