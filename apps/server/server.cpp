#include "server/server.hpp"

// Boost 1.74's Asio uses std::exchange without including it.
#include <utility>

// clang-format off
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
// clang-format on
#include <deque>
#include <future>
#include <thread>

#include "base/error.hpp"
#include "server/guard.hpp"
#include "server/mailbox.hpp"

namespace boulevard::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using Request = http::request<http::empty_body>;
using Bytes = std::shared_ptr<const std::string>;

constexpr uint16_t kPortsToTry = 20;
constexpr std::chrono::seconds kRequestTime(30);
constexpr size_t kLongestCommand = size_t{1} << 20U;
/// A session sends a few messages with each frame, and few frames ahead. Only a client that asks without ever
/// reading gets this far behind, and it is dropped.
constexpr size_t kMostQueued = 256;

std::string_view std_view(beast::string_view text) { return {text.data(), text.size()}; }

bool is_own(const Request& request) {
  if (request.count(http::field::host) != 1 || request.count(http::field::origin) > 1) return false;
  const bool has_origin = request.count(http::field::origin) == 1;
  return is_own_request(std_view(request[http::field::host]),
                        has_origin ? std::optional(std_view(request[http::field::origin])) : std::nullopt);
}

beast::error_code listen_on(Tcp::acceptor& acceptor, uint16_t port) {
  beast::error_code error;
  acceptor.close(error);
  acceptor.open(Tcp::v4());
  acceptor.set_option(asio::socket_base::reuse_address(true));
  acceptor.bind({asio::ip::address_v4::loopback(), port}, error);
  if (!error) acceptor.listen(asio::socket_base::max_listen_connections, error);
  return error;
}

}  // namespace

/// Only `mailbox` and `context` are touched from outside the network's thread.
struct Server::Hub {
  void accept();

  PageFiles files;
  Mailbox mailbox;
  asio::io_context context{1};
  Tcp::acceptor acceptor{context};
  asio::signal_set signals{context};
  asio::steady_timer retry{context};
  std::map<ViewerId, std::shared_ptr<Link>> links;
  ViewerId next_viewer = 1;
  uint16_t port = 0;
  std::thread thread;
};

/// One page's WebSocket.
class Server::Link : public std::enable_shared_from_this<Link> {
 public:
  Link(Hub& hub, Tcp::socket socket) : hub_(hub), socket_(std::move(socket)), viewer_(hub.next_viewer++) {}

  void open(const Request& request) {
    socket_.set_option(beast::websocket::stream_base::timeout::suggested(beast::role_type::server));
    socket_.read_message_max(kLongestCommand);
    socket_.auto_fragment(false);
    socket_.binary(true);
    socket_.async_accept(request, [self = shared_from_this()](beast::error_code error) {
      if (error) return;
      self->hub_.links[self->viewer_] = self;
      self->hub_.mailbox.post({Letter::Kind::kJoin, self->viewer_, ""});
      self->read();
    });
  }

  void send(Bytes message) {
    if (queue_.size() == kMostQueued) return drop();
    queue_.push_back(std::move(message));
    if (queue_.size() == 1) write();
  }

 private:
  void read() {
    socket_.async_read(buffer_, [self = shared_from_this()](beast::error_code error, size_t size) {
      if (error) return self->drop();
      self->hub_.mailbox.post(
          {Letter::Kind::kCommand, self->viewer_, beast::buffers_to_string(self->buffer_.data())});
      self->buffer_.consume(size);
      self->read();
    });
  }

  void write() {
    socket_.async_write(asio::buffer(*queue_.front()),
                        [self = shared_from_this()](beast::error_code error, size_t) {
                          if (error) return self->drop();
                          self->queue_.pop_front();
                          if (!self->queue_.empty()) self->write();
                        });
  }

  void drop() {
    const std::shared_ptr<Link> self = shared_from_this();
    if (hub_.links.erase(viewer_) == 0) return;
    hub_.mailbox.post({Letter::Kind::kLeave, viewer_, ""});
    beast::error_code ignored;
    socket_.next_layer().close(ignored);
  }

  Hub& hub_;
  beast::websocket::stream<Tcp::socket, false> socket_;
  ViewerId viewer_;
  beast::flat_buffer buffer_;
  std::deque<Bytes> queue_;
};

/// One HTTP request. The page is a handful of files, so connections are not kept alive.
class Server::Visit : public std::enable_shared_from_this<Visit> {
 public:
  Visit(Hub& hub, Tcp::socket socket)
      : hub_(hub), socket_(std::move(socket)), deadline_(hub.context, kRequestTime) {}

  void begin() {
    beast::error_code ignored;
    socket_.set_option(Tcp::no_delay(true), ignored);
    deadline_.async_wait([weak = weak_from_this()](beast::error_code error) {
      if (const auto self = weak.lock(); self && !error) self->socket_.close(error);
    });
    http::async_read(socket_, buffer_, request_,
                     [self = shared_from_this()](beast::error_code error, size_t) {
                       if (error)
                         return self->reply(http::status::bad_request, "That is not a request for a page.\n");
                       self->answer();
                     });
  }

 private:
  void answer() {
    if (!is_own(request_))
      return reply(http::status::forbidden, "The viewer answers only its own page, on localhost.\n");
    std::string_view path = std_view(request_.target());
    path = path.substr(0, path.find('?'));
    if (path == "/live" && beast::websocket::is_upgrade(request_)) {
      return std::make_shared<Link>(hub_, std::move(socket_))->open(request_);
    }
    if (request_.method() != http::verb::get && request_.method() != http::verb::head) {
      return reply(http::status::method_not_allowed, "Only GET and HEAD are served.\n");
    }
    const auto file = path.starts_with('/') ? hub_.files.find(path == "/" ? "index.html" : path.substr(1))
                                            : hub_.files.end();
    if (file == hub_.files.end()) return reply(http::status::not_found, "There is no such file.\n");
    reply(http::status::ok, file->second, media_type_of(file->first));
  }

  /// `body` must outlive the reply.
  void reply(http::status status, std::string_view body, std::string_view type = media_type_of(".txt")) {
    response_.result(status);
    response_.set(http::field::content_type, std::string(type));
    response_.set(http::field::cache_control, "no-store");
    response_.set(http::field::allow, "GET, HEAD");
    response_.set("X-Content-Type-Options", "nosniff");
    // A foreign page sends no Origin for a frame or a script.
    response_.set("X-Frame-Options", "DENY");
    response_.set("Cross-Origin-Resource-Policy", "same-origin");
    response_.keep_alive(false);
    response_.content_length(body.size());
    if (request_.method() != http::verb::head) response_.body() = {body.data(), body.size()};
    http::async_write(socket_, response_, [self = shared_from_this()](beast::error_code error, size_t) {
      self->socket_.shutdown(Tcp::socket::shutdown_send, error);
    });
  }

  Hub& hub_;
  Tcp::socket socket_;
  asio::steady_timer deadline_;
  beast::flat_buffer buffer_;
  Request request_;
  http::response<http::span_body<const char>> response_;
};

void Server::Hub::accept() {
  acceptor.async_accept([this](beast::error_code error, Tcp::socket socket) {
    if (!error) std::make_shared<Visit>(*this, std::move(socket))->begin();
    // Out of descriptors, it would otherwise spin.
    retry.expires_after(std::chrono::milliseconds(error ? 100 : 0));
    retry.async_wait([this](beast::error_code) { accept(); });
  });
}

Server::Server(std::optional<uint16_t> port, PageFiles files) : hub_(std::make_unique<Hub>()) {
  hub_->files = std::move(files);
  beast::error_code error = listen_on(hub_->acceptor, port.value_or(kUsualPort));
  for (uint16_t k = 1; error && !port && k <= kPortsToTry; ++k) {
    error = listen_on(hub_->acceptor, k < kPortsToTry ? kUsualPort + k : 0);
  }
  if (error) {
    throw InputError("port " + std::to_string(port.value_or(kUsualPort)) +
                     " cannot be used: " + error.message() + "; choose another, or leave --port out");
  }
  hub_->port = hub_->acceptor.local_endpoint().port();
  hub_->accept();
  hub_->thread = std::thread([this] { hub_->context.run(); });
}

Server::~Server() {
  hub_->context.stop();
  hub_->thread.join();
}

uint16_t Server::port() const { return hub_->port; }
std::string Server::address() const { return "http://127.0.0.1:" + std::to_string(port()) + "/"; }

SessionHost Server::host() {
  const auto now_s = [] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  };
  const auto send = [hub = hub_.get()](ViewerId viewer, Bytes message) {
    asio::post(hub->context, [hub, viewer, message = std::move(message)] {
      if (const auto link = hub->links.find(viewer); link != hub->links.end()) link->second->send(message);
    });
  };
  return {now_s, send};
}

void Server::stop_on_signal() {
  std::promise<void> listening;
  const std::future<void> ready = listening.get_future();
  asio::post(hub_->context, [this, listening = std::move(listening)]() mutable {
    hub_->signals.add(SIGINT);
    hub_->signals.add(SIGTERM);
    hub_->signals.async_wait([this](beast::error_code error, int) {
      hub_->signals.clear(error);
      stop();
    });
    listening.set_value();
  });
  ready.wait();
}

void Server::run(Session& session) {
  for (double wait_s = 0;; wait_s = session.work()) {
    for (const Letter& letter : hub_->mailbox.collect(wait_s)) {
      if (letter.kind == Letter::Kind::kStop) return;
      if (letter.kind == Letter::Kind::kJoin) session.join(letter.viewer);
      if (letter.kind == Letter::Kind::kLeave) session.leave(letter.viewer);
      if (letter.kind == Letter::Kind::kCommand) session.receive(letter.viewer, letter.command);
    }
  }
}

void Server::stop() { hub_->mailbox.post({Letter::Kind::kStop, 0, ""}); }

}  // namespace boulevard::server
