#include "check/host.h"

#include "driver/http_client.h"
#include "driver/open.h"
#include "reader/archive_format.h"

namespace pngr::check {
namespace {

using reader::HttpHead;

Finding judged(std::string topic, bool good, std::string if_good, Finding if_bad) {
  if (good) return {std::move(topic), Verdict::ok, std::move(if_good)};
  if_bad.topic = std::move(topic);
  return if_bad;
}

// Whether a header that is a list, and may be repeated, holds `item` or the wildcard. `item` is in lower case.
bool lists(const HttpHead& head, std::string_view name, std::string_view item) {
  std::string items = ",";
  for (const auto& [found, value] : head.fields) items += found == name ? lower_case(value) + "," : "";
  std::erase(items, ' ');
  const bool wildcard = item != "authorization" && items.find(",*,") != std::string::npos;
  return wildcard || items.find(text(",{},", item)) != std::string::npos;
}

// Browsers refuse a response that repeats this header.
bool allows_origin(const HttpHead& head, std::string_view page_origin) {
  constexpr std::string_view kName = "access-control-allow-origin";
  const auto count = std::ranges::count_if(head.fields, [&](const auto& field) { return field.first == kName; });
  return count == 1 && (head.field(kName) == "*" || head.field(kName) == page_origin);
}

Finding failure(std::string topic, const Error& error, std::string_view url) {
  if (error.kind() == ErrorKind::usage) throw Error(error);
  std::string_view message = error.what();
  if (message.starts_with(text("{}: ", url))) message.remove_prefix(url.size() + 2);
  const size_t split = std::min(message.find("; "), message.size());
  return {std::move(topic), Verdict::fails, std::string(message.substr(0, split)),
          std::string(message.substr(std::min(split + 2, message.size())))};
}

// Reads the first and the last bytes as a query would.
void check_reading(const std::string& url, const driver::HttpOptions& options, HostReport& report) {
  std::string topic = "ranges";
  try {
    const auto store = driver::open_archive(url, {.http = options});
    reader::Session session(*store);
    const u64 size = session.file_size();
    if (size != reader::kUnknownSize && size > 0) (void)session.bytes({{size - 1, 1}});
    report.findings.push_back({topic, Verdict::ok, "the first and last bytes came as they were asked for"});
    topic = "archive";
    report.findings.push_back({topic, Verdict::ok, text("it is in format {}", reader::archive_format(session))});
  } catch (const Error& error) {
    report.findings.push_back(failure(topic, error, report.url));
  }
}

Finding check_cors(std::span<const driver::Hop> hops, std::string page_origin) {
  for (const driver::Hop& hop : hops) {
    if (!allows_origin(hop.head, page_origin)) {
      return {"cors", Verdict::fails_browser,
              text("{} does not let a page at {} read its answer", hop.url.origin(), page_origin),
              "send `Access-Control-Allow-Origin: *`, once, on the file and on every redirect to it"};
    }
    // After a redirect to another origin, browsers no longer say which page is asking.
    if (&hop != &hops.back() && (&hop + 1)->url.origin() != hop.url.origin()) page_origin = "null";
  }
  return {"cors", Verdict::ok, "pages on other sites may read it"};
}

Finding check_preflight(driver::HttpClient& client, const std::string& page_origin) {
  std::vector<std::string> names = {"range"};
  for (const auto& [name, value] : client.credentials()) names.push_back(lower_case(name));
  std::string asked;
  for (const std::string& name : names) asked += (asked.empty() ? "" : ",") + name;
  const driver::Reply reply = client.preflight(
      {{"Origin", page_origin}, {"Access-Control-Request-Method", "GET"}, {"Access-Control-Request-Headers", asked}});
  const HttpHead head = reply.hops.empty() ? HttpHead{} : reply.hops.back().head;
  const auto is_allowed = [&](const std::string& name) { return lists(head, "access-control-allow-headers", name); };
  const bool good =
      head.status / 100 == 2 && allows_origin(head, page_origin) && std::ranges::all_of(names, is_allowed);
  const bool needed = names.size() > 1;
  return judged("preflight", good, text("OPTIONS allows {}", asked),
                {.verdict = needed ? Verdict::fails_browser : Verdict::warning,
                 .observed = text("OPTIONS does not allow {}, which {} ask about", asked,
                                  needed ? "browsers" : "only older browsers"),
                 .remedy = text("answer OPTIONS with status 204, `Access-Control-Allow-Origin: *` and "
                                "`Access-Control-Allow-Headers: {}`",
                                asked)});
}

void check_headers(const driver::Hop& last, std::vector<Finding>& findings) {
  const HttpHead& head = last.head;
  const auto warning = [](std::string observed, std::string remedy) {
    return Finding{{}, Verdict::warning, std::move(observed), std::move(remedy)};
  };
  const auto exposes = [&](std::string_view name) { return lists(head, "access-control-expose-headers", name); };
  findings.push_back(judged("exposed-headers", exposes("content-range") && exposes("etag"),
                            "pages may see Content-Range and ETag",
                            warning("pages cannot see Content-Range or ETag, so they learn late of a replaced file",
                                    "send `Access-Control-Expose-Headers: Content-Range, ETag`")));
  findings.push_back(judged("compression", !head.compressed(), "the bytes are sent as they are stored",
                            {.verdict = Verdict::fails_browser,
                             .observed = "the file is compressed for clients that accept it, which breaks ranges",
                             .remedy = "turn compression off for .pngr files"}));
  findings.push_back(
      judged("etag", !head.strong_etag().empty(), "a strong ETag shows when the file is replaced",
             warning("the ETag is weak or missing, so a replaced file is noticed late", "send a strong ETag")));
  const std::string caching = lower_case(head.field("cache-control"));
  const auto says = [&](std::string_view part) { return caching.find(part) != std::string::npos; };
  findings.push_back(judged("caching", says("max-age=") && !says("max-age=0") && !says("no-store") && !says("no-cache"),
                            "CDNs and proxies may keep ranges",
                            warning("Cache-Control does not let CDNs and proxies keep ranges",
                                    "if the file's name changes with its content, send `Cache-Control: public, "
                                    "max-age=31536000, immutable, no-transform`")));
  findings.push_back(judged("keep-alive", !lists(head, "connection", "close"), "connections are kept open",
                            warning("each request needs a new connection", "turn keep-alive on")));
  findings.push_back(judged("https", last.url.secure || last.url.is_loopback(), "pages served by https may read it",
                            warning("pages served by https may not read plain http", "serve it by https")));
}

// Asks as a browser does, and again if the host is busy.
driver::Reply ask_as_browser(driver::HttpClient& client, const std::string& page_origin, unsigned retries) {
  const driver::Headers headers = {{"Range", "bytes=0-7"}, {"Origin", page_origin}, {"Accept-Encoding", "gzip, br"}};
  const auto no_body = [](const HttpHead&) { return std::nullopt; };
  driver::Cancellation never;
  driver::Reply reply = client.get(headers, no_body, never);
  for (unsigned retry = 0; retry < retries; ++retry) {
    if (!reply.failure && !reader::is_transient(reply.hops.back().head.status)) break;
    never.sleep(200);
    reply = client.get(headers, no_body, never);
  }
  return reply;
}

}  // namespace

bool HostReport::serves_terminal() const noexcept {
  return std::ranges::none_of(findings, [](const Finding& finding) { return finding.verdict == Verdict::fails; });
}

bool HostReport::serves_browser() const noexcept {
  return std::ranges::none_of(findings, [](const Finding& finding) { return finding.verdict > Verdict::warning; });
}

HostReport check_host(const std::string& url, const std::string& page_origin, const driver::HttpOptions& options) {
  driver::HttpClient client(url, options);
  HostReport report{client.name()};
  check_reading(url, options, report);
  const bool readable = report.serves_terminal();
  const driver::Reply reply = ask_as_browser(client, page_origin, readable ? options.retries : 0);
  if (reply.failure || reply.hops.back().head.status / 100 != 2) {
    if (!readable) return report;
    const std::string what =
        reply.failure ? reply.failure->what : reader::explain_status(reply.hops.back().head.status);
    report.findings.push_back({"cors", Verdict::fails_browser, "asked as by a browser, the host " + what,
                               "let the host answer requests that have an Origin header"});
    return report;
  }
  if (reply.hops.back().head.status == 200 && report.findings.front().verdict == Verdict::ok) {
    report.findings.front() = {"ranges", Verdict::fails, "the host ignores Range and answers with the whole file",
                               "put it on a host that serves ranges"};
    // It may do so only when it compresses, which a terminal never asks for.
    if (reply.hops.back().head.compressed()) report.findings.front().verdict = Verdict::fails_browser;
  }
  report.findings.push_back(check_cors(reply.hops, page_origin));
  report.findings.push_back(check_preflight(client, page_origin));
  check_headers(reply.hops.back(), report.findings);
  return report;
}

}  // namespace pngr::check
