#include "io/gtfs/calendar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

/// Dates count from 1970 to 2199. A calendar "for ever" often ends in the year 9999.
constexpr Date kDatesCounted = 84'006;
constexpr size_t kMostSpansNamed = 6;
constexpr int32_t kSaturday = 5;

struct DateSpan {
  Date first = 0;
  Date last = 0;
};

std::vector<DateSpan> spans_with_service(const std::vector<int64_t>& runs) {
  std::vector<DateSpan> spans;
  for (Date date = 0; date < kDatesCounted; ++date) {
    if (runs[date] == 0) continue;
    if (spans.empty() || spans.back().last + 1 != date) spans.push_back({date, date});
    spans.back().last = date;
  }
  return spans;
}

/// Of many spans, it names those nearest to `asked`.
std::string describe_spans(const std::vector<DateSpan>& spans, Date asked) {
  const auto later =
      std::partition_point(spans.begin(), spans.end(), [&](DateSpan span) { return span.last < asked; });
  const size_t count = std::min(spans.size(), kMostSpansNamed);
  const auto before = static_cast<size_t>(later - spans.begin());
  const size_t first = std::min(before - std::min(before, count / 2), spans.size() - count);
  std::string list;
  for (size_t k = first; k < first + count; ++k) {
    list += (k == first ? "" : ", ") + format_date(spans[k].first);
    if (spans[k].last != spans[k].first) list += " to " + format_date(spans[k].last);
  }
  if (count == spans.size()) return list;
  return fmt::format("some days from {} to {}, such as {}", format_date(spans.front().first),
                     format_date(spans.back().last), list);
}

/// A table that has been through a script or a spreadsheet may have it as 20240304.0.
Date parse_service_date(std::string_view text) {
  return parse_date(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
}

bool parse_switch(std::string_view text) { return parse_count(text, 0, 1) == 1; }

}  // namespace

bool Calendar::Service::usually_runs_on(Date date) const {
  return date >= first && date <= last && (weekdays >> static_cast<uint32_t>(weekday_of(date)) & 1U) != 0;
}

Calendar::Calendar(const Source& source, const Numbers& services)
    : feed_name_(source.name), services_(services.size()) {
  const auto weeks = source.files.find("calendar");
  const auto dates = source.files.find("calendar_dates");
  if (weeks == source.files.end() && dates == source.files.end()) {
    throw InputError(source.name +
                     ": has neither calendar.txt nor calendar_dates.txt, so no trip has a date");
  }
  if (weeks != source.files.end()) read_weeks(weeks->second, services);
  if (dates != source.files.end()) read_exceptions(dates->second, services);
}

void Calendar::read_weeks(const Source::File& file, const Numbers& services) {
  enum : uint8_t { kService, kStart, kEnd, kMonday };
  Rows rows(file, {"service_id", "start_date", "end_date", "monday", "tuesday", "wednesday", "thursday",
                   "friday", "saturday", "sunday"});
  while (rows.next()) {
    const auto found = services.find(rows.cell(kService));
    if (found == services.end() || services_[found->second].weekly) continue;
    Service& service = services_[found->second];
    service.weekly = true;
    service.first = std::max(rows.read(kStart, parse_service_date), 0);
    service.last = std::min(rows.read(kEnd, parse_service_date), kDatesCounted - 1);
    for (uint32_t day = 0; day < 7; ++day)
      service.weekdays |= rows.read_or(kMonday + day, parse_switch, 0U) << day;
  }
}

void Calendar::read_exceptions(const Source::File& file, const Numbers& services) {
  enum : uint8_t { kService, kDate, kType };
  Rows rows(file, {"service_id", "date", "exception_type"});
  for (size_t count = 0; rows.next();) {
    const auto found = services.find(rows.cell(kService));
    if (found == services.end()) continue;
    rows.check_count(++count, kMostRules, "dates");
    const Date date = rows.read(kDate, parse_service_date);
    const bool added = rows.read(kType, [](std::string_view text) { return parse_count(text, 1, 2) == 1; });
    if (date >= 0 && date < kDatesCounted) services_[found->second].exceptions.push_back({date, added});
  }
  for (Service& service : services_) {
    std::vector<Exception>& list = service.exceptions;
    std::stable_sort(list.begin(), list.end(), [](Exception a, Exception b) { return a.date < b.date; });
    list.erase(
        std::unique(list.begin(), list.end(), [](Exception a, Exception b) { return a.date == b.date; }),
        list.end());
  }
}

bool Calendar::runs_on(uint32_t service, Date date) const {
  const std::vector<Exception>& list = services_[service].exceptions;
  const auto found =
      std::partition_point(list.begin(), list.end(), [&](Exception one) { return one.date < date; });
  return found != list.end() && found->date == date ? found->added : services_[service].usually_runs_on(date);
}

std::vector<int64_t> Calendar::runs_by_date(const std::vector<uint64_t>& runs) const {
  // First how each date differs from the one a week before, so that a long calendar costs no more.
  std::vector<int64_t> sums(kDatesCounted + 7);
  for (size_t k = 0; k < services_.size(); ++k) {
    const Service& service = services_[k];
    for (Date date = service.first; date < service.first + 7; ++date) {
      if (!service.usually_runs_on(date)) continue;
      sums[date] += static_cast<int64_t>(runs[k]);
      sums[date + (service.last - date) / 7 * 7 + 7] -= static_cast<int64_t>(runs[k]);
    }
  }
  for (size_t date = 7; date < sums.size(); ++date) sums[date] += sums[date - 7];
  for (size_t k = 0; k < services_.size(); ++k) {
    for (const Exception exception : services_[k].exceptions) {
      if (exception.added == services_[k].usually_runs_on(exception.date)) continue;
      sums[exception.date] += (exception.added ? 1 : -1) * static_cast<int64_t>(runs[k]);
    }
  }
  return sums;
}

Date Calendar::choose_date(const std::vector<uint64_t>& runs, std::optional<Date> asked) const {
  const std::vector<int64_t> counts = runs_by_date(runs);
  const auto merit = [&](Date date) {
    return std::pair(counts[date] > 0 && weekday_of(date) < kSaturday, counts[date]);
  };
  Date busiest = 0;
  for (Date date = 1; date < kDatesCounted; ++date) {
    if (merit(date) > merit(busiest)) busiest = date;
  }
  if (counts[busiest] == 0) {
    throw InputError(feed_name_ + ": its calendar gives no date to any trip that calls on the map");
  }
  if (!asked) return busiest;
  if (*asked >= 0 && *asked < kDatesCounted && counts[*asked] > 0) return *asked;
  throw InputError(
      fmt::format("{}: has no service on the map on {}; it has on {}. Leave the date out for the busiest, {}",
                  feed_name_, format_day_and_date(*asked), describe_spans(spans_with_service(counts), *asked),
                  format_day_and_date(busiest)));
}

}  // namespace boulevard::gtfs
