#include "io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/fail.h"
#include "base/hash.h"
#include "io/file_lock.h"

namespace pngr::io {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBufferBytes = size_t{256} << 10;
constexpr u64 kWriteBackBytes = u64{1} << 20;
// A smaller archive is moved within its file at the end, and would wait for the disk and then go there twice.
constexpr u64 kFirstWriteBack = u64{4} << 20;

// Output goes through a symbolic link, as a shell's `>` does, and does not replace it.
Path link_target(Path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

// The name is fixed, so that the next run finds what a killed one left.
Path sibling_of(const Path& path) {
  constexpr size_t kLongestName = 240;
  std::string name = path.filename().string();
  if (name.size() > kLongestName) name = hex(check_of(as_bytes(name)));
  return path.parent_path() / text(".{}.partial", name);
}

[[noreturn]] void fail_exists(std::string_view name) {
  fail(ErrorKind::io, "{}: it already exists; choose another name, or replace it with --force", name);
}

// The permissions of the file that will be replaced, if there is one.
std::optional<mode_t> check_destination(const Path& path, const std::string& name, bool replace) {
  struct stat status{};
  const bool exists = ::stat(path.c_str(), &status) == 0;
  if (!path.has_filename() || S_ISDIR(status.st_mode)) fail(ErrorKind::io, "{}: it is a folder; name a file", name);
  if (!exists) return std::nullopt;
  if (!S_ISREG(status.st_mode)) fail(ErrorKind::io, "{}: it is a pipe or a device; name a regular file", name);
  if (!replace) fail_exists(name);
  if (::access(path.c_str(), W_OK) != 0) fail_system(name, "replace it");
  return status.st_mode & ACCESSPERMS;
}

bool still_named(const Path& path, const File& file) {
  struct stat named{};
  struct stat held{};
  return ::lstat(path.c_str(), &named) == 0 && ::fstat(file.descriptor(), &held) == 0 && named.st_ino == held.st_ino;
}

// False where the file system has no locks, as on some clusters.
bool lock(const File& file) {
  const LockResult result = try_lock(file, LockMode::exclusive);
  if (result != LockResult::busy) return result == LockResult::taken;
  fail(ErrorKind::io, "{}: another run is writing it; wait for that one, or choose another name", file.name());
}

void remove_leftover(const Path& temporary, const std::string& name) {
  const File leftover(::open(temporary.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), name);
  if (leftover.descriptor() < 0 && errno == ENOENT) return;
  if (leftover.descriptor() < 0 || !lock(leftover)) {
    fail(ErrorKind::io, "{}: {} is in the way; delete it if no other run is writing", name, temporary.string());
  }
  if (still_named(temporary, leftover) && ::unlink(temporary.c_str()) != 0) {
    fail_system(temporary.string(), "remove this leftover of an earlier run");
  }
}

File create_locked(const Path& temporary, const std::string& name, mode_t mode) {
  while (true) {
    File file(::open(temporary.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode), name);
    if (file.descriptor() >= 0) {
      lock(file);
      if (still_named(temporary, file)) return file;  // else another run took it for a leftover
    } else if (errno == EEXIST) {
      remove_leftover(temporary, name);
    } else {
      fail_system(name, "write in its folder");
    }
  }
}

void publish(const Path& temporary, const Path& path, const std::string& name, bool replace) {
  if (!replace) {
    if (::renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) return;
    // Network file systems refuse the flag itself.
    if (::access(path.c_str(), F_OK) == 0) fail_exists(name);
  }
  if (::rename(temporary.c_str(), path.c_str()) != 0) fail_system(name, "give the finished file this name");
}

}  // namespace

void refuse_overwriting(const Path& output, const Path& input, std::string_view role) {
  if (output.empty() || output == "-" || input.empty()) return;
  const Path source = input == "-" ? "/dev/stdin" : input;
  std::error_code error;
  const auto resolved = [&](const Path& path) {
    return fs::weakly_canonical(fs::absolute(link_target(path), error), error);
  };
  const bool same = fs::exists(source, error)
                        ? fs::is_regular_file(source, error) && fs::equivalent(output, source, error)
                        : resolved(output) == resolved(source);
  if (same) fail(ErrorKind::usage, "{}: writing there would destroy {}; choose another name", output.string(), role);
}

OutputFile::OutputFile(Path path, OutputOptions options)
    : path_(std::move(path)), options_(options), file_(-1, path_.string()) {
  path_ = link_target(path_);
  temporary_ = sibling_of(path_);
  const std::optional<mode_t> mode = check_destination(path_, file_.name(), options_.replace);
  const DeferSignals defer;
  file_ = create_locked(temporary_, file_.name(), mode.value_or(DEFFILEMODE));
  if (mode) ::fchmod(file_.descriptor(), *mode);  // past the umask
  if (!options_.keep_partial) guard_.emplace(temporary_, file_);
}

OutputFile::~OutputFile() {
  if (!committed_ && !options_.keep_partial && still_named(temporary_, file_)) ::unlink(temporary_.c_str());
}

void OutputFile::append(Bytes bytes) {
  // Writes start and end on multiples of the buffer's size, which lets the system cache them in large pages.
  while (!bytes.empty()) {
    const Bytes part = bytes.first(std::min<u64>(bytes.size(), kBufferBytes - (size_ % kBufferBytes)));
    if (part.size() == kBufferBytes) {
      file_.write_at(size_, part);
    } else {
      pending_.insert(pending_.end(), part.begin(), part.end());
    }
    size_ += part.size();
    bytes = bytes.subspan(part.size());
    if (size_ % kBufferBytes == 0) flush();
  }
}

void OutputFile::flush() {
  file_.write_at(size_ - pending_.size(), pending_);
  pending_.clear();
  if (size_ > kFirstWriteBack && size_ >= written_back_ + kWriteBackBytes) {
    // Only a hint: `commit` reports what fails.
    const u64 end = size_ / kWriteBackBytes * kWriteBackBytes;
    ::sync_file_range(file_.descriptor(), static_cast<off_t>(written_back_), static_cast<off_t>(end - written_back_),
                      SYNC_FILE_RANGE_WRITE);
    written_back_ = end;
  }
}

void OutputFile::write_at(u64 offset, Bytes bytes) { flushed().write_at(offset, bytes); }

void OutputFile::truncate(u64 size) {
  flushed().resize(size);
  size_ = size;
  written_back_ = std::min(written_back_, size);
}

const File& OutputFile::flushed() {
  flush();
  return file_;
}

void OutputFile::commit() {
  if (::fsync(flushed().descriptor()) != 0) fail_system(file_.name(), "write it to the disk");
  if (!still_named(temporary_, file_)) {
    fail(ErrorKind::changed, "{}: something removed {} during the run; run again", file_.name(), temporary_.string());
  }
  publish(temporary_, path_, file_.name(), options_.replace);
  committed_ = true;
  // Makes the rename durable. Not every file system can, and the file is whole either way.
  const File folder(::open((path_.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "");
  ::fsync(folder.descriptor());
}

}  // namespace pngr::io
