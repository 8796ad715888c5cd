#include "tl-legend.h"

#include "tl-distinct.h"
#include "tl-files.h"

#define WHITE 0xffffffffU
#define SHARED_KEY "tl-legend"

/* An export reads colours on its own thread while the user may change them. */
static GMutex choosing;

static gboolean is_plain(TlLook look) {
    return look.colour == 0 && !look.is_hidden && look.height == 0;
}

static void append_name(GString *group, const TlTrace *trace, TlText name) {
    g_string_append_c(group, '/');
    g_string_append_uri_escaped(group, tl_trace_get_text(trace, name), " ", FALSE);
}

static void append_type(GString *group, const TlTrace *trace, guint32 type) {
    const guint32 parent = trace->types[type].parent;

    /* SimGrid, for one, has types of the same name in several kinds of container. */
    if (parent != TL_NO_ID)
        append_name(group, trace, trace->types[parent].name);
    append_name(group, trace, trace->types[type].name);
}

static const char *name_type(GString *group, const TlTrace *trace, guint32 type) {
    append_type(g_string_assign(group, "type "), trace, type);
    return group->str;
}

static const char *name_value(GString *group, const TlTrace *trace, guint32 value) {
    append_type(g_string_assign(group, "value "), trace, trace->values[value].type);
    append_name(group, trace, trace->values[value].name);
    return group->str;
}

static TlLook read_look(GKeyFile *keys, const char *group) {
    if (!g_key_file_has_group(keys, group))
        return (TlLook){0};

    g_autofree char *colour = g_key_file_get_value(keys, group, "colour", NULL);
    const int height = g_key_file_get_integer(keys, group, "height", NULL);
    return (TlLook){colour != NULL ? 0xff000000 | (TlPixel)g_ascii_strtoull(colour, NULL, 16) : 0,
                    g_key_file_get_boolean(keys, group, "hidden", NULL),
                    height != 0 ? CLAMP(height, TL_LOOK_LOWEST, TL_LOOK_TALLEST) : 0};
}

static void write_look(GKeyFile *keys, const char *group, TlLook look) {
    g_autofree char *colour = g_strdup_printf("%06x", look.colour & 0xffffff);

    if (look.colour != 0)
        g_key_file_set_value(keys, group, "colour", colour);
    if (look.is_hidden)
        g_key_file_set_boolean(keys, group, "hidden", TRUE);
    if (look.height != 0)
        g_key_file_set_integer(keys, group, "height", look.height);
}

static void load(TlLegend *self) {
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GString) group = g_string_new(NULL);

    if (!g_key_file_load_from_file(keys, self->file, G_KEY_FILE_NONE, NULL))
        return;
    for (guint32 t = 0; t < self->trace->facts->n_types; t++)
        self->types[t] = read_look(keys, name_type(group, self->trace, t));
    for (guint32 v = 0; v < self->trace->facts->n_values; v++)
        tl_legend_set_value(self, v, read_look(keys, name_value(group, self->trace, v)));
}

/* A function goes by the first of its values. */
static guint32 *new_values_of_functions(TlRun *run) {
    guint32 *values = g_new(guint32, tl_symbols_get_n_functions(tl_run_get_symbols(run)) + 1);

    for (guint32 v = tl_run_get_trace(run)->facts->n_values; v-- > 0;)
        if (tl_run_get_function_of_value(run, v) != TL_NO_ID)
            values[tl_run_get_function_of_value(run, v)] = v;
    return values;
}

TlLegend *tl_legend_new(TlRun *run, const char *trace_path) {
    const TlTrace *trace = tl_run_get_trace(run);
    TlLegend *self = g_atomic_rc_box_new(TlLegend);

    *self = (TlLegend){.trace = trace,
                       .types = g_new0(TlLook, trace->facts->n_types),
                       .values = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .distinct = tl_distinct_new_colours(trace),
                       .value_of_function = new_values_of_functions(run),
                       .pixels = g_new0(TlPixel, trace->facts->n_values + 1)};
    if (trace_path != NULL) {
        g_autofree char *real = tl_files_dup_real_path(trace_path);
        g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real, -1);
        self->file = g_build_filename(g_get_user_state_dir(), "tautline", "legends", name, NULL);
        load(self);
    }
    return self;
}

TlLegend *tl_legend_get_shared(TlRun *run) {
    static GMutex making;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&making);
    TlLegend *self = g_object_get_data(G_OBJECT(run), SHARED_KEY);

    if (self == NULL) {
        self = tl_legend_new(run, tl_run_get_path(run));
        g_object_set_data_full(G_OBJECT(run), SHARED_KEY, self, (GDestroyNotify)tl_legend_unref);
    }
    return self;
}

TlLegend *tl_legend_ref(TlLegend *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_legend(gpointer data) {
    TlLegend *self = data;

    g_hash_table_unref(self->values);
    g_hash_table_unref(self->distinct);
    g_free(self->value_of_function);
    g_free(self->heights);
    g_free(self->pixels);
    g_free(self->types);
    g_free(self->file);
}

void tl_legend_unref(TlLegend *self) {
    g_atomic_rc_box_release_full(self, clear_legend);
}

gboolean tl_legend_save(const TlLegend *self, GError **error) {
    if (self->file == NULL)
        return TRUE;

    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GString) group = g_string_new(NULL);
    GHashTableIter values;
    gpointer id;
    gpointer look;

    for (guint32 t = 0; t < self->trace->facts->n_types; t++)
        write_look(keys, name_type(group, self->trace, t), self->types[t]);
    g_hash_table_iter_init(&values, self->values);
    while (g_hash_table_iter_next(&values, &id, &look))
        write_look(keys, name_value(group, self->trace, GPOINTER_TO_UINT(id)), *(TlLook *)look);

    g_autofree char *text = g_key_file_to_data(keys, NULL, NULL);
    g_autofree char *folder = g_path_get_dirname(self->file);
    if (*text == '\0')
        return tl_files_remove(self->file, error);
    return tl_files_make_folder(folder, error) && tl_files_write(self->file, text, -1, error);
}

TlLook tl_legend_get_value(const TlLegend *self, guint32 value) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);
    const TlLook *look = g_hash_table_lookup(self->values, GUINT_TO_POINTER(value));
    return look != NULL ? *look : (TlLook){0};
}

void tl_legend_set_value(TlLegend *self, guint32 value, TlLook look) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    look.height = look.height < TL_LOOK_WHOLE ? look.height : 0;
    if (look.height != 0 && self->heights == NULL)
        self->heights = g_new0(guint8, self->trace->facts->n_values);
    if (self->heights != NULL)
        self->heights[value] = look.height;
    if (is_plain(look))
        g_hash_table_remove(self->values, GUINT_TO_POINTER(value));
    else
        g_hash_table_insert(self->values, GUINT_TO_POINTER(value), g_memdup2(&look, sizeof look));
    self->pixels[value] = 0;
}

void tl_legend_set_value_colour(TlLegend *self, guint32 value, TlPixel colour) {
    const TlTrace *trace = self->trace;
    const char *name = tl_trace_get_text(trace, trace->values[value].name);
    const TlKind kind = trace->types[trace->values[value].type].kind;

    for (guint32 v = 0; v < trace->facts->n_values; v++) {
        const gboolean is_namesake =
            kind == TL_KIND_STATE && trace->types[trace->values[v].type].kind == kind &&
            g_str_equal(tl_trace_get_text(trace, trace->values[v].name), name);

        if (v == value || is_namesake) {
            TlLook look = tl_legend_get_value(self, v);
            look.colour = colour;
            tl_legend_set_value(self, v, look);
        }
    }
}

static void forget_pixels(TlLegend *self) {
    memset(self->pixels, 0, self->trace->facts->n_values * sizeof *self->pixels);
}

void tl_legend_set_type(TlLegend *self, guint32 type, TlLook look) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    self->types[type] = look;
    forget_pixels(self);
}

void tl_legend_reset(TlLegend *self) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    g_clear_pointer(&self->heights, g_free);
    memset(self->types, 0, self->trace->facts->n_types * sizeof *self->types);
    g_hash_table_remove_all(self->values);
    forget_pixels(self);
}

void tl_legend_copy(TlLegend *self, const TlLegend *other) {
    GHashTableIter values;
    gpointer id;
    gpointer look;

    tl_legend_reset(self);
    memcpy(self->types, other->types, self->trace->facts->n_types * sizeof *self->types);
    g_hash_table_iter_init(&values, other->values);
    while (g_hash_table_iter_next(&values, &id, &look))
        tl_legend_set_value(self, GPOINTER_TO_UINT(id), *(const TlLook *)look);
}

guint tl_legend_count_hidden(const TlLegend *self) {
    GHashTableIter values;
    gpointer look;
    guint count = 0;

    for (guint32 t = 0; t < self->trace->facts->n_types; t++)
        count += self->types[t].is_hidden;
    g_hash_table_iter_init(&values, self->values);
    while (g_hash_table_iter_next(&values, NULL, &look))
        count += ((const TlLook *)look)->is_hidden;
    return count;
}

static TlPixel choose_colour(const TlLegend *self, TlPackedColour given, TlText name) {
    return tl_pixel_from_colour(tl_palette_choose(tl_trace_get_text(self->trace, name), given));
}

TlPixel tl_legend_get_type_colour(const TlLegend *self, guint32 type) {
    const TlTraceType *facts = &self->trace->types[type];
    const TlPixel chosen = self->types[type].colour;

    /* SimGrid makes every variable white, for want of a colour. */
    return chosen != 0
               ? chosen
               : choose_colour(self, facts->colour != WHITE ? facts->colour : 0, facts->name);
}

static TlPixel find_chosen_colour(const TlLegend *self, guint32 value) {
    const TlPixel own = tl_legend_get_value(self, value).colour;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    return own != 0 ? own : self->types[self->trace->values[value].type].colour;
}

TlPixel tl_legend_get_value_colour(const TlLegend *self, guint32 value) {
    const TlTraceValue *facts = &self->trace->values[value];
    const TlPixel chosen = find_chosen_colour(self, value);

    if (!tl_legend_is_coloured(self, value) && self->trace->types[facts->type].kind == TL_KIND_LINK)
        return TL_PIXEL_GREY;
    if (chosen != 0)
        return chosen;

    const TlPixel distinct =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->distinct, GUINT_TO_POINTER(value)));
    return distinct != 0 ? distinct : choose_colour(self, facts->colour, facts->name);
}

TlColour tl_legend_get_function_colour(TlRun *run, TlFunctionId function) {
    if (tl_run_get_trace(run) == NULL) {
        const TlFunction *facts = tl_symbols_get_function(tl_run_get_symbols(run), function);
        return tl_palette_get_colour(facts->key);
    }

    const TlLegend *self = tl_legend_get_shared(run);
    return tl_pixel_to_colour(tl_legend_get_value_colour(self, self->value_of_function[function]));
}

gboolean tl_legend_is_coloured(const TlLegend *self, guint32 value) {
    return self->trace->values[value].colour != 0 || find_chosen_colour(self, value) != 0;
}

TlPixel tl_legend_resolve(const TlLegend *self, guint32 value) {
    const gboolean is_hidden = tl_legend_get_value(self, value).is_hidden ||
                               self->types[self->trace->values[value].type].is_hidden;
    const TlPixel pixel = is_hidden ? TL_PIXEL_HIDDEN : tl_legend_get_value_colour(self, value);

    __atomic_store_n(&self->pixels[value], pixel, __ATOMIC_RELAXED);
    return pixel;
}
