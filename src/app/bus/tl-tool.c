#include "tl-tool.h"

typedef struct {
    TlBus *bus;
    TlSelection *shown; /* NULL until the first update */
    gboolean pinned;
    gboolean has_old_colours;
} TlToolPrivate;

enum {
    PROP_BUS = 1,
    PROP_PINNED,
    N_PROPERTIES
};
static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(TlTool, tl_tool, PANEL_TYPE_WIDGET)

static void show(TlTool *self, TlSelection *selection) {
    TlToolPrivate *priv = tl_tool_get_instance_private(self);
    g_autoptr(TlSelection) previous = priv->shown;
    const TlSelectedParts changed =
        (previous != NULL ? tl_selection_diff(previous, selection) : TL_SELECTED_ALL) |
        (priv->has_old_colours ? TL_SELECTED_COLOURS : 0);

    priv->has_old_colours = FALSE;
    priv->shown = tl_selection_ref(selection);
    if (changed != 0)
        TL_TOOL_GET_CLASS(self)->update(self, selection, changed);
}

static void follow_bus(TlTool *self) {
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        show(self, tl_tool_get_selection(self));
}

/* GTK keeps what each child drew. */
static void redraw(GtkWidget *widget) {
    gtk_widget_queue_draw(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        redraw(child);
}

static void on_recoloured(TlTool *self) {
    TlToolPrivate *priv = tl_tool_get_instance_private(self);

    priv->has_old_colours = TRUE;
    follow_bus(self);
    redraw(GTK_WIDGET(self));
}

static void tl_tool_map(GtkWidget *widget) {
    GTK_WIDGET_CLASS(tl_tool_parent_class)->map(widget);
    follow_bus(TL_TOOL(widget));
}

static void tl_tool_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    if (id == PROP_BUS)
        g_value_set_object(value, tl_tool_get_bus(TL_TOOL(object)));
    else
        g_value_set_boolean(value, tl_tool_get_pinned(TL_TOOL(object)));
}

static void tl_tool_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
    TlTool *self = TL_TOOL(object);
    TlToolPrivate *priv = tl_tool_get_instance_private(self);

    if (id == PROP_PINNED) {
        tl_tool_set_pinned(self, g_value_get_boolean(value));
        return;
    }
    priv->bus = g_value_dup_object(value);
    g_signal_connect_object(priv->bus, "changed", G_CALLBACK(follow_bus), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(priv->bus, "recoloured", G_CALLBACK(on_recoloured), self,
                            G_CONNECT_SWAPPED);
}

static void tl_tool_finalize(GObject *object) {
    TlToolPrivate *priv = tl_tool_get_instance_private(TL_TOOL(object));

    g_clear_pointer(&priv->shown, tl_selection_unref);
    g_clear_object(&priv->bus);
    G_OBJECT_CLASS(tl_tool_parent_class)->finalize(object);
}

static void tl_tool_class_init(TlToolClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);

    object_class->get_property = tl_tool_get_property;
    object_class->set_property = tl_tool_set_property;
    object_class->finalize = tl_tool_finalize;
    GTK_WIDGET_CLASS(klass)->map = tl_tool_map;

    properties[PROP_BUS] =
        g_param_spec_object("bus", NULL, NULL, TL_TYPE_BUS,
                            G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS);
    properties[PROP_PINNED] =
        g_param_spec_boolean("pinned", NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);
}

static void tl_tool_init(TlTool *self) {
}

TlBus *tl_tool_get_bus(TlTool *self) {
    const TlToolPrivate *priv = tl_tool_get_instance_private(self);
    return priv->bus;
}

TlSelection *tl_tool_get_selection(TlTool *self) {
    const TlToolPrivate *priv = tl_tool_get_instance_private(self);
    return priv->pinned && priv->shown != NULL ? priv->shown : tl_bus_get_selection(priv->bus);
}

void tl_tool_publish(TlTool *self, TlSelection *selection) {
    const TlToolPrivate *priv = tl_tool_get_instance_private(self);

    if (!priv->pinned) {
        tl_bus_publish(priv->bus, selection);
        return;
    }

    g_autoptr(TlSelection) own = selection;
    const TlSelectedParts changed = tl_selection_diff(tl_tool_get_selection(self), own);
    show(self, own);
    if (!(changed & TL_SELECTED_COSTS))
        tl_bus_publish(priv->bus,
                       tl_selection_with_subject_of(tl_bus_get_selection(priv->bus), own));
}

void tl_tool_amend(TlTool *self, TlSelection *selection) {
    if (tl_tool_get_pinned(self))
        tl_tool_publish(self, selection);
    else
        tl_bus_amend(tl_tool_get_bus(self), selection);
}

gboolean tl_tool_get_pinned(TlTool *self) {
    const TlToolPrivate *priv = tl_tool_get_instance_private(self);
    return priv->pinned;
}

void tl_tool_set_pinned(TlTool *self, gboolean pinned) {
    TlToolPrivate *priv = tl_tool_get_instance_private(self);

    if (priv->pinned == !!pinned)
        return;
    priv->pinned = !!pinned;
    follow_bus(self);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PINNED]);
}
