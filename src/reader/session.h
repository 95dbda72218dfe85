// One query's way to an archive's bytes: caches, merged ranges and a trace.
//
// Code on top of a Session is plain and blocking, under one rule: any call that reads may throw and be repeated (see
// Transport::read), so finish a step's reading before changing state or writing output, and catch only `Error`.
#pragma once
#include <memory>

#include "base/types.h"
#include "reader/transport.h"

namespace pngr::reader {

// What a range holds. It picks the cache, and labels the range in traces.
enum class Layer : u8 { bootstrap, directory, payload, extension };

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
  ~Session();

  // The first 16 KiB of the file, or all of a shorter one. The store reads them once and keeps them.
  [[nodiscard]] Bytes head();
  [[nodiscard]] u64 file_size();

  // Reads, in one round, whichever of `wants` no cache holds. They stay at hand until `release`.
  // A range outside the file is a `corrupt` error.
  void prefetch(std::span<const Want> wants);

  // `decode(bytes at want.range)`, from the cache if it is there. Costs a round unless it was prefetched.
  // `decode` verifies the bytes, and nothing is cached if it throws. `T` has `size_t memory() const`.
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

 private:
  struct Object {
    std::shared_ptr<const void> value;
    size_t memory = 0;
  };
  std::shared_ptr<const void> load_object(const Want& want, const void* type,
                                          const std::function<Object(Bytes)>& decode);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pngr::reader
