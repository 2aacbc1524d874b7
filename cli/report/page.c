#include "cli/report/page.h"

#include "cli/system/files.h"

#include <sha2.h>

static const char STYLE[] =
    ":root { color-scheme: light dark; --accent: #2f7bd1; --faint: #8883; --muted: #777f88 }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 84rem; margin: 1.5rem auto;"
    " padding: 0 1rem; overflow-wrap: anywhere }\n"
    "h1, h3, h4, h5 { margin: 0 } h2 { margin: 1.6rem 0 0 } h3 { margin-top: 1rem }\n"
    "h4 { font-family: monospace; margin-top: .5rem } h5 { font-size: 1em }\n"
    "h5::first-letter { text-transform: uppercase }\n"
    "p { margin: .4rem 0 } .verdict { font-size: 1.25rem }\n"
    "a { color: var(--accent) } .note, .gist, dt, th { color: var(--muted); font-weight: normal }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .8rem 2.2rem } dd { margin: 0; font-size: 1.4rem }\n"
    "table { border-collapse: collapse; width: 100%; overflow-wrap: normal }\n"
    "th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid var(--faint);"
    " vertical-align: top }\n"
    "@media (max-width: 45rem) { table { display: block; overflow-x: auto } }\n"
    ".n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }\n"
    "pre { background: #8881; padding: .6rem; margin: .3rem 0; white-space: pre-wrap }\n"
    "summary, button { cursor: pointer } meter { width: 8rem }\n"
    // Findings
    "form { position: sticky; top: 0; background: Canvas; padding: .5rem 0; display: flex;"
    " flex-wrap: wrap; gap: .4rem 1.2rem }\n"
    ".finding { border: 1px solid var(--faint); border-left: 4px solid var(--muted);"
    " border-radius: 4px; padding: .4rem .8rem; margin: .4rem 0 }\n"
    ".finding[data-status=new] { border-left-color: #d1492f }\n"
    ".finding > summary > code { display: block }\n"
    ".gist { margin-right: 1.2rem } .gist code { color: CanvasText }\n"
    ".sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), "
    "1fr));"
    " gap: 0 1.2rem; margin: .6rem 0 }\n"
    "mark { color: inherit; background: #d4a72c50 } .answer mark { background: #d1492f40 }\n"
    ".right mark { background: #2da44e40 } .plan { color: var(--muted) }\n"
    ".source i { color: var(--muted); font-style: normal; user-select: none }\n"
    // The change
    ".diff code { white-space: pre-wrap; overflow-wrap: anywhere }\n"
    ".diff td { white-space: nowrap } .diff td:nth-child(2) { width: 60% }\n"
    ".diff td.state { white-space: normal } .function { margin: .5rem 0 }\n"
    ".checked { background: #2da44e28 } .reached { background: #d4a72c38 }\n"
    ".never-reached { background: #d1492f30 }\n"
    // The chart
    "svg { width: 100%; max-width: 62rem } svg text { fill: var(--muted); font-size: 12px }\n"
    "svg line { stroke: var(--faint) } circle { fill: #d1492f }\n"
    "polyline { fill: none; stroke: var(--accent); stroke-width: 2 }\n";

const char *whole_page(Arena *arena, const char *body) {
  // No text in the body can hold the body's own hash.
  char nonce[SHA256_DIGEST_STRING_LENGTH];
  SHA256Data((const uint8_t *)body, strlen(body), nonce);
  Bytes script = file_read(arena, resource_path(arena, "report.js"), SIZE_MAX);
  return arena_format(arena,
                      "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
                      "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
                      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'nonce-%s'\">\n"
                      "<title>planfuzz report</title>\n<style>\n%s</style>\n"
                      "<h1>planfuzz report</h1>\n%s<script nonce=%s>\n%s</script>\n",
                      nonce, STYLE, body, nonce, (const char *)script.data);
}
