#include "tl-references-tool.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-gestures.h"
#include "tl-list.h"
#include "tl-references.h"

#include <glib/gi18n.h>

/* A file's heading, or one of its references. */
typedef struct {
    const TlReferenceFile *file;
    const TlReference *reference;
} Row;

struct _TlReferencesTool {
    TlTool parent_instance;

    GtkLabel *name;
    GtkLabel *summary;
    GtkSpinner *spinner;
    TlList *list;

    TlSymbolId id;
    TlReferences *references; /* NULL before the first answer */
    GArray *rows;
    GHashTable *folded; /* paths */
    GCancellable *search;
};

typedef struct {
    TlIndex *index;
    TlSymbolId id;
    TlReferences *references;
} Job;

G_DEFINE_FINAL_TYPE(TlReferencesTool, tl_references_tool, TL_TYPE_TOOL)

static const Row *get_row(const TlReferencesTool *self, guint position) {
    return position < self->rows->len ? &g_array_index(self->rows, Row, position) : NULL;
}

static TlListLine new_heading(const TlReferencesTool *self, const TlReferenceFile *file) {
    const TlSymbol *symbol = tl_index_find_file(self->references->index, file->path);

    return (TlListLine){
        .style = TL_LINE_HEADING,
        .badge = g_strdup(g_hash_table_contains(self->folded, file->path) ? "▸" : "▾"),
        .name = g_strdup(symbol != NULL ? symbol->qualified : file->path),
        .detail = g_strdup_printf("%u", file->count),
        .needs_detail = TRUE,
        .note = file->has_changed ? g_strdup(_("changed since it was indexed")) : NULL,
        .tooltip = g_filename_display_name(file->path),
    };
}

static char *dup_role(const TlReferencesTool *self, const TlReference *reference) {
    const char *const roles[] = {
        [TL_OCCURS_AS_DEFINITION] = _("definition"),
        [TL_OCCURS_AS_DECLARATION] = _("declaration"),
        [TL_OCCURS_AS_CALL] = _("call"),
        [TL_OCCURS_AS_USE] = _("use"),
    };
    const TlSymbol *base =
        reference->through != NULL
            ? tl_index_get_symbol(self->references->index, reference->through->parent)
            : NULL;

    return base != NULL ? g_strdup_printf(_("call via %s"), base->name)
                        : g_strdup(roles[reference->place.role]);
}

static TlListLine new_line(guint position, gpointer data) {
    const TlReferencesTool *self = data;
    const Row *row = get_row(self, position);
    const TlReference *reference = row->reference;
    if (reference == NULL)
        return new_heading(self, row->file);

    const TlSymbol *within = tl_index_get_symbol(self->references->index, reference->place.within);
    g_autofree char *role = dup_role(self, reference);
    return (TlListLine){
        .style = TL_LINE_CODE,
        .badge = g_strdup_printf("%u", reference->place.line),
        .name = g_strdup(reference->text),
        .mark_start = reference->mark_start,
        .mark_end = reference->mark_end,
        .note = within != NULL && within->id != self->id
                    ? g_strdup_printf(_("%s · %s"), within->qualified, role)
                    : g_strdup(role),
        .needs_note = TRUE,
    };
}

static void lay_out(TlReferencesTool *self) {
    const GArray *files = self->references->files;

    g_array_set_size(self->rows, 0);
    for (guint f = 0; f < files->len; f++) {
        Row row = {&g_array_index(files, TlReferenceFile, f)};
        const guint count =
            g_hash_table_contains(self->folded, row.file->path) ? 0 : row.file->count;

        g_array_append_val(self->rows, row);
        for (guint i = 0; i < count; i++) {
            row.reference = &row.file->references[i];
            g_array_append_val(self->rows, row);
        }
    }
    tl_list_refill(self->list, self->rows->len, 0);
}

static char *dup_summary(const TlReferences *references) {
    const guint *counts = references->counts;
    const guint n_files = references->files->len;
    g_auto(GStrv) parts = g_new0(char *, G_N_ELEMENTS(references->counts) + 1);
    char **next = parts;
    guint n = 0;

    if ((n = counts[TL_OCCURS_AS_DEFINITION]) > 0)
        *next++ = g_strdup_printf(ngettext("%u definition", "%u definitions", n), n);
    if ((n = counts[TL_OCCURS_AS_DECLARATION]) > 0)
        *next++ = g_strdup_printf(ngettext("%u declaration", "%u declarations", n), n);
    if ((n = counts[TL_OCCURS_AS_CALL]) > 0)
        *next++ = g_strdup_printf(ngettext("%u call", "%u calls", n), n);
    if ((n = counts[TL_OCCURS_AS_USE]) > 0)
        *next++ = g_strdup_printf(ngettext("%u use", "%u uses", n), n);

    g_autofree char *list = g_strjoinv(", ", parts);
    return n_files > 0 ? g_strdup_printf(ngettext("%s in %u file", "%s in %u files", n_files), list,
                                         n_files)
                       : g_strdup("");
}

static void compute(gpointer data) {
    Job *job = data;
    job->references = tl_references_new(job->index, job->id, g_cancellable_get_current());
}

static void apply(gpointer data, gpointer owner) {
    TlReferencesTool *self = owner;
    Job *job = data;
    g_autofree char *summary = dup_summary(job->references);
    g_autoptr(TlReferences) old = self->references;

    self->references = g_steal_pointer(&job->references);
    gtk_spinner_stop(self->spinner);
    gtk_label_set_text(self->name, self->references->name);
    gtk_label_set_text(self->summary, summary);
    tl_list_set_placeholder(self->list, _("The index has no reference to it."));
    lay_out(self);
    if (old == NULL && gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL)
        tl_list_take_focus(self->list);
}

static void free_job(gpointer data) {
    Job *job = data;

    g_clear_pointer(&job->references, tl_references_free);
    tl_index_unref(job->index);
    g_free(job);
}

static void search(TlReferencesTool *self) {
    static const TlBackgroundWork work = {compute, apply, free_job};
    const Job job = {tl_index_ref(tl_code_get_index(tl_tool_get_selection(TL_TOOL(self))->code)),
                     self->id};

    gtk_spinner_start(self->spinner);
    tl_background_start(&self->search, &work, g_memdup2(&job, sizeof job), self);
}

void tl_references_tool_find(TlReferencesTool *self, TlSymbolId id) {
    self->id = id;
    g_hash_table_remove_all(self->folded);
    g_array_set_size(self->rows, 0);
    tl_list_set_placeholder(self->list, "");
    tl_list_refill(self->list, 0, 0);
    gtk_widget_grab_focus(tl_list_get_view(self->list));
    g_clear_pointer(&self->references, tl_references_free);
    search(self);
}

static void tl_references_tool_update(TlTool *tool, const TlSelection *selection,
                                      TlSelectedParts changed) {
    TlReferencesTool *self = TL_REFERENCES_TOOL(tool);

    if (self->id != 0 && (changed & TL_SELECTED_CODE))
        search(self);
}

static TlTarget aim_at_item(GtkListItem *item, gpointer data) {
    const Row *row = get_row(data, gtk_list_item_get_position(item));
    if (row == NULL || row->reference == NULL)
        return (TlTarget){0};

    TlSelection *shown = tl_tool_get_selection(data);
    const TlReference *reference = row->reference;
    const TlSymbol *within = tl_code_get_symbol(shown->code, reference->place.within);
    g_autoptr(TlSelection) around =
        within != NULL ? tl_selection_with_symbol(shown, within) : tl_selection_ref(shown);
    g_autofree char *name = g_strndup(reference->text + reference->mark_start,
                                      reference->mark_end - reference->mark_start);
    const TlSpot spot = {TL_SPOT_IN_INDEXED_TEXT, reference->place.line, reference->place.column,
                         g_utf8_strlen(name, -1), *name != '\0' ? name : NULL};

    return (TlTarget){tl_selection_with_spot(around, row->file->path, &spot),
                      within != NULL ? TL_SUBJECT_FUNCTION : TL_SUBJECT_FILE};
}

/* The gestures take references, so only headings get here. */
static void toggle_file(TlReferencesTool *self, guint position) {
    const Row *row = get_row(self, position);

    if (row == NULL || row->reference != NULL)
        return;
    if (!g_hash_table_remove(self->folded, row->file->path))
        g_hash_table_add(self->folded, g_strdup(row->file->path));
    lay_out(self);
}

static void tl_references_tool_dispose(GObject *object) {
    tl_background_cancel(&TL_REFERENCES_TOOL(object)->search);
    G_OBJECT_CLASS(tl_references_tool_parent_class)->dispose(object);
}

static void tl_references_tool_finalize(GObject *object) {
    TlReferencesTool *self = TL_REFERENCES_TOOL(object);

    g_clear_pointer(&self->references, tl_references_free);
    g_array_unref(self->rows);
    g_hash_table_unref(self->folded);
    G_OBJECT_CLASS(tl_references_tool_parent_class)->finalize(object);
}

static void tl_references_tool_class_init(TlReferencesToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_references_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_references_tool_finalize;
    TL_TOOL_CLASS(klass)->update = tl_references_tool_update;
    g_type_ensure(TL_TYPE_LIST);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/references-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlReferencesTool, name);
    gtk_widget_class_bind_template_child(widget_class, TlReferencesTool, summary);
    gtk_widget_class_bind_template_child(widget_class, TlReferencesTool, spinner);
    gtk_widget_class_bind_template_child(widget_class, TlReferencesTool, list);
}

static void tl_references_tool_init(TlReferencesTool *self) {
    static const TlGestures gestures = {.of_item = aim_at_item};

    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_list_set_source(self->list, _("References"), new_line, self);
    tl_list_set_placeholder(self->list, _("Choose Find All References in the menu of a name."));
    tl_gestures_attach(tl_list_get_view(self->list), TL_TOOL(self), &gestures, self);
    g_signal_connect_swapped(tl_list_get_view(self->list), "activate", G_CALLBACK(toggle_file),
                             self);
}

GtkWidget *tl_references_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_REFERENCES_TOOL, "bus", bus, NULL);
}
