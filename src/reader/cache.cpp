#include "reader/cache.h"

namespace pngr::reader {
namespace {

// Each entry is charged at least this much, so that many tiny ones cannot outgrow the bound.
constexpr u64 kLeastCharge = 256;

u64 charge(const Cached& entry) noexcept { return std::max(entry.memory, kLeastCharge); }

auto key_of(ByteRange range, const void* type) noexcept {
  return std::pair(range, reinterpret_cast<std::uintptr_t>(type));
}

}  // namespace

// No stored read lies inside another, so the last one that starts at or before `range` also reaches furthest.
Cache::Index::iterator Cache::holder(ByteRange range) {
  auto place = index_.upper_bound(key_of({range.offset, UINT64_MAX}, nullptr));
  if (place == index_.begin()) return index_.end();
  --place;
  return place->first.first.holds(range) ? place : index_.end();
}

Cached Cache::find_bytes(ByteRange range) {
  const auto place = holder(range);
  return place == index_.end() ? Cached{} : touch(place);
}

void Cache::put_bytes(const Cached& read) {
  if (!fits(read) || holder(read.range) != index_.end()) return;
  auto place = index_.lower_bound(key_of({read.range.offset, 0}, nullptr));
  while (place != index_.end() && read.range.holds(place->first.first)) place = erase(place);
  put_object(read);
}

void Cache::drop_bytes(ByteRange range) {
  for (auto place = holder(range); place != index_.end(); place = holder(range)) erase(place);
}

Cached Cache::find_object(ByteRange range, const void* type) {
  const auto place = index_.find(key_of(range, type));
  return place == index_.end() ? Cached{} : touch(place);
}

std::vector<Cached> Cache::find_objects(ByteRange range) {
  std::vector<Cached> found;
  auto place = index_.lower_bound(key_of(range, nullptr));
  for (; place != index_.end() && place->first.first == range; ++place) found.push_back(touch(place));
  return found;
}

void Cache::put_object(const Cached& object) {
  const Key key = key_of(object.range, object.type);
  if (!fits(object) || index_.contains(key)) return;
  while (capacity_ - used_ < charge(object)) erase(index_.find(key_of(entries_.back().range, entries_.back().type)));
  entries_.push_front(object);
  index_.emplace(key, entries_.begin());
  used_ += charge(object);
}

void Cache::clear() noexcept {
  index_.clear();
  entries_.clear();
  used_ = 0;
}

bool Cache::fits(const Cached& entry) const noexcept { return charge(entry) <= capacity_; }

const Cached& Cache::touch(Index::iterator place) {
  entries_.splice(entries_.begin(), entries_, place->second);
  return entries_.front();
}

Cache::Index::iterator Cache::erase(Index::iterator place) {
  used_ -= charge(*place->second);
  entries_.erase(place->second);
  return index_.erase(place);
}

}  // namespace pngr::reader
