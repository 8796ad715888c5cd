#include "tl-chart-host.h"

#include "tl-ink.h"

static void on_state_changed(GtkWidget *widget, GtkStateFlags before) {
    if ((before ^ gtk_widget_get_state_flags(widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE)
        gtk_widget_queue_draw(widget);
}

void tl_chart_host_prepare(GtkWidget *widget) {
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_signal_connect(widget, "state-flags-changed", G_CALLBACK(on_state_changed), NULL);
}

void tl_chart_host_fit(GtkWidget *widget, TlChart *chart) {
    tl_chart_set_font(chart, gtk_widget_get_pango_context(widget), NULL);
    chart->width = gtk_widget_get_width(widget);
    chart->height = gtk_widget_get_height(widget);
}

static TlColour find_colour(GtkWidget *widget, const char *name) {
    const GdkRGBA colour = tl_ink_find_colour(widget, name, 1);
    return (TlColour){colour.red, colour.green, colour.blue, colour.alpha};
}

TlChartColours tl_chart_host_get_colours(GtkWidget *widget) {
    return (TlChartColours){find_colour(widget, NULL), find_colour(widget, "view_bg_color"),
                            find_colour(widget, "accent_color")};
}

void tl_chart_host_dress(GtkWidget *widget, TlChart *chart) {
    chart->shows_focus = gtk_widget_has_visible_focus(widget);
    chart->colours = tl_chart_host_get_colours(widget);
}

static char *dup_description(const TlChart *chart, const TlMark *mark) {
    g_autofree char *text = chart->klass->describe(chart, mark);
    return g_utf8_make_valid(text, -1);
}

void tl_chart_host_announce_focus(GtkWidget *widget, const TlChart *chart) {
    g_autofree char *text = dup_description(chart, &chart->focus);

    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

GdkRectangle tl_chart_host_get_area(const TlMark *mark) {
    return (GdkRectangle){(int)mark->box.x, (int)mark->box.y, (int)mark->box.width + 1,
                          (int)mark->box.height + 1};
}

gboolean tl_chart_host_fill_tooltip(const TlChart *chart, const TlMark *mark, GtkTooltip *tooltip) {
    if (mark == NULL)
        return FALSE;

    g_autofree char *text = dup_description(chart, mark);
    const GdkRectangle area = tl_chart_host_get_area(mark);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

gboolean tl_chart_host_find_step(guint key, GdkModifierType state, TlStep *step) {
    static const guint keys[][2] = {
        [TL_STEP_LEFT] = {GDK_KEY_Left, GDK_KEY_KP_Left},
        [TL_STEP_RIGHT] = {GDK_KEY_Right, GDK_KEY_KP_Right},
        [TL_STEP_UP] = {GDK_KEY_Up, GDK_KEY_KP_Up},
        [TL_STEP_DOWN] = {GDK_KEY_Down, GDK_KEY_KP_Down},
    };

    if ((state & gtk_accelerator_get_default_mod_mask()) != 0)
        return FALSE;
    for (*step = 0; *step < G_N_ELEMENTS(keys); (*step)++)
        if (key == keys[*step][0] || key == keys[*step][1])
            return TRUE;
    return FALSE;
}
