#include "tl-arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_RESPONSE_FILE = 8
};

typedef struct {
    TlRequest request;
    bool only_preprocesses;
    bool has_non_header;
    bool language_is_header;
    bool next_is_value;
    bool next_is_language;
} Scan;

static bool is_among(const char *word, const char *const *list) {
    while (*list != NULL && strcmp(*list, word) != 0)
        list++;
    return *list != NULL;
}

#define IS_AMONG(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

static bool starts_with(const char *word, const char *prefix) {
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

static void scan_input(Scan *scan, const char *path) {
    const char *suffix = strrchr(path, '.');

    scan->request.has_input = true;
    if (!scan->language_is_header &&
        (suffix == NULL || !IS_AMONG(suffix, ".h", ".hh", ".hpp", ".hxx", ".H", ".tcc")))
        scan->has_non_header = true;
}

static void scan_option(Scan *scan, const char *word) {
    TlRequest *request = &scan->request;

    if (IS_AMONG(word, "-o", "-I", "-L", "-l", "-D", "-U", "-J", "-B", "-T", "-u", "-z", "-e",
                 "-MF", "-MT", "-MQ", "-MJ", "-include", "-imacros", "-isystem", "-iquote",
                 "-idirafter", "-isysroot", "-iprefix", "-Xlinker", "-Xassembler", "-Xpreprocessor",
                 "-Xclang", "-mllvm", "--param", "--sysroot", "-target", "-dumpbase", "-dumpdir"))
        scan->next_is_value = true;
    else if (strcmp(word, "-x") == 0)
        scan->next_is_language = true;
    else if (starts_with(word, "-x"))
        scan->language_is_header = strstr(word, "-header") != NULL;
    else if (IS_AMONG(word, "-E", "-M", "-MM", "-fsyntax-only", "-###"))
        scan->only_preprocesses = true;
    else if (IS_AMONG(word, "-c", "-S", "-r"))
        request->stops_early = true;
    else if (IS_AMONG(word, "-g0", "-g1", "-ggdb0", "-ggdb1", "-gline-tables-only"))
        request->has_debug_info = false;
    else if (IS_AMONG(word, "-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3"))
        request->has_debug_info = true;
    else if (strcmp(word, "-fno-asynchronous-unwind-tables") == 0)
        request->lacks_unwind_tables = true;
    else if (starts_with(word, "-O"))
        request->is_optimised = !IS_AMONG(word, "-O0", "-Og");
    else if (IS_AMONG(word, "-m32", "-m16", "-mx32", "-p", "-pg", "-finstrument-functions",
                      "-ffreestanding", "-mcmodel=kernel", "-mcmodel=large"))
        request->refuses_hooks = true;
}

static void scan_word(Scan *scan, const char *word, int depth);

/* Cuts the next word out of `text`, with gcc's quoting. NULL at the end. */
static char *cut_word(char **text) {
    char *from = *text;
    while (isspace((unsigned char)*from))
        from++;
    if (*from == '\0')
        return NULL;

    char *word = from;
    char *to = from;
    for (char quote = '\0'; *from != '\0' && (quote || !isspace((unsigned char)*from)); from++) {
        if (*from == '\\' && from[1] != '\0')
            *to++ = *++from;
        else if (quote ? *from == quote : *from == '"' || *from == '\'')
            quote = (char)(quote ? '\0' : *from);
        else
            *to++ = *from;
    }
    *text = *from != '\0' ? from + 1 : from;
    *to = '\0';
    return word;
}

static void scan_response_file(Scan *scan, const char *path, int depth) {
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t size = 0;

    if (file == NULL)
        return;
    if (getdelim(&text, &size, '\0', file) > 0) {
        char *rest = text;
        for (const char *word = cut_word(&rest); word != NULL; word = cut_word(&rest))
            scan_word(scan, word, depth + 1);
    }
    free(text);
    fclose(file);
}

static void scan_word(Scan *scan, const char *word, int depth) {
    if (scan->next_is_language)
        scan->language_is_header = strstr(word, "-header") != NULL;
    if (scan->next_is_value || scan->next_is_language)
        scan->next_is_value = scan->next_is_language = false;
    else if (word[0] == '@' && depth < DEEPEST_RESPONSE_FILE)
        scan_response_file(scan, word + 1, depth);
    else if (word[0] == '-' && word[1] != '\0')
        scan_option(scan, word);
    else
        scan_input(scan, word);
}

TlRequest tl_arguments_examine(char *const *arguments) {
    Scan scan = {0};

    for (; *arguments != NULL; arguments++)
        scan_word(&scan, *arguments, 0);

    /* An option that lacks its value would swallow one of ours, and hide the user's mistake. */
    scan.request.makes_code = scan.request.has_input && !scan.only_preprocesses &&
                              !scan.next_is_value && !scan.next_is_language;
    scan.request.stops_early |= !scan.has_non_header;
    return scan.request;
}
