#include "reader/store.h"

namespace pngr::reader {
namespace {

// A host may tell the size or the version in one answer and not in the next, so only what both know is compared.
bool differs(const Origin& known, const Origin& seen) {
  if (known.size != kUnknownSize && seen.size != kUnknownSize && known.size != seen.size) return true;
  if (!known.version.empty() && !seen.version.empty()) return known.version != seen.version;
  return !known.modified.empty() && !seen.modified.empty() && known.modified != seen.modified;
}

}  // namespace

void merge_origin(Origin& known, const Origin& seen, std::string_view name) {
  if (differs(known, seen)) {
    fail(ErrorKind::changed, "{}: the archive changed while it was being read; open it again", name);
  }
  if (known.size == kUnknownSize) known.size = seen.size;
  if (known.version.empty()) known.version = seen.version;
  if (known.modified.empty()) known.modified = seen.modified;
}

Store::Store(std::unique_ptr<Transport> transport, const StoreOptions& options, Clock clock)
    : transport_(std::move(transport)),
      name_(transport_->name()),
      options_(options),
      clock_(clock),
      bytes_{{Cache(options.limits.root_bytes), Cache(options.caches.directory), Cache(options.caches.payload),
              Cache(options.caches.extension)}},
      pages_(options.caches.decoded_pages),
      tiles_(options.caches.decoded_tiles) {}

Origin Store::origin() const {
  const std::scoped_lock lock(mutex_);
  return origin_;
}

CacheStats Store::cache_stats() const {
  const std::scoped_lock lock(mutex_);
  return {bytes_[Layer::directory].use(), bytes_[Layer::payload].use(), bytes_[Layer::extension].use(), pages_.use(),
          tiles_.use()};
}

void Store::clear_caches() {
  const std::scoped_lock lock(mutex_);
  for (const Layer layer : {Layer::directory, Layer::payload, Layer::extension}) {
    bytes_[layer].clear();
    objects(layer).clear();
  }
}

Cached Store::share_head(Cached read) {
  const std::scoped_lock lock(mutex_);
  if (!head_) head_ = std::move(read);
  return head_;
}

void Store::forget_unproven_head() const {
  const std::scoped_lock lock(mutex_);
  if (roots_.use().entries == 0) head_ = {};
}

void Store::read(std::span<Read> round, const Poll& poll) {
  const Origin seen = transport_->read(round, poll);
  const std::scoped_lock lock(mutex_);
  merge_origin(origin_, seen, name_);
}

Cache& Store::objects(Layer layer) noexcept {
  if (layer == Layer::bootstrap) return roots_;
  return layer == Layer::payload ? tiles_ : pages_;
}

}  // namespace pngr::reader
