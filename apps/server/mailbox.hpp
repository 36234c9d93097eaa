#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "scene/session.hpp"

namespace boulevard::server {

struct Letter {
  enum class Kind { kJoin, kLeave, kCommand, kStop };
  Kind kind = Kind::kCommand;
  ViewerId viewer = 0;
  std::string command;
};

/// Carries what the network's thread has heard to the engine's.
class Mailbox {
 public:
  void post(Letter letter) {
    const std::lock_guard lock(mutex_);
    letters_.push_back(std::move(letter));
    arrived_.notify_one();
  }

  /// Gives all that has come, as soon as there is any or the time is up.
  std::vector<Letter> collect(double wait_s) {
    std::unique_lock lock(mutex_);
    if (wait_s > 0)
      arrived_.wait_for(lock, std::chrono::duration<double>(wait_s), [&] { return !letters_.empty(); });
    return std::exchange(letters_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Letter> letters_;
};

}  // namespace boulevard::server
