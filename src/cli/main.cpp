#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/parse.h"
#include "io/signals.h"
#include "pngr/error.h"
#include "reader/http_headers.h"

namespace {

// A file that took the number of a closed standard stream would receive what is meant for that stream. Opening the
// stand-in the wrong way round makes every use of it fail, as it should.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// A URL that was given in the wrong place comes back in the complaint about it.
std::string without_secrets(std::string message, const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    const size_t colon = argument.find("://");
    if (colon == std::string::npos) continue;
    const std::string url = argument.substr(colon);
    const std::string shown = pngr::reader::public_url(url);
    for (size_t at = 0; (at = message.find(url, at)) != std::string::npos; at += shown.size()) {
      message.replace(at, url.size(), shown);
    }
  }
  return message;
}

}  // namespace

int main(int count, char** words) {
  using namespace pngr;
  occupy_closed_streams();
  io::install_signal_handlers();
  try {
    cli::parse_and_run(cli::program(), {words + 1, words + count});
    return 0;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::cancelled) {  // `pngr ... | head`: end as any filter does
      std::signal(SIGPIPE, SIG_DFL);
      std::raise(SIGPIPE);
    }
    cli::print_message(without_secrets(error.what(), {words + 1, words + count}));
    return error.kind() == ErrorKind::usage ? 2 : 1;
  } catch (const std::bad_alloc&) {
    cli::print_message("out of memory; allow the job more, or use fewer --threads");
  } catch (const std::exception& error) {
    cli::print_message(error.what());
  }
  return 1;
}
