// Clean-up when a signal ends the process. Only the program installs handlers; the library never does.
#pragma once
#include "io/file.h"

namespace pngr::io {

// SIGINT, SIGTERM and SIGHUP remove the registered files and then end the process as they would have. SIGBUS, which is
// how a mapped file reports that it shrank, prints a message, removes them and exits with status 1. A closed pipe and
// a file size limit become failed writes.
void install_signal_handlers();

// While one lives, a fatal signal removes `path`, provided that it still names `file`.
class RemoveOnSignal {
 public:
  RemoveOnSignal(const Path& path, const File& file);
  RemoveOnSignal(const RemoveOnSignal&) = delete;
  RemoveOnSignal& operator=(const RemoveOnSignal&) = delete;
  ~RemoveOnSignal();

 private:
  size_t slot_ = 0;
};

// While one lives, a fatal signal waits, so that a file is never created without being registered.
class DeferSignals {
 public:
  DeferSignals();
  DeferSignals(const DeferSignals&) = delete;
  DeferSignals& operator=(const DeferSignals&) = delete;
  ~DeferSignals();
};

}  // namespace pngr::io
