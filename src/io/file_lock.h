// Advisory locks between processes. One lasts until its file is closed, however the process ends.
#pragma once
#include <sys/file.h>

#include <cerrno>

#include "io/file.h"

namespace pngr::io {

enum class LockMode : u8 { shared, exclusive };
enum class LockResult : u8 { taken, busy, unsupported };  // some clusters' file systems have no locks

[[nodiscard]] inline LockResult try_lock(const File& file, LockMode mode) {
  if (::flock(file.descriptor(), (mode == LockMode::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
    return LockResult::taken;
  return errno == EWOULDBLOCK ? LockResult::busy : LockResult::unsupported;
}

}  // namespace pngr::io
