#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace boulevard {

/// One open page. The host chooses the numbers.
using ViewerId = uint32_t;

/// What a session needs of the program that it runs in: the server, or the worker of a published page.
struct SessionHost {
  /// Real seconds since any fixed time.
  std::function<double()> now_s;
  /// Must not block. Messages arrive whole and in order.
  std::function<void(ViewerId, std::shared_ptr<const std::string>)> send;
};

/// Something for pages to watch, whatever carries the messages. All calls come from one thread.
class Session {
 public:
  /// What `work` gives when nothing will be due until a viewer speaks.
  static constexpr double kIdleS = 3600;

  virtual ~Session() = default;

  virtual void join(ViewerId viewer) = 0;
  virtual void leave(ViewerId viewer) = 0;
  /// A command is a JSON object with a "type". One that makes no sense is answered with an error.
  virtual void receive(ViewerId viewer, std::string_view command) = 0;
  /// Does a few milliseconds of what is due, and gives the seconds until more is. It is also to be called
  /// after the three above.
  virtual double work() = 0;
};

}  // namespace boulevard
