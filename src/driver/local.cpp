#include "driver/local.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/fail.h"

namespace pngr::driver {
namespace {

size_t length_within(ByteRange range, u64 size) {
  return range.offset >= size ? 0 : static_cast<size_t>(std::min(range.length, size - range.offset));
}

class FileTransport final : public reader::Transport {
 public:
  explicit FileTransport(io::File file) : file_(std::move(file)), size_(file_.size()) {}

  [[nodiscard]] std::string name() const override { return file_.name(); }

  reader::Origin read(std::span<reader::Read> round, const reader::Poll& /*poll*/) override {
    for (auto& [range, bytes] : round) {
      bytes.resize(length_within(range, size_));
      file_.read_at(range.offset, bytes);
    }
    // Taken last, so that it shows a write that came during the reads.
    return {size_, file_.version()};
  }

 private:
  io::File file_;
  u64 size_;
};

class MemoryTransport final : public reader::Transport {
 public:
  MemoryTransport(Buffer bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {}

  [[nodiscard]] std::string name() const override { return name_; }

  reader::Origin read(std::span<reader::Read> round, const reader::Poll& /*poll*/) override {
    for (auto& [range, bytes] : round) {
      const u8* first = bytes_.data() + std::min<u64>(range.offset, bytes_.size());
      bytes.assign(first, first + length_within(range, bytes_.size()));
    }
    return {bytes_.size(), {}};
  }

 private:
  Buffer bytes_;
  std::string name_;
};

}  // namespace

std::unique_ptr<reader::Transport> file_transport(const io::File& file) {
  if (::lseek(file.descriptor(), 0, SEEK_CUR) < 0) {
    fail(ErrorKind::io, "{}: an archive is read out of order, so it cannot come from a pipe; name a file or a URL",
         file.name());
  }
  return std::make_unique<FileTransport>(file.duplicate());
}

std::unique_ptr<reader::Transport> memory_transport(Buffer bytes, std::string name) {
  return std::make_unique<MemoryTransport>(std::move(bytes), std::move(name));
}

}  // namespace pngr::driver
