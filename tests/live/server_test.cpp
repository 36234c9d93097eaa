#include "server/server.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <future>
#include <thread>

#include "server/guard.hpp"
#include "support/messages.hpp"

namespace boulevard::server {
namespace {

constexpr const char* kUpgrade =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// Sends one request to the test's own server.
class Caller {
 public:
  Caller(const Server& server, const std::string& line, const std::string& headers) {
    const sockaddr_in address = {AF_INET, htons(server.port()), {htonl(INADDR_LOOPBACK)}, {}};
    const std::string request = line + " HTTP/1.1\r\n" + headers + "\r\n";
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(write(socket_, request.data(), request.size()), request.size());
  }
  Caller(const Caller&) = delete;
  ~Caller() { close(socket_); }

  int status() const {
    std::array<char, 13> start = {};
    recv(socket_, start.data(), start.size() - 1, MSG_WAITALL);
    return std::stoi(&start[9]);
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

const PageFiles kTinyPage = {{"index.html", "<p>"}};

TEST(Server, OnlyLoopbackNamesAndItsOwnPageAreLetIn) {
  for (const char* host : {"127.0.0.1:8420", "localhost:9000", "LOCALHOST", "[::1]:1"}) {
    EXPECT_TRUE(is_own_request(host, std::nullopt)) << host;
    EXPECT_TRUE(is_own_request(host, std::string("http://") + host)) << host;
  }
  for (const char* host : {"", "elsewhere.invalid:8420", "localhost.invalid", "127.0.0.1.invalid",
                           "127.0.0.10", "localhost:", "localhost:1@elsewhere.invalid"}) {
    EXPECT_FALSE(is_own_request(host, std::nullopt)) << host;
    EXPECT_FALSE(is_own_request(host, std::string("http://") + host)) << host;
  }
  for (const char* origin :
       {"", "null", "http://elsewhere.invalid", "http://localhost:8421", "https://localhost:8420"}) {
    EXPECT_FALSE(is_own_request("localhost:8420", origin)) << origin;
  }
}

TEST(Server, GuardsEveryPathMethodAndUpgrade) {
  const Server server(0, kTinyPage);
  const std::string own = "Host: localhost\r\n";
  const std::vector<std::tuple<std::string, std::string, int>> requests = {
      {"GET /", "", 200},     {"HEAD /index.html?x=1", "", 200}, {"GET /live", kUpgrade, 101},
      {"GET /live", "", 404}, {"GET /../index.html", "", 404},   {"POST /", "", 405}};
  for (const auto& [line, more, status] : requests) {
    EXPECT_EQ(Caller(server, line, own + more).status(), status) << line;
    for (const std::string& foreign :
         {std::string(), std::string("Host: elsewhere.invalid\r\n"), own + "Host: elsewhere.invalid\r\n",
          own + "Origin: http://elsewhere.invalid\r\n"}) {
      EXPECT_EQ(Caller(server, line, foreign + more).status(), 403) << line << " " << foreign;
    }
  }
  EXPECT_EQ(Caller(server, "nonsense", "").status(), 400);
}

TEST(Server, APortThatIsTakenIsNamed) {
  const Server first(0, kTinyPage);
  EXPECT_TRUE(mentions(refusal_of([&] { Server(first.port(), kTinyPage); }),
                       "port " + std::to_string(first.port()) + " cannot be used"));
}

/// Sends without end, and heeds no acknowledgement.
struct Torrent : Session {
  void join(ViewerId id) override { viewer = id; }
  void leave(ViewerId /*id*/) override {
    viewer = 0;
    left.set_value();
  }
  void receive(ViewerId /*id*/, std::string_view /*command*/) override {}
  double work() override {
    if (viewer == 0) return kIdleS;
    host.send(viewer, megabyte);
    return 0.0001;
  }

  SessionHost host;
  ViewerId viewer = 0;
  std::shared_ptr<const std::string> megabyte = std::make_shared<const std::string>(1 << 20, 'x');
  std::promise<void> left;
};

TEST(Server, AClientThatStopsReadingIsDroppedAndStallsNothing) {
  Server server(0, kTinyPage);
  Torrent torrent;
  torrent.host = server.host();
  std::future<void> left = torrent.left.get_future();
  std::thread engine([&] { server.run(torrent); });
  const Caller deaf(server, "GET /live", std::string("Host: localhost\r\n") + kUpgrade);
  EXPECT_EQ(deaf.status(), 101);
  EXPECT_EQ(left.wait_for(std::chrono::minutes(1)), std::future_status::ready);
  EXPECT_EQ(Caller(server, "GET /", "Host: localhost\r\n").status(), 200);
  server.stop();
  engine.join();
}

}  // namespace
}  // namespace boulevard::server
