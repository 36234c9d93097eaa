#include "io/report/html.hpp"

#include "io/formats.hpp"
#include "io/text/words.hpp"

namespace boulevard::report {
namespace {

constexpr std::string_view kStyleSheet = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2126; background: #fff; max-width: 54rem;
       margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; print-color-adjust: exact; }
h1 { font-size: 1.8rem; line-height: 1.2; margin-bottom: .2rem; }
h2 { font-size: 1.25rem; margin: 2.2rem 0 .6rem; border-bottom: 1px solid #d5d9dd; break-after: avoid; }
h3 { font-size: 1rem; margin: 1.4rem 0 .3rem; break-after: avoid; }
header p, figcaption, footer, .note { color: #565f68; font-size: .875rem; }
.lead { font-size: 1.2rem; font-weight: 600; }
.caution { background: #fff4dc; border-left: 4px solid #d99000; padding: .2rem 1rem; break-inside: avoid; }
li { margin: .25rem 0; }
figure { margin: 1rem 0; break-inside: avoid; }
svg { display: block; width: 100%; height: auto; font-family: inherit; }
svg.map { background: #fafaf7; border: 1px solid #d5d9dd; }
svg.map path { stroke-linecap: round; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
svg.map text { paint-order: stroke; stroke: #fafaf7; stroke-linejoin: round; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(19rem, 1fr)); gap: 0 1.5rem; }
.key { display: flex; flex-wrap: wrap; gap: .1rem 1rem; font-size: .8rem; margin: .3rem 0; }
.key i { display: inline-block; width: 1.4rem; height: .55rem; margin-right: .35rem; }
.table { overflow-x: auto; margin: .8rem 0; }
table { border-collapse: collapse; width: 100%; font-size: .875rem; overflow-wrap: break-word; }
th, td { text-align: left; padding: .25rem .5rem; border-bottom: 1px solid #e6e9ec; vertical-align: top; }
thead th { border-bottom: 2px solid #aab1b8; vertical-align: bottom; }
tbody th { background: #f1f3f5; }
tr { break-inside: avoid; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
td.figure { white-space: nowrap; }
tr.clear { font-weight: 600; }
tr.faint { color: #565f68; }
tr.poor { color: #a33a00; font-weight: 600; }
tr.digest td + td { font-family: monospace; font-size: .7rem; word-break: break-all; }
footer { margin-top: 2.5rem; }
@page { margin: 16mm; }
@media print { body { font-size: 10.5pt; margin: 0; padding: 0; max-width: none; } html { font-size: 13px; } }
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c;
    }
  }
  return safe;
}

Html section(std::string_view heading, const Html& body) {
  return body.markup.empty() ? Html() : html("<section>\n<h2>{}</h2>\n{}</section>\n", heading, body);
}

Html paragraph(std::string_view text) { return html("<p>{}</p>\n", text); }

Html bullets(const std::vector<std::string>& items) {
  Html list;
  for (const std::string& item : items) list += html("<li>{}</li>\n", item);
  return items.empty() ? list : html("<ul>\n{}</ul>\n", list);
}

Html figure(const Html& picture, std::string_view caption) {
  if (picture.markup.empty()) return {};
  return html("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", picture, caption);
}

DataTable::DataTable(const std::vector<std::string>& headings, size_t text_columns)
    : columns_(headings.size()), text_columns_(text_columns), head_(cells_of("th", headings)) {}

Html DataTable::cells_of(const char* tag, const std::vector<std::string>& cells) const {
  Html row;
  for (size_t k = 0; k < cells.size(); ++k)
    row += html(k < text_columns_ ? "<{0}>{1}</{0}>" : R"(<{0} class="figure">{1}</{0}>)", tag, cells[k]);
  return row;
}

void DataTable::add_row(const std::vector<std::string>& cells, std::string_view style) {
  rows_ +=
      html(style.empty() ? "<tr>{1}</tr>\n" : "<tr class=\"{0}\">{1}</tr>\n", style, cells_of("td", cells));
}

void DataTable::start_group(std::string_view heading) {
  if (heading == group_) return;
  group_ = heading;
  rows_ += html("<tr><th colspan=\"{}\">{}</th></tr>\n", columns_, heading);
}

Html DataTable::finish() const {
  if (rows_.markup.empty()) return {};
  return html("<div class=\"table\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
              head_, rows_);
}

std::string page(std::string_view title, std::string_view subtitle, const Html& body) {
  return html(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<header><h1>{0}</h1><p>{2}</p></header>
<main>
{3}</main>
<footer>Made with Boulevard {4}.</footer>
</body>
</html>
)",
              title, Html{std::string(kStyleSheet)}, subtitle, body, program_version())
      .markup;
}

}  // namespace boulevard::report
