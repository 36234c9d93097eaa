#pragma once

#include <string>
#include <vector>

#include "io/text/json_writer.hpp"
#include "plan/edits/edit.hpp"

namespace boulevard {

/// The summary's array of what each edit matched.
void write_edits(JsonWriter& json, const std::vector<EditRecord>& records, const Projection& projection);

/// The same for people; empty if there are none.
std::string edit_lines(const std::vector<EditRecord>& records);

/// ", from 08:30:00 to 09:00:00", or as much of it as there is.
std::string times_of(const EditRecord& record);

}  // namespace boulevard
