#include "driver/open.h"

#include <chrono>

#include "driver/http.h"
#include "driver/local.h"

namespace pngr::driver {
namespace {

double steady_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Local bytes are as quick to read again as to find, so only what was decoded from them is kept.
std::unique_ptr<reader::Store> local_store(std::unique_ptr<reader::Transport> transport, reader::StoreOptions options) {
  options.caches.payload = 0;
  return std::make_unique<reader::Store>(std::move(transport), options, steady_ms);
}

}  // namespace

bool is_url(std::string_view location) {
  const std::string start = lower_case(location.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

std::unique_ptr<reader::Store> open_archive(const std::string& location, const OpenOptions& options) {
  if (is_url(location)) {
    return std::make_unique<reader::Store>(http_transport(location, options.http), options.store, steady_ms);
  }
  for (const std::string_view scheme : {"s3://", "gs://", "ftp://"}) {
    if (!location.starts_with(scheme)) continue;
    fail(ErrorKind::usage, "pngr does not read {} addresses; give the file's https:// address, signed if it is private",
         scheme);
  }
  return open_archive(io::File::open(location), options);
}

std::unique_ptr<reader::Store> open_archive(const io::File& file, const OpenOptions& options) {
  return local_store(file_transport(file), options.store);
}

std::unique_ptr<reader::Store> open_archive_in_memory(Buffer bytes, std::string name, const OpenOptions& options) {
  return local_store(memory_transport(std::move(bytes), std::move(name)), options.store);
}

}  // namespace pngr::driver
