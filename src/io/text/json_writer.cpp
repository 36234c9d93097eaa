#include "io/text/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/decimal.hpp"

namespace boulevard {

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += closings_.size() <= spread_depth_ ? ": " : ":";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char opening, char closing) {
  start_value();
  out_ += opening;
  closings_ += closing;
  empty_ = true;
  return *this;
}

JsonWriter& JsonWriter::end() {
  const char closing = closings_.back();
  closings_.pop_back();
  if (!empty_ && closings_.size() < spread_depth_) start_line();
  out_ += closing;
  if (closings_.empty()) out_ += '\n';
  empty_ = false;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::all_of(value.begin(), value.end(), plain)) return literal(json_string(value));
  start_value();
  out_.append(1, '"').append(value).append(1, '"');
  return *this;
}

JsonWriter& JsonWriter::integer(int64_t value) {
  start_value();
  append_integer(out_, value);
  return *this;
}

JsonWriter& JsonWriter::decimal(double value, int decimals) {
  if (!std::isfinite(value)) return null();
  start_value();
  append_decimal(out_, value, decimals);
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view json) {
  start_value();
  out_ += json;
  return *this;
}

void JsonWriter::start_value() {
  if (!after_key_ && !closings_.empty()) {
    if (!empty_) out_ += ',';
    if (closings_.size() <= spread_depth_) start_line();
  }
  empty_ = after_key_ = false;
}

void JsonWriter::start_line() { out_.append(1, '\n').append(2 * closings_.size(), ' '); }

}  // namespace boulevard
