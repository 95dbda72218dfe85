#include "reader/session.h"

#include "format/blob_times.h"
#include "reader/coalesce.h"
#include "reader/store.h"

namespace pngr::reader {
namespace {

Cached as_cached(u64 offset, Buffer bytes) {
  const u64 size = bytes.size();
  return {{offset, size}, nullptr, std::make_shared<const Buffer>(std::move(bytes)), size};
}

u64 most_bytes(const Limits& limits, Layer layer) {
  if (layer == Layer::bootstrap) return limits.root_bytes;
  return layer == Layer::payload ? limits.tile_bytes : limits.page_bytes;
}

[[noreturn]] void past_the_end(ByteRange range) {
  corrupt("{} bytes at offset {} lie past the end of the file, which may have been cut short; fetch it again",
          range.length, range.offset);
}

}  // namespace

Session::Session(Store& store, Poll poll) : store_(&store), poll_(std::move(poll)) {}

const Limits& Session::limits() const noexcept { return store_->options().limits; }

void Session::poll() const {
  if (poll_) poll_();
}

Bytes Session::head() {
  if (!head_) load_head();
  return head_.bytes(head_.range);
}

u64 Session::file_size() {
  if (!head_) load_head();
  return file_size_;
}

void Session::load_head() {
  Cached head = store_->share_head({});
  if (head) {
    ++trace_.cache_hits[Layer::bootstrap];
  } else {
    Read first{{0, kHeadBytes}};
    timed_read({&first, 1});
    trace_.requests.push_back({{0, first.bytes.size()}, Layer::bootstrap, trace_.rounds++});
    head = store_->share_head(as_cached(0, std::move(first.bytes)));
  }
  head_ = std::move(head);
  file_size_ = store_->origin().size;
}

void Session::timed_read(std::span<Read> round) {
  poll();
  const double start = store_->now_ms();
  store_->read(round, poll_);
  trace_.read_ms += store_->now_ms() - start;
}

void Session::check(const Want& want) {
  if (!ByteRange{0, file_size()}.holds(want.range)) past_the_end(want.range);
  if (const u64 most = most_bytes(limits(), want.layer); want.range.length > most) {
    fail(ErrorKind::limit, "the {} range at offset {} has {} bytes, and the limit is {}", layer_name(want.layer),
         want.range.offset, want.range.length, most);
  }
}

Cached Session::bytes_at_hand(ByteRange range) {
  if (head_.range.holds(range)) return head_;
  return range.length == 0 ? as_cached(range.offset, {}) : pinned_bytes_.find_bytes(range);
}

// Pinning what the caches hold keeps it from being evicted before it is used.
bool Session::pin_from_caches(const Want& want) {
  const std::scoped_lock lock(store_->mutex_);
  const Cached bytes = store_->bytes_[want.layer].find_bytes(want.range);
  const std::vector<Cached> objects = store_->objects(want.layer).find_objects(want.range);
  if (bytes) pinned_bytes_.put_bytes(bytes);
  for (const Cached& object : objects) pinned_objects_.put_object(object);
  return bytes || !objects.empty();
}

void Session::prefetch(std::span<const Want> wants) {
  std::vector<Want> missing;
  for (const Want& want : wants) {
    check(want);
    if (bytes_at_hand(want.range) || !pinned_objects_.find_objects(want.range).empty()) continue;
    if (pin_from_caches(want)) {
      ++trace_.cache_hits[want.layer];
    } else {
      missing.push_back(want);
    }
  }
  if (!missing.empty()) fetch(coalesce(std::move(missing), store_->options().coalescing_gap), Keep::in_caches);
}

void Session::fetch(std::span<const Want> reads, Keep keep) {
  std::vector<Read> round;
  round.reserve(reads.size());
  for (const Want& want : reads) {
    const u64 first = std::max(want.range.offset, head_.range.end());
    round.push_back({{first, want.range.end() - first}});
  }
  timed_read(round);
  const u32 number = trace_.rounds++;
  for (size_t index = 0; index < reads.size(); ++index) {
    const auto [range, layer] = reads[index];
    Buffer& bytes = round[index].bytes;
    trace_.requests.push_back({round[index].range, layer, number});
    if (range.offset < head_.range.end()) {
      const Bytes known = head().subspan(static_cast<size_t>(range.offset));
      bytes.insert(bytes.begin(), known.begin(), known.end());
    }
    if (bytes.size() != range.length) past_the_end(range);
    const Cached read = as_cached(range.offset, std::move(bytes));
    pinned_bytes_.put_bytes(read);
    if (keep == Keep::in_session) continue;
    const std::scoped_lock lock(store_->mutex_);
    store_->bytes_[layer].put_bytes(read);
  }
}

Cached Session::need_bytes(const Want& want, Keep keep) {
  check(want);
  if (!bytes_at_hand(want.range)) fetch({&want, 1}, keep);
  return bytes_at_hand(want.range);
}

Bytes Session::bytes(const Want& want) {
  const Cached read = need_bytes(want, Keep::in_session);
  if (lent_.empty() || lent_.back() != read.value) lent_.push_back(read.value);
  return read.bytes(want.range);
}

std::shared_ptr<const void> Session::load_object(const Want& want, const void* type,
                                                 const std::function<Object(Bytes)>& decode) {
  if (Cached object = pinned_objects_.find_object(want.range, type)) return std::move(object.value);
  check(want);
  const bool was_at_hand = static_cast<bool>(bytes_at_hand(want.range));
  if (pin_from_caches(want) && !was_at_hand) ++trace_.cache_hits[want.layer];
  if (Cached object = pinned_objects_.find_object(want.range, type)) return std::move(object.value);

  const Cached read = need_bytes(want, Keep::in_caches);
  poll();
  const double start = store_->now_ms();
  format::BlobTimes times(store_->clock_);
  Object decoded;
  try {
    decoded = decode(read.bytes(want.range));
  } catch (const Error&) {
    forget(want);
    throw;
  }
  trace_.decode_ms += store_->now_ms() - start;
  trace_.check_ms += times.check_ms;
  trace_.decompress_ms += times.decompress_ms;
  const Cached object{want.range, type, std::move(decoded.value), decoded.memory};
  pinned_objects_.put_object(object);
  const std::scoped_lock lock(store_->mutex_);
  store_->objects(want.layer).put_object(object);
  return object.value;
}

// Bytes that failed to decode may have been damaged on their way, so the next query reads them afresh.
void Session::forget(const Want& want) {
  const std::scoped_lock lock(store_->mutex_);
  store_->bytes_[want.layer].drop_bytes(want.range);
  if (want.range.offset < head_.range.end()) store_->head_ = {};
}

void Session::release() {
  pinned_bytes_.clear();
  pinned_objects_.clear();
  lent_.clear();
}

}  // namespace pngr::reader
