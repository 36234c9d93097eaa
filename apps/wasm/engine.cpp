#include <emscripten.h>

#include <exception>
#include <new>

#include "bundle/bundle.hpp"
#include "network/compile.hpp"
#include "scene/drive/race_session.hpp"
#include "scene/live/city_session.hpp"

// The engine of a published page. web/src/transport/engine-worker.ts calls it, and is its one viewer.
namespace boulevard {
namespace {

// clang-format off
EM_JS(void, deliver, (const char* bytes, size_t size), { Module["onMessage"](HEAPU8.slice(bytes, bytes + size).buffer); });
EM_JS(void, report_failure, (const char* text), { Module["onFailure"](UTF8ToString(text)); });
// clang-format on

constexpr ViewerId kOnlyViewer = 1;
std::unique_ptr<Session> session;

std::unique_ptr<Session> session_of(Bundle bundle) {
  SessionHost host = {[] { return emscripten_get_now() / 1000; },
                      [](ViewerId, const std::shared_ptr<const std::string>& message) {
                        deliver(message->data(), message->size());
                      }};
  live::Venue venue = {
      bundle.title, bundle.from_osm, bundle.plan,
      std::make_shared<const Network>(bundle.plan->ways.empty() ? Network() : compile(*bundle.plan))};
  if (!bundle.race.empty()) {
    return std::make_unique<live::RaceSession>(
        std::move(venue), race::parse_replay(bundle.race, "scenario.bin"), std::move(host));
  }
  return std::make_unique<live::CitySession>(std::move(venue), std::move(bundle.definition), std::move(host),
                                             live::ScenarioKeeper{std::move(bundle.scenario)});
}

/// An exception would reach JavaScript without its text.
template <class Call>
void guarded(const Call& call) {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    report_failure("this city needs more memory than a page may have");
  } catch (const std::exception& error) {
    report_failure(error.what());
  }
  session.reset();
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void open_bundle(const char* bytes, size_t size) {
  guarded([&] {
    session = session_of(bundle_from({bytes, size}));
    session->join(kOnlyViewer);
  });
}

EMSCRIPTEN_KEEPALIVE void receive(const char* command, size_t size) {
  if (session) guarded([&] { session->receive(kOnlyViewer, {command, size}); });
}

EMSCRIPTEN_KEEPALIVE double work() {
  double wait_s = Session::kIdleS;
  if (session) guarded([&] { wait_s = session->work(); });
  return wait_s;
}
}

}  // namespace boulevard
