#include "tl-containers.h"

#include <stdlib.h>

#include "tl-links.h"
#include "tl-writer.h"

void tlp_containers_init(TlpajeWriter *writer) {
    writer->root = (TlpajeContainer){.alias = tlp_alias(0),
                                     .type = &writer->root_type,
                                     .lanes = &writer->lanes,
                                     .lane = tlp_main_lane(&writer->lanes),
                                     .time = -INFINITY,
                                     .name = "0"};
    writer->last_container = &writer->root;
}

TlpajeStatus tlp_check_alive(const TlpajeContainer *container) {
    if (container->is_destroyed)
        return TLP_FAIL(TLPAJE_ERROR_DESTROYED, "The container " TLP_NAME " was destroyed at %s",
                        container->name, tlp_number_text(container->time).text);
    return TLPAJE_OK;
}

static TlpajeContainer *create(TlpajeContainer *parent, double time, const TlpajeType *type,
                               const char *name, TlpShape *shape) {
    TlpajeWriter *writer = type->writer;
    TlpLane *lane = tlp_main_lane(&writer->lanes);

    if (tlp_check_alive(parent) != TLPAJE_OK ||
        tlp_shape_resolve(shape, &writer->lanes, lane) != TLPAJE_OK)
        return NULL;
    const size_t name_lines = shape->text_length / TLP_CACHE_LINE + 1;
    TlpajeContainer *container =
        aligned_alloc(TLP_CACHE_LINE, sizeof *container + name_lines * TLP_CACHE_LINE);
    if (container == NULL) {
        (void)TLP_FAIL_MEMORY();
        return NULL;
    }

    *container = (TlpajeContainer){.alias = tlp_alias(++writer->n_containers),
                                   .type = type,
                                   .lanes = &writer->lanes,
                                   .lane = lane,
                                   .time = time,
                                   .parent = parent,
                                   .previous_sibling = parent->last_child,
                                   .previous = writer->last_container,
                                   .name = memcpy(container + 1, name, shape->text_length + 1)};
    parent->last_child = writer->last_container = container;

    char *out = tlp_begin_event(lane->end, shape, time, type, parent);
    out = tlp_end_line(tlp_put_alias(out, &container->alias), shape, name);
    return tlp_lanes_declare(&writer->lanes, out) == TLPAJE_OK ? container : NULL;
}

TlpajeContainer *tlpaje_create_container(TlpajeContainer *parent, double time,
                                         const TlpajeType *type, const char *name,
                                         const TlpajeField *fields, size_t n_fields) {
    TlpShape shape = {TLP_CREATE_CONTAINER, fields, n_fields};

    if (tlp_check_place(parent, type, TLP_DEFINE_CONTAINER_TYPE) != TLPAJE_OK ||
        tlp_check_time(time) != TLPAJE_OK || tlp_check_name(name, &shape.text_length) != TLPAJE_OK)
        return NULL;
    pthread_mutex_t *lock = &tlp_main_lane(parent->lanes)->lock;
    pthread_mutex_lock(lock);
    TlpajeContainer *container = create(parent, time, type, name, &shape);
    pthread_mutex_unlock(lock);
    return container;
}

/* Walks the tree below `top`, without entering destroyed containers. */
static TlpajeContainer *next_below(const TlpajeContainer *top, const TlpajeContainer *at) {
    if (!at->is_destroyed && at->last_child != NULL)
        return at->last_child;
    while (at != top && at->previous_sibling == NULL)
        at = at->parent;
    return at != top ? at->previous_sibling : NULL;
}

static double latest_time(const TlpajeContainer *container) {
    double latest = container->time;

    for (size_t i = 0; i < container->n_tracks; i++)
        if (container->tracks[i].time > latest)
            latest = container->tracks[i].time;
    return latest;
}

static TlpajeStatus check_links_are_paired(const TlpajeContainer *container) {
    TlpajeStatus status = TLPAJE_OK;

    for (size_t i = 0; i < container->n_tracks && status == TLPAJE_OK; i++)
        status = tlp_links_check_paired(container->tracks[i].links, container);
    return status;
}

static void free_tracks(TlpajeContainer *container) {
    for (size_t i = 0; i < container->n_tracks; i++)
        tlp_links_free(container->tracks[i].links);
    free(container->tracks);
    container->tracks = NULL;
    container->n_tracks = 0;
}

static TlpajeStatus check_can_end(const TlpajeContainer *top, double time) {
    TlpajeStatus status = tlp_check_alive(top);

    for (const TlpajeContainer *at = top; at != NULL && status == TLPAJE_OK;
         at = next_below(top, at)) {
        if (time < latest_time(at))
            return TLP_FAIL(TLPAJE_ERROR_TIME,
                            "Cannot destroy " TLP_NAME " at %s: " TLP_NAME " goes on to %s",
                            top->name, tlp_number_text(time).text, at->name,
                            tlp_number_text(latest_time(at)).text);
        status = check_links_are_paired(at);
    }
    return status;
}

/* Needs every lock. The line goes in the main lane, after all the lines of what it destroys. */
static TlpajeStatus destroy(TlpajeContainer *top, double time, const TlpShape *shape) {
    TlpLanes *lanes = top->lanes;
    TlpLane *lane = tlp_main_lane(lanes);

    for (TlpajeContainer *at = top, *next; at != NULL; at = next) {
        next = next_below(top, at);
        if (at->is_destroyed)
            continue;
        if (at->lane != lane)
            tlp_lane_flush_with_main(lanes, at->lane);
        at->is_destroyed = true;
        at->time = time;
        free_tracks(at);
    }
    char *out = tlp_begin_event(lane->end, shape, time, top->type, top);
    return tlp_lane_commit(lanes, lane, tlp_end_line(out, shape, NULL));
}

TlpajeStatus tlpaje_destroy_container(TlpajeContainer *container, double time,
                                      const TlpajeField *fields, size_t n_fields) {
    TlpShape shape = {TLP_DESTROY_CONTAINER, fields, n_fields};
    TlpajeStatus status = container != NULL ? tlp_check_time(time) : TLP_FAIL_NULL("container");

    if (status != TLPAJE_OK)
        return status;
    TlpLanes *lanes = container->lanes;
    tlp_lanes_lock_all(lanes);
    status = check_can_end(container, time);
    if (status == TLPAJE_OK)
        status = tlp_shape_resolve(&shape, lanes, tlp_main_lane(lanes));
    if (status == TLPAJE_OK)
        status = destroy(container, time, &shape);
    tlp_lanes_unlock_all(lanes);
    return status;
}

TlpajeStatus tlp_containers_finish(TlpajeWriter *writer) {
    TlpajeStatus status = TLPAJE_OK;
    double end = -INFINITY;

    for (const TlpajeContainer *at = writer->last_container; at != NULL; at = at->previous) {
        if (latest_time(at) > end)
            end = latest_time(at);
        if (status == TLPAJE_OK)
            status = check_links_are_paired(at);
    }
    /* PajeNG would end the trace at the time of the last line, which need not be the greatest. */
    if (!writer->root.is_destroyed && isfinite(end))
        destroy(&writer->root, end,
                &(TlpShape){TLP_DESTROY_CONTAINER, .id = TLP_DESTROY_CONTAINER});
    return status;
}

void tlp_containers_free(TlpajeWriter *writer) {
    for (TlpajeContainer *at = writer->last_container, *previous; at != NULL; at = previous) {
        previous = at->previous;
        free_tracks(at);
        if (at != &writer->root)
            free(at);
    }
}
