#include "io/input_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>

#include "base/fail.h"

namespace pngr::io {
namespace {

constexpr size_t kRawBytes = size_t{128} << 10;
constexpr size_t kBgzfHeaderBytes = 14;

}  // namespace

struct InputStream::Inflater {
  explicit Inflater(bool is_bgzf) : bgzf(is_bgzf) {
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream); }

  z_stream stream{};
  bool bgzf;           // must end with an empty member
  bool whole = false;  // the file may end here
};

File open_input(const Path& path) {
  if (path != "-") return File::open(path);
  File file(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "standard input");
  if (file.descriptor() < 0) fail_system(file.name(), "read it");
  return file;
}

InputStream::InputStream(File file, RawObserver observer)
    : file_(std::move(file)), observer_(std::move(observer)), raw_(kRawBytes) {
  if (struct stat status{}; ::fstat(file_.descriptor(), &status) == 0 && S_ISREG(status.st_mode)) {
    version_ = file_.version();
  }
  size_t size = 0;
  for (size_t count = 1; count != 0 && size < kBgzfHeaderBytes; size += count) {
    count = read_raw(std::span(raw_).subspan(size));
  }
  unread_ = Bytes(raw_).first(size);
  if (const std::string_view head = as_text(unread_); head.starts_with("\x1f\x8b")) {
    inflater_ = std::make_unique<Inflater>(size >= kBgzfHeaderBytes && head[3] == 4 && head.substr(12, 2) == "BC");
  }
}

InputStream::~InputStream() = default;

size_t InputStream::read_raw(std::span<u8> out) {
  ssize_t count = 0;
  while ((count = ::read(file_.descriptor(), out.data(), out.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) fail_system(file_.name(), "read it");
    pollfd waiting{.fd = file_.descriptor(), .events = POLLIN};
    ::poll(&waiting, 1, -1);
  }
  if (count == 0 && !version_.empty() && version_ != file_.version()) {
    fail(ErrorKind::changed, "{}: it changed while it was being read; run again once it is complete", file_.name());
  }
  if (observer_) observer_(out.first(static_cast<size_t>(count)));
  return static_cast<size_t>(count);
}

bool InputStream::refill() {
  if (unread_.empty()) unread_ = Bytes(raw_).first(read_raw(raw_));
  return !unread_.empty();
}

size_t InputStream::read(std::span<u8> out) {
  if (inflater_) return read_inflated(out.first(std::min<size_t>(out.size(), UINT32_MAX)));
  if (unread_.empty()) return read_raw(out);
  const size_t count = std::min(out.size(), unread_.size());
  std::copy_n(unread_.begin(), count, out.begin());
  unread_ = unread_.subspan(count);
  return count;
}

size_t InputStream::read_inflated(std::span<u8> out) {
  z_stream& stream = inflater_->stream;
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  while (stream.avail_out == out.size()) {
    if (!refill()) {
      if (inflater_->whole) return 0;
      corrupt("{}: its gzip data ends early, so the file is truncated; fetch or write it again", file_.name());
    }
    stream.next_in = unread_.data();
    stream.avail_in = static_cast<uInt>(unread_.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    unread_ = unread_.last(stream.avail_in);
    if (status != Z_OK && status != Z_STREAM_END) {
      corrupt("{}: its gzip data is damaged ({}); fetch or write it again", file_.name(),
              stream.msg != nullptr ? stream.msg : zError(status));
    }

    inflater_->whole = status == Z_STREAM_END && (!inflater_->bgzf || stream.total_out == 0);
    if (status == Z_STREAM_END) inflateReset(&stream);  // another member may follow
  }
  return out.size() - stream.avail_out;
}

}  // namespace pngr::io
