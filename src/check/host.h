// Whether a host will serve an archive to a terminal and to a browser, and what to change if not.
#pragma once
#include "driver/http_options.h"

namespace pngr::check {

enum class Verdict : u8 {
  ok,
  warning,        // it works, but slower or less safely than it could
  fails_browser,  // a terminal is not affected
  fails,
};

struct Finding {
  std::string topic;  // such as "ranges"
  Verdict verdict = Verdict::ok;
  std::string observed;
  std::string remedy;  // empty when it is ok
};

struct HostReport {
  std::string url;  // without secrets
  std::vector<Finding> findings;

  [[nodiscard]] bool serves_terminal() const noexcept;
  [[nodiscard]] bool serves_browser() const noexcept;
};

// Makes a few small requests. `page_origin` is that of the web page that would read the archive.
[[nodiscard]] HostReport check_host(const std::string& url, const std::string& page_origin,
                                    const driver::HttpOptions& options);

}  // namespace pngr::check
