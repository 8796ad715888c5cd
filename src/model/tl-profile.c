#include "tl-profile.h"

#include <glib/gi18n.h>
#include <math.h>

TlProfile *tl_profile_new(void) {
    return g_atomic_rc_box_new0(TlProfile);
}

TlProfile *tl_profile_ref(TlProfile *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_profile(gpointer data) {
    const TlProfile *self = data;
    for (guint m = 0; m < self->n_metrics; m++) {
        g_free(self->metrics[m].id);
        g_free(self->metrics[m].name);
        g_free(self->metrics[m].unit);
        g_free(self->metrics[m].values);
        g_free(self->metrics[m].beneath);
    }
    g_free(self->metrics);
    if (self->whole != NULL) {
        tl_profile_unref(self->whole);
        return;
    }
    g_free(self->nodes);
    g_free(self->cells);
    g_free(self->first_cell);
}

void tl_profile_unref(TlProfile *self) {
    g_atomic_rc_box_release_full(self, clear_profile);
}

const TlMetric *tl_profile_find_metric(const TlProfile *self, const char *id) {
    for (guint m = 0; m < self->n_metrics; m++)
        if (g_str_equal(self->metrics[m].id, id))
            return &self->metrics[m];
    return NULL;
}

static gboolean is_line(TlLineId line, const TlSymbols *symbols) {
    return line == TL_NO_ID || line < tl_symbols_get_n_lines(symbols);
}

static gboolean nodes_are_sound(const TlProfile *self, const TlSymbols *symbols) {
    const TlNode *nodes = self->nodes;

    if (self->n_nodes == 0 || nodes->parent != TL_NO_ID || nodes->function != TL_NO_ID ||
        nodes->call_line != TL_NO_ID || nodes->end != self->n_nodes)
        return FALSE;

    for (TlNodeId n = 1; n < self->n_nodes; n++) {
        TlNodeId open = n - 1;
        while (nodes[open].end <= n)
            open = nodes[open].parent;
        if (nodes[n].parent != open || nodes[n].end <= n || nodes[n].end > nodes[open].end ||
            nodes[n].function >= tl_symbols_get_n_functions(symbols) ||
            !is_line(nodes[n].call_line, symbols))
            return FALSE;
    }
    return TRUE;
}

static gboolean cells_are_sound(const TlProfile *self, const TlSymbols *symbols) {
    if (self->first_cell[0] != 0 || self->first_cell[self->n_locations] != self->n_cells)
        return FALSE;
    for (guint32 l = 0; l < self->n_locations; l++)
        if (self->first_cell[l] > self->first_cell[l + 1])
            return FALSE;

    for (guint32 c = 0; c < self->n_cells; c++) {
        const TlCell *cell = &self->cells[c];
        if (cell->node == TL_ROOT_NODE || cell->node >= self->n_nodes ||
            !is_line(cell->line, symbols))
            return FALSE;
        for (guint m = 0; m < self->n_metrics; m++)
            if (!isfinite(self->metrics[m].values[c]))
                return FALSE;
    }
    return TRUE;
}

gboolean tl_profile_is_sound(const TlProfile *self, const TlSymbols *symbols) {
    return self->n_metrics > 0 && nodes_are_sound(self, symbols) && cells_are_sound(self, symbols);
}

const char *tl_metric_get_label(const TlMetric *self) {
    /* Runs store names in English; those that we chose have translations. */
    return *self->name != '\0' ? _(self->name) : self->id;
}

gboolean tl_metric_is_estimate_at(const TlMetric *self, const TlNode *node) {
    if (self->accuracy == TL_ACCURACY_BY_NODE)
        return (node->flags & (TL_NODE_TIMED | TL_NODE_THROTTLED)) != TL_NODE_TIMED;
    return self->accuracy == TL_ACCURACY_ESTIMATE;
}
