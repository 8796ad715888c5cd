#include "tl-paje-grammar.h"

#include <stdatomic.h>

enum {
    SLOT_BITS = 15
};

G_STATIC_ASSERT(1 << SLOT_BITS > TL_PAJE_MOST_DEFINITIONS);

#define HAS(field) (1U << TL_PAJE_##field)
#define NAMED (HAS(NAME) | HAS(TYPE))
#define LABELS (HAS(ALIAS) | HAS(COLOUR))
#define PLACED (HAS(TIME) | HAS(TYPE) | HAS(CONTAINER))
#define VALUED (PLACED | HAS(VALUE))

typedef struct {
    const char *name;
    TlPajeAction action;
    TlKind kind;
    guint needed;
    guint optional;
} Kind;

static const Kind kinds[] = {
    {"PajeDefineContainerType", TL_PAJE_DEFINE_TYPE, TL_KIND_CONTAINER, NAMED, LABELS},
    {"PajeDefineStateType", TL_PAJE_DEFINE_TYPE, TL_KIND_STATE, NAMED, LABELS},
    {"PajeDefineEventType", TL_PAJE_DEFINE_TYPE, TL_KIND_EVENT, NAMED, LABELS},
    {"PajeDefineVariableType", TL_PAJE_DEFINE_TYPE, TL_KIND_VARIABLE, NAMED, LABELS},
    {"PajeDefineLinkType", TL_PAJE_DEFINE_TYPE, TL_KIND_LINK, NAMED | HAS(START) | HAS(END),
     LABELS},
    {"PajeDefineEntityValue", TL_PAJE_DEFINE_VALUE, TL_KIND_STATE, NAMED, LABELS},
    {"PajeCreateContainer", TL_PAJE_CREATE_CONTAINER, TL_KIND_CONTAINER, PLACED | HAS(NAME),
     HAS(ALIAS)},
    {"PajeDestroyContainer", TL_PAJE_DESTROY_CONTAINER, TL_KIND_CONTAINER, HAS(TIME) | HAS(NAME),
     HAS(TYPE) | HAS(CONTAINER)},
    {"PajeSetState", TL_PAJE_SET_STATE, TL_KIND_STATE, VALUED},
    {"PajePushState", TL_PAJE_PUSH_STATE, TL_KIND_STATE, VALUED},
    {"PajePopState", TL_PAJE_POP_STATE, TL_KIND_STATE, PLACED},
    {"PajeResetState", TL_PAJE_RESET_STATE, TL_KIND_STATE, PLACED},
    {"PajeNewEvent", TL_PAJE_NEW_EVENT, TL_KIND_EVENT, VALUED},
    {"PajeSetVariable", TL_PAJE_SET_VARIABLE, TL_KIND_VARIABLE, VALUED},
    {"PajeAddVariable", TL_PAJE_ADD_VARIABLE, TL_KIND_VARIABLE, VALUED},
    {"PajeSubVariable", TL_PAJE_SUB_VARIABLE, TL_KIND_VARIABLE, VALUED},
    {"PajeStartLink", TL_PAJE_START_LINK, TL_KIND_LINK, VALUED | HAS(START) | HAS(KEY)},
    {"PajeEndLink", TL_PAJE_END_LINK, TL_KIND_LINK, VALUED | HAS(END) | HAS(KEY)},
    {"PajeTraceFile", TL_PAJE_TRACE_FILE, TL_KIND_CONTAINER, HAS(PART), HAS(TYPE) | HAS(CONTAINER)},
};

/* Each field's present name comes before its older ones. */
static const struct {
    const char *name;
    TlPajeField field;
} spellings[] = {
    {"Time", TL_PAJE_TIME},
    {"Type", TL_PAJE_TYPE},
    {"ContainerType", TL_PAJE_TYPE},
    {"EntityType", TL_PAJE_TYPE},
    {"NewContainerType", TL_PAJE_TYPE},
    {"Container", TL_PAJE_CONTAINER},
    {"Value", TL_PAJE_VALUE},
    {"Name", TL_PAJE_NAME},
    {"NewName", TL_PAJE_NAME},
    {"Alias", TL_PAJE_ALIAS},
    {"NewType", TL_PAJE_ALIAS},
    {"NewValue", TL_PAJE_ALIAS},
    {"NewContainer", TL_PAJE_ALIAS},
    {"Color", TL_PAJE_COLOUR},
    {"Key", TL_PAJE_KEY},
    {"StartContainer", TL_PAJE_START},
    {"StartContainerType", TL_PAJE_START},
    {"SourceContainer", TL_PAJE_START},
    {"SourceContainerType", TL_PAJE_START},
    {"EndContainer", TL_PAJE_END},
    {"EndContainerType", TL_PAJE_END},
    {"DestContainer", TL_PAJE_END},
    {"DestContainerType", TL_PAJE_END},
    {"Filename", TL_PAJE_PART},
    {"File", TL_PAJE_FILE},
    {"FileName", TL_PAJE_FILE},
    {"Line", TL_PAJE_LINE},
    {"LineNumber", TL_PAJE_LINE},
};

static const char *const field_types[] = {
    [TL_FIELD_STRING] = "string", [TL_FIELD_INT] = "int",   [TL_FIELD_DOUBLE] = "double",
    [TL_FIELD_HEX] = "hex",       [TL_FIELD_DATE] = "date", [TL_FIELD_COLOUR] = "color",
};

typedef struct {
    char *name;
    TlFieldType type;
} DraftField;

struct TlPajeGrammar {
    const TlPajeDefinition *_Atomic slots[1 << SLOT_BITS];
    GPtrArray *definitions;
    GHashTable *field_ids; /* from type and name to the id plus one */
    TlTraceBuilder *builder;
    TlRepairs *repairs;

    /* The definition that is being read. */
    char *kind_name;
    GString *id;
    GArray *fields;
    TlPosition position;
};

static void free_definition(gpointer data) {
    TlPajeDefinition *definition = data;

    g_free((char *)definition->id.text);
    g_free(definition->fault_subject);
    g_free(definition->extras);
    g_free(definition);
}

static void clear_field(gpointer data) {
    g_free(((DraftField *)data)->name);
}

TlPajeGrammar *tl_paje_grammar_new(TlTraceBuilder *builder, TlRepairs *repairs) {
    TlPajeGrammar *self = g_new0(TlPajeGrammar, 1);

    self->definitions = g_ptr_array_new_with_free_func(free_definition);
    self->field_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->builder = builder;
    self->repairs = repairs;
    self->id = g_string_new(NULL);
    self->fields = g_array_new(FALSE, FALSE, sizeof(DraftField));
    g_array_set_clear_func(self->fields, clear_field);
    return self;
}

void tl_paje_grammar_free(TlPajeGrammar *self) {
    g_ptr_array_unref(self->definitions);
    g_hash_table_unref(self->field_ids);
    g_free(self->kind_name);
    g_string_free(self->id, TRUE);
    g_array_unref(self->fields);
    g_free(self);
}

static const TlPajeDefinition *find_slot(const TlPajeGrammar *self, TlWord id, gsize *slot) {
    const guint64 head = tl_word_get_head(id);

    for (*slot = tl_word_hash(id) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);;
         *slot = (*slot + 1) % G_N_ELEMENTS(self->slots)) {
        const TlPajeDefinition *found =
            atomic_load_explicit(&self->slots[*slot], memory_order_acquire);
        if (found == NULL ||
            (found->id.length == id.length && tl_word_get_head(found->id) == head &&
             (id.length <= sizeof head || memcmp(found->id.text, id.text, id.length) == 0)))
            return found;
    }
}

const TlPajeDefinition *tl_paje_grammar_find(const TlPajeGrammar *self, TlWord id) {
    gsize slot;
    return find_slot(self, id, &slot);
}

static TlPajeField find_field(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(spellings[i].name, name))
            return spellings[i].field;
    return TL_PAJE_N_FIELDS;
}

gboolean tl_paje_grammar_is_standard_field(const char *name) {
    return find_field(name) != TL_PAJE_N_FIELDS || g_str_equal(name, "Event");
}

static const char *get_field_name(TlPajeField field) {
    gsize i = 0;

    while (spellings[i].field != field)
        i++;
    return spellings[i].name;
}

static void add_extra(TlPajeGrammar *self, TlPajeDefinition *definition, guint32 word) {
    const DraftField *field = &g_array_index(self->fields, DraftField, word - 1);
    TlFieldRole role = g_ascii_strcasecmp(field->name, "Size") == 0 ? TL_ROLE_SIZE : TL_ROLE_NONE;

    if (word == definition->words[TL_PAJE_FILE] || word == definition->words[TL_PAJE_LINE])
        role = word == definition->words[TL_PAJE_FILE] ? TL_ROLE_FILE : TL_ROLE_LINE;

    g_autofree char *key = g_strdup_printf("%d %d %s", field->type, role, field->name);
    guint32 id = GPOINTER_TO_UINT(g_hash_table_lookup(self->field_ids, key)) - 1;
    if (id == TL_NO_ID) {
        id = tl_trace_builder_add_field(self->builder, field->name, field->type, role);
        g_hash_table_insert(self->field_ids, g_steal_pointer(&key), GUINT_TO_POINTER(id + 1));
    }
    definition->extras[definition->n_extras++] = (TlPajeExtra){word, id};
}

static void place_fields(const TlPajeGrammar *self, const Kind *kind, guint16 *words) {
    const guint known = kind->needed | kind->optional | HAS(FILE) | HAS(LINE);

    for (guint word = 1; word <= self->fields->len; word++) {
        const TlPajeField field =
            find_field(g_array_index(self->fields, DraftField, word - 1).name);
        if ((known & 1U << field) && words[field] == 0)
            words[field] = word;
    }
    if (kind->action == TL_PAJE_DESTROY_CONTAINER && words[TL_PAJE_NAME] == 0)
        words[TL_PAJE_NAME] = words[TL_PAJE_CONTAINER];
    if (words[TL_PAJE_NAME] == 0 && words[TL_PAJE_ALIAS] != 0)
        words[TL_PAJE_NAME] = words[TL_PAJE_ALIAS];

    /* In ViTE's split traces, a container's FileName has no line, and holds its events. */
    const guint16 file = words[TL_PAJE_FILE];
    if ((kind->action == TL_PAJE_CREATE_CONTAINER || kind->action == TL_PAJE_TRACE_FILE) &&
        file != 0 && words[TL_PAJE_LINE] == 0 && words[TL_PAJE_PART] == 0 &&
        g_str_equal(g_array_index(self->fields, DraftField, file - 1).name, "FileName")) {
        words[TL_PAJE_PART] = file;
        words[TL_PAJE_FILE] = 0;
    }
}

static void complete(TlPajeGrammar *self, const Kind *kind, TlPajeDefinition *definition) {
    g_autofree gboolean *is_standard = g_new0(gboolean, definition->n_words);

    definition->action = kind->action;
    definition->kind = kind->kind;
    place_fields(self, kind, definition->words);
    for (TlPajeField field = 0; field < TL_PAJE_FILE; field++) {
        is_standard[definition->words[field]] = TRUE;
        if (!(kind->needed & 1U << field))
            continue;
        definition->n_needed_words = MAX(definition->n_needed_words, definition->words[field] + 1U);
        if (definition->words[field] == 0 && definition->fault == TL_REPAIR_NONE) {
            definition->fault = TL_REPAIR_LACKING_DEFINITION;
            definition->fault_subject = g_strdup(get_field_name(field));
        }
    }
    definition->extras = g_new0(TlPajeExtra, definition->n_words);
    for (guint32 word = 1; word < definition->n_words; word++)
        if (!is_standard[word])
            add_extra(self, definition, word);
}

static TlPajeDefinition *new_definition(TlPajeGrammar *self) {
    TlPajeDefinition *definition = g_new0(TlPajeDefinition, 1);
    char *id = g_malloc0(self->id->len + sizeof(guint64));

    definition->id = (TlWord){memcpy(id, self->id->str, self->id->len), self->id->len};
    definition->n_words = self->fields->len + 1;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i].name, self->kind_name)) {
            complete(self, &kinds[i], definition);
            return definition;
        }
    }
    definition->fault = TL_REPAIR_UNKNOWN_KIND;
    definition->fault_subject = g_strdup(self->kind_name);
    return definition;
}

static gboolean mean_the_same(const TlPajeDefinition *a, const TlPajeDefinition *b) {
    return a->action == b->action && a->kind == b->kind && a->fault == b->fault &&
           a->n_words == b->n_words && memcmp(a->words, b->words, sizeof a->words) == 0 &&
           (a->n_extras == 0 || memcmp(a->extras, b->extras, a->n_extras * sizeof *a->extras) == 0);
}

static gboolean publish(TlPajeGrammar *self) {
    TlPajeDefinition *definition = new_definition(self);
    gsize slot;
    TlPajeDefinition *old = (TlPajeDefinition *)find_slot(self, definition->id, &slot);

    g_clear_pointer(&self->kind_name, g_free);
    g_array_set_size(self->fields, 0);
    /* Each file of a split trace may repeat the header. */
    if (old != NULL && mean_the_same(old, definition)) {
        free_definition(definition);
        return TRUE;
    }
    if (old != NULL) {
        old->is_replaced = TRUE;
        tl_repairs_add(self->repairs, TL_REPAIR_REDEFINED_EVENT, self->position, definition->id);
    }
    g_ptr_array_add(self->definitions, definition);
    atomic_store_explicit(&self->slots[slot], definition, memory_order_release);
    return self->definitions->len <= TL_PAJE_MOST_DEFINITIONS &&
           g_hash_table_size(self->field_ids) <= TL_TRACE_MOST_FIELDS;
}

gboolean tl_paje_grammar_is_in_definition(const TlPajeGrammar *self) {
    return self->kind_name != NULL;
}

gboolean tl_paje_grammar_end(TlPajeGrammar *self) {
    if (self->kind_name == NULL)
        return TRUE;
    tl_repairs_add(self->repairs, TL_REPAIR_UNENDED_DEFINITION, self->position, (TlWord){0});
    return publish(self);
}

static gboolean add_field(TlPajeGrammar *self, TlWord name, TlWord type, TlPosition position) {
    DraftField field = {g_strndup(name.text, name.length), 0};

    while (field.type < G_N_ELEMENTS(field_types) && !tl_word_is(type, field_types[field.type]))
        field.type++;
    if (field.type == G_N_ELEMENTS(field_types)) {
        field.type = tl_word_is(type, "float") ? TL_FIELD_DOUBLE : TL_FIELD_STRING;
        if (field.type == TL_FIELD_STRING)
            tl_repairs_add(self->repairs, TL_REPAIR_UNKNOWN_FIELD_TYPE, position, type);
    }
    g_array_append_val(self->fields, field);
    return self->fields->len <= TL_PAJE_MOST_FIELDS;
}

gboolean tl_paje_grammar_take_line(TlPajeGrammar *self, const TlPajeBlock *block,
                                   const TlPajeLine *line, TlPosition position) {
    TlWord words[3] = {{"", 0}, {"", 0}, {"", 0}};
    const TlWord first = tl_paje_block_get_word(block, line, 0);
    const guint32 skipped = first.length == 1; /* the % may stand alone */
    const guint32 count = line->n_words - skipped;

    for (guint32 i = 0; i < MIN(count, G_N_ELEMENTS(words)); i++)
        words[i] = tl_paje_block_get_word(block, line, i + skipped);
    if (skipped == 0)
        words[0] = (TlWord){first.text + 1, first.length - 1};

    if (count >= 3 && tl_word_is(words[0], "EventDef")) {
        const gboolean is_within_limits = tl_paje_grammar_end(self);
        self->kind_name = g_strndup(words[1].text, words[1].length);
        g_string_append_len(g_string_truncate(self->id, 0), words[2].text, words[2].length);
        self->position = position;
        return is_within_limits;
    }
    if (self->kind_name != NULL && tl_word_is(words[0], "EndEventDef"))
        return publish(self);
    if (self->kind_name != NULL && count > 0)
        return add_field(self, words[0], words[1], position);
    if (count > 0)
        tl_repairs_add(self->repairs, TL_REPAIR_STRAY_DEFINITION_LINE, position, (TlWord){0});
    return TRUE;
}
