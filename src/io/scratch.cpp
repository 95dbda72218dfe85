#include "io/scratch.h"

#include <fcntl.h>

#include <cerrno>
#include <utility>

namespace pngr::io {
namespace {

constexpr size_t kMostInMemory = size_t{24} << 20;
constexpr size_t kWriteBytes = size_t{1} << 20;

}  // namespace

void ScratchStream::append(Bytes bytes) {
  const size_t size = pending_.size() + bytes.size();
  if (size > (file_ ? kWriteBytes : kMostInMemory)) {
    flush();
  } else if (size > kWriteBytes) {
    pending_.reserve(kMostInMemory);  // pages cost nothing until they are used, and growing would copy them
  }
  pending_.insert(pending_.end(), bytes.begin(), bytes.end());
}

void ScratchStream::flush() {
  if (!file_) file_ = File::scratch(folder_);
  file_->write_at(flushed_, pending_);
  flushed_ += pending_.size();
  if (pending_.capacity() >= kMostInMemory) pending_ = Buffer();
  pending_.clear();
}

void ScratchStream::finish() {
  if (!file_) return;
  File file = std::move(*file_);
  file_.reset();
  file.write_at(flushed_, pending_);
  flushed_ += std::exchange(pending_, {}).size();
  mapped_ = std::make_unique<MappedFile>(std::move(file));
}

ScratchBlock::ScratchBlock(const Path& folder, size_t size) {
  if (size <= kMostInMemory) {
    memory_.resize(size);
    data_ = memory_.data();
    return;
  }
  File file = File::scratch(folder);
  // Claimed now, since a write through the mapping could report a full disk only with a signal.
  errno = ::posix_fallocate(file.descriptor(), 0, static_cast<off_t>(size));
  if (errno != 0) fail_system(file.name(), "make room in it");
  mapped_ = std::make_unique<MappedFile>(std::move(file), MappedFile::Access::write);
  data_ = mapped_->writable_bytes().data();
}

}  // namespace pngr::io
