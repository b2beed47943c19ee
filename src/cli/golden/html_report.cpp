#include <fmt/core.h>

#include "cli/golden/markup.h"
#include "cli/golden/reports.h"

namespace specula {
namespace {

constexpr std::string_view kHead = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { max-width: 1400px; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0; }
details { margin: .5rem 0; padding: .5rem .9rem; border-left: 4px solid var(--ink); background: #8881; }
summary { cursor: pointer; overflow-wrap: anywhere; }
summary b { display: inline-block; width: 5.5em; color: var(--ink); }
pre { white-space: pre-wrap; overflow-wrap: anywhere; }
.error { --ink: #c26a00; } .failed { --ink: #dc3545; } .updated { --ink: #2f7de1; } .passed { --ink: #2a9150; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 480px), 1fr)); gap: 1rem; }
figure { margin: 0; }
figcaption { display: flex; justify-content: space-between; gap: 1rem; opacity: .75; }
img { display: block; width: 100%; background: repeating-conic-gradient(#999 0 25%, #bbb 0 50%) 0 0 / 16px 16px; }
input { width: 100%; margin: .5rem 0; }
.wipe { position: relative; display: grid; align-items: start; --at: 50%; }
.wipe img { grid-area: 1 / 1; }
.wipe .expected { clip-path: inset(0 calc(100% - var(--at)) 0 0); }
.wipe .actual { clip-path: inset(0 0 0 var(--at)); }
.wipe::after { content: ""; position: absolute; inset: 0 auto 0 var(--at); border-left: 1px solid #fff; }
</style>
<script>
addEventListener("input", ({ target }) => target.previousElementSibling.style.setProperty("--at", target.value + "%"));
</script>
)html";

std::string image(std::string_view role, const Bytes& png) {
  return fmt::format(R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}">)", role, base64(png));
}

std::string pictures_of(const GoldenResult& result) {
  if (result.actual.empty()) return "";
  if (result.expected.empty()) {
    return fmt::format("<figure><figcaption>Actual</figcaption>{}</figure>", image("actual", result.actual));
  }
  return fmt::format(R"(<figure><figcaption><span>Expected</span><span>Actual</span></figcaption>
<div class="wipe">{}{}</div>
<input type="range" step="any" autocomplete="off" aria-label="Where expected gives way to actual"></figure>
<figure><figcaption><span>Heat map</span><span>blue: within tolerance; red to yellow: wrong</span></figcaption>
{}</figure>)",
                     image("expected", result.expected), image("actual", result.actual),
                     image("heat", result.heat_map));
}

std::string section_of(const GoldenResult& result) {
  return fmt::format(R"(<details class="{0}"{1}><summary><b>{0}</b> <bdi>{2}</bdi></summary>
<pre>{3}</pre>
<div class="pictures">{4}</div></details>
)",
                     name_of(result.verdict), result.verdict == Verdict::passed ? "" : " open", escaped(result.name),
                     escaped(result.message), pictures_of(result));
}

}  // namespace

std::string html_report(std::span<const GoldenResult> results) {
  std::string page = fmt::format("{0}<title>Specula: {1}</title>\n<h1>Specula's golden tests</h1>\n<p>{1}</p>\n", kHead,
                                 summary_of(results));
  for (const Verdict verdict : {Verdict::error, Verdict::failed, Verdict::updated, Verdict::passed}) {
    for (const GoldenResult& result : results) {
      if (result.verdict == verdict) page += section_of(result);
    }
  }
  return page + "</html>\n";
}

}  // namespace specula
