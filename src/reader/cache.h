// Byte-bounded caches that drop the least recently used entry first. They do no locking.
#pragma once
#include <list>
#include <map>
#include <memory>

#include "base/types.h"

namespace pngr::reader {

// The bytes of one read, or an object decoded from some.
struct Cached {
  ByteRange range;
  const void* type = nullptr;  // of the object; null for bytes, whose value is a Buffer
  std::shared_ptr<const void> value;
  u64 memory = 0;

  explicit operator bool() const noexcept { return value != nullptr; }
  // `range` holds `part`.
  [[nodiscard]] Bytes bytes(ByteRange part) const noexcept {
    return Bytes(*static_cast<const Buffer*>(value.get()))
        .subspan(static_cast<size_t>(part.offset - range.offset), static_cast<size_t>(part.length));
  }
};

struct CacheUse {
  u64 bytes = 0;
  u64 entries = 0;
};

// One cache holds either bytes or objects. Lookups give an empty entry on a miss.
class Cache {
 public:
  explicit Cache(u64 capacity = UINT64_MAX) noexcept : capacity_(capacity) {}

  [[nodiscard]] Cached find_bytes(ByteRange range);  // a read that holds all of `range`
  void put_bytes(const Cached& read);
  void drop_bytes(ByteRange range);  // every read that holds all of `range`

  [[nodiscard]] Cached find_object(ByteRange range, const void* type);
  [[nodiscard]] std::vector<Cached> find_objects(ByteRange range);  // of any type
  void put_object(const Cached& object);

  void clear() noexcept;
  [[nodiscard]] CacheUse use() const noexcept { return {used_, index_.size()}; }

 private:
  using Key = std::pair<ByteRange, std::uintptr_t>;
  using Index = std::map<Key, std::list<Cached>::iterator>;

  [[nodiscard]] Index::iterator holder(ByteRange range);
  [[nodiscard]] bool fits(const Cached& entry) const noexcept;
  const Cached& touch(Index::iterator place);
  Index::iterator erase(Index::iterator place);

  u64 capacity_;
  u64 used_ = 0;
  std::list<Cached> entries_;  // most recently used first
  Index index_;
};

}  // namespace pngr::reader
