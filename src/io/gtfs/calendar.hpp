#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/gtfs/source.hpp"
#include "io/text/dates.hpp"

namespace boulevard::gtfs {

/// Numbers for the ids of one kind.
using Numbers = std::unordered_map<std::string, uint32_t>;

/// The dates on which each service runs.
class Calendar {
 public:
  /// Reads calendar.txt and calendar_dates.txt, for those services alone.
  Calendar(const Source& source, const Numbers& services);

  bool runs_on(uint32_t service, Date date) const;
  bool knows(uint32_t service) const {
    return services_[service].weekly || !services_[service].exceptions.empty();
  }

  /// The date that was `asked` for, or else the weekday with the most runs, the earliest of several. `runs`
  /// is by service. Throws `InputError`, naming the dates with service, if that day has none.
  Date choose_date(const std::vector<uint64_t>& runs, std::optional<Date> asked) const;

 private:
  struct Exception {
    Date date = 0;
    bool added = false;
  };
  struct Service {
    bool weekly = false;    ///< It has a row in calendar.txt.
    uint32_t weekdays = 0;  ///< Bit 0 is Monday.
    Date first = 0;
    Date last = -1;
    std::vector<Exception> exceptions;  ///< In order, each date once.

    bool usually_runs_on(Date date) const;
  };

  void read_weeks(const Source::File& file, const Numbers& services);
  void read_exceptions(const Source::File& file, const Numbers& services);
  std::vector<int64_t> runs_by_date(const std::vector<uint64_t>& runs) const;

  std::string feed_name_;
  std::vector<Service> services_;
};

}  // namespace boulevard::gtfs
