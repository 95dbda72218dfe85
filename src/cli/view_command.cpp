#include <cstdlib>

#include "base/escape.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/view_server.h"
#include "io/text_output.h"
#include "region/resolve.h"

namespace pngr::cli {
namespace {

struct Options {
  std::optional<std::string> archive;
  std::optional<std::string> region;
  u16 port = 0;
  driver::OpenOptions open;
};

// The npm package's launcher sets PNGR_APP. Otherwise the app lies beside the program, installed or in a checkout.
io::Path find_app() {
  std::error_code ignored;
  const io::Path home = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  std::vector<io::Path> folders{home / "share/pngr/app", home / "js/dist/app"};
  if (const char* given = std::getenv("PNGR_APP")) folders = {given};  // NOLINT(concurrency-mt-unsafe): no thread yet
  for (const io::Path& folder : folders) {
    if (std::filesystem::exists(folder / "index.html", ignored)) return folder;
  }
  fail(ErrorKind::not_found, "the viewer's app is not in {}; build it with `make js`, or set PNGR_APP to its folder",
       folders.back().string());
}

std::string url_escaped(std::string_view words) {
  std::string out;
  for (const u8 byte : as_bytes(words)) {
    const bool plain = std::isalnum(byte) != 0 || std::string_view("-_.:,/").find(static_cast<char>(byte)) != out.npos;
    out += plain ? std::string(1, static_cast<char>(byte)) : percent_escape(static_cast<char>(byte));
  }
  return out;
}

void run(const Options& options) {
  std::unique_ptr<reader::Store> archive;
  std::string page;
  if (options.archive) {
    // A wrong file or region is better told here than in the browser.
    archive = driver::open_archive(*options.archive, options.open);
    archive->naming_errors([&] {
      reader::Session session(*archive);
      region::Resolver resolver(session);
      if (options.region) (void)resolver.resolve(*options.region);
    });
    page = "?archive=" + url_escaped(served_name(*archive));
    if (options.region) page += "#region=" + url_escaped(*options.region);
  }
  serve_viewer(find_app(), archive.get(), options.port, [&](u16 port) {
    io::write_text({}, text("http://127.0.0.1:{}/{}\n", port, page));
    print_message("open that address in a browser; Ctrl-C stops the server");
  });
}

}  // namespace

void add_view(Command& pngr) {
  Command& command = pngr.command("view", "Look at an archive in a browser");
  command
      .details(
          "Serves the viewer and that one archive on 127.0.0.1, and prints the address. An archive at a URL is read "
          "through this program, so its host needs no CORS.")
      .example("pngr view example.pngr")
      .example("pngr view https://example.org/graph.pngr chr6:31,980,000-32,040,000");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL; without one, the page asks for it");
  command.add("REGION", options.region, "Where to start: a region or a gene");
  command.add("--port N", options.port, "Listen on this port, not on any free one");
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
