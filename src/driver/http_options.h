// How to talk to a host.
#pragma once
#include <string>
#include <vector>

namespace pngr::driver {

struct HttpOptions {
  std::vector<std::string> headers;  // each "Name: value"; sent only to the origin of the archive's own URL
  double timeout_seconds = 30;       // to connect, and between one byte of an answer and the next
  unsigned retries = 4;              // of each request
  unsigned connections = 6;
  std::string ca_file;  // certificates to trust; by default those of SSL_CERT_FILE, or else of the system
};

}  // namespace pngr::driver
