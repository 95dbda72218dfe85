// An open archive: its transport and caches. Queries reach it through a Session each. Safe from many threads.
#pragma once
#include <mutex>

#include "base/fail.h"
#include "reader/cache.h"
#include "reader/options.h"
#include "reader/trace.h"
#include "reader/transport.h"

namespace pngr::reader {

#ifdef __wasm__
// There is one thread, and the library's mutex would bring in printf and a table of error texts.
struct Mutex {
  void lock() noexcept {}
  void unlock() noexcept {}
};
#else
using Mutex = std::mutex;
#endif

using Clock = double (*)();  // milliseconds from any fixed moment

struct CacheStats {
  CacheUse directory;
  CacheUse payload;
  CacheUse extension;
  CacheUse decoded_pages;
  CacheUse decoded_tiles;
};

class Store {
 public:
  // Reads nothing: the first query does. With no clock, the times in traces are 0.
  explicit Store(std::unique_ptr<Transport> transport, const StoreOptions& options = {}, Clock clock = nullptr);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] const StoreOptions& options() const noexcept { return options_; }
  [[nodiscard]] double now_ms() const { return clock_ != nullptr ? clock_() : 0; }
  [[nodiscard]] Origin origin() const;  // once a session has read the head

  [[nodiscard]] CacheStats cache_stats() const;
  void clear_caches();  // all but the head and the root

  // Runs `work`. If it finds the archive corrupt, unsupported or past a limit, the message gains the archive's name,
  // once however often this is nested. Whoever starts a query wraps it in this; transports name their own errors.
  template <class Work>
  decltype(auto) naming_errors(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      forget_unproven_head();
      if (std::string_view(error.what()).starts_with(name_ + ": ")) throw;
      return at_place([&] { return name_; }, []() -> decltype(work()) { throw; });
    }
  }

 private:
  friend class Session;

  // A head that no root was decoded from may have been damaged on its way.
  void forget_unproven_head() const;
  // The head that the store has, which is `read` if it had none.
  [[nodiscard]] Cached share_head(Cached read);
  // One round. A `changed` error if the file is no longer the one that was first read.
  void read(std::span<Read> round, const Poll& poll);
  [[nodiscard]] Cache& objects(Layer layer) noexcept;

  std::unique_ptr<Transport> transport_;
  std::string name_;
  StoreOptions options_;
  Clock clock_;

  mutable Mutex mutex_;  // guards all below; never held while reading or decoding
  Origin origin_;
  mutable Cached head_;
  ByLayer<Cache> bytes_;
  Cache roots_;
  Cache pages_;
  Cache tiles_;
};

}  // namespace pngr::reader
