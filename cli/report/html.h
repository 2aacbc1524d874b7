// Pieces of HTML text. Each result is safe to put in a page.
#ifndef PLANFUZZ_CLI_REPORT_HTML_H
#define PLANFUZZ_CLI_REPORT_HTML_H

#include "grammar/base/text.h"

#include <jansson.h>

// All text from outside the page's own markup goes through this.
const char *html(Text *page, const char *text);
const char *html_member(Text *page, const json_t *object, const char *key);
// With commas between the thousands.
const char *grouped(Text *page, json_int_t count);
const char *count_member(Text *page, const json_t *object, const char *key);
// One member as a percentage of another.
const char *share(Text *page, const json_t *object, const char *part, const char *whole);
const char *duration(Text *page, double seconds);

#endif
