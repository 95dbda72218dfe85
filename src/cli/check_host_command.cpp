#include "base/json_writer.h"
#include "check/host.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string url;
  std::string page_origin = "https://example.org";
  bool json = false;
  driver::HttpOptions http;
};

std::string_view verdict_name(check::Verdict verdict) {
  if (verdict == check::Verdict::ok) return "ok";
  return verdict == check::Verdict::warning ? "warning" : "failed";
}

std::string report_json(const check::HostReport& report) {
  return json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
    json.field("url", report.url).field("terminal", report.serves_terminal()).field("browser", report.serves_browser());
    json.key("checks").begin_array();
    for (const auto& [topic, verdict, observed, remedy] : report.findings) {
      json.begin_object().field("topic", topic).field("result", verdict_name(verdict));
      json.field("observed", observed).field("remedy", remedy).end_object();
    }
    json.end_array();
  });
}

std::string report_text(const check::HostReport& report) {
  std::string out = report.url + "\n";
  for (const auto& [topic, verdict, observed, remedy] : report.findings) {
    out += text("  {:8} {:16} {}\n", verdict_name(verdict), topic, observed);
    if (!remedy.empty()) out += text("  {:25} To mend it, {}.\n", "", remedy);
  }
  const auto answer = [](bool serves) { return serves ? "yes" : "no"; };
  out += text("terminal: {}\nbrowser: {}\n", answer(report.serves_terminal()), answer(report.serves_browser()));
  return printable(out);
}

void run(const Options& options) {
  const check::HostReport report = check::check_host(options.url, options.page_origin, options.http);
  io::write_text({}, options.json ? report_json(report) : report_text(report));
  if (report.serves_browser()) return;
  fail(ErrorKind::http, "{}: it cannot be read from {}; the report says what to change", report.url,
       report.serves_terminal() ? "a browser" : "a terminal or a browser");
}

}  // namespace

void add_check_host(Command& pngr) {
  Command& command = pngr.command("check-host", "Say whether a host will serve an archive to terminals and browsers");
  command
      .details(
          "Checks ranges, CORS, compression and caching, and says what to change. The status is 0 if both can "
          "read the archive.")
      .example("pngr check-host https://example.org/graph.pngr");
  auto& options = command.state<Options>();
  command.add("URL", options.url, "The address of an archive on the host").required();
  command.add("--origin ORIGIN", options.page_origin, "The site whose pages will read it");
  command.add("--json", options.json, "Print the report as JSON");
  add_http_options(command, options.http);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
