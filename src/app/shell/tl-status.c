#include "tl-status.h"

#include "tl-config.h"

#include <glib/gi18n.h>

struct _TlStatus {
    AdwBin parent_instance;

    GtkImage *icon;
    GtkLabel *label;
    GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(TlStatus, tl_status, ADW_TYPE_BIN)

static void show(TlStatus *self, const char *icon_name, const char *style, const char *text) {
    gtk_image_set_from_icon_name(self->icon, icon_name);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){style, NULL});
    gtk_label_set_text(self->label, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), text);
}

static char *describe(const TlProgress *progress) {
    if (progress->cancelled)
        return g_strdup(_("Cancelling…"));
    if (progress->phase == TL_PHASE_SAVING)
        return g_strdup(_("Saving…"));

    const char *activity = progress->phase == TL_PHASE_BUILDING ? _("Building…") : _("Running…");
    if (progress->seconds == 0)
        return g_strdup(activity);
    return g_strdup_printf("%s %d:%02d", activity, progress->seconds / 60, progress->seconds % 60);
}

void tl_status_show_progress(TlStatus *self, const TlProgress *progress) {
    g_autofree char *text = describe(progress);
    const gboolean is_running = progress->phase == TL_PHASE_RUNNING;

    show(self, is_running ? "media-record-symbolic" : "tl-build-symbolic", "accent", text);
    gtk_widget_set_visible(GTK_WIDGET(self->bar), !is_running && progress->percent >= 0);
    gtk_progress_bar_set_fraction(self->bar, progress->percent / 100.0);
}

void tl_status_show_verdict(TlStatus *self, TlVerdict verdict, const char *text) {
    static const char *const looks[][2] = {
        [TL_VERDICT_NEUTRAL] = {"process-stop-symbolic", "dim-label"},
        [TL_VERDICT_DONE] = {"object-select-symbolic", "success"},
        [TL_VERDICT_FAILED] = {"dialog-warning-symbolic", "error"},
    };

    show(self, looks[verdict][0], looks[verdict][1], text);
    gtk_widget_set_visible(GTK_WIDGET(self->bar), FALSE);
}

static void tl_status_class_init(TlStatusClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_css_name(widget_class, "status");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/status.ui");
    gtk_widget_class_bind_template_child(widget_class, TlStatus, icon);
    gtk_widget_class_bind_template_child(widget_class, TlStatus, label);
    gtk_widget_class_bind_template_child(widget_class, TlStatus, bar);
}

static void tl_status_init(TlStatus *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
