/* A type hierarchy from a Property List. All of it is checked before any is defined. */
#include <stdio.h>
#include <stdlib.h>

#include "tl-error.h"
#include "tl-plist.h"
#include "tl-types.h"

typedef enum {
    CONTAINERS,
    STATES,
    EVENTS,
    VARIABLES,
    LINKS,
    VALUES,
    N_LISTS,
    NAME = N_LISTS,
    COLOR,
    FROM,
    TO,
    N_WORDS
} Word;

static const char *const words[N_WORDS] = {
    [CONTAINERS] = "containers",
    [STATES] = "states",
    [EVENTS] = "events",
    [VARIABLES] = "variables",
    [LINKS] = "links",
    [VALUES] = "values",
    [NAME] = "name",
    [COLOR] = "color",
    [FROM] = "from",
    [TO] = "to",
};

#define HAS(word) (1U << (word))
#define CHILD_TYPES (HAS(CONTAINERS) | HAS(STATES) | HAS(EVENTS) | HAS(VARIABLES) | HAS(LINKS))

typedef struct {
    TlpKind kind;
    unsigned keys;
} Rule;

static const Rule root_rule = {TLP_DEFINE_CONTAINER_TYPE, CHILD_TYPES};
static const Rule item_rules[N_LISTS] = {
    [CONTAINERS] = {TLP_DEFINE_CONTAINER_TYPE, HAS(NAME) | CHILD_TYPES},
    [STATES] = {TLP_DEFINE_STATE_TYPE, HAS(NAME) | HAS(VALUES)},
    [EVENTS] = {TLP_DEFINE_EVENT_TYPE, HAS(NAME) | HAS(VALUES) | HAS(COLOR)},
    [VARIABLES] = {TLP_DEFINE_VARIABLE_TYPE, HAS(NAME) | HAS(COLOR)},
    [LINKS] = {TLP_DEFINE_LINK_TYPE, HAS(NAME) | HAS(VALUES) | HAS(FROM) | HAS(TO)},
    [VALUES] = {TLP_DEFINE_VALUE, HAS(NAME) | HAS(COLOR)},
};

typedef struct Item Item;
struct Item {
    TlpDeclaration declaration;
    TlpajeColor color;
    const Item *parent;
    const TlpPlist *end_names[2];
    const Item *ends[2];
    TlpajeType *type;
    Item *next;
};

typedef struct {
    const char *origin;
    Item root; /* heads the list, in which parents come before their children */
    Item *last;
    TlpTable container_types; /* an Item for each name, or NULL if several have it */
} Plan;

#define FAIL(plan, node, ...) TLP_PLIST_FAIL((plan)->origin, (node)->line, __VA_ARGS__)

static bool fail_unknown_key(const Plan *plan, const TlpPlist *entry, const Rule *rule) {
    char known[128];
    char *out = known;

    for (Word word = 0; word < N_WORDS; word++)
        if (rule->keys & HAS(word))
            out = stpcpy(stpcpy(out, out > known ? ", " : ""), words[word]);
    return FAIL(plan, entry, "The key " TLP_NAME " is not one of those allowed here: %s",
                entry->key, known);
}

static bool sort_entries(const Plan *plan, const TlpPlist *dictionary, const Rule *rule,
                         const TlpPlist *entries[N_WORDS]) {
    for (const TlpPlist *entry = dictionary->first; entry != NULL; entry = entry->next) {
        Word word = 0;
        while (word < N_WORDS && strcmp(words[word], entry->key) != 0)
            word++;
        if (word == N_WORDS || !(rule->keys & HAS(word)))
            return fail_unknown_key(plan, entry, rule);
        if (entries[word] != NULL)
            return FAIL(plan, entry, "\"%s\" was already given on line %u", entry->key,
                        entries[word]->line);
        if (word < N_LISTS && entry->kind != TLP_PLIST_ARRAY)
            return FAIL(plan, entry, "\"%s\" must be a list in parentheses", entry->key);
        if (word >= N_LISTS && word != COLOR && entry->kind != TLP_PLIST_STRING)
            return FAIL(plan, entry, "\"%s\" must be a string", entry->key);
        entries[word] = entry;
    }
    return true;
}

static bool read_color(const TlpPlist *node, TlpajeColor *color) {
    double *const parts[] = {&color->red, &color->green, &color->blue};
    const TlpPlist *part = node->first;

    if (node->kind == TLP_PLIST_STRING) {
        if (node->string[0] != '#' || strspn(node->string + 1, "0123456789abcdefABCDEF") != 6 ||
            node->string[7] != '\0')
            return false;
        const unsigned long rgb = strtoul(node->string + 1, NULL, 16);
        for (int i = 0; i < 3; i++)
            *parts[i] = (double)(rgb >> (16 - 8 * i) & 0xff) / 255;
        return true;
    }
    for (int i = 0; i < 3; i++, part = part->next)
        if (part == NULL || part->kind != TLP_PLIST_STRING ||
            !tlp_parse_double(part->string, parts[i]))
            return false;
    return part == NULL && node->kind == TLP_PLIST_ARRAY;
}

/* Returns the table's place for the item's name, or NULL without memory. */
static const Item **claim_name(TlpTable *table, const Item *item, bool *is_new) {
    const char *name = item->declaration.name;
    TlpEntry *entry = tlp_table_find(table, name, strlen(name));

    *is_new = entry == NULL;
    if (*is_new)
        entry = tlp_table_add(table, name, strlen(name), sizeof(const Item *));
    if (entry == NULL)
        (void)TLP_FAIL_MEMORY();
    return entry != NULL ? TLP_RECORD(const Item *, entry) : NULL;
}

static bool add_container_type(Plan *plan, const Item *item) {
    bool is_new;
    const Item **place = claim_name(&plan->container_types, item, &is_new);

    if (place != NULL)
        *place = is_new ? item : NULL;
    return place != NULL;
}

static bool describe_item(const Plan *plan, Item *item, const TlpPlist *node,
                          const TlpPlist *const entries[N_WORDS]) {
    if (entries[NAME] == NULL)
        return FAIL(plan, node, "\"name\" is missing");
    item->declaration.name = entries[NAME]->string;
    if (tlp_check_declaration(&item->declaration) != TLPAJE_OK)
        return FAIL(plan, entries[NAME], "%s", tlpaje_error_message());

    if (entries[COLOR] != NULL) {
        item->declaration.color = &item->color;
        if (!read_color(entries[COLOR], &item->color) ||
            tlp_check_declaration(&item->declaration) != TLPAJE_OK)
            return FAIL(plan, entries[COLOR],
                        "A colour is (red, green, blue), each from 0 to 1, or \"#rrggbb\"");
    }

    item->end_names[0] = entries[FROM];
    item->end_names[1] = entries[TO];
    if (item->declaration.kind == TLP_DEFINE_LINK_TYPE &&
        (entries[FROM] == NULL || entries[TO] == NULL))
        return FAIL(plan, node, "A link type needs \"from\" and \"to\"");
    return true;
}

static bool plan_members(Plan *plan, const Item *parent, const TlpPlist *const entries[N_WORDS]);

static bool plan_item(Plan *plan, const Item *parent, const TlpPlist *node, const Rule *rule,
                      TlpTable *siblings) {
    const TlpPlist *entries[N_WORDS] = {[NAME] = node->kind == TLP_PLIST_STRING ? node : NULL};
    bool is_new;

    if (node->kind == TLP_PLIST_ARRAY)
        return FAIL(plan, node, "Expected a name or { name = ...; }, not another list");
    Item *item = malloc(sizeof *item);
    if (item == NULL)
        return TLP_FAIL_MEMORY() == TLPAJE_OK;
    *item = (Item){.declaration.kind = rule->kind, .parent = parent};
    plan->last->next = item;
    plan->last = item;

    if (!sort_entries(plan, node, rule, entries) || !describe_item(plan, item, node, entries) ||
        claim_name(siblings, item, &is_new) == NULL)
        return false;
    /* The second could never be looked up. */
    if (!is_new)
        return FAIL(plan, node, TLP_NAME " already has a member " TLP_NAME,
                    parent->declaration.name, item->declaration.name);
    return (rule->kind != TLP_DEFINE_CONTAINER_TYPE || add_container_type(plan, item)) &&
           plan_members(plan, item, entries);
}

static bool plan_members(Plan *plan, const Item *parent, const TlpPlist *const entries[N_WORDS]) {
    TlpTable siblings = {0};
    bool ok = true;

    for (Word list = 0; list < N_LISTS; list++)
        for (const TlpPlist *node = entries[list] != NULL ? entries[list]->first : NULL;
             node != NULL && ok; node = node->next)
            ok = plan_item(plan, parent, node, &item_rules[list], &siblings);
    tlp_table_clear(&siblings);
    return ok;
}

static bool find_end(const Plan *plan, const TlpPlist *name, const Item **end) {
    const TlpEntry *entry =
        tlp_table_find(&plan->container_types, name->string, strlen(name->string));

    *end = entry != NULL ? *TLP_RECORD(const Item *const, entry) : NULL;
    return *end != NULL || FAIL(plan, name, "%s container type of this file has the name " TLP_NAME,
                                entry == NULL ? "No" : "More than one", name->string);
}

static bool make_plan(Plan *plan, const TlpPlist *plist) {
    const TlpPlist *entries[N_WORDS] = {0};

    if (plist->kind != TLP_PLIST_DICTIONARY)
        return FAIL(plan, plist, "A hierarchy begins with '{'");
    if (!add_container_type(plan, &plan->root) || !sort_entries(plan, plist, &root_rule, entries) ||
        !plan_members(plan, &plan->root, entries))
        return false;
    for (Item *item = &plan->root; item != NULL; item = item->next)
        for (int i = 0; i < 2; i++)
            if (item->end_names[i] != NULL && !find_end(plan, item->end_names[i], &item->ends[i]))
                return false;
    return true;
}

static bool define_item(Item *item) {
    TlpDeclaration *declaration = &item->declaration;

    if (declaration->kind == TLP_DEFINE_VALUE)
        return tlpaje_define_value(item->parent->type, declaration->name, declaration->color) !=
               NULL;
    if (declaration->kind == TLP_DEFINE_LINK_TYPE) {
        declaration->from = item->ends[0]->type;
        declaration->to = item->ends[1]->type;
    }
    item->type = tlp_define_type(item->parent->type, declaration);
    return item->type != NULL;
}

/* Container types go first, since a link type may refer to any of them. */
static bool define_items(const Plan *plan, bool container_types) {
    for (Item *item = plan->root.next; item != NULL; item = item->next)
        if ((item->declaration.kind == TLP_DEFINE_CONTAINER_TYPE) == container_types &&
            !define_item(item))
            return false;
    return true;
}

TlpajeStatus tlpaje_parse_hierarchy(TlpajeWriter *writer, const char *text, size_t length,
                                    const char *origin) {
    if (writer == NULL || text == NULL || origin == NULL)
        return TLP_FAIL_NULL("writer, text or origin");

    Plan plan = {origin, {{root_rule.kind, "0"}, .type = tlpaje_root_type(writer)}, &plan.root};
    TlpPlist *plist = tlp_plist_parse(text, length, origin);
    const bool ok = plist != NULL && make_plan(&plan, plist) && define_items(&plan, true) &&
                    define_items(&plan, false);

    for (Item *item = plan.root.next, *next; item != NULL; item = next) {
        next = item->next;
        free(item);
    }
    tlp_table_clear(&plan.container_types);
    tlp_plist_free(plist);
    return ok ? TLPAJE_OK : tlpaje_error();
}

TlpajeStatus tlpaje_load_hierarchy(TlpajeWriter *writer, const char *path) {
    if (path == NULL)
        return TLP_FAIL_NULL("path");
    /* One byte more than the limit shows that a file is past it. */
    char *text = malloc(TLP_PLIST_MAX_SIZE + 1);
    if (text == NULL)
        return TLP_FAIL_MEMORY();

    FILE *file = fopen(path, "re");
    const size_t length = file != NULL ? fread(text, 1, TLP_PLIST_MAX_SIZE + 1, file) : 0;
    const TlpajeStatus status = file == NULL || ferror(file)
                                    ? TLP_FAIL(TLPAJE_ERROR_IO, "Cannot read %.800s: %m", path)
                                    : tlpaje_parse_hierarchy(writer, text, length, path);
    if (file != NULL)
        fclose(file);
    free(text);
    return status;
}
