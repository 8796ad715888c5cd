#include "tl-symbol-line.h"

#include "tl-columns.h"
#include "tl-legend.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

char *tl_symbol_dup_declaration(const TlSymbol *symbol) {
    if (*symbol->type == '\0')
        return tl_symbol_dup_title(symbol);
    if (symbol->kind == TL_SYMBOL_ALIAS)
        return g_strconcat(symbol->qualified, symbol->signature, " = ", symbol->type, NULL);

    const gboolean is_tight = strchr("*&", symbol->type[strlen(symbol->type) - 1]) != NULL;
    return g_strconcat(symbol->type, is_tight ? "" : " ", symbol->qualified, symbol->signature,
                       NULL);
}

static char *dup_place(const TlSymbol *symbol, char *(*dup_display_name)(const char *)) {
    g_autofree char *name = symbol->file != NULL ? dup_display_name(symbol->file) : g_strdup("");

    return symbol->file == NULL || symbol->line == 0 || symbol->kind == TL_SYMBOL_FILE
               ? g_steal_pointer(&name)
               : g_strdup_printf("%s:%u", name, symbol->line);
}

static void append(char **text, const char *separator, const char *more) {
    g_autofree char *before = *text;
    *text =
        g_strconcat(before ?: "", before != NULL && *before != '\0' ? separator : "", more, NULL);
}

TlListLine tl_symbol_line_new(const TlSymbol *symbol) {
    static const char *const badges[] = {
        [TL_SYMBOL_FILE] = "≡",   [TL_SYMBOL_MACRO] = "#",       [TL_SYMBOL_CLASS] = "C",
        [TL_SYMBOL_ENUM] = "E",   [TL_SYMBOL_ENUMERATOR] = "e",  [TL_SYMBOL_ALIAS] = "T",
        [TL_SYMBOL_FIELD] = "v",  [TL_SYMBOL_VARIABLE] = "v",    [TL_SYMBOL_FUNCTION] = "f",
        [TL_SYMBOL_METHOD] = "m", [TL_SYMBOL_CONSTRUCTOR] = "+", [TL_SYMBOL_DESTRUCTOR] = "~",
        [TL_SYMBOL_LAMBDA] = "λ", [TL_SYMBOL_REGION] = "r",
    };
    g_autofree char *declaration = tl_symbol_dup_declaration(symbol);
    g_autofree char *place = dup_place(symbol, g_filename_display_name);
    TlListLine line = {
        .badge = g_strdup(badges[symbol->kind]),
        .name = g_strdup(symbol->qualified),
        .detail = g_strdup(symbol->signature),
        .note = dup_place(symbol, g_filename_display_basename),
        .is_dim = (symbol->flags & TL_SYMBOL_LIBRARY) != 0,
        .tooltip = g_strdup_printf("%s: %s", tl_symbol_get_kind_label(symbol), declaration),
    };

    if (*place != '\0')
        append(&line.tooltip, "\n", place);
    if (symbol->kind == TL_SYMBOL_CLASS && (symbol->flags & TL_SYMBOL_PARALLEL)) {
        append(&line.detail, " ", TL_PARALLEL_SIGN);
        line.needs_detail = TRUE;
    }
    return line;
}

static void add_mark(TlListLine *line, const char *mark, char *sentence) {
    append(&line->note, ", ", mark);
    append(&line->tooltip, "\n", sentence);
    line->needs_note = TRUE;
    g_free(sentence);
}

TlListLine tl_symbol_line_new_for_member(const TlMember *member, const TlSymbol *class,
                                         gboolean names_base) {
    const TlSymbol *symbol = member->symbol;
    TlListLine line = tl_symbol_line_new(symbol);

    g_free(line.name);
    line.name = g_strdup(symbol->name);
    line.style = TL_LINE_TEXT;
    g_clear_pointer(&line.note, g_free);
    if (!tl_symbol_is_callable(symbol))
        append(&line.detail, " ", symbol->type);
    if (member->overrider != NULL) {
        line.is_dim = line.is_struck = TRUE;
        add_mark(&line, _("overridden"),
                 g_strdup_printf(_("Overridden by %s"), member->overrider->qualified));
    } else if (member->owner->id != class->id && names_base) {
        g_autofree char *mark = g_strdup_printf(_("from %s"), member->owner->name);
        line.is_dim = TRUE;
        add_mark(&line, mark, g_strdup_printf(_("Inherited from %s"), member->owner->qualified));
    } else if (member->overrides != NULL) {
        add_mark(&line, _("overrides"),
                 g_strdup_printf(_("Overrides %s"), member->overrides->qualified));
    } else if (symbol->flags & TL_SYMBOL_VIRTUAL) {
        line.note = g_strdup(symbol->flags & TL_SYMBOL_ABSTRACT ? _("pure virtual") : _("virtual"));
        line.needs_note = TRUE;
    }
    if (member->n_overriders > 0) {
        g_autofree char *mark = g_strdup_printf("↓%u", member->n_overriders);
        add_mark(&line, mark,
                 g_strdup_printf(ngettext("Overridden in %u subclass",
                                          "Overridden in %u subclasses", member->n_overriders),
                                 member->n_overriders));
    }
    if (tl_symbol_is_callable(symbol) && (symbol->flags & TL_SYMBOL_PARALLEL))
        add_mark(&line, TL_PARALLEL_SIGN, g_strdup(_("Runs parallel code")));
    return line;
}

static void add_figure(TlListLine *line, TlColumn column, const TlFlatRow *row,
                       const TlCosts *costs) {
    g_autofree char *value = tl_column_format(column, row, costs, FALSE);
    g_autofree char *text =
        g_strdup_printf(_("%s: %s"), tl_column_get_title(column, TL_GROUP_FUNCTION), value);

    if (*value != '\0')
        append(&line->tooltip, "\n", text);
}

void tl_symbol_line_add_cost(TlListLine *line, const TlSymbol *symbol, const TlFlatRow *row,
                             const TlCosts *costs) {
    if (row == NULL)
        return;

    /* A file's inclusive cost would only say that it holds `main`. */
    const TlColumn column = symbol->kind == TL_SYMBOL_FILE ? TL_COLUMN_SELF : TL_COLUMN_INCLUSIVE;
    g_autofree char *figure = tl_column_format(column, row, costs, TRUE);
    /* A bound needs no sign that it is an estimate. */
    line->figure = g_strdup(strchr(figure, '<') ?: figure);
    line->share = costs->total > 0 ? tl_column_get_value(column, row) / costs->total : 0;
    line->own_share = costs->total > 0 ? row->self / costs->total : 0;
    add_figure(line, TL_COLUMN_SELF, row, costs);
    add_figure(line, TL_COLUMN_INCLUSIVE, row, costs);
    if (tl_symbol_is_callable(symbol)) {
        add_figure(line, TL_COLUMN_CALLS, row, costs);
        line->colour = tl_legend_get_function_colour(costs->run, row->function);
    }
}

void tl_symbol_line_tell_apart(TlListLine *line, const TlSymbol *symbol, const TlSymbol *namesake) {
    if (g_str_equal(symbol->signature, namesake->signature)) {
        g_free(line->detail);
        line->detail = dup_place(symbol, g_filename_display_basename);
        g_clear_pointer(&line->note, g_free);
    }
    line->needs_detail = TRUE;
}
