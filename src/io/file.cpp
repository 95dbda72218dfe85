#include "io/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/fail.h"
#include "reader/http_headers.h"

namespace pngr::io {
namespace {

struct stat status_of(const File& file) {
  struct stat status{};
  if (::fstat(file.descriptor(), &status) != 0) fail_system(file.name(), "examine it");
  return status;
}

}  // namespace

void fail_system(std::string_view name, std::string_view action) {
  fail(ErrorKind::io, "{}: cannot {}: {}", name, action, std::generic_category().message(errno));
}

File File::open(const Path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0 && path.native().find("://") != std::string::npos) {
    fail(ErrorKind::io, "{}: only archives are read from URLs; download this file first",
         reader::public_url(path.native()));
  }
  if (descriptor < 0) fail_system(path.string(), "open it");
  File file(descriptor, path.string());
  if (S_ISDIR(status_of(file).st_mode)) fail(ErrorKind::io, "{}: it is a folder; name a file", file.name());
  return file;
}

File File::scratch(const Path& folder) {
  const Path place = folder.empty() ? "." : folder;
  std::string name = (place / ".pngr-scratch-XXXXXX").string();
  const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) fail_system(place.string(), "make a scratch file there (--scratch-dir chooses another folder)");
  ::unlink(name.c_str());
  return {descriptor, "a scratch file in " + place.string()};
}

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::duplicate() const {
  const int copy = ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) fail_system(name_, "open it");
  return {copy, name_};
}

u64 File::size() const { return static_cast<u64>(status_of(*this).st_size); }

std::string File::version() const {
  const struct stat status = status_of(*this);
  return text("{}-{}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

void File::read_at(u64 offset, std::span<u8> out) const {
  while (!out.empty()) {
    const ssize_t count = ::pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_system(name_, "read it");
    if (count == 0) fail(ErrorKind::changed, "{}: it shrank while it was being read; run again", name_);
    out = out.subspan(static_cast<size_t>(count));
    offset += static_cast<u64>(count);
  }
}

void File::write_at(u64 offset, Bytes bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_system(name_, "write to it");
    bytes = bytes.subspan(static_cast<size_t>(count));
    offset += static_cast<u64>(count);
  }
}

void File::resize(u64 size) const {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail_system(name_, "change its size");
}

}  // namespace pngr::io
