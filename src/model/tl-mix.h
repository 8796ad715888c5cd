/* What fills a stretch of time in a lane, and the adding up that finds it. */
#pragma once

#include "tl-trace.h"

enum {
    TL_MIX_SIZE = 3,
    TL_MIX_WHOLE = 255
};

typedef struct {
    /* The values that take most time, most first; TL_NO_ID where there are fewer. Among states of
     * no length, and events, their number counts. */
    guint32 values[TL_MIX_SIZE];
    guint32 longest_value;
    float longest;              /* the whole length of the longest state that reaches into it */
    guint8 shares[TL_MIX_SIZE]; /* of the covered time, out of TL_MIX_WHOLE */
    guint8 cover;               /* how much of it any state covers; 0 only if none has a length */
} TlMix;

/* Some of a lane's states. */
typedef struct {
    const TlState *states;
    guint32 first;
    guint32 end;
} TlSlice;

typedef struct {
    guint32 value;
    double weight;
} TlWeight;

typedef struct TlStateKey TlStateKey;

/* Adds up time by value. One thread uses one again and again. */
typedef struct {
    double *weights; /* by value */
    guint8 *is_listed;
    guint32 *listed;
    guint32 n_listed;
    guint32 longest_value;
    double longest;
} TlMixer;

void tl_mixer_init(TlMixer *self, guint32 n_values);
void tl_mixer_clear(TlMixer *self);

static inline void tl_mixer_add(TlMixer *self, guint32 value, double weight) {
    self->weights[value] += weight;
    self->listed[self->n_listed] = value;
    self->n_listed += !self->is_listed[value];
    self->is_listed[value] = TRUE;
}

/* Adds the slice's states from its first on, as far as they lie in `range`, and returns the index
 * after them. With `keys`, a state's time is also taken from its parent, so that adding all the
 * lanes of a track leaves the time of the innermost states. */
guint32 tl_mixer_add_states(TlMixer *self, TlSlice slice, TlTimeRange range,
                            const TlStateKey *keys);

/* Empties the mixer. If `weights` is given, it gets all of them: there are `n_listed`. */
TlMix tl_mixer_finish(TlMixer *self, double length, TlWeight *weights);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlMixer, tl_mixer_clear)
