#include "tl-matrix-export.h"

#include "tl-dialogs.h"
#include "tl-export-file.h"

#include <glib/gi18n.h>

enum {
    PICTURE_WIDTH = 1200
};

typedef struct {
    TlMatrix *matrix;
    TlMeasure measure;
} Export;

static void export_free(gpointer data) {
    Export *self = data;

    tl_matrix_unref(self->matrix);
    g_free(self);
}

static gboolean write_matrix(gconstpointer job, const char *path, GError **error) {
    const Export *self = job;
    const TlMatrix *matrix = self->matrix;

    return tl_matrix_chart_write(matrix->run, (TlMatrixQuery){matrix->filter, matrix->part},
                                 self->measure, PICTURE_WIDTH, 0, path, error);
}

static void on_chosen(GtkWidget *view, const char *path, gpointer user_data) {
    const TlChart *chart = tl_matrix_view_get_chart(TL_MATRIX_VIEW(view));

    if (chart == NULL) {
        tl_dialog_show_error(view, _("Cannot Export"), _("The matrix has no links any more."));
        return;
    }

    Export *self = g_new(Export, 1);
    *self = (Export){tl_matrix_ref(tl_matrix_chart_get_matrix(chart)),
                     tl_matrix_chart_get_measure(chart)};
    tl_export_file(view, path, write_matrix, self, export_free);
}

void tl_matrix_export(TlMatrixView *view, const char *extension) {
    g_autofree char *name = g_strdup_printf(_("matrix.%s"), extension);

    tl_dialog_choose_file(GTK_WIDGET(view), GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Matrix"), name,
                          on_chosen, NULL);
}
