#include "tl-links.h"

#include <stdlib.h>

#include "tl-visit.h"

struct TlpLinks {
    TlpTable waiting; /* a Waiting for each key */
    TlpTable used;    /* Endings for each stem */
    uint64_t n_keys;
};

typedef struct {
    TlpKind kind;
    double time;
    const TlpajeValue *value;
    size_t length;
    char line[];
} Waiting;

typedef struct {
    TlpShape shape;
    double time;
    const TlpajeValue *value;
    const TlpajeContainer *endpoint;
    const char *key;
} Half;

/* Keys mostly count upwards. Those that differ only in their last two digits share a stem, and
 * take one bit each. */
typedef struct {
    size_t stem_length;
    unsigned ending;
} SplitKey;

typedef struct {
    uint64_t bits[2];
} Endings;

static SplitKey split_key(const char *key, size_t length) {
    SplitKey split = {length, 0};

    /* Counting digits from 1 tells "7" from "07", and stays below 111. */
    while (split.stem_length > 0 && length - split.stem_length < 2 &&
           (unsigned)(key[split.stem_length - 1] - '0') < 10)
        split.ending = split.ending * 10 + (unsigned)(key[--split.stem_length] - '0') + 1;
    return split;
}

static bool is_used(const TlpLinks *links, const char *key, size_t length) {
    const SplitKey split = split_key(key, length);
    const TlpEntry *entry = tlp_table_find(&links->used, key, split.stem_length);

    return entry != NULL &&
           (TLP_RECORD(const Endings, entry)->bits[split.ending / 64] >> split.ending % 64 & 1);
}

static bool mark_used(TlpLinks *links, const char *key, size_t length) {
    const SplitKey split = split_key(key, length);
    TlpEntry *entry = tlp_table_find(&links->used, key, split.stem_length);

    if (entry == NULL) {
        entry = tlp_table_add(&links->used, key, split.stem_length, sizeof(Endings));
        if (entry == NULL)
            return false;
        *TLP_RECORD(Endings, entry) = (Endings){0};
    }
    TLP_RECORD(Endings, entry)->bits[split.ending / 64] |= UINT64_C(1) << split.ending % 64;
    return true;
}

static const char *describe_half(TlpKind kind) {
    return kind == TLP_START_LINK ? "start" : "end";
}

TlpajeStatus tlp_links_check_paired(const TlpLinks *links, const TlpajeContainer *owner) {
    if (links == NULL || links->waiting.count == 0)
        return TLPAJE_OK;

    const TlpEntry *entry = tlp_table_any(&links->waiting);
    const Waiting *waiting = TLP_RECORD(const Waiting, entry);
    return TLP_FAIL(TLPAJE_ERROR_LINK,
                    "The link " TLP_NAME " of the type " TLP_NAME " in the container " TLP_NAME
                    " has only its %s (unpaired links there: %zu)",
                    entry->key, waiting->value->type->name, owner->name,
                    describe_half(waiting->kind), links->waiting.count);
}

void tlp_links_free(TlpLinks *links) {
    if (links == NULL)
        return;
    tlp_table_clear(&links->waiting);
    tlp_table_clear(&links->used);
    free(links);
}

static TlpajeStatus visit_links(TlpVisit *visit, TlpajeContainer *owner, const TlpajeType *type) {
    const TlpajeStatus status = tlp_visit(visit, owner, type, TLP_DEFINE_LINK_TYPE);

    if (status != TLPAJE_OK || visit->track->links != NULL)
        return status;
    visit->track->links = calloc(1, sizeof(TlpLinks));
    if (visit->track->links != NULL)
        return TLPAJE_OK;
    tlp_leave(visit);
    return TLP_FAIL_MEMORY();
}

static TlpajeStatus check_half(Half *half) {
    const TlpajeType *type = half->value->type;
    const TlpajeType *wanted = half->shape.kind == TLP_START_LINK ? type->from : type->to;

    if (half->endpoint == NULL)
        return TLP_FAIL_NULL("container at the link's start or end");
    if (half->endpoint->type != wanted)
        return TLP_FAIL(
            TLPAJE_ERROR_TYPE,
            "A link of the type " TLP_NAME " must %s at a container of the type " TLP_NAME
            ", which " TLP_NAME " is not",
            type->name, describe_half(half->shape.kind), wanted->name, half->endpoint->name);
    const TlpajeStatus status = tlp_check_text(half->key, "key", &half->shape.text_length);
    if (status != TLPAJE_OK)
        return status;
    if (half->key[0] == '\0')
        return TLP_FAIL(TLPAJE_ERROR_TEXT, "The key is empty");
    return tlp_check_time(half->time);
}

static double later_time(const Waiting *waiting, const Half *half) {
    return waiting->time > half->time ? waiting->time : half->time;
}

static TlpajeStatus check_pair(const TlpVisit *visit, const Waiting *waiting, const Half *half) {
    if (waiting->kind == half->shape.kind)
        return TLP_FAIL(TLPAJE_ERROR_LINK, "The link " TLP_NAME " already has its %s", half->key,
                        describe_half(waiting->kind));
    if (waiting->value != half->value)
        return TLP_FAIL(TLPAJE_ERROR_LINK,
                        "The halves of the link " TLP_NAME " have different values: " TLP_NAME
                        " and " TLP_NAME,
                        half->key, waiting->value->name, half->value->name);
    if (later_time(waiting, half) < visit->track->time)
        return tlp_fail_time_order(visit->container, half->value->type, later_time(waiting, half));
    return TLPAJE_OK;
}

static char *put_half(char *out, const TlpajeContainer *owner, const Half *half) {
    out = tlp_begin_event(out, &half->shape, half->time, half->value->type, owner);
    out = tlp_put_alias(tlp_put_alias(out, &half->value->alias), &half->endpoint->alias);
    return tlp_end_line(tlp_put_text(out, half->key, false), &half->shape, NULL);
}

static TlpajeStatus hold(const TlpVisit *visit, const Half *half) {
    /* The lane's free space serves as scratch. */
    char *line = visit->lane->end;
    const size_t length = (size_t)(put_half(line, visit->container, half) - line);
    TlpEntry *entry = tlp_table_add(&visit->track->links->waiting, half->key,
                                    half->shape.text_length, sizeof(Waiting) + length);
    if (entry == NULL)
        return TLP_FAIL_MEMORY();

    Waiting *waiting = TLP_RECORD(Waiting, entry);
    *waiting = (Waiting){half->shape.kind, half->time, half->value, length};
    memcpy(waiting->line, line, length);
    return tlp_lane_commit(visit->container->lanes, visit->lane, line);
}

/* PajeNG wants the second line to be no earlier than either half of the previous link, so the
 * later half goes second. */
static TlpajeStatus complete(const TlpVisit *visit, TlpEntry *entry, const Half *half) {
    const Waiting *waiting = TLP_RECORD(const Waiting, entry);
    char *out = visit->lane->end;

    if (!mark_used(visit->track->links, half->key, half->shape.text_length))
        return TLP_FAIL_MEMORY();
    if (waiting->time <= half->time)
        out = put_half(mempcpy(out, waiting->line, waiting->length), visit->container, half);
    else
        out = mempcpy(put_half(out, visit->container, half), waiting->line, waiting->length);
    visit->track->time = later_time(waiting, half);
    tlp_table_remove(&visit->track->links->waiting, entry);
    return tlp_lane_commit(visit->container->lanes, visit->lane, out);
}

static TlpajeStatus add_half(const TlpVisit *visit, Half *half) {
    const TlpLinks *links = visit->track->links;
    TlpajeStatus status = check_half(half);
    if (status != TLPAJE_OK)
        return status;

    TlpEntry *entry = tlp_table_find(&links->waiting, half->key, half->shape.text_length);
    if (entry != NULL)
        status = check_pair(visit, TLP_RECORD(const Waiting, entry), half);
    else if (is_used(links, half->key, half->shape.text_length))
        return TLP_FAIL(TLPAJE_ERROR_LINK,
                        "The key " TLP_NAME " was used before for " TLP_NAME
                        " in the container " TLP_NAME,
                        half->key, half->value->type->name, visit->container->name);
    if (status == TLPAJE_OK)
        status = tlp_shape_resolve(&half->shape, visit->container->lanes, visit->lane);
    if (status != TLPAJE_OK)
        return status;
    return entry != NULL ? complete(visit, entry, half) : hold(visit, half);
}

static TlpajeStatus write_half(TlpajeContainer *owner, Half *half) {
    TlpVisit visit;
    TlpajeStatus status = half->value != NULL ? visit_links(&visit, owner, half->value->type)
                                              : TLP_FAIL_NULL("value");
    if (status != TLPAJE_OK)
        return status;
    status = add_half(&visit, half);
    tlp_leave(&visit);
    return status;
}

TlpajeStatus tlpaje_start_link(TlpajeContainer *owner, double time, const TlpajeValue *value,
                               const TlpajeContainer *from, const char *key,
                               const TlpajeField *fields, size_t n_fields) {
    return write_half(owner, &(Half){{TLP_START_LINK, fields, n_fields}, time, value, from, key});
}

TlpajeStatus tlpaje_end_link(TlpajeContainer *owner, double time, const TlpajeValue *value,
                             const TlpajeContainer *to, const char *key, const TlpajeField *fields,
                             size_t n_fields) {
    return write_half(owner, &(Half){{TLP_END_LINK, fields, n_fields}, time, value, to, key});
}

TlpajeStatus tlpaje_new_key(TlpajeContainer *owner, const TlpajeType *type,
                            char key[TLPAJE_KEY_SIZE]) {
    TlpVisit visit;
    char text[1 + TLP_NUMBER_ROOM] = {TLP_ALIAS_MARK};
    size_t length;
    const TlpajeStatus status =
        key != NULL ? visit_links(&visit, owner, type) : TLP_FAIL_NULL("room for the key");
    if (status != TLPAJE_OK)
        return status;

    TlpLinks *links = visit.track->links;
    do
        length = (size_t)(tlp_put_unsigned(text + 1, ++links->n_keys) - text);
    while (is_used(links, text, length) || tlp_table_find(&links->waiting, text, length) != NULL);
    tlp_leave(&visit);
    memcpy(key, text, length);
    key[length] = '\0';
    return TLPAJE_OK;
}

TlpajeStatus tlpaje_cancel_link(TlpajeContainer *owner, const TlpajeType *type, const char *key) {
    TlpVisit visit;
    TlpajeStatus status = key != NULL ? visit_links(&visit, owner, type) : TLP_FAIL_NULL("key");
    if (status != TLPAJE_OK)
        return status;

    TlpTable *waiting = &visit.track->links->waiting;
    TlpEntry *entry = tlp_table_find(waiting, key, strlen(key));
    if (entry != NULL)
        tlp_table_remove(waiting, entry);
    else
        status = TLP_FAIL(TLPAJE_ERROR_NOT_FOUND, "No half link has the key " TLP_NAME, key);
    tlp_leave(&visit);
    return status;
}
