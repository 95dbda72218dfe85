// How long work reports on itself. The base class is silent; the command line and the bindings derive from it.
#pragma once
#include <string_view>

#include "base/types.h"

namespace pngr {

// Any method may throw, which is how a caller cancels the work.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  virtual ~Progress() = default;

  // Ends the current phase and starts one of `total` units, such as "bases". `name` is in snake_case.
  // A total of 0 means that it is not known.
  virtual void phase(std::string_view /*name*/, u64 /*total*/, std::string_view /*unit*/) {}
  // Safe from many threads at once, and cheap enough for every tile.
  virtual void advance(u64 /*units*/) {}
  // A sentence that the user should read even when no progress is shown.
  virtual void note(std::string_view /*message*/) {}
};

}  // namespace pngr
