#include "io/csv.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

usea_status usea_csv_next_line(usea_csv *csv, usea_error *err) {
    if (++csv->line > USEA_CSV_LINES)
        return usea_fail(err, USEA_ERR_LIMIT, "%d: a table has at most %d lines", csv->line, USEA_CSV_LINES);
    int length = 0, c = getc(csv->file);
    for (; c != EOF && c != '\n' && c != '\r'; c = getc(csv->file)) {
        if (c == '\0')
            return usea_fail(err, USEA_ERR_FORMAT,
                             "%d: this is UTF-16, a workbook or not text; save it as CSV UTF-8", csv->line);
        if (length + 1 == USEA_CSV_LINE_BYTES)
            return usea_fail(err, USEA_ERR_LIMIT, "%d: a line has at most %d bytes", csv->line, length);
        csv->text[length++] = (char)c;
        if (csv->line == 1 && length == 3 && memcmp(csv->text, "\xef\xbb\xbf", 3) == 0) length = 0;
    }
    csv->text[length] = '\0';
    if (c == '\r') {
        c = getc(csv->file);
        if (c != '\n' && c != EOF) ungetc(c, csv->file);
    }
    csv->ended = c == EOF;
    return ferror(csv->file) ? usea_fail(err, USEA_ERR_SYSTEM, "%d: %s", csv->line, strerror(errno))
                             : USEA_OK;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* Copies one cell; gives its separator, or the end of the line. */
static const char *copy_cell(const char *from, char separator, char *cell) {
    char *to = cell;
    for (bool quoted = false; *from && (quoted || *from != separator); from++) {
        if (*from == '"')
            quoted = !quoted;
        else if (to > cell || !is_blank(*from))
            *to++ = *from;
    }
    while (to > cell && is_blank(to[-1])) to--;
    *to = '\0';
    return from;
}

void usea_csv_split(usea_csv *csv, char separator) {
    const char *from = csv->text;
    char *cell = csv->split;
    csv->count = 0;
    for (int i = 0;; i++, from++) {
        if (separator == ' ') from += strspn(from, " ");
        from = copy_cell(from, separator, cell);
        csv->cells[i] = cell;
        if (*cell) csv->count = i + 1;
        if (!*from) return;
        cell += strlen(cell) + 1;
    }
}

bool usea_csv_number(const char *cell, double *value) {
    char text[64];
    if (snprintf(text, sizeof text, "%s", cell) >= (int)sizeof text) return false;
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
    const char *end = usea_read_number(text, value);
    return end && !*end;
}
