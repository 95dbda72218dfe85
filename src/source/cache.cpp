#include "source/cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/fail.h"
#include "io/file_lock.h"
#include "io/sha256.h"
#include "source/unpacked_sections.h"

namespace pngr::source {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLockName = "pngr-source-cache.lock";  // it also marks the folder as a cache
constexpr std::string_view kManifestName = "manifest.json";
constexpr std::string_view kVersionEntry = "version";
constexpr std::string_view kEntrySuffix = ".pngr-cache";

io::Path entry_path(const io::Path& folder, std::string_view name) { return folder / text("{}{}", name, kEntrySuffix); }

io::File lock_cache(const io::Path& folder, io::LockMode mode, bool create = false) {
  const int flags = (mode == io::LockMode::shared ? O_RDONLY : O_RDWR) | (create ? O_CREAT : 0) | O_CLOEXEC;
  io::File lock(::open((folder / kLockName).c_str(), flags, DEFFILEMODE), folder.string());
  if (lock.descriptor() < 0 && (errno == ENOENT || errno == ENOTDIR)) {
    fail(ErrorKind::not_found, "{0}: it is not a source cache of pngr; `pngr source-cache build GBZ DIR` makes one",
         folder.string());
  }
  if (lock.descriptor() < 0) io::fail_system(lock.name(), "lock this source cache");
  if (io::try_lock(lock, mode) == io::LockResult::busy) {
    fail(ErrorKind::io, "{}: another run is using this source cache; wait for it to end", lock.name());
  }
  return lock;
}

// Not `corrupt`, which callers would put down to the GBZ.
[[noreturn]] void fail_unusable(const io::Path& folder, std::string_view reason) {
  fail(ErrorKind::io,
       "{}: this source cache cannot be used: {}. Make it again with `pngr source-cache build --rebuild`.",
       folder.string(), reason);
}

bool make_folder(const io::Path& folder) {
  std::error_code error;
  const bool made = fs::create_directories(folder, error);
  if (error) fail(ErrorKind::io, "{}: cannot make this folder: {}", folder.string(), error.message());
  if (!fs::is_empty(folder) && !fs::exists(folder / kLockName)) {
    fail(ErrorKind::io, "{}: it holds other files; give the cache a new or empty folder", folder.string());
  }
  return made;
}

// Those of a finished cache, and the temporary files of a build that was killed.
bool belongs_to_cache(std::string_view name) {
  if (name.starts_with('.') && name.ends_with(".partial")) name = name.substr(1, name.rfind('.') - 1);
  return name == kManifestName || name.ends_with(kEntrySuffix);
}

template <class Spared>
u64 remove_cache_files(const io::Path& folder, const Spared& spared) {
  u64 freed = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (!file.is_regular_file() || !belongs_to_cache(file.path().filename().string()) || spared(file.path())) continue;
    freed += file.file_size();
    fs::remove(file.path());
  }
  return freed;
}

}  // namespace

SourceCache::SourceCache(const io::Path& folder, unsigned threads, Progress& progress, bool trusted)
    : folder_(folder), lock_(lock_cache(folder, io::LockMode::shared)) {
  u64 total = 0;
  try {
    manifest_ = CacheManifest::read(folder / kManifestName);
    for (const auto& [name, checks] : manifest_.entries) {
      files_.emplace(name, io::File::open(entry_path(folder, name)));
      total += checks.size;
    }
  } catch (const Error& error) {
    fail_unusable(folder, error.what());
  }
  progress.phase("source_cache", total, "bytes");
  for (const auto& [name, expected] : manifest_.entries) {
    if (trusted && files_.at(name).bytes().size() == expected.size) continue;
    const BlockChecks found = block_checks(files_.at(name).bytes(), threads, progress);
    if (found == expected) continue;
    const auto block = std::ranges::mismatch(found.blocks, expected.blocks).in1 - found.blocks.begin();
    fail_unusable(folder, text("{}{} is damaged in the block at byte {}", name, kEntrySuffix,
                               static_cast<u64>(block) * kCacheBlockBytes));
  }
}

bool SourceCache::has_version_of(const io::File& gbz) const {
  return as_text(kept(kVersionEntry).value_or(Bytes())) == gbz.version();
}

void SourceCache::expect_source(const io::File& gbz, unsigned threads, Progress& progress) const {
  progress.phase("source_checksum", gbz.size(), "bytes");
  const io::MappedFile mapped(gbz.duplicate());
  if (gbz.size() == manifest_.source.size && block_checks(mapped.bytes(), threads, progress) == manifest_.source)
    return;
  fail_unusable(folder_, text("it was built from another file than {} (one of {} bytes, with SHA-256 {})", gbz.name(),
                              manifest_.source.size, hex(manifest_.source_sha256)));
}

std::optional<Bytes> SourceCache::kept(std::string_view name) const {
  const auto found = files_.find(name);
  return found == files_.end() ? std::nullopt : std::optional(found->second.bytes());
}

Bytes SourceCache::unpack(std::string_view name, Bytes /*packed*/, u64 size) {
  const std::optional<Bytes> bytes = kept(name);
  if (!bytes || bytes->size() != size) fail_unusable(folder_, text("it lacks the graph's {}", name));
  return *bytes;
}

SourceCacheWriter::SourceCacheWriter(const io::Path& folder, bool rebuild, Progress& progress)
    : folder_(folder),
      made_folder_(make_folder(folder)),
      lock_(lock_cache(folder, io::LockMode::exclusive, true)),
      progress_(&progress) {
  if (!rebuild && fs::exists(folder / kManifestName)) {
    fail(ErrorKind::io, "{}: it already holds a source cache; replace that with --rebuild", folder.string());
  }
}

SourceCacheWriter::~SourceCacheWriter() {
  entries_.clear();
  std::error_code ignored;
  if (!made_folder_ || fs::exists(folder_ / kManifestName, ignored)) return;
  fs::remove(folder_ / kLockName, ignored);
  fs::remove(folder_, ignored);
}

SourceCacheWriter::Entry& SourceCacheWriter::add(std::string_view name) {
  return entries_.emplace_back(name, entry_path(folder_, name));
}

Bytes SourceCacheWriter::unpack(std::string_view name, Bytes packed, u64 size) {
  Entry& entry = add(name);
  unpack_section(packed, size, *progress_, [&](Bytes block) { entry.out.append(block); });
  return entry.mapped.emplace(entry.out.flushed().duplicate()).bytes();
}

void SourceCacheWriter::keep(std::string_view name, Bytes bytes) {
  Entry& entry = add(name);
  entry.out.append(bytes);
  entry.mapped.emplace(entry.out.flushed().duplicate());
}

CacheManifest SourceCacheWriter::commit(const Gbz& graph, unsigned threads) {
  const io::MappedFile& gbz = graph.mapped_file();
  keep(kVersionEntry, as_bytes(gbz.file().version()));
  CacheManifest manifest{.gbz_version = graph.facts().version};
  progress_->phase("source_checksum", gbz.bytes().size(), "bytes");
  manifest.source_sha256 = io::sha256_of(gbz.file(), *progress_);
  u64 total = gbz.bytes().size();
  for (const Entry& entry : entries_) total += entry.out.size();
  progress_->phase("source_cache", total, "bytes");
  manifest.source = block_checks(gbz.bytes(), threads, *progress_);
  for (const Entry& entry : entries_)
    manifest.entries[entry.name] = block_checks(entry.mapped->bytes(), threads, *progress_);
  graph.expect_unchanged();

  remove_cache_files(folder_, [&](const io::Path& path) {
    const auto is_its = [&](const Entry& entry) { return entry.out.temporary_path().filename() == path.filename(); };
    return std::ranges::any_of(entries_, is_its);
  });
  io::OutputFile out(folder_ / kManifestName, {});
  out.append(as_bytes(manifest.to_json(true)));
  for (Entry& entry : entries_) entry.out.commit();
  out.commit();  // last, since it is what makes the folder a finished cache
  return manifest;
}

u64 prune_source_cache(const io::Path& folder) {
  const io::File lock = lock_cache(folder, io::LockMode::exclusive);
  const u64 freed = remove_cache_files(folder, [](const io::Path& /*path*/) { return false; });
  fs::remove(folder / kLockName);
  std::error_code not_empty;
  fs::remove(folder, not_empty);
  return freed;
}

}  // namespace pngr::source
