/* Lines and cells of a table of numbers, as spreadsheets save it. */
#ifndef USEA_IO_CSV_H
#define USEA_IO_CSV_H

#include <stdio.h>
#include <undersea/base.h>

enum { USEA_CSV_LINE_BYTES = 8192, USEA_CSV_LINES = 1000000 };

/* Starts as {file}. */
typedef struct usea_csv {
    FILE *file;
    bool ended; /* `text` is the last line. */
    int line;   /* Its number, from 1. */
    char text[USEA_CSV_LINE_BYTES];
    int count; /* Of cells, without the empty ones at the end. */
    const char *cells[USEA_CSV_LINE_BYTES];
    char split[USEA_CSV_LINE_BYTES];
} usea_csv;

/* Reads a line that ends with LF, CRLF or CR. A message starts with the line's number. */
usea_status usea_csv_next_line(usea_csv *csv, usea_error *err);
/* Cuts the line into cells, without their quotes and the blanks around them. Spaces in a row are one
 * separator. */
void usea_csv_split(usea_csv *csv, char separator);
/* Whether the whole cell is a number, with a decimal point or a decimal comma. */
bool usea_csv_number(const char *cell, double *value);

#endif
