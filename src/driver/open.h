// Opens an archive, wherever it is. Nothing is read until the first query.
#pragma once
#include <memory>

#include "driver/http_options.h"
#include "io/file.h"
#include "reader/store.h"

namespace pngr::driver {

struct OpenOptions {
  reader::StoreOptions store;
  HttpOptions http;
};

[[nodiscard]] bool is_url(std::string_view location);

// `location` is a path, or an http or https URL.
[[nodiscard]] std::unique_ptr<reader::Store> open_archive(const std::string& location, const OpenOptions& options = {});
// `file` may be closed afterwards.
[[nodiscard]] std::unique_ptr<reader::Store> open_archive(const io::File& file, const OpenOptions& options = {});
// `name` is for messages.
[[nodiscard]] std::unique_ptr<reader::Store> open_archive_in_memory(Buffer bytes, std::string name,
                                                                    const OpenOptions& options = {});

}  // namespace pngr::driver
