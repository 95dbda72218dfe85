#include "io/text_output.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>

#include "base/bytes.h"
#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::io {
namespace {

constexpr size_t kBlockBytes = 0xff00;  // the most that is sure to fit a BGZF block once deflated
constexpr size_t kBatchBlocks = 8;      // for each thread

Buffer bgzf_block(Bytes content) {
  // The higher levels take five times as long on DNA, for a tenth fewer bytes.
  constexpr int kLevel = 2;
  constexpr std::array<u8, 16> kHeader = {0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, 'B', 'C', 2, 0};
  z_stream stream{};
  if (deflateInit2(&stream, kLevel, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
  Buffer deflated(deflateBound(&stream, content.size()));
  stream.next_in = content.data();
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = deflated.data();
  stream.avail_out = static_cast<uInt>(deflated.size());
  deflate(&stream, Z_FINISH);
  deflated.resize(stream.total_out);
  deflateEnd(&stream);

  const size_t last_byte = kHeader.size() + 2 + deflated.size() + 8 - 1;
  ByteWriter block;
  block.raw(kHeader);
  block.byte(static_cast<u8>(last_byte));
  block.byte(static_cast<u8>(last_byte >> 8));
  block.raw(deflated);
  block.word32(static_cast<u32>(crc32_z(0, content.data(), content.size())));
  block.word32(static_cast<u32>(content.size()));
  return block.release();
}

// Names such as /dev/stdout stand for a descriptor, even when that is open on a regular file.
bool is_stream(const Path& path) {
  const std::string& name = path.native();
  std::error_code error;
  return name == "/dev/stderr" || name.starts_with("/dev/fd/") || name.starts_with("/proc/self/fd/") ||
         std::filesystem::is_other(path, error);
}

void write_stream(const File& stream, Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(stream.descriptor(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes = bytes.subspan(static_cast<size_t>(count));
    } else if (errno == EAGAIN) {  // a parent such as Node may have made the pipe non-blocking
      pollfd waiting{.fd = stream.descriptor(), .events = POLLOUT};
      ::poll(&waiting, 1, -1);
    } else if (errno == EPIPE) {
      fail(ErrorKind::cancelled, "{}: its reader has closed it", stream.name());
    } else if (errno != EINTR) {
      fail_system(stream.name(), "write to it");
    }
  }
}

}  // namespace

TextOutput::TextOutput(const Path& path, unsigned threads)
    : compress_(path.extension() == ".gz" || path.extension() == ".bgz"), threads_(compress_ ? threads : 1) {
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    stream_.emplace(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  } else if (is_stream(path)) {
    stream_.emplace(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path.string());
  } else {
    file_.emplace(path, OutputOptions{.replace = true});
  }
  if (stream_ && stream_->descriptor() < 0) fail_system(stream_->name(), "write to it");
}

void TextOutput::write(std::string_view text) {
  if (!compress_ && text.size() >= kBlockBytes) {
    flush();
    emit(as_bytes(text));
    return;
  }
  const size_t batch = kBlockBytes * (compress_ ? kBatchBlocks * threads_ : 1);
  while (!text.empty()) {
    const size_t count = std::min(text.size(), batch - pending_.size());
    pending_ += text.substr(0, count);
    text.remove_prefix(count);
    if (pending_.size() == batch) flush();
  }
}

void TextOutput::flush() {
  if (compress_) {
    const auto deflate_block = [&](size_t block, unsigned /*worker*/) {
      return bgzf_block(as_bytes(std::string_view(pending_).substr(block * kBlockBytes, kBlockBytes)));
    };
    pipeline(ceil_div(pending_.size(), kBlockBytes), threads_, kBatchBlocks * threads_, deflate_block,
             [&](size_t /*block*/, const Buffer& bytes) { emit(bytes); });
  } else {
    emit(as_bytes(pending_));
  }
  pending_.clear();
}

void TextOutput::emit(Bytes bytes) {
  if (file_) file_->append(bytes);
  if (stream_) write_stream(*stream_, bytes);
}

void TextOutput::finish() {
  flush();
  if (compress_) emit(bgzf_block({}));  // the end-of-file marker
  if (file_) file_->commit();
}

void write_text(const Path& path, std::string_view text) {
  TextOutput output(path);
  output.write(text);
  output.finish();
}

}  // namespace pngr::io
