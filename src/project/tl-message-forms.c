#include "tl-message-forms.h"

/* Builds ask for English, which a Makefile or a login script may override. */
#define ERROR_WORDS                                                                                     \
    "error(?: fatal)?|erreur(?: fatale)?|fehler|fejl|fel|fout|greška|hata|lỗi(?: nghiêm trọng)?|" \
    "virhe|σφάλμα|грешка|ошибка|помилка|Помилка|エラー|錯誤|错误|sorry, unimplemented"
#define FATAL_WORDS                                                                                  \
    "(?:fatal(?:e|na)?|internal compiler|schwerwiegender|vakava|ödesdigert|Ödesdigert|ölümcül|" \
    "μοιραίο|кобна|критична|Критична|фатальная|Фатальная) |致命的?|嚴重"
#define WARNING_WORDS                                                                                                            \
    "warning|deprecation|warnung|advarsel|attention|avertissement|aviso|cảnh báo|let op|"                                     \
    "peringatan|upozorenje|uyari|varning|varoitus|προειδοποίηση|попередження|Попередження|" \
    "предупреждение|Предупреждение|упозорење|警告"
#define NOTE_WORDS                                                                                  \
    "note|remark|anmerkung|anm|bemærk|bilgi|catatan|ghi chú|huom|napomena|nota|σημείωση|" \
    "замечание|зауваження|напомена|備考|附注|附註"
#define SEVERITY                                                                                   \
    "(?<label>(?i:(?:" FATAL_WORDS ")?(?:" ERROR_WORDS ")|(?<warning>" WARNING_WORDS               \
    ")|(?<note>" NOTE_WORDS ")))"

#define NUMBERS ":(?<line>\\d+)(?::(?<column>\\d+))?"
#define PLACE "(?<place>(?<file>[^\\s:][^:]*+)" NUMBERS ")"
#define LINKER "(?:\\S*/)?(?:\\w+-)*ld(?:\\.\\w+)?: "
#define MAKE "(?:\\S*/)?g?make(?:\\[\\d+\\])?"
#define UNRESOLVED "undefined reference|multiple definition|more undefined references"

/* The first that matches decides. The severity holds for a line that names none. */
static const struct {
    TlForm form;
    TlSeverity severity;
    const char *pattern;
} forms[] = {
    {TL_FORM_FOLDER, TL_SEVERITY_NOTE,
     "^(?:" MAKE "|tautline-cc): (?<message>Entering|Leaving) directory [`'](?<file>.*)'$"},
    {TL_FORM_MESON, TL_SEVERITY_ERROR,
     "^" PLACE ": (?<label>ERROR|(?<warning>WARNING|DEPRECATION)): (?<message>.*)"},
    {TL_FORM_COMPILER, TL_SEVERITY_ERROR, "^" PLACE ": " SEVERITY " ?: (?<message>.*)"},
    {TL_FORM_CHAIN, TL_SEVERITY_NOTE, "^" PLACE ":   (?<message>.*)"},
    {TL_FORM_CHAIN, TL_SEVERITY_NOTE,
     "^[^\\s:][^:]*+: (?<message>In (?:instantiation|substitution) of .*):$"},
    {TL_FORM_LINKER_FUNCTION, TL_SEVERITY_NOTE,
     "^(?:" LINKER ")?(?<message>[^:]*+: [iI]n function `.*'):$"},
    {TL_FORM_LINKER, TL_SEVERITY_ERROR,
     "^(?:" LINKER ")?(?:[^:]*\\.o\\)?:)?" PLACE "(?::\\(\\S*\\))?: (?<message>(?:" UNRESOLVED
     ").*)"},
    {TL_FORM_LINKER, TL_SEVERITY_ERROR,
     "^(?:.*?: (?=" UNRESOLVED ")|" LINKER "(?=cannot |unrecognized |.*: error adding symbols|"
     ".*can not be used when))(?<message>.*)"},
    {TL_FORM_LINKER_REFERENCE, TL_SEVERITY_NOTE,
     "^>>> (?<message>referenced by|defined at) (?:.* \\()?" PLACE "\\)?$"},
    {TL_FORM_LINK_FAILED, TL_SEVERITY_ERROR,
     "^(?:collect2|[\\w+.-]+(?=: error: linker command failed)): " SEVERITY " ?: (?<message>.*)"},
    {TL_FORM_RECIPE_FAILED, TL_SEVERITY_ERROR,
     "^" MAKE ": (?<label>\\*\\*\\*) (?<message>\\[(?:" PLACE ": )?.*\\] .*)"},
    {TL_FORM_MAKE, TL_SEVERITY_ERROR,
     "^(?:" PLACE "|" MAKE "): (?<label>\\*\\*\\*) (?!Waiting |Deleting |.*\\.\\.\\.$)"
     "(?<message>.*?)(?:  Stop\\.)?$"},
    {TL_FORM_NOT_FOUND, TL_SEVERITY_ERROR,
     "^(?:" MAKE "|(?:/\\S*/)?(?:ba|da)?sh(?:: (?:line )?\\d+)?): "
     "(?<message>[^\\s:]+: (?:No such file or directory|(?:[Cc]ommand )?not found))$"},
    {TL_FORM_MAKE_INCLUDE, TL_SEVERITY_NOTE,
     "^" PLACE ": (?<message>[^:]+: No such file or directory)$"},
    {TL_FORM_CMAKE, TL_SEVERITY_ERROR,
     "^(?<label>CMake (?:Deprecation )?(?:Error|(?<warning>Warning)))(?: \\(dev\\))?"
     "(?: at " PLACE "(?: \\(\\w+\\))?| in [^:]+| at [^:]+)?: ?(?<message>.*)"},
    {TL_FORM_CMAKE_CALL, TL_SEVERITY_NOTE, "^  " PLACE " \\((?<message>\\w+)\\)$"},
    {TL_FORM_INCLUDE, TL_SEVERITY_NOTE,
     "^(?<message>In file included from| +from| +inlined from .* at) " PLACE "[,:]$"},
    /* The same in another language, where only a path without blanks can be told from the words. */
    {TL_FORM_INCLUDE, TL_SEVERITY_NOTE,
     "^(?<message>(?: +[^\\s/|]+|[^\\s/:.]+(?: [^\\s/.]+){2,}|[^\\s/:.]+:)) "
     "(?<place>(?<file>[^\\s:]+):(?<line>\\d+))[,:]$"},
    {TL_FORM_FORTRAN_PLACE, TL_SEVERITY_NOTE, "^" PLACE "(?:-\\d+)?:$"},
    {TL_FORM_TOOL, TL_SEVERITY_ERROR, "^(?:[\\w./+<>[\\]-]+: )?" SEVERITY " ?: (?<message>.*)"},
};

/* All forms as one expression, which is several times as fast as trying each. */
typedef struct {
    GRegex *regex;
    int last_groups[G_N_ELEMENTS(forms)]; /* an empty one ends each form */
} Matcher;

static const Matcher *get_matcher(void) {
    static Matcher matcher;
    static gsize is_ready;

    if (g_once_init_enter(&is_ready)) {
        g_autoptr(GString) pattern = g_string_new(NULL);
        for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
            g_string_append_printf(pattern, "%s%s(?<end%u>)", i > 0 ? "|" : "", forms[i].pattern,
                                   i);
        matcher.regex =
            g_regex_new(pattern->str, G_REGEX_RAW | G_REGEX_OPTIMIZE | G_REGEX_DUPNAMES, 0, NULL);
        for (guint i = 0; i < G_N_ELEMENTS(forms); i++) {
            g_autofree char *name = g_strdup_printf("end%u", i);
            matcher.last_groups[i] = g_regex_get_string_number(matcher.regex, name);
        }
        g_once_init_leave(&is_ready, TRUE);
    }
    return &matcher;
}

static TlSpan get_span(const GMatchInfo *match, const char *group) {
    TlSpan span;
    return g_match_info_fetch_named_pos(match, group, &span.start, &span.end) && span.start >= 0
               ? span
               : (TlSpan){0};
}

static guint get_number(const GMatchInfo *match, const char *group) {
    const TlSpan span = get_span(match, group);
    const char *digits = g_match_info_get_string(match) + span.start;
    return span.end > 0 ? (guint)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT - 1) : 0;
}

/* Most lines are commands or progress, and must cost next to nothing. */
static gboolean may_be_message(const char *text) {
    for (const char *colon = strchr(text, ':'); colon != NULL; colon = strchr(colon + 1, ':'))
        if (colon[1] == ' ' || colon[1] == '\0' || g_ascii_isdigit(colon[1]))
            return TRUE;
    return FALSE;
}

TlMessageLine tl_message_line_read(const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!may_be_message(text) || !g_regex_match(get_matcher()->regex, text, 0, &match))
        return (TlMessageLine){TL_FORM_OTHER};

    gsize index = 0;
    while (get_matcher()->last_groups[index] + 1 < g_match_info_get_match_count(match))
        index++;

    TlMessageLine line = {forms[index].form,         forms[index].severity,
                          get_number(match, "line"), get_number(match, "column"),
                          get_span(match, "file"),   get_span(match, "place"),
                          get_span(match, "label"),  get_span(match, "message")};
    if (get_span(match, "warning").end > 0)
        line.severity = TL_SEVERITY_WARNING;
    if (get_span(match, "note").end > 0)
        line.severity = TL_SEVERITY_NOTE;
    return line;
}

TlMessageLine tl_message_line_read_first_definition(const char *text) {
    if (!g_str_has_suffix(text, "first defined here"))
        return (TlMessageLine){TL_FORM_OTHER};

    g_autoptr(GRegex) regex =
        g_regex_new("'; [^:]*+:" PLACE ": (?<message>first defined here)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return (TlMessageLine){TL_FORM_OTHER};
    return (TlMessageLine){.form = TL_FORM_LINKER_REFERENCE,
                           .line = get_number(match, "line"),
                           .file = get_span(match, "file"),
                           .message = get_span(match, "message")};
}

char *tl_span_dup(TlSpan span, const char *text) {
    return g_strndup(text + span.start, span.end - span.start);
}
