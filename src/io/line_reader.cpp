#include "io/line_reader.h"

#include <array>
#include <cstring>

#include "base/fail.h"

namespace pngr::io {
namespace {

constexpr size_t kReadBytes = size_t{256} << 10;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

void refuse_other_encodings(std::string_view head, std::string_view name) {
  constexpr auto kEncodings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\xff\xfe", "is UTF-16 text; save it as UTF-8"},
      {"\xfe\xff", "is UTF-16 text; save it as UTF-8"},
      {"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it with `zstd -d`"},
      {"\xfd\x37zXZ", "is compressed with xz; unpack it with `xz -d`"},
      {"BZh91AY", "is compressed with bzip2; unpack it with `bzip2 -d`"},
      {"PK\x03\x04", "is a ZIP file or a workbook; unpack it, or save it as plain text"},
      {"\x1f\x8b", "is gzipped twice; unpack it once with `gzip -d`"},
  });
  for (const auto& [magic, problem] : kEncodings) {
    if (head.starts_with(magic)) fail(ErrorKind::unsupported, "{}: it {}", name, problem);
  }
}

}  // namespace

LineReader::LineReader(const Path& path, RawObserver observer) : LineReader(open_input(path), std::move(observer)) {}

LineReader::LineReader(File file, RawObserver observer) : input_(std::move(file), std::move(observer)) {
  while (end_ < 8 + kByteOrderMark.size() && read_more()) {
  }
  refuse_other_encodings(peek(), name());
  if (peek().starts_with(kByteOrderMark)) start_ = kByteOrderMark.size();
}

std::string LineReader::place() const { return text("{}: line {}", name(), line_number_); }

bool LineReader::read_more() {
  if (ended_) return false;
  if (start_ > 0) {
    std::memmove(buffer_.get(), buffer_.get() + start_, end_ - start_);
    end_ -= start_;
    start_ = 0;
  }
  if (end_ > kLongestLine) {
    fail(ErrorKind::limit, "{}: line {} is longer than the limit of {} bytes", name(), line_number_ + 1, kLongestLine);
  }
  if (capacity_ - end_ < kReadBytes) {
    const size_t capacity = capacity_ + (capacity_ / 2) + kReadBytes;
    char* const grown = static_cast<char*>(std::realloc(buffer_.get(), capacity));
    if (grown == nullptr) throw std::bad_alloc();
    std::ignore = buffer_.release();
    buffer_.reset(grown);
    capacity_ = capacity;
  }
  const size_t count = input_.read({reinterpret_cast<u8*>(buffer_.get()) + end_, kReadBytes});
  end_ += count;
  ended_ = count == 0;
  return !ended_;
}

std::optional<std::string_view> LineReader::next() {
  for (size_t searched = 0;;) {
    const size_t length = peek().find('\n', searched);
    if (length != std::string_view::npos) return take_line(length, 1);
    searched = end_ - start_;
    if (!read_more()) return searched == 0 ? std::nullopt : std::optional(take_line(searched, 0));
  }
}

std::string_view LineReader::take_line(size_t length, size_t terminator) {
  std::string_view line = peek().substr(0, length);
  start_ += length + terminator;
  ++line_number_;
  lacks_line_end_ = terminator == 0;
  while (line.ends_with('\r')) line.remove_suffix(1);
  // Files joined with `cat` keep their marks.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.find('\r') != std::string_view::npos && line.find('\0') == std::string_view::npos) {
    corrupt("{}: it holds a carriage return with no line feed; save the file with LF or CRLF line ends", place());
  }
  return line;
}

}  // namespace pngr::io
