#include "tl-paje-outlet.h"

#include "tl-paje-grammar.h"

enum {
    TEXT_BLOCK_SIZE = 1024
};

static const char *clean(TlPajeOutlet *self, const char *text) {
    if (strpbrk(text, "\"\r\n") == NULL)
        return text;
    return tlpaje_clean_text(g_string_chunk_insert(self->texts, text));
}

/* For a name that would mean something else to a reader. */
static const char *add_mark(TlPajeOutlet *self, const char *name) {
    g_autofree char *marked = g_strconcat(name, "_", NULL);
    return g_string_chunk_insert(self->texts, marked);
}

const char *tl_paje_outlet_get_name(TlPajeOutlet *self, TlText name) {
    const char *text = clean(self, tl_trace_get_text(self->trace, name));
    const gboolean is_like_alias =
        text[0] == '^' && text[1 + strspn(text + 1, "0123456789")] == '\0';

    return is_like_alias ? add_mark(self, text) : text;
}

static const TlpajeColor *unpack_colour(TlPackedColour packed, TlpajeColor *colour) {
    *colour = (TlpajeColor){(packed >> 24) / 255.0, (packed >> 16 & 0xff) / 255.0,
                            (packed >> 8 & 0xff) / 255.0};
    return packed != 0 ? colour : NULL;
}

static TlpajeType *define_type(TlPajeOutlet *self, const TlTraceType *type, TlpajeType *parent,
                               guint32 from, guint32 to) {
    const char *name = tl_paje_outlet_get_name(self, type->name);
    TlpajeColor colour;

    switch (type->kind) {
    case TL_KIND_STATE:
        return tlpaje_define_state_type(parent, name);
    case TL_KIND_EVENT:
        return tlpaje_define_event_type(parent, name, unpack_colour(type->colour, &colour));
    case TL_KIND_VARIABLE:
        return tlpaje_define_variable_type(parent, name, unpack_colour(type->colour, &colour));
    case TL_KIND_LINK:
        return tlpaje_define_link_type(parent, name, self->types->pdata[from],
                                       self->types->pdata[to]);
    default:
        return tlpaje_define_container_type(parent,
                                            g_str_equal(name, "0") ? add_mark(self, name) : name);
    }
}

guint32 tl_paje_outlet_place_type(TlPajeOutlet *self, guint32 type, guint32 parent, guint32 from,
                                  guint32 to) {
    const TlTraceType *given = &self->trace->types[type];
    guint32 ends = 0;

    /* Entries under TL_NO_ID number the pairs of ends. */
    if (given->kind == TL_KIND_LINK)
        ends = tl_id_table_intern(self->type_ids, TL_NO_ID, from, to, self->types->len);

    const guint32 id = tl_id_table_intern(self->type_ids, type, parent, ends, self->types->len);
    if (id == self->types->len)
        g_ptr_array_add(self->types,
                        define_type(self, given, self->types->pdata[parent], from, to));
    return id;
}

const TlpajeValue *tl_paje_outlet_get_value(TlPajeOutlet *self, guint32 placed_type,
                                            guint32 value) {
    const guint32 id =
        tl_id_table_intern(self->value_ids, placed_type, value, 0, self->values->len);
    const TlTraceValue *given = &self->trace->values[value];
    TlpajeColor colour;

    if (id == self->values->len)
        g_ptr_array_add(self->values,
                        tlpaje_define_value(self->types->pdata[placed_type],
                                            tl_paje_outlet_get_name(self, given->name),
                                            unpack_colour(given->colour, &colour)));
    return self->values->pdata[id];
}

void tl_paje_outlet_init(TlPajeOutlet *self, const TlTrace *trace, TlpajeWriter *writer) {
    g_autofree guint32 *placed = g_new0(guint32, trace->facts->n_types);

    *self = (TlPajeOutlet){
        .trace = trace,
        .writer = writer,
        .types = g_ptr_array_new(),
        .values = g_ptr_array_new(),
        .type_ids = tl_id_table_new(),
        .value_ids = tl_id_table_new(),
        .fields = g_array_new(FALSE, FALSE, sizeof(TlpajeField)),
        .texts = g_string_chunk_new(TEXT_BLOCK_SIZE),
    };
    g_ptr_array_add(self->types, tlpaje_root_type(writer));
    for (guint32 t = TL_TRACE_ROOT + 1; t < trace->facts->n_types; t++) {
        const TlTraceType *type = &trace->types[t];
        placed[t] =
            tl_paje_outlet_place_type(self, t, placed[type->parent],
                                      type->from_type != TL_NO_ID ? placed[type->from_type] : 0,
                                      type->to_type != TL_NO_ID ? placed[type->to_type] : 0);
    }
    for (guint32 v = 0; v < trace->facts->n_values; v++)
        if (trace->values[v].is_declared || trace->values[v].count > 0)
            tl_paje_outlet_get_value(self, placed[trace->values[v].type], v);
}

void tl_paje_outlet_clear(TlPajeOutlet *self) {
    g_ptr_array_unref(self->types);
    g_ptr_array_unref(self->values);
    tl_id_table_free(self->type_ids);
    tl_id_table_free(self->value_ids);
    g_array_unref(self->fields);
    g_string_chunk_free(self->texts);
}

/* A number keeps its type if it would be written as it was read. */
static TlpajeField make_field(TlPajeOutlet *self, const TlNote *note) {
    const char *name = tl_paje_outlet_get_name(self, note->field->name);
    const char *digits = note->text + (*note->text == '-');
    gint64 number;

    if (note->field->role == TL_ROLE_FILE || note->field->role == TL_ROLE_LINE)
        name = note->field->role == TL_ROLE_FILE ? "File" : "Line";
    else if (tl_paje_grammar_is_standard_field(name))
        name = add_mark(self, name);
    if (note->field->type == TL_FIELD_INT && g_ascii_isdigit(*digits) &&
        (*digits != '0' || note->text[1] == '\0') &&
        g_ascii_string_to_signed(note->text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return tlpaje_int(name, number);
    return tlpaje_string(name, clean(self, note->text));
}

const TlpajeField *tl_paje_outlet_get_fields(TlPajeOutlet *self, TlNotes notes, gsize *count) {
    for (TlNote note = {0}; notes != 0 && tl_trace_next_note(self->trace, notes, &note);) {
        if (note.field->role != TL_ROLE_KEY) {
            const TlpajeField field = make_field(self, &note);
            g_array_append_val(self->fields, field);
        }
    }
    *count = self->fields->len;
    return (const TlpajeField *)self->fields->data;
}

void tl_paje_outlet_end_event(TlPajeOutlet *self) {
    if (self->fields->len > 0)
        g_array_set_size(self->fields, 0);
    g_string_chunk_clear(self->texts);
}
