#include "io/mapped_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <fstream>
#include <mutex>
#include <thread>

#include "base/fail.h"

namespace pngr::io {
namespace {

constexpr size_t kSmallestWatched = size_t{32} << 20;
constexpr size_t kMostResident = size_t{192} << 20;
constexpr std::chrono::milliseconds kInterval{10};

// The resident bytes of all file mappings; 0 where the system does not say.
size_t resident_file_bytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages >> pages;
  return pages * static_cast<size_t>(::sysconf(_SC_PAGESIZE));
}

class Janitor {
 public:
  static Janitor& instance() {
    static Janitor janitor;
    return janitor;
  }

  void watch(std::span<u8> mapping) {
    const std::scoped_lock lock(mutex_);
    mappings_.push_back(mapping);
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { patrol(stop); });
  }

  void forget(std::span<u8> mapping) {
    std::jthread finished;  // joined after the lock is released
    const std::scoped_lock lock(mutex_);
    std::erase_if(mappings_, [&](std::span<u8> other) { return other.data() == mapping.data(); });
    if (mappings_.empty()) finished = std::move(thread_);
  }

 private:
  void patrol(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      if (resident_file_bytes() <= kMostResident) continue;
      for (const std::span<u8> mapping : mappings_) ::madvise(mapping.data(), mapping.size(), MADV_DONTNEED);
    }
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<std::span<u8>> mappings_;
  std::jthread thread_;
};

}  // namespace

MappedFile::MappedFile(File file, Access access) : file_(std::move(file)), version_(file_.version()) {
  const size_t size = file_.size();
  if (size == 0) return;
  const int protection = access == Access::write ? PROT_READ | PROT_WRITE : PROT_READ;
  void* const address = ::mmap(nullptr, size, protection, MAP_SHARED, file_.descriptor(), 0);
  if (address == MAP_FAILED) fail_system(file_.name(), "map it into memory");
  bytes_ = {static_cast<u8*>(address), size};
  if (size >= kSmallestWatched) Janitor::instance().watch(bytes_);
}

MappedFile::~MappedFile() {
  if (bytes_.size() >= kSmallestWatched) Janitor::instance().forget(bytes_);
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

void MappedFile::expect_unchanged() const {
  if (file_.version() != version_) {
    fail(ErrorKind::changed, "{}: it changed while it was being read; run again once nothing writes to it",
         file_.name());
  }
}

}  // namespace pngr::io
