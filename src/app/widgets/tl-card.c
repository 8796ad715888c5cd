#include "tl-card.h"

#include "tl-cost-facts.h"
#include "tl-legend.h"
#include "tl-quantity.h"
#include "tl-symbol-facts.h"
#include "tl-symbol-line.h"
#include "tl-tooltip.h"
#include "tl-trace-facts.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>

enum {
    CARD_WIDTH = 320,
    CARD_HEIGHT = 620, /* at most */
    MOST_PROBLEMS = 20,
};

static gboolean is_whole_process(TlRun *run, TlLocationRange range) {
    const guint32 end = range.first + range.count;

    return tl_run_get_location(run, end - 1)->thread + 1 == range.count &&
           (end == tl_run_get_n_locations(run) || tl_run_get_location(run, end)->thread == 0);
}

char *tl_card_dup_locations_name(const TlCosts *costs) {
    const TlLocationRange range = costs->locations;
    TlRun *run = costs->run;

    if (range.count == 1)
        return tl_run_dup_location_label(run, range.first);
    if (range.count == tl_run_get_n_locations(run))
        return g_strdup(tl_run_get_trace(run) != NULL ? _("All Containers") : _("All Threads"));
    if (is_whole_process(run, range))
        return tl_run_dup_process_label(run, range.first);

    g_autofree char *first = tl_run_dup_location_label(run, range.first);
    g_autofree char *last = tl_run_dup_location_label(run, range.first + range.count - 1);
    return g_strdup_printf("%s – %s", first, last);
}

static void add_path_pair(GtkBox *facts, const char *name, const char *path) {
    if (path == NULL)
        return;

    g_autofree char *brief = g_filename_display_basename(path);
    g_autofree char *whole = g_filename_display_name(path);
    tl_facts_add_pair(facts, name, brief, whole);
}

static void add_source(GtkBox *facts, const char *file, guint32 line, const char *action) {
    g_autofree char *name = g_filename_display_basename(file);
    g_autofree char *path = g_filename_display_name(file);
    g_autofree char *place = line > 0 ? g_strdup_printf("%s:%u", name, line) : g_strdup(name);

    if (action == NULL) {
        tl_facts_add_pair(facts, _("Source"), place, path);
        return;
    }

    GtkWidget *link = g_object_new(GTK_TYPE_BUTTON, "label", place, "action-name", action, "halign",
                                   GTK_ALIGN_START, NULL);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(link))),
                            PANGO_ELLIPSIZE_MIDDLE);
    tl_tooltip_set(link, path);
    gtk_widget_add_css_class(link, "link");
    tl_facts_add_widget_pair(facts, _("Source"), link);
}

static void add_scope(GtkBox *facts, const TlSelection *selection) {
    const TlCosts *costs = selection->costs;
    g_autofree char *range =
        tl_selection_has_range(selection)
            ? tl_words_dup_range(tl_run_get_trace(selection->run), selection->range)
            : NULL;

    tl_facts_add_pair(facts, _("Only during"), range, NULL);
    if (costs->locations.count == tl_run_get_n_locations(costs->run))
        return;

    g_autofree char *name = tl_card_dup_locations_name(costs);
    tl_facts_add_pair(facts, _("Only on"), name, NULL);
}

static void add_identity(GtkBox *facts, const TlSelection *selection, const TlSymbol *symbol,
                         const TlColour *colour) {
    const TlFunction *function = tl_selection_get_function(selection);
    const gboolean is_measured = (symbol->flags & TL_SYMBOL_MEASURED) != 0;
    g_autofree char *whole =
        is_measured ? g_strdup(function->name) : tl_symbol_dup_declaration(symbol);

    tl_facts_add_title(facts, symbol->qualified, colour);
    if (!g_str_equal(whole, symbol->qualified))
        tl_facts_add_code(facts, whole);
    if (selection->item.is_set)
        tl_facts_add_note(facts, _("All the states of this name"));
    tl_symbol_facts_add_nature(facts, selection->code, symbol);
}

static void add_place(GtkBox *facts, const TlSelection *selection, const TlSymbol *symbol,
                      const char *source_action) {
    g_autoptr(TlSelection) there = tl_card_select_source(selection);
    const TlFunction *function = tl_selection_get_function(selection);

    if (there != NULL)
        add_source(facts, there->file, there->line, source_action);
    else if (selection->run != NULL && tl_run_get_trace(selection->run) == NULL)
        tl_facts_add_pair(facts, _("Source"), _("Unknown"), _("It has no debug information"));
    if (function != NULL && symbol->kind != TL_SYMBOL_CLASS)
        add_path_pair(facts, _("Module"), function->module);
}

TlSelection *tl_card_select_source(const TlSelection *selection) {
    const TlFunction *function = tl_selection_get_function(selection);
    const TlSymbol *symbol = tl_selection_get_symbol(selection);

    if (function != NULL && function->file != NULL && symbol->kind != TL_SYMBOL_CLASS)
        return tl_selection_with_source(selection, function->file, function->line);
    if (symbol == NULL || symbol->file == NULL)
        return NULL;

    const TlSpot spot = {TL_SPOT_IN_INDEXED_TEXT, symbol->line, symbol->column,
                         .context = (char *)symbol->name};
    return tl_selection_with_spot(selection, symbol->file, &spot);
}

static void add_function_cost(GtkBox *facts, const TlSelection *selection, TlColour colour) {
    TlPart all = {TL_PART_FUNCTIONS};

    all.functions = tl_code_get_functions(selection->code, selection->symbol, &all.n_functions);
    add_scope(facts, selection);
    if (all.n_functions > 1) {
        g_autofree char *heading = g_strdup_printf(_("All %u Instances"), all.n_functions);
        tl_facts_add_heading(facts, heading);
        tl_cost_facts_add_apart(facts, NULL, selection, all, colour);
        tl_facts_add_heading(facts, _("Selected Instance"));
        tl_facts_add_code(facts, tl_selection_get_function(selection)->name);
    }
    tl_cost_facts_add(facts, selection,
                      selection->path != TL_NO_ID ? (TlPart){TL_PART_PATH, selection->path}
                                                  : (TlPart){TL_PART_FUNCTION, selection->function},
                      colour);
}

static void add_class_cost(GtkBox *facts, GtkBox *spread, const TlSelection *selection,
                           const TlSymbol *class) {
    g_autoptr(GArray) methods = g_array_new(FALSE, FALSE, sizeof(TlFunctionId));

    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(selection->costs->symbols); f++) {
        const TlSymbol *owner =
            tl_code_get_class_of(selection->code, tl_code_get_symbol_of(selection->code, f));
        if (owner != NULL && owner->id == class->id)
            g_array_append_val(methods, f);
    }
    if (methods->len == 0) {
        tl_facts_add_note(facts, _("None of its own methods was measured in this run."));
        return;
    }
    add_scope(facts, selection);
    tl_cost_facts_add_apart(facts, spread, selection,
                            (TlPart){TL_PART_FUNCTIONS, .functions = (TlFunctionId *)methods->data,
                                     .n_functions = methods->len},
                            tl_palette_get_colour(class->qualified));
}

/* A class that only the run knows. */
static void add_measured_class(GtkBox *facts, const TlSelection *selection,
                               const char *source_action) {
    const TlFunction *function = tl_selection_get_function(selection);
    const TlColour colour = tl_palette_get_colour(selection->class_name);

    tl_facts_add_title(facts, selection->class_name, &colour);
    tl_facts_add_note(facts, _("All the functions of this class"));
    tl_facts_add_pair(facts, _("Costliest"), function->brief, function->name);
    add_place(facts, selection, tl_selection_get_symbol(selection), source_action);
    add_scope(facts, selection);
    tl_cost_facts_add(facts, selection, (TlPart){TL_PART_CLASS, .name = selection->class_name},
                      colour);
}

GtkWidget *tl_card_new_for_symbol(const TlSelection *selection, const char *source_action) {
    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    if (symbol == NULL)
        return NULL;

    GtkBox *facts = tl_facts_new();
    const gboolean is_class = symbol->kind == TL_SYMBOL_CLASS;
    if (selection->class_name != NULL && !is_class) {
        add_measured_class(facts, selection, source_action);
        return GTK_WIDGET(facts);
    }

    const gboolean has_function = selection->function != TL_NO_ID && !is_class;
    const TlColour colour = has_function
                                ? tl_legend_get_function_colour(selection->run, selection->function)
                                : (TlColour){0};
    /* A class's members matter more than its threads. */
    GtkBox *spread = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, gtk_box_get_spacing(facts)));
    add_identity(facts, selection, symbol, has_function ? &colour : NULL);
    add_place(facts, selection, symbol, source_action);
    tl_symbol_facts_add_calls(facts, selection, symbol);
    if (selection->costs != NULL && is_class)
        add_class_cost(facts, spread, selection, symbol);
    else if (selection->costs != NULL && has_function)
        add_function_cost(facts, selection, colour);
    else if (selection->costs != NULL && tl_symbol_is_callable(symbol))
        tl_facts_add_note(facts, _("It was not measured in this run."));
    tl_symbol_facts_add_relatives(facts, selection, symbol);
    gtk_widget_set_visible(GTK_WIDGET(spread),
                           gtk_widget_get_first_child(GTK_WIDGET(spread)) != NULL);
    gtk_box_append(facts, GTK_WIDGET(spread));
    return GTK_WIDGET(facts);
}

GtkWidget *tl_card_new_for_item(const TlSelection *selection, const char *source_action) {
    const TlTrace *trace = tl_run_get_trace(selection->run);
    g_autoptr(TlSelection) at_item = tl_selection_with_item(selection, selection->item);
    GtkBox *facts = tl_facts_new();

    tl_trace_facts_add_item(facts, tl_legend_get_shared(selection->run), selection->item);
    if (at_item->file != NULL)
        add_source(facts, at_item->file, at_item->line, source_action);
    tl_trace_facts_add_fields(facts, trace, selection->item);
    return GTK_WIDGET(facts);
}

GtkWidget *tl_card_new_for_range(const TlSelection *selection) {
    const TlTrace *trace = tl_run_get_trace(selection->run);
    GtkBox *facts = tl_facts_new();

    tl_facts_add_title(facts, _("Selected Time"), NULL);
    tl_trace_facts_add_range(facts, trace, tl_words_round_range(trace, selection->range));
    return GTK_WIDGET(facts);
}

static void add_number(GtkBox *facts, const char *name, gint64 number) {
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);
    tl_facts_add_pair(facts, name, text, NULL);
}

static char *dup_bindings(TlRun *run, TlLocationRange range) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GString *text = g_string_new(NULL);

    for (guint32 l = range.first; l < range.first + range.count; l++) {
        const char *binding = tl_run_get_location(run, l)->binding;
        if (binding != NULL && g_hash_table_add(seen, (gpointer)binding))
            g_string_append_printf(text, text->len > 0 ? "; %s" : "%s", binding);
    }
    return g_string_free(text, FALSE);
}

static void add_threads(GtkBox *facts, TlRun *run, TlLocationRange range) {
    const TlLocation *first = tl_run_get_location(run, range.first);
    const TlLocation *last = tl_run_get_location(run, range.first + range.count - 1);

    if (first->process == last->process) {
        g_autofree char *bindings = dup_bindings(run, range);
        tl_facts_add_pair(facts, _("Bound to"), bindings, _("The CPUs that it may run on"));
        tl_facts_add_pair(facts, _("Program"), first->program, NULL);
        tl_facts_add_pair(facts, _("Host"), first->host, NULL);
        add_number(facts, _("Process ID"), first->pid);
    }
    if (range.count == 1)
        add_number(facts, _("Thread ID"), first->tid);
    else
        add_number(facts, _("Threads"), range.count);
}

GtkWidget *tl_card_new_for_locations(const TlSelection *selection) {
    g_autofree char *name = tl_card_dup_locations_name(selection->costs);
    GtkBox *facts = tl_facts_new();
    const gboolean is_trace = tl_run_get_trace(selection->run) != NULL;
    g_autofree char *title = g_strdup_printf(is_trace ? _("Profile of %s") : "%s", name);

    tl_facts_add_title(facts, title, NULL);
    if (!is_trace)
        add_threads(facts, selection->run, selection->costs->locations);
    tl_cost_facts_add_totals(facts, selection->costs);
    return GTK_WIDGET(facts);
}

static void add_problems(GtkBox *facts, TlRun *run) {
    const char *const *problems = tl_run_get_problems(run);
    const guint count = problems != NULL ? g_strv_length((char **)problems) : 0;

    if (tl_run_is_incomplete(run) && count == 0)
        tl_facts_add_warning(facts, _("This run is incomplete."));
    for (guint i = 0; i < MIN(count, MOST_PROBLEMS); i++)
        tl_facts_add_warning(facts, problems[i]);
    if (count > MOST_PROBLEMS) {
        g_autofree char *note =
            g_strdup_printf(_("“tautline-cli info” lists all %u problems."), count);
        tl_facts_add_note(facts, note);
    }
}

static void add_metadata(GtkBox *facts, const TlMetadata *entry) {
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) time = g_str_equal(entry->key, TL_META_STARTED)
                                    ? g_date_time_new_from_iso8601(entry->value, zone)
                                    : NULL;
    g_autoptr(GDateTime) local = time != NULL ? g_date_time_to_local(time) : NULL;
    g_autofree char *date = local != NULL ? g_date_time_format(local, "%F %T") : NULL;

    tl_facts_add_pair(facts, tl_metadata_get_label(entry), date != NULL ? date : entry->value,
                      NULL);
}

static void add_trace(GtkBox *facts, TlRun *run) {
    const TlTrace *trace = tl_run_get_trace(run);

    tl_facts_add_title(facts, tl_run_is_incomplete(run) ? _("Incomplete Trace") : _("Trace"), NULL);
    add_path_pair(facts, _("File"), tl_run_get_path(run));
    tl_trace_facts_add_range(facts, trace, tl_words_get_span(trace));
    tl_trace_facts_add_counts(facts, trace->facts->counts);
}

static void add_recording(GtkBox *facts, TlRun *run) {
    tl_facts_add_title(facts, tl_run_is_incomplete(run) ? _("Incomplete Run") : _("Run"), NULL);
    add_problems(facts, run);
    if (tl_run_get_duration(run) > 0) {
        g_autofree char *duration =
            tl_quantity_format(tl_run_get_duration(run), tl_run_get_time_unit(run));
        tl_facts_add_pair(facts, _("Duration"), duration, NULL);
    }
    if (tl_run_get_n_processes(run) > 1)
        add_number(facts, _("Processes"), tl_run_get_n_processes(run));
    add_number(facts, _("Threads"), tl_run_get_n_locations(run));
}

GtkWidget *tl_card_new_for_run(TlRun *run) {
    GtkBox *facts = tl_facts_new();
    guint n_entries = 0;
    const TlMetadata *entries = tl_run_get_metadata(run, &n_entries);

    if (tl_run_get_trace(run) != NULL)
        add_trace(facts, run);
    else
        add_recording(facts, run);
    for (guint i = 0; i < n_entries; i++)
        add_metadata(facts, &entries[i]);
    return GTK_WIDGET(facts);
}

static GtkWidget *new_for_file(const TlSelection *selection) {
    g_autofree char *name = g_filename_display_basename(selection->file);
    GtkBox *facts = tl_facts_new();

    tl_facts_add_title(facts, name, NULL);
    tl_facts_add_code(facts, selection->file);
    if (selection->costs != NULL &&
        tl_symbols_find_string(selection->costs->symbols, selection->file) != NULL) {
        add_scope(facts, selection);
        tl_cost_facts_add(facts, selection, (TlPart){TL_PART_FILE, .name = selection->file},
                          tl_palette_get_colour(selection->file));
    }
    return GTK_WIDGET(facts);
}

GtkWidget *tl_card_new(const TlTarget *target) {
    const TlSelection *selection = target->selection;

    if (target->subject == TL_SUBJECT_FUNCTION)
        return tl_card_new_for_symbol(selection, NULL);
    if (target->subject == TL_SUBJECT_ITEM)
        return tl_card_new_for_item(selection, NULL);
    if (target->subject == TL_SUBJECT_LOCATIONS)
        return tl_card_new_for_locations(selection);
    if (target->subject == TL_SUBJECT_FILE)
        return new_for_file(selection);
    return NULL;
}

GtkWidget *tl_card_new_popover(GtkWidget *card) {
    GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                       "max-content-height", CARD_HEIGHT, "child", card, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scrolled, NULL);

    gtk_widget_set_size_request(card, CARD_WIDTH, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(popover), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Information Card"), -1);
    return popover;
}

char *tl_card_dup_name(const TlTarget *target) {
    const TlSelection *selection = target->selection;
    const TlFunction *function = tl_selection_get_function(selection);

    if (target->subject == TL_SUBJECT_LOCATIONS)
        return tl_card_dup_locations_name(selection->costs);
    if (target->subject == TL_SUBJECT_FILE)
        return g_filename_display_name(selection->file);
    if (target->subject == TL_SUBJECT_ITEM)
        return g_utf8_make_valid(
            tl_trace_facts_get_name(tl_run_get_trace(selection->run), selection->item), -1);
    if (selection->class_name != NULL)
        return g_utf8_make_valid(selection->class_name, -1);
    if (function != NULL)
        return g_utf8_make_valid(function->name, -1);

    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    if (symbol == NULL)
        return g_strdup("");
    return tl_symbol_is_callable(symbol) ? tl_symbol_dup_title(symbol)
                                         : g_strdup(symbol->qualified);
}
