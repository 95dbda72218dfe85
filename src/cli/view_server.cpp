#include "cli/view_server.h"

#define CPPHTTPLIB_OPENSSL_SUPPORT  // as in the client, since both link the same inline code
#include <httplib.h>

#include <map>

#include "cli/messages.h"
#include "reader/session.h"

namespace pngr::cli {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr size_t kLongestRead = size_t{16} << 20;
constexpr size_t kThreads = 16;  // a browser keeps six connections for each window

struct AppFile {
  std::string type;
  std::string content;
};
using AppFiles = std::map<std::string, AppFile>;

// Requests are looked up in this, so none of them ever becomes a path on the disk.
AppFiles read_app(const io::Path& folder) {
  const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                 {".js", "text/javascript"},
                                                 {".css", "text/css"},
                                                 {".svg", "image/svg+xml"},
                                                 {".wasm", "application/wasm"}};
  AppFiles files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const auto type = types.find(entry.path().extension().string());
    if (type == types.end() || !entry.is_regular_file()) continue;
    const io::File file = io::File::open(entry.path());
    Buffer content(file.size());
    file.read_at(0, content);
    files['/' + entry.path().lexically_relative(folder).string()] = {type->second, std::string(as_text(content))};
  }
  return files;
}

// Any other name means that a foreign site has pointed its own name at this machine. The port may differ, as it does
// through an SSH tunnel.
bool is_own_host(const httplib::Request& request) {
  if (request.get_header_value_count("Host") != 1) return false;
  std::string host = lower_case(request.get_header_value("Host"));
  const size_t port = host.find_last_not_of("0123456789");
  if (port != std::string::npos && host[port] == ':') host.resize(port);
  return host == kLoopback || host == "localhost" || host == "[::1]";
}

void refuse(httplib::Response& response, int status, const char* why) {
  response.status = status;
  response.set_content(why, "text/plain");
}

void send_archive(reader::Store& archive, httplib::Response& response) {
  response.set_header("Accept-Ranges", "bytes");
  const auto provide = [&archive](size_t offset, size_t length, httplib::DataSink& sink) {
    try {
      reader::Session session(archive);
      const std::string_view bytes = as_text(session.bytes({{offset, std::min(length, kLongestRead)}}));
      return sink.write(bytes.data(), bytes.size());
    } catch (const Error& error) {
      print_message(error.what());
      return false;
    }
  };
  response.set_content_provider(archive.origin().size, "application/octet-stream", provide);
}

void answer(const AppFiles& files, reader::Store* archive, const httplib::Request& request,
            httplib::Response& response) {
  if (!is_own_host(request)) return refuse(response, 403, "pngr view answers only as 127.0.0.1 or localhost\n");
  if (request.method != "GET" && request.method != "HEAD") {
    response.set_header("Allow", "GET, HEAD");
    return refuse(response, 405, "pngr view only serves files\n");
  }
  if (archive != nullptr && request.path == '/' + served_name(*archive)) return send_archive(*archive, response);
  const auto file = files.find(request.path == "/" ? "/index.html" : request.path);
  if (file == files.end()) return refuse(response, 404, "pngr view serves only the app and its archive\n");
  response.set_content(file->second.content, file->second.type);
}

}  // namespace

std::string served_name(const reader::Store& archive) {
  std::string name = archive.name().substr(archive.name().rfind('/') + 1);
  std::ranges::replace_if(
      name, [](u8 byte) { return byte < 0x80 && std::isalnum(byte) == 0 && byte != '.' && byte != '-'; }, '_');
  return "archive/" + name;
}

void serve_viewer(const io::Path& app, reader::Store* archive, u16 port, const std::function<void(u16)>& listening) {
  const AppFiles files = read_app(app);
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_tcp_nodelay(true);
  // The library's default would let a second server share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // The next run may serve another archive under the same address.
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    answer(files, archive, request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const int bound = port == 0 ? server.bind_to_any_port(kLoopback) : server.bind_to_port(kLoopback, port) ? port : -1;
  if (bound < 0) fail(ErrorKind::io, "cannot listen on {}:{}; choose another with --port", kLoopback, port);
  listening(static_cast<u16>(bound));
  if (!server.listen_after_bind()) fail(ErrorKind::io, "the server on {}:{} stopped", kLoopback, bound);
}

}  // namespace pngr::cli
