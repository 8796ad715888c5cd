#include "tl-container-picker.h"

#include "tl-config.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>

enum {
    INDENT = 18,
    DEEPEST_INDENT = 10
};

typedef struct {
    guint32 container;
    guint32 depth;
    guint32 end;        /* the entry after its descendants */
    gboolean is_ticked; /* of a leaf */
    guint32 n_leaves;
    guint32 n_ticked; /* of its leaves */
} Entry;

struct _TlContainerPicker {
    GtkBox parent_instance;

    GtkEditable *search;
    GtkNoSelection *rows;
    GtkLabel *summary;

    TlRun *run;
    Entry *entries; /* in preorder, from the root */
    GArray *listed; /* by row, the index of its entry */
    GHashTable *bound_items;
    gboolean is_showing;
};

G_DEFINE_FINAL_TYPE(TlContainerPicker, tl_container_picker, GTK_TYPE_BOX)

static Entry *get_listed(const TlContainerPicker *self, guint position) {
    return &self->entries[g_array_index(self->listed, guint32, position)];
}

static gboolean is_whole(const Entry *entry) {
    return entry->n_ticked == entry->n_leaves;
}

static void show_tick(TlContainerPicker *self, GtkListItem *item) {
    const Entry *entry = get_listed(self, gtk_list_item_get_position(item));

    self->is_showing = TRUE;
    g_object_set(gtk_list_item_get_child(item), "active", is_whole(entry), "inconsistent",
                 entry->n_ticked > 0 && !is_whole(entry), NULL);
    self->is_showing = FALSE;
}

static void count_ticks(TlContainerPicker *self) {
    Entry *entries = self->entries;
    guint32 n_kept = 0;

    for (guint32 e = entries->end; e-- > 0;) {
        Entry *entry = &entries[e];
        entry->n_leaves = entry->end == e + 1;
        entry->n_ticked = entry->n_leaves && entry->is_ticked;
        for (guint32 child = e + 1; child < entry->end; child = entries[child].end) {
            entry->n_leaves += entries[child].n_leaves;
            entry->n_ticked += entries[child].n_ticked;
        }
        n_kept += e > 0 && entry->n_ticked > 0;
    }

    g_autofree char *text = g_strdup_printf(_("%'u of %'u"), n_kept, entries->end - 1);
    GHashTableIter iter;
    gpointer item;
    gtk_label_set_text(self->summary, text);
    for (g_hash_table_iter_init(&iter, self->bound_items);
         g_hash_table_iter_next(&iter, &item, NULL);)
        show_tick(self, item);
}

static void set_tick(const TlContainerPicker *self, Entry *entry, gboolean is_ticked) {
    for (const Entry *end = self->entries + entry->end; entry < end; entry++)
        entry->is_ticked = is_ticked;
}

static void toggle_position(TlContainerPicker *self, guint position) {
    Entry *entry = get_listed(self, position);

    set_tick(self, entry, !is_whole(entry));
    count_ticks(self);
}

static void on_toggled(GtkWidget *button, GtkListItem *item) {
    TlContainerPicker *self =
        TL_CONTAINER_PICKER(gtk_widget_get_ancestor(button, TL_TYPE_CONTAINER_PICKER));

    if (self != NULL && !self->is_showing)
        toggle_position(self, gtk_list_item_get_position(item));
}

static void set_up_item(TlContainerPicker *self, GtkListItem *item) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "focusable", FALSE, NULL);

    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), item);
    gtk_list_item_set_child(item, button);
}

static void bind_item(TlContainerPicker *self, GtkListItem *item) {
    const Entry *entry = get_listed(self, gtk_list_item_get_position(item));
    GtkWidget *button = gtk_list_item_get_child(item);
    g_autofree char *name = g_utf8_make_valid(
        tl_words_get_container(tl_run_get_trace(self->run), entry->container), -1);

    gtk_label_set_text(GTK_LABEL(gtk_check_button_get_child(GTK_CHECK_BUTTON(button))), name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_widget_set_margin_start(button, INDENT * (int)MIN(entry->depth - 1, DEEPEST_INDENT));
    g_hash_table_add(self->bound_items, item);
    show_tick(self, item);
}

static void unbind_item(TlContainerPicker *self, GtkListItem *item) {
    g_hash_table_remove(self->bound_items, item);
}

static void list_matches(TlContainerPicker *self) {
    const TlTrace *trace = tl_run_get_trace(self->run);
    const char *wanted = gtk_editable_get_text(self->search);
    /* The rows need only their number: `listed` says what each is. */
    g_autoptr(GtkStringList) model = gtk_string_list_new(NULL);

    gtk_no_selection_set_model(self->rows, NULL);
    g_array_set_size(self->listed, 0);
    for (guint32 e = 1; e < self->entries->end; e++) {
        if (strcasestr(tl_words_get_container(trace, self->entries[e].container), wanted) != NULL) {
            g_array_append_val(self->listed, e);
            gtk_string_list_append(model, "");
        }
    }
    gtk_no_selection_set_model(self->rows, G_LIST_MODEL(model));
}

static void tick_listed(GtkWidget *widget, const char *action, GVariant *is_ticked) {
    TlContainerPicker *self = TL_CONTAINER_PICKER(widget);

    /* The field reports its changes only after a pause. */
    list_matches(self);
    for (guint position = 0; position < self->listed->len; position++)
        set_tick(self, get_listed(self, position), g_variant_get_boolean(is_ticked));
    count_ticks(self);
}

void tl_container_picker_fill(TlContainerPicker *self, TlRun *run) {
    const TlTrace *trace = tl_run_get_trace(run);
    const TlContainer *containers = trace->containers;
    g_autofree guint32 *depths = g_new0(guint32, trace->facts->n_containers);
    guint32 e = 0;

    self->run = g_object_ref(run);
    self->entries = g_new(Entry, trace->facts->n_containers);
    for (guint32 id = TL_TRACE_ROOT; id != TL_NO_ID;
         id = tl_trace_next_container(containers, id), e++) {
        depths[id] = id != TL_TRACE_ROOT ? depths[containers[id].parent] + 1 : 0;
        self->entries[e] = (Entry){id, depths[id], e + containers[id].n_within, TRUE};
    }
    count_ticks(self);
    list_matches(self);
}

GArray *tl_container_picker_list(TlContainerPicker *self) {
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint32 e = 0; e < self->entries->end;) {
        const Entry *entry = &self->entries[e];
        if (is_whole(entry))
            g_array_append_val(ids, entry->container);
        e = is_whole(entry) ? entry->end : e + 1;
    }
    return ids;
}

static void tl_container_picker_finalize(GObject *object) {
    TlContainerPicker *self = TL_CONTAINER_PICKER(object);

    g_hash_table_unref(self->bound_items);
    g_array_unref(self->listed);
    g_free(self->entries);
    g_clear_object(&self->run);
    G_OBJECT_CLASS(tl_container_picker_parent_class)->finalize(object);
}

static void tl_container_picker_class_init(TlContainerPickerClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_container_picker_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/container-picker.ui");
    gtk_widget_class_bind_template_child(widget_class, TlContainerPicker, search);
    gtk_widget_class_bind_template_child(widget_class, TlContainerPicker, rows);
    gtk_widget_class_bind_template_child(widget_class, TlContainerPicker, summary);
    gtk_widget_class_bind_template_callback(widget_class, list_matches);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, unbind_item);
    gtk_widget_class_bind_template_callback(widget_class, toggle_position);
    gtk_widget_class_install_action(widget_class, "picker.tick", "b", tick_listed);
}

static void tl_container_picker_init(TlContainerPicker *self) {
    self->listed = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->bound_items = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}
