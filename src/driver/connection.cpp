#include "driver/connection.h"

#define CPPHTTPLIB_OPENSSL_SUPPORT
#include <fcntl.h>
#include <httplib.h>
#include <unistd.h>

#include <csignal>
#include <locale>

#include "base/fail.h"

namespace pngr::driver {
namespace {

using Seconds = std::chrono::duration<double>;

// The library compiles a std::regex on each thread, and libstdc++ then fills a table of the locale without a lock (GCC
// bug 77704). This fills it before there are threads, for the library's server too.
[[maybe_unused]] const bool kLocaleIsFilled = []() noexcept {
  const auto& letters = std::use_facet<std::ctype<char>>(std::locale());
  for (int code = 0; code < 256; ++code) letters.narrow(letters.widen(static_cast<char>(code)), '\0');
  return true;
}();

// Writing to a socket that the host has closed raises SIGPIPE, which would end a program that embeds the library.
class SigpipeShield {
 public:
  SigpipeShield() noexcept {
    sigemptyset(&pipe_);
    sigaddset(&pipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_, &before_);
  }
  SigpipeShield(const SigpipeShield&) = delete;
  SigpipeShield& operator=(const SigpipeShield&) = delete;
  ~SigpipeShield() {
    const timespec no_wait{};
    sigtimedwait(&pipe_, nullptr, &no_wait);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t pipe_{};
  sigset_t before_{};
};

// A static OpenSSL looks only where it was built, so the system's bundle has to be named.
std::string certificates_file(const HttpOptions& options) {
  if (!options.ca_file.empty()) return options.ca_file;
  const char* chosen = std::getenv("SSL_CERT_FILE");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(bundle, R_OK) == 0) return bundle;
  }
  fail(ErrorKind::io, "this system has no certificates for https; install ca-certificates, or set SSL_CERT_FILE");
}

// "name:password", or a name alone.
std::pair<std::string, std::string> split_user(std::string_view user) {
  const size_t colon = std::min(user.find(':'), user.size());
  return {std::string(user.substr(0, colon)), std::string(user.substr(std::min(colon + 1, user.size())))};
}

bool is_untrusted(httplib::Error error) {
#ifdef CPPHTTPLIB_VERSION_NUM
  if (error == httplib::Error::SSLServerHostnameVerification) return true;
#endif
  return error == httplib::Error::SSLServerVerification;
}

}  // namespace

struct Connection::State {
  std::unique_ptr<httplib::Client> client;
  Seconds timeout{};
  std::string certificates;
  bool names_origin = false;  // a proxy for plain http takes the whole URL as the target
  std::string request_line;

  std::mutex mutex;
  int socket = -1;  // a duplicate, so that `interrupt` can never hit a number that has been reused

  void watch(int opened) {
    const std::scoped_lock lock(mutex);
    if (socket >= 0) ::close(socket);
    socket = opened < 0 ? -1 : ::fcntl(opened, F_DUPFD_CLOEXEC, 0);
  }

  // A signed URL must be sent byte for byte, and recent versions of the library spell its query anew, with no setting
  // against that. So the request line is replaced in the library's buffer; environment.yml pins the version.
  void send_targets_verbatim() {
#ifdef CPPHTTPLIB_VERSION_NUM
    client->set_header_writer([this](httplib::Stream& stream, httplib::Headers& headers) {
      const std::string& written = dynamic_cast<httplib::detail::BufferStream&>(stream).get_buffer();
      const_cast<std::string&>(written) = request_line;
      return httplib::detail::write_headers(stream, headers);
    });
#else
    client->set_url_encode(false);
#endif
  }

  void use_proxy(const Url& proxy, bool secure) {
    client->set_proxy(proxy.host, proxy.port);
    names_origin = !secure;
    if (proxy.user.empty()) return;
    const auto [name, password] = split_user(proxy.user);
    client->set_proxy_basic_auth(name, password);
  }

  [[nodiscard]] Failure explain(httplib::Error error, Seconds silence, bool answered) const {
    if (is_untrusted(error)) {
      return {text("has a certificate that is expired, for another name or not signed by any in {}; name others to "
                   "trust with --ca-file or SSL_CERT_FILE",
                   certificates),
              true};
    }
    if (error == httplib::Error::SSLLoadingCerts) {
      return {text("cannot be verified, since no certificate can be read from {}; check that file", certificates),
              true};
    }
    if (silence >= timeout * 0.9) return {text("timed out, sending nothing for {} seconds", timeout.count())};
    if (error == httplib::Error::Connection) return {"cannot be reached"};
    if (error == httplib::Error::SSLConnection) return {"failed the TLS handshake"};
    return {answered ? "cut its answer short" : "hung up without an answer"};
  }
};

Connection::Connection(const Url& url, const HttpOptions& options) : state_(std::make_unique<State>()) {
  // Only an https client starts OpenSSL.
  state_->client = std::make_unique<httplib::Client>(url.origin());
  httplib::Client& client = *state_->client;
  state_->timeout = Seconds(options.timeout_seconds);
  const auto timeout = std::chrono::duration_cast<std::chrono::microseconds>(state_->timeout);
  client.set_connection_timeout(timeout);
  client.set_read_timeout(timeout);
  client.set_write_timeout(timeout);
  client.set_keep_alive(true);
  client.set_tcp_nodelay(true);
  client.set_decompress(false);
  client.set_socket_options([state = state_.get()](int socket) { state->watch(socket); });
  state_->send_targets_verbatim();
  if (const std::optional<Url> proxy = proxy_for(url)) state_->use_proxy(*proxy, url.secure);
  if (!url.secure) return;
  state_->certificates = certificates_file(options);
  client.set_ca_cert_path(state_->certificates);
  client.enable_server_certificate_verification(true);
}

Connection::~Connection() {
  const SigpipeShield shield;
  state_->client.reset();
  state_->watch(-1);
}

std::optional<Failure> Connection::send(std::string_view method, const Url& url, const Headers& headers,
                                        const Receiver& receiver) {
  httplib::Request request;
  request.method = method;
  request.path = (state_->names_origin ? url.origin() : "") + url.target;
  request.headers.insert(headers.begin(), headers.end());
  state_->request_line = text("{} {} HTTP/1.1\r\n", method, request.path);

  auto last_heard = std::chrono::steady_clock::now();
  bool answered = false;
  bool wanted = true;
  request.response_handler = [&](const httplib::Response& response) {
    last_heard = std::chrono::steady_clock::now();
    answered = true;
    reader::HttpHead head{static_cast<unsigned>(response.status)};
    for (const auto& [name, value] : response.headers) head.fields.emplace_back(lower_case(name), value);
    return wanted = receiver.head(head);
  };
  request.content_receiver = [&](const char* data, size_t size, auto /*offset*/, auto /*total*/) {
    last_heard = std::chrono::steady_clock::now();
    return wanted = receiver.body(as_bytes({data, size}));
  };

  const SigpipeShield shield;
  const httplib::Result result = state_->client->send(request);
  if (result && !answered) request.response_handler(*result);  // the library skips it for a response with no body
  if (result || !wanted) return {};
  return state_->explain(result.error(), std::chrono::steady_clock::now() - last_heard, answered);
}

void Connection::interrupt() noexcept {
  const std::scoped_lock lock(state_->mutex);
  if (state_->socket >= 0) ::shutdown(state_->socket, SHUT_RDWR);
}

std::string basic_authorization(std::string_view user) {
  const auto [name, password] = split_user(user);
  return httplib::make_basic_authentication_header(name, password).second;
}

}  // namespace pngr::driver
