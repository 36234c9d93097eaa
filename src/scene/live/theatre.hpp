#pragma once

#include <map>
#include <optional>

#include "scene/live/frame.hpp"
#include "scene/session.hpp"

namespace boulevard::live {

/// The map that a session plays on.
struct Venue {
  std::string title;
  bool from_osm = false;  ///< Its ids and places are real, and it needs OpenStreetMap's credit.
  std::shared_ptr<const StreetPlan> plan;
  std::shared_ptr<const Network> network;
};

/// What every kind of session does alike: it greets pages, gives them the map, and sends each one frames of
/// what it can see, no faster than it takes them. So a page that is slow or hidden gets fewer, and costs
/// less.
class Theatre : public Session {
 public:
  void join(ViewerId viewer) override;
  void leave(ViewerId viewer) override;
  void receive(ViewerId viewer, std::string_view command) final;

 protected:
  /// A page acknowledges each frame, and gets no more while it owes for this many.
  static constexpr uint32_t kMostUnacknowledged = 3;

  Theatre(Venue venue, SessionHost host);

  /// Adds to the first message that a page gets. It must set "session" to the kind of session.
  virtual void introduce(Json& hello) const = 0;
  /// For the commands that this class does not know. Throws if the command makes no sense.
  virtual void obey(ViewerId viewer, const std::string& type, const Json& command) = 0;
  /// Fills in all of the frame but its interval. Other messages that it sends come before the frame.
  virtual void fill_frame(ViewerId viewer, const Region& region, Frame& frame) = 0;

  /// As `map_bytes` gives it. It is asked for when a page first needs it.
  virtual std::vector<uint8_t> draw_map() const;
  virtual Message list_places() const;
  const Message& map();
  /// Has the map drawn again. A page that has one is sent the new one just before its next frame.
  void redraw_map();

  /// Says that the frames sent so far are out of date.
  void touch();
  void touch(ViewerId viewer) { seats_.at(viewer).stale = true; }
  /// Sends the frames that are due, and gives the seconds until another is. `step_s` is the real time between
  /// two changes, or 0 if there are none; no page gets frames less than `least_s` apart.
  double send_frames(double step_s, double least_s);
  /// Whether any page has yet said what it can see.
  bool has_been_seen() const { return has_been_seen_; }

  const Venue& venue() const { return venue_; }
  double now_s() const { return host_.now_s(); }
  void send(ViewerId viewer, Message message) const { host_.send(viewer, std::move(message)); }

 private:
  struct Seat {
    std::optional<Region> region;
    uint32_t unacknowledged = 0;
    bool stale = true;
    bool has_map = false;
    bool map_is_stale = false;
    bool has_moved = false;  ///< While the city runs, that can wait for its next frame.
    double sent_at_s = -kIdleS;
    double took_s = 0;
    double rest_s = 0;  ///< After the last frame, for its cost and size.
  };

  Venue venue_;
  SessionHost host_;
  Message map_;
  std::string map_digest_;  ///< Of the first, so that a page which comes back knows its city.
  Message gazetteer_;
  std::map<ViewerId, Seat> seats_;
  Frame frame_;
  bool has_been_seen_ = false;
};

}  // namespace boulevard::live
