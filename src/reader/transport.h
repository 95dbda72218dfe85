// The reader's only door to the outside. Drivers implement it; the reader itself has no file, socket or thread.
#pragma once
#include <functional>
#include <string>

#include "base/types.h"

namespace pngr::reader {

// Called now and then during a query. It throws to cancel; it may be empty.
using Poll = std::function<void()>;

struct Read {
  ByteRange range;
  Buffer bytes;  // filled by the transport; shorter than the range only where the file ends
};

inline constexpr u64 kUnknownSize = UINT64_MAX;

struct Origin {
  u64 size = kUnknownSize;
  std::string version;   // a strong ETag or a file's time; empty if the host gives none
  std::string modified;  // Last-Modified, which stands in where a host weakens or hides its ETag
};

// Adds what `seen` tells to `known`. If they disagree, it is a `changed` error about the archive `name`.
void merge_origin(Origin& known, const Origin& seen, std::string_view name);

class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // The path or URL for messages, without credentials.
  [[nodiscard]] virtual std::string name() const = 0;
  // Carries out one round of reads, in parallel where that helps. Safe from many threads.
  // A transport that cannot block (WebAssembly) throws something that is no `Error`; its driver fetches the bytes and
  // runs the same step again with the same Session.
  virtual Origin read(std::span<Read> round, const Poll& poll) = 0;
};

}  // namespace pngr::reader
