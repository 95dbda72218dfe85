#include "fuzz/tamper.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <mutex>

#include "base/bytes.h"

namespace pngr::fuzz {
namespace {

constexpr size_t kPatchBytes = 4;
constexpr size_t kLargestCopied = size_t{1} << 20;

Tamperer* active = nullptr;
std::mutex copies_mutex;
std::map<void*, Buffer> copies;  // that stand in for mappings

u64 hashed_bytes(const blake3_hasher& hasher) {
  const blake3_chunk_state& chunk = hasher.chunk;
  return (chunk.chunk_counter * BLAKE3_CHUNK_LEN) + (u64{chunk.blocks_compressed} * BLAKE3_BLOCK_LEN) + chunk.buf_len;
}

}  // namespace

Tamperer::Tamperer(Buffer archive, Reading read) : archive_(std::move(archive)), read_(std::move(read)) {
  run(archive_);
  learning_ = false;
}

void Tamperer::run(Bytes archive) {
  active = this;
  read_(archive);
  active = nullptr;
}

void Tamperer::read_damaged(Bytes patches) {
  patches_ = patches;
  Buffer damaged = archive_;
  patch(0, damaged);
  run(damaged);
}

void Tamperer::patch(size_t part, std::span<u8> bytes) const {
  for (size_t at = 0; at + kPatchBytes <= patches_.size() && !bytes.empty(); at += kPatchBytes) {
    // Half of all patches go to the file itself, which holds every structure that is not compressed.
    const size_t chosen = patches_[at] < 128 || frames_.empty() ? 0 : 1 + (patches_[at] % frames_.size());
    if (chosen == part) bytes[load<u16>(&patches_[at + 1]) % bytes.size()] = patches_[at + 3];
  }
}

void Tamperer::on_check(u64 hashed_bytes, Check& check) {
  if (!learning_ && !checks_.contains(hashed_bytes)) return;
  std::vector<Check>& known = checks_[hashed_bytes];
  if (std::ranges::find(known, check) != known.end()) return;
  if (learning_) {
    known.push_back(check);
  } else {
    check = known[patches_.size() % known.size()];  // the length nearly always tells which block this was
  }
}

void Tamperer::on_frame(size_t stored_bytes, std::span<u8> decoded) {
  const auto found = std::ranges::find(frames_, stored_bytes);
  if (found != frames_.end()) {
    patch(1 + static_cast<size_t>(found - frames_.begin()), decoded);
  } else if (learning_) {
    frames_.push_back(stored_bytes);
  }
}

extern "C" {

decltype(blake3_hasher_finalize) __real_blake3_hasher_finalize;
decltype(ZSTD_decompressDCtx) __real_ZSTD_decompressDCtx;
void* __real_mmap(void* address, size_t size, int protection, int flags, int descriptor, off_t offset);
int __real_munmap(void* address, size_t size);

void __wrap_blake3_hasher_finalize(const blake3_hasher* hasher, u8* out, size_t size) {
  __real_blake3_hasher_finalize(hasher, out, size);
  if (active == nullptr || size != sizeof(Check)) return;
  auto check = load<Check>(out);
  active->on_check(hashed_bytes(*hasher), check);
  std::ranges::copy(check, out);
}

size_t __wrap_ZSTD_decompressDCtx(ZSTD_DCtx* context, void* out, size_t room, const void* frame, size_t stored) {
  const size_t size = __real_ZSTD_decompressDCtx(context, out, room, frame, stored);
  if (active != nullptr && ZSTD_isError(size) == 0) active->on_frame(stored, {static_cast<u8*>(out), size});
  return size;
}

// ASan sees a read past the end of a copy on the heap, but not one past the end of a mapped file.
void* __wrap_mmap(void* address, size_t size, int protection, int flags, int descriptor, off_t offset) {
  if (protection != PROT_READ || flags != MAP_SHARED || size > kLargestCopied) {
    return __real_mmap(address, size, protection, flags, descriptor, offset);
  }
  Buffer copy(size);
  if (::pread(descriptor, copy.data(), size, offset) < 0) return MAP_FAILED;
  void* const start = copy.data();
  const std::scoped_lock lock(copies_mutex);
  copies.emplace(start, std::move(copy));
  return start;
}

int __wrap_munmap(void* address, size_t size) {
  const std::scoped_lock lock(copies_mutex);
  return copies.erase(address) != 0 ? 0 : __real_munmap(address, size);
}

}  // extern "C"

}  // namespace pngr::fuzz
