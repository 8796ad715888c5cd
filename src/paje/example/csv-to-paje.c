/* Turns a CSV file of intervals into a Paje trace. Intervals may nest, and come in any order.
 *
 *     cc csv-to-paje.c $(pkg-config --cflags --libs tautline-paje) -o csv-to-paje
 *     ./csv-to-paje intervals.plist intervals.csv intervals.paje
 */
#include <err.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tautline-paje.h>

#define HEADER "resource,activity,start,end"

typedef struct Interval Interval;
struct Interval {
    char *row; /* which the two names point into */
    const char *resource;
    const char *activity;
    double start;
    double end;
    int line;
    const Interval *outer;
};

typedef struct {
    const char *path;
    Interval *intervals;
    size_t count;
} Table;

/* Unquotes the next cell in place. NULL when the row has no more, or a quote does not end. */
static char *take_cell(char **row) {
    char *cell = *row;
    char *in = cell;
    char *out = cell;
    bool is_quoted = cell != NULL && *in == '"';

    if (cell == NULL)
        return NULL;
    for (in += is_quoted; *in != '\0' && (is_quoted || *in != ','); in++) {
        if (is_quoted && *in == '"' && in[1] != '"') {
            is_quoted = false;
            continue;
        }
        in += is_quoted && *in == '"';
        *out++ = *in;
    }
    *row = *in == ',' ? in + 1 : NULL;
    *out = '\0';
    return is_quoted ? NULL : cell;
}

static double take_time(char **row) {
    const char *cell = take_cell(row);
    char *end = NULL;
    const double time = cell != NULL ? strtod(cell, &end) : NAN;

    return end != cell && end[strspn(end, " ")] == '\0' ? time : NAN;
}

static Interval parse_row(const char *path, int line, const char *text) {
    Interval interval = {.row = strdup(text), .line = line};
    char *rest = interval.row;

    interval.resource = tlpaje_clean_text(take_cell(&rest));
    interval.activity = tlpaje_clean_text(take_cell(&rest));
    interval.start = take_time(&rest);
    interval.end = take_time(&rest);
    if (rest != NULL || !isfinite(interval.start) || !isfinite(interval.end))
        errx(1, "%s:%d: Expected two names and two numbers, as in " HEADER, path, line);
    if (interval.end < interval.start)
        errx(1, "%s:%d: The end is before the start", path, line);
    return interval;
}

static bool is_header(char *row) {
    char expected[] = HEADER;
    char *names = expected;

    row += strncmp(row, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (const char *name; (name = take_cell(&names)) != NULL;) {
        const char *cell = take_cell(&row);
        if (cell == NULL || strcasecmp(cell, name) != 0)
            return false;
    }
    return row == NULL;
}

static Table read_table(const char *path) {
    Table table = {path, NULL, 0};
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t text_size = 0;
    size_t capacity = 0;

    for (int line = 1; file != NULL && getline(&text, &text_size, file) >= 0; line++) {
        char *end = text + strcspn(text, "\r\n");
        if (end[strspn(end, "\r\n")] != '\0')
            errx(1, "%s:%d: Lines must end in LF or CRLF", path, line);
        *end = '\0';
        if (line == 1 && !is_header(text))
            errx(1, "%s:1: Expected the header " HEADER, path);
        if (line == 1 || text[strspn(text, ", ")] == '\0')
            continue;
        if (table.count == capacity) {
            capacity = capacity * 2 + 64;
            table.intervals = reallocarray(table.intervals, capacity, sizeof(Interval));
            if (table.intervals == NULL)
                err(1, "%s", path);
        }
        table.intervals[table.count++] = parse_row(path, line, text);
    }
    if (file == NULL || ferror(file))
        err(1, "%s", path);
    if (table.count == 0)
        errx(1, "%s: There are no intervals", path);
    fclose(file);
    free(text);
    return table;
}

/* By resource, then by start, with an interval before those inside it. */
static int compare(const void *left, const void *right) {
    const Interval *a = left;
    const Interval *b = right;
    const int by_resource = strcmp(a->resource, b->resource);

    if (by_resource != 0)
        return by_resource;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return a->line - b->line;
}

static void nest(Table *table) {
    qsort(table->intervals, table->count, sizeof(Interval), compare);
    for (size_t i = 1; i < table->count; i++) {
        Interval *interval = &table->intervals[i];
        const Interval *outer = interval - 1;
        if (strcmp(outer->resource, interval->resource) != 0)
            continue;
        while (outer != NULL && outer->end <= interval->start)
            outer = outer->outer;
        if (outer != NULL && outer->end < interval->end)
            errx(1, "%s:%d: The interval overlaps that of line %d without lying inside it",
                 table->path, interval->line, outer->line);
        interval->outer = outer;
    }
}

static void require(bool ok) {
    if (!ok)
        errx(1, "%s", tlpaje_error_message());
}

static void write_trace(const Table *table, TlpajeWriter *writer) {
    TlpajeType *resource_type = tlpaje_find_type(tlpaje_root_type(writer), "Resource");
    require(resource_type != NULL);
    TlpajeType *activity_type = tlpaje_find_type(resource_type, "Activity");
    require(activity_type != NULL);
    TlpajeContainer *resource = NULL;

    for (size_t i = 0; i < table->count; i++) {
        const Interval *interval = &table->intervals[i];
        const Interval *next = i + 1 < table->count ? interval + 1 : NULL;

        if (i == 0 || strcmp(interval[-1].resource, interval->resource) != 0)
            resource = tlpaje_create_container(tlpaje_root(writer), interval->start, resource_type,
                                               interval->resource, NULL, 0);
        require(resource != NULL);
        const TlpajeValue *activity = tlpaje_find_value(activity_type, interval->activity);
        if (activity == NULL)
            activity = tlpaje_define_value(activity_type, interval->activity, NULL);
        require(activity != NULL);

        const TlpajeField row = tlpaje_int("Row", interval->line);
        require(tlpaje_push_state(resource, interval->start, activity, &row, 1) == TLPAJE_OK);
        for (const Interval *open = interval; open != (next != NULL ? next->outer : NULL);
             open = open->outer)
            require(tlpaje_pop_state(resource, open->end, activity_type, NULL, 0) == TLPAJE_OK);
    }
}

int main(int argc, char **argv) {
    if (argc != 4)
        errx(2, "Usage: csv-to-paje HIERARCHY.plist IN.csv OUT.paje");
    Table table = read_table(argv[2]);
    nest(&table);

    TlpajeWriter *writer = tlpaje_open(argv[3]);
    require(writer != NULL && tlpaje_load_hierarchy(writer, argv[1]) == TLPAJE_OK);
    write_trace(&table, writer);
    require(tlpaje_close(writer) == TLPAJE_OK);

    for (size_t i = 0; i < table.count; i++)
        free(table.intervals[i].row);
    free(table.intervals);
    return 0;
}
