#include "tl-plist.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "tl-error.h"

typedef struct {
    const char *at;
    const char *end;
    unsigned line;
    const char *origin;
} Parser;

#define FAIL(parser, ...) TLP_PLIST_FAIL((parser)->origin, (parser)->line, __VA_ARGS__)

static bool comes_next(const Parser *parser, const char *text) {
    const size_t length = strlen(text);
    return (size_t)(parser->end - parser->at) >= length && memcmp(parser->at, text, length) == 0;
}

static bool take(Parser *parser, const char *text) {
    const bool is_there = comes_next(parser, text);
    parser->at += is_there ? strlen(text) : 0;
    return is_there;
}

static bool is_among(char byte, const char *bytes) {
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

static char advance(Parser *parser) {
    const char byte = *parser->at++;
    parser->line += byte == '\n' || (byte == '\r' && !comes_next(parser, "\n"));
    return byte;
}

static bool skip_blanks(Parser *parser) {
    while (parser->at < parser->end) {
        const unsigned line = parser->line;
        if (take(parser, "//")) {
            while (parser->at < parser->end && parser->line == line)
                advance(parser);
        } else if (take(parser, "/*")) {
            for (; !take(parser, "*/"); advance(parser))
                if (parser->at == parser->end)
                    return TLP_PLIST_FAIL(parser->origin, line, "The comment does not end");
        } else if (is_among(*parser->at, " \t\n\v\f\r")) {
            advance(parser);
        } else {
            break;
        }
    }
    return true;
}

static bool fail_expecting(const Parser *parser, const char *wanted) {
    if (parser->at == parser->end)
        return FAIL(parser, "Expected %s, but the file ends", wanted);
    const unsigned char byte = (unsigned char)*parser->at;
    if (byte < ' ' || byte > '~')
        return FAIL(parser, "Expected %s, not the byte 0x%02x. Text beyond ASCII needs \"quotes\"",
                    wanted, byte);
    return FAIL(parser, "Expected %s, not '%c'", wanted, byte);
}

static unsigned take_digits(Parser *parser, unsigned base, int most, int *count) {
    static const char digits[] = "0123456789abcdefABCDEF";
    unsigned number = 0;

    for (*count = 0; *count < most && parser->at < parser->end; ++*count, parser->at++) {
        const char *digit = memchr(digits, *parser->at, base == 16 ? sizeof digits - 1 : base);
        if (digit == NULL)
            break;
        const unsigned index = (unsigned)(digit - digits);
        number = number * base + (index < 16 ? index : index - 6);
    }
    return number;
}

static char *put_utf8(char *out, unsigned code) {
    const int n_following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    *out++ = (char)((n_following > 0 ? 0xff80 >> n_following : 0) | code >> 6 * n_following);
    for (int i = n_following - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return out;
}

/* After \U. Returns 0 for what is no character. */
static unsigned take_utf16(Parser *parser) {
    int count;
    const unsigned high = take_digits(parser, 16, 4, &count);

    if (high < 0xd800 || high > 0xdfff)
        return high;
    if (high >= 0xdc00 || !(take(parser, "\\U") || take(parser, "\\u")))
        return 0;
    const unsigned low = take_digits(parser, 16, 4, &count);
    return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : 0;
}

/* After the backslash. Returns 0 for what is no character. */
static unsigned take_escape(Parser *parser) {
    static const char letters[] = "abfnrtv";
    int count;
    const unsigned octal = take_digits(parser, 8, 3, &count);

    /* Beyond ASCII, octal codes mean the NeXTSTEP encoding to some and bytes to others. */
    if (count > 0)
        return octal < 0x80 ? octal : 0;
    const char byte = advance(parser);
    if (byte == 'U' || byte == 'u')
        return take_utf16(parser);
    if (is_among(byte, letters))
        return (unsigned)"\a\b\f\n\r\t\v"[strchr(letters, byte) - letters];
    return is_among(byte, "\\\"'") ? (unsigned)byte : 0;
}

static bool parse_quoted(Parser *parser, char **string) {
    size_t length = 0;
    const size_t left = (size_t)(parser->end - parser->at);

    while (length < left && parser->at[length] != '"')
        length += parser->at[length] == '\\' ? 2 : 1;
    if (length >= left)
        return FAIL(parser, "The string does not end");
    /* No escape is shorter than what it stands for. */
    char *out = *string = malloc(length + 1);
    if (out == NULL)
        return TLP_FAIL_MEMORY() == TLPAJE_OK;

    while (!take(parser, "\"")) {
        const char byte = advance(parser);
        if (byte != '\\') {
            *out++ = byte;
            continue;
        }
        const unsigned code = take_escape(parser);
        if (code == 0)
            return FAIL(parser, "The escape stands for no character. Write \\\\ for a backslash");
        out = put_utf8(out, code);
    }
    *out = '\0';
    return true;
}

static bool is_bare(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           is_among(byte, "0123456789_$+/:.-");
}

static bool parse_string(Parser *parser, const char *wanted, char **string) {
    const char *start = parser->at;

    if (take(parser, "\""))
        return parse_quoted(parser, string);
    while (parser->at < parser->end && is_bare(*parser->at) && !comes_next(parser, "//") &&
           !comes_next(parser, "/*"))
        parser->at++;
    if (parser->at == start)
        return fail_expecting(parser, wanted);
    *string = strndup(start, (size_t)(parser->at - start));
    return *string != NULL || TLP_FAIL_MEMORY() == TLPAJE_OK;
}

static bool parse_value(Parser *parser, TlpPlist *node, int depth);

static bool parse_key(Parser *parser, TlpPlist *node) {
    return parse_string(parser, "a key or '}'", &node->key) && skip_blanks(parser) &&
           (take(parser, "=") || fail_expecting(parser, "'='"));
}

/* The last item may go without its separator. */
static bool parse_items(Parser *parser, TlpPlist *node, int depth) {
    const bool has_keys = node->kind == TLP_PLIST_DICTIONARY;
    const char *closer = has_keys ? "}" : ")";

    if (depth >= TLP_PLIST_MAX_DEPTH)
        return FAIL(parser, "Lists are nested more than %d deep", TLP_PLIST_MAX_DEPTH);
    for (TlpPlist **tail = &node->first; skip_blanks(parser); tail = &(*tail)->next) {
        if (take(parser, closer))
            return true;
        *tail = calloc(1, sizeof **tail);
        if (*tail == NULL)
            return TLP_FAIL_MEMORY() == TLPAJE_OK;
        if ((has_keys && !parse_key(parser, *tail)) || !parse_value(parser, *tail, depth + 1))
            return false;
        if (!take(parser, has_keys ? ";" : ",") && !comes_next(parser, closer))
            return fail_expecting(parser, has_keys ? "';'" : "',' or ')'");
    }
    return false;
}

/* With the blanks on both sides. */
static bool parse_value(Parser *parser, TlpPlist *node, int depth) {
    if (!skip_blanks(parser))
        return false;
    node->line = parser->line;
    if (take(parser, "{"))
        node->kind = TLP_PLIST_DICTIONARY;
    else if (take(parser, "("))
        node->kind = TLP_PLIST_ARRAY;
    return (node->kind == TLP_PLIST_STRING
                ? parse_string(parser, "a string, '(' or '{'", &node->string)
                : parse_items(parser, node, depth)) &&
           skip_blanks(parser);
}

static bool parse_file(Parser *parser, TlpPlist *root) {
    const size_t length = (size_t)(parser->end - parser->at);

    if (length > TLP_PLIST_MAX_SIZE)
        return FAIL(parser, "The file is larger than %d MiB", TLP_PLIST_MAX_SIZE >> 20);
    if (memchr(parser->at, '\0', length) != NULL)
        return FAIL(parser, "The file is binary or UTF-16. Save it as UTF-8 text");
    take(parser, "\xef\xbb\xbf");
    if (comes_next(parser, "<"))
        return FAIL(parser, "The file is XML. Only the OpenStep syntax, { key = value; }, is read");
    return parse_value(parser, root, 0) &&
           (parser->at == parser->end || fail_expecting(parser, "the end of the file"));
}

TlpPlist *tlp_plist_parse(const char *text, size_t length, const char *origin) {
    Parser parser = {text, text + length, 1, origin};
    TlpPlist *root = calloc(1, sizeof *root);

    if (root == NULL)
        (void)TLP_FAIL_MEMORY();
    else if (parse_file(&parser, root))
        return root;
    tlp_plist_free(root);
    return NULL;
}

void tlp_plist_free(TlpPlist *plist) {
    for (TlpPlist *next; plist != NULL; plist = next) {
        next = plist->next;
        tlp_plist_free(plist->first);
        free(plist->key);
        free(plist->string);
        free(plist);
    }
}
