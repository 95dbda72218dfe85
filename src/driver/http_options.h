// How to talk to a host.
#pragma once
#include <string>
#include <vector>

#include "reader/range_request.h"

namespace pngr::driver {

struct HttpOptions {
  std::vector<std::string> headers;  // each "Name: value"; sent only to the origin of the archive's own URL
  double timeout_seconds = 15;       // to connect, and between one byte of an answer and the next
  unsigned retries = reader::HttpPolicy().retries;  // of each request
  unsigned connections = 6;                         // of each query
  std::string ca_file;  // certificates to trust; by default those of SSL_CERT_FILE, or else of the system
};

}  // namespace pngr::driver
