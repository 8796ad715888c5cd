#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-files.h"
#include "tl-project-index.h"

#include <glib/gi18n.h>

typedef struct {
    TlIndex *index;
    gboolean is_json;
    GString *text;       /* kept until the index is let go, since a reader of it may be slow */
    GHashTable *printed; /* symbols */
} Answer;

static void print_problems(TlIndex *index) {
    g_autoptr(GArray) problems = tl_index_list_problems(index);

    for (guint i = 0; i < problems->len; i++) {
        const TlIndexProblem *problem = &g_array_index(problems, TlIndexProblem, i);
        if (problem->line > 0)
            fprintf(stderr, "%s:%u: %s\n", problem->file, problem->line, problem->message);
        else
            fprintf(stderr, "%s: %s\n", problem->file, problem->message);
    }
}

static void print_json_summary(TlIndex *index, guint n_parsed) {
    g_autoptr(GArray) problems = tl_index_list_problems(index);
    json_t *list = json_array();

    for (guint i = 0; i < problems->len; i++) {
        const TlIndexProblem *problem = &g_array_index(problems, TlIndexProblem, i);
        json_array_append_new(list, json_pack("{sosiso}", "file", tl_cli_json_text(problem->file),
                                              "line", problem->line, "message",
                                              tl_cli_json_text(problem->message)));
    }
    g_autoptr(json_t) summary = json_pack("{siso}", "parsed", n_parsed, "problems", list);
    tl_cli_print_json(summary);
}

int tl_cli_index(char **words) {
    gboolean is_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &is_json, _("Print the outcome as JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"[PROJECT]", _("Updates the source index."), options, 0, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    if (operands == NULL)
        return TL_CLI_WRONG_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(TlProject) project = tl_project_open(operands[0] ?: ".", &error);
    TlIndexProgress progress = {0};
    if (project == NULL || !tl_project_update_index(project, NULL, &progress, &error))
        return tl_cli_fail(error);

    g_autoptr(TlIndex) index = tl_project_open_index(project);
    const guint n_parsed = progress.n_done;
    if (is_json) {
        print_json_summary(index, n_parsed);
        return TL_CLI_DONE;
    }
    print_problems(index);
    if (n_parsed == 0)
        puts(_("The index is up to date."));
    else
        printf(ngettext("Parsed %u file.\n", "Parsed %u files.\n", n_parsed), n_parsed);
    return TL_CLI_DONE;
}

static int append_bytes(const char *bytes, size_t length, void *text) {
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

static void append_member(GString *text, const char *before, const char *bytes) {
    g_autoptr(json_t) value = json_string(bytes) ?: tl_cli_json_text(bytes);

    g_string_append(text, before);
    json_dump_callback(value, append_bytes, text, JSON_ENCODE_ANY);
}

static void print_place(Answer *answer, const TlSymbol *symbol, const char *file, guint32 line) {
    GString *text = answer->text;

    if (!answer->is_json) {
        g_string_append_printf(text, "%s:%u: %s%s\n", file, line, symbol->qualified,
                               symbol->signature);
        return;
    }
    append_member(text, text->len > 0 ? ",\n {\"name\": " : "\n {\"name\": ", symbol->qualified);
    append_member(text, ", \"signature\": ", symbol->signature);
    append_member(text, ", \"file\": ", file);
    g_string_append_printf(text, ", \"line\": %u}", line);
}

static void print_definitions(Answer *answer, const TlSymbol *symbol) {
    g_autoptr(GArray) targets = tl_index_list_targets(answer->index, symbol->id);

    for (guint i = 0; i < targets->len; i++) {
        const TlOccurrence *target = &g_array_index(targets, TlOccurrence, i);
        print_place(answer, symbol, target->file, target->line);
    }
}

static void print_references(Answer *answer, const TlSymbol *symbol) {
    g_autoptr(GArray) references = tl_index_list_references(answer->index, symbol->id);

    for (guint i = 0; i < references->len; i++) {
        const TlOccurrence *use = &g_array_index(references, TlOccurrence, i);
        if (use->role >= TL_OCCURS_AS_CALL)
            print_place(answer, tl_index_get_symbol(answer->index, use->within) ?: symbol,
                        use->file, use->line);
    }
}

static void print_once(Answer *answer, const TlSymbol *symbol) {
    if (g_hash_table_add(answer->printed, (gpointer)symbol))
        print_place(answer, symbol, symbol->file, symbol->line);
}

/* Those that have all of the `wanted` flags. */
static void print_neighbours(Answer *answer, const TlSymbol *symbol, TlRelationKind kind,
                             TlRelationFlags wanted) {
    g_autoptr(GArray) relations = tl_index_list_related(answer->index, symbol->id, kind);

    for (guint i = 0; i < relations->len; i++) {
        const TlRelation *relation = &g_array_index(relations, TlRelation, i);
        if ((relation->flags & wanted) == wanted)
            print_once(answer, relation->symbol);
    }
}

static void print_lineage(Answer *answer, const TlSymbol *symbol, TlRelationKind kind) {
    g_autoptr(GPtrArray) lineage = tl_index_list_lineage(answer->index, symbol->id, kind);

    for (guint i = 0; i < lineage->len; i++)
        print_once(answer, lineage->pdata[i]);
}

static void print_callers(Answer *answer, const TlSymbol *symbol) {
    g_autoptr(GPtrArray) overridden =
        tl_index_list_lineage(answer->index, symbol->id, TL_RELATION_OVERRIDDEN);

    print_neighbours(answer, symbol, TL_RELATION_CALLERS, 0);
    for (guint i = 0; i < overridden->len; i++)
        print_neighbours(answer, overridden->pdata[i], TL_RELATION_CALLERS, TL_RELATION_VIRTUAL);
}

/* People take a lambda or a region for a part of the function that it is written in. */
static void print_callees(Answer *answer, const TlSymbol *symbol) {
    g_autoptr(GPtrArray) members = tl_index_list_members(answer->index, symbol->id);

    print_neighbours(answer, symbol, TL_RELATION_CALLEES, 0);
    for (guint i = 0; i < members->len; i++)
        if (((const TlSymbol *)members->pdata[i])->kind >= TL_SYMBOL_LAMBDA)
            print_callees(answer, members->pdata[i]);
}

static const struct {
    const char *name;
    void (*print)(Answer *answer, const TlSymbol *symbol);
    TlRelationKind lineage; /* where there is no `print` */
} questions[] = {
    {"definition", print_definitions},
    {"references", print_references},
    {"callers", print_callers},
    {"callees", print_callees},
    {"subclasses", .lineage = TL_RELATION_SUBCLASSES},
    {"bases", .lineage = TL_RELATION_BASES},
    {"overrides", .lineage = TL_RELATION_OVERRIDERS},
};

/* A class has the name of its constructors, and is what people mean by it. */
static void drop_namesakes(GPtrArray *symbols, gboolean is_about_calls) {
    gboolean has_class = FALSE;

    for (guint i = 0; i < symbols->len; i++)
        has_class |= ((const TlSymbol *)symbols->pdata[i])->kind == TL_SYMBOL_CLASS;
    for (guint i = symbols->len; i > 0 && has_class && !is_about_calls; i--)
        if (((const TlSymbol *)symbols->pdata[i - 1])->kind == TL_SYMBOL_CONSTRUCTOR)
            g_ptr_array_remove_index(symbols, i - 1);
}

static void answer_question(Answer *answer, gsize question, const char *name) {
    g_autoptr(GPtrArray) symbols = tl_index_find_symbols(answer->index, name);

    drop_namesakes(symbols, g_str_has_prefix(questions[question].name, "call"));

    for (guint i = 0; i < symbols->len; i++) {
        if (questions[question].print != NULL)
            questions[question].print(answer, symbols->pdata[i]);
        else
            print_lineage(answer, symbols->pdata[i], questions[question].lineage);
    }

    g_autoptr(GArray) problems = tl_index_list_problems(answer->index);
    if (problems->len > 0)
        fprintf(stderr,
                ngettext("tautline-cli: The answer may be incomplete: “tautline-cli index” lists "
                         "%u problem.\n",
                         "tautline-cli: The answer may be incomplete: “tautline-cli index” lists "
                         "%u problems.\n",
                         problems->len),
                problems->len);
    if (symbols->len == 0)
        fprintf(stderr, _("tautline-cli: The index has no symbol “%s”.\n"), name);
}

int tl_cli_query(char **words) {
    g_autofree char *folder = NULL;
    gboolean is_as_it_is = FALSE;
    Answer answer = {0};
    const GOptionEntry options[] = {
        {"project", 0, 0, G_OPTION_ARG_FILENAME, &folder, _("Instead of the current folder"),
         "PROJECT"},
        {"no-update", 0, 0, G_OPTION_ARG_NONE, &is_as_it_is,
         _("Do not look for changed files first"), NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &answer.is_json, _("Print the answer as JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {
        "definition|references|callers|callees|subclasses|bases|overrides NAME",
        _("Asks the source index."), options, 2, 2};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    if (operands == NULL)
        return TL_CLI_WRONG_USAGE;

    gsize question = 0;
    while (question < G_N_ELEMENTS(questions) &&
           !g_str_equal(questions[question].name, operands[0]))
        question++;
    if (question == G_N_ELEMENTS(questions))
        return tl_cli_wrong_usage(_("There is no question “%s”."), operands[0]);

    g_autoptr(GError) error = NULL;
    g_autoptr(TlProject) project = tl_project_open(folder ?: ".", &error);
    TlIndexProgress progress = {0};
    if (project == NULL ||
        (!is_as_it_is && !tl_project_update_index(project, NULL, &progress, &error)))
        return tl_cli_fail(error);

    g_autoptr(GHashTable) printed = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    answer = (Answer){tl_project_open_index(project), answer.is_json, text, printed};
    tl_index_hold(answer.index);
    answer_question(&answer, question, operands[1]);
    tl_index_unref(answer.index);
    if (answer.is_json)
        printf("[%s%s]\n", text->str, text->len > 0 ? "\n" : "");
    else
        fputs(text->str, stdout);
    return TL_CLI_DONE;
}
