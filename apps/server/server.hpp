#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "scene/session.hpp"
#include "server/page.hpp"

namespace boulevard::server {

inline constexpr uint16_t kUsualPort = 8420;

/// Serves the page, and carries a session's messages over WebSockets, on 127.0.0.1 only. The network has a
/// thread of its own, so the engine never waits for a socket.
class Server {
 public:
  /// Listens at once. With no port it takes the usual one or the next that is free, and with 0 any. Throws
  /// `InputError` if the port that was asked for cannot be had.
  Server(std::optional<uint16_t> port, PageFiles files);
  ~Server();

  uint16_t port() const;
  std::string address() const;

  /// For making the session.
  SessionHost host();
  /// From now on, the first SIGINT or SIGTERM calls `stop` instead of ending the program.
  void stop_on_signal();
  /// Runs the session on this thread until `stop`.
  void run(Session& session);
  /// From any thread.
  void stop();

 private:
  struct Hub;
  class Link;
  class Visit;

  std::unique_ptr<Hub> hub_;
};

}  // namespace boulevard::server
