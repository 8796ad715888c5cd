#include "tl-paje-repairs.h"

#include <glib/gi18n.h>

enum {
    LONGEST_EXAMPLE = 40
};

static const char *const descriptions[TL_N_REPAIRS] = {
    [TL_REPAIR_STRAY_DEFINITION_LINE] = N_("Skipped % lines that belong to no event definition"),
    [TL_REPAIR_UNENDED_DEFINITION] = N_("Ended event definitions that lack their EndEventDef"),
    [TL_REPAIR_REDEFINED_EVENT] = N_("Used the later definition of events that have two"),
    [TL_REPAIR_UNKNOWN_FIELD_TYPE] = N_("Read fields of an unknown type as text"),
    [TL_REPAIR_UNKNOWN_KIND] = N_("Skipped events of a kind that Paje does not have"),
    [TL_REPAIR_LACKING_DEFINITION] = N_("Skipped events whose definition lacks a field"),
    [TL_REPAIR_UNDEFINED_EVENT] = N_("Skipped lines that start with no defined event"),
    [TL_REPAIR_TOO_FEW_FIELDS] = N_("Skipped lines with too few fields"),
    [TL_REPAIR_TOO_FEW_EXTRAS] = N_("Kept lines that lack some of their optional fields"),
    [TL_REPAIR_TOO_MANY_FIELDS] = N_("Ignored the surplus on lines with too many fields"),
    [TL_REPAIR_OPEN_QUOTE] = N_("Closed quotes that were open at the end of their line"),
    [TL_REPAIR_BAD_TIME] = N_("Skipped lines whose time is no number"),
    [TL_REPAIR_BAD_NUMBER] = N_("Skipped changes of variables whose value is no number"),
    [TL_REPAIR_BAD_COLOUR] = N_("Ignored colours that cannot be read"),
    [TL_REPAIR_UNKNOWN_TYPE] = N_("Added types that were used without being defined"),
    [TL_REPAIR_WRONG_KIND] = N_("Skipped lines whose type is of the wrong kind"),
    [TL_REPAIR_VALUE_WITHOUT_TYPE] = N_("Skipped values of types that are not defined"),
    [TL_REPAIR_REPEATED_TYPE] = N_("Reused type identifiers that were defined before"),
    [TL_REPAIR_REPEATED_VALUE] = N_("Used the later definition of values that have two"),
    [TL_REPAIR_UNKNOWN_CONTAINER] = N_("Added containers that were used before being created"),
    [TL_REPAIR_REPEATED_CONTAINER] = N_("Took an identifier that was in use for a new container"),
    [TL_REPAIR_MISPLACED] =
        N_("Kept things in a container that is not of their type’s parent type"),
    [TL_REPAIR_AFTER_DESTRUCTION] = N_("Skipped events in containers that were destroyed"),
    [TL_REPAIR_EARLY_DESTRUCTION] = N_("Kept containers until their last event, past their end"),
    [TL_REPAIR_NOTHING_TO_DESTROY] = N_("Skipped the destruction of containers that do not exist"),
    [TL_REPAIR_OUT_OF_ORDER] = N_("Put in order events whose time goes back"),
    [TL_REPAIR_NOTHING_TO_POP] = N_("Skipped pops that have no open state"),
    [TL_REPAIR_UNSET_VARIABLE] = N_("Started from 0 variables that changed before being set"),
    [TL_REPAIR_WRONG_LINK_END] = N_("Kept links that end in a container of the wrong type"),
    [TL_REPAIR_LINK_VALUES_DIFFER] = N_("Used the start’s value for links whose halves differ"),
    [TL_REPAIR_LINK_KEY_IN_USE] = N_("Paired in their order links that share a key"),
    [TL_REPAIR_LINK_WITHOUT_END] = N_("Skipped links that have no end"),
    [TL_REPAIR_LINK_WITHOUT_START] = N_("Skipped links that have no start"),
    [TL_REPAIR_CUT_LINE] = N_("Skipped the last line, in which the file was cut short"),
};

void tl_repairs_clear(TlRepairs *self) {
    for (TlRepair repair = 0; repair < TL_N_REPAIRS; repair++)
        g_clear_pointer(&self->kinds[repair].example, g_free);
}

static gboolean comes_before(TlPosition a, TlPosition b) {
    return a.file != b.file ? a.file < b.file : a.line < b.line;
}

static char *dup_example(TlWord word) {
    g_autofree char *bytes = g_strndup(word.text, MIN(word.length, LONGEST_EXAMPLE));

    for (char *c = bytes; *c != '\0'; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    return g_strconcat(bytes, word.length > LONGEST_EXAMPLE ? "…" : "", NULL);
}

void tl_repairs_add(TlRepairs *self, TlRepair repair, TlPosition position, TlWord subject) {
    TlPosition *positions = self->kinds[repair].positions;
    guint64 place = MIN(self->kinds[repair].count, TL_MOST_LISTED_REPAIRS);

    if (self->kinds[repair].count++ == 0 && subject.text != NULL)
        self->kinds[repair].example = dup_example(subject);
    for (; place > 0 && comes_before(position, positions[place - 1]); place--)
        if (place < TL_MOST_LISTED_REPAIRS)
            positions[place] = positions[place - 1];
    if (place < TL_MOST_LISTED_REPAIRS)
        positions[place] = position;
}

static char *dup_positions(const TlPosition *positions, guint64 count, const GPtrArray *files) {
    GString *text = g_string_new(NULL);

    for (guint64 i = 0; i < MIN(count, TL_MOST_LISTED_REPAIRS); i++) {
        g_string_append_printf(text, "%s%s%s%" G_GUINT64_FORMAT, i > 0 ? ", " : "",
                               positions[i].file > 0 ? (char *)files->pdata[positions[i].file] : "",
                               positions[i].file > 0 ? ":" : "", (guint64)positions[i].line);
    }
    if (count > TL_MOST_LISTED_REPAIRS)
        g_string_append(text, _(" and later ones"));
    return g_string_free(text, FALSE);
}

void tl_repairs_report(const TlRepairs *self, const GPtrArray *files, TlRun *run) {
    for (TlRepair repair = TL_REPAIR_NONE + 1; repair < TL_N_REPAIRS; repair++) {
        const guint64 count = self->kinds[repair].count;
        const char *example = self->kinds[repair].example;
        if (count == 0)
            continue;

        g_autofree char *positions = dup_positions(self->kinds[repair].positions, count, files);
        g_autofree char *what = example != NULL ? g_strdup_printf(_("%s, such as “%s”"),
                                                                  _(descriptions[repair]), example)
                                                : g_strdup(_(descriptions[repair]));
        tl_run_add_problem(run, ngettext("%s: %lu, at line %s.", "%s: %lu, at lines %s.", count),
                           what, (gulong)count, positions);
    }
}
