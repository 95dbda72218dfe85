// One query's way to an archive's bytes: caches, merged ranges and a trace.
//
// Code on top of a Session is plain and blocking, under one rule: any call that reads may throw and be repeated (see
// Transport::read), so finish a step's reading before changing state or writing output, and catch only `Error`.
#pragma once
#include <memory>

#include "reader/cache.h"
#include "reader/options.h"
#include "reader/trace.h"
#include "reader/transport.h"

namespace pngr::reader {

inline constexpr u64 kHeadBytes = 16384;

struct Want {
  ByteRange range;
  Layer layer = Layer::payload;
};

class Store;  // an open archive: its transport and caches, shared by sessions and threads

// One thread at a time.
class Session {
 public:
  explicit Session(Store& store, Poll poll = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  // The first 16 KiB of the file, or all of a shorter one. The store reads them once and keeps them.
  [[nodiscard]] Bytes head();
  [[nodiscard]] u64 file_size();  // kUnknownSize where a browser is not shown it

  // Reads, in one round, whichever of `wants` no cache holds. They stay at hand until `release`.
  // A range outside the file is a `corrupt` error.
  void prefetch(std::span<const Want> wants);

  // `decode(bytes at want.range)`, from the cache if it is there. Costs a round unless it was prefetched.
  // `decode` verifies the bytes, and nothing is cached if it throws. `T` has `size_t memory() const`.
  // A cached object is found by its range and type alone, so compare it with anything else that it must match.
  // Objects of the bootstrap layer stay for the life of the store.
  template <class T, class Decode>
  [[nodiscard]] std::shared_ptr<const T> load(const Want& want, const Decode& decode) {
    static constexpr char kType = 0;
    return std::static_pointer_cast<const T>(load_object(want, &kType, [&](Bytes bytes) {
      auto object = std::make_shared<const T>(decode(bytes));
      return Object{object, sizeof(T) + object->memory()};
    }));
  }

  // The unverified bytes of a range, past the caches, for passes over a whole archive. Valid until `release`.
  [[nodiscard]] Bytes bytes(const Want& want);

  // Lets go of all that was prefetched and loaded. A long query calls this between its steps.
  void release();
  void poll() const;

  [[nodiscard]] Store& store() const noexcept { return *store_; }
  // Stored lengths are held to these here; decoders hold decoded lengths to them.
  [[nodiscard]] const Limits& limits() const noexcept;
  [[nodiscard]] const Trace& trace() const noexcept { return trace_; }

 private:
  struct Object {
    std::shared_ptr<const void> value;
    size_t memory = 0;
  };
  std::shared_ptr<const void> load_object(const Want& want, const void* type,
                                          const std::function<Object(Bytes)>& decode);

  enum class Keep : u8 { in_session, in_caches };
  void load_head();
  void check(const Want& want);
  [[nodiscard]] Cached bytes_at_hand(ByteRange range);
  [[nodiscard]] bool pin_from_caches(const Want& want);
  [[nodiscard]] Cached need_bytes(const Want& want, Keep keep);
  void fetch(std::span<const Want> reads, Keep keep);
  void timed_read(std::span<Read> round);
  void forget(const Want& want);

  Store* store_;
  Poll poll_;
  Trace trace_;
  Cached head_;
  u64 file_size_ = 0;
  Cache pinned_bytes_;
  Cache pinned_objects_;
  std::vector<std::shared_ptr<const void>> lent_;  // behind the results of `bytes`, since a wider read unpins them
};

}  // namespace pngr::reader
