#include "tl-mix.h"

#include "tl-trace-tally.h"

#include <math.h>

/* What a state weighs besides its length: too little to matter beside any length. */
#define PRESENCE 1e-30

/* Less than this share is what rounding leaves when children fill their parent. */
#define ROUNDING 1e-9

void tl_mixer_init(TlMixer *self, guint32 n_values) {
    *self = (TlMixer){
        .weights = g_new0(double, n_values + 1),
        .is_listed = g_new0(guint8, n_values + 1),
        .listed = g_new(guint32, n_values + 1),
        .longest_value = TL_NO_ID,
        .longest = -1,
    };
}

void tl_mixer_clear(TlMixer *self) {
    g_clear_pointer(&self->weights, g_free);
    g_clear_pointer(&self->is_listed, g_free);
    g_clear_pointer(&self->listed, g_free);
}

guint32 tl_mixer_add_states(TlMixer *self, TlSlice slice, TlTimeRange range,
                            const TlStateKey *keys) {
    TlMixer mixer = *self; /* a copy can stay in registers */
    guint32 i = slice.first;

    for (; i < slice.end && slice.states[i].start < range.to; i++) {
        const TlState *state = &slice.states[i];
        const double inside = MIN(state->end, range.to) - MAX(state->start, range.from);
        const double length = keys != NULL && state->has_children ? -1 : state->end - state->start;

        tl_mixer_add(&mixer, state->value, inside + PRESENCE);
        if (keys != NULL && keys[state->key].parent_value != TL_NO_ID)
            mixer.weights[keys[state->key].parent_value] -= inside;
        mixer.longest_value = length > mixer.longest ? state->value : mixer.longest_value;
        mixer.longest = MAX(mixer.longest, length);
    }
    *self = mixer;
    return i;
}

/* Positive floats sort as their bits do, so a weight and its value can be ranked as one number. */
static guint64 pack(float weight, guint32 value) {
    guint32 bits;

    memcpy(&bits, &weight, sizeof bits);
    return (guint64)bits << 32 | (guint32)~value;
}

static float unpack_weight(guint64 packed) {
    const guint32 bits = packed >> 32;
    float weight;

    memcpy(&weight, &bits, sizeof weight);
    return weight;
}

TlMix tl_mixer_finish(TlMixer *self, double length, TlWeight *weights) {
    guint64 top[TL_MIX_SIZE] = {0};
    double total = 0;

    for (guint32 i = 0; i < self->n_listed; i++) {
        const guint32 value = self->listed[i];
        const double weight = MAX(self->weights[value], 0);
        guint64 entry = pack((float)weight, value);

        self->weights[value] = 0;
        self->is_listed[value] = FALSE;
        total += weight;
        if (weights != NULL)
            weights[i] = (TlWeight){value, weight};
#pragma GCC unroll 3
        for (int rank = 0; rank < TL_MIX_SIZE; rank++) {
            const guint64 less = MIN(entry, top[rank]);
            top[rank] = MAX(entry, top[rank]);
            entry = less;
        }
    }

    const double cover = total / length;
    TlMix mix = {.longest_value = self->longest_value, .longest = (float)MAX(self->longest, 0)};
    if (total > PRESENCE * G_MAXUINT32)
        mix.cover = (guint8)CLAMP(cover * TL_MIX_WHOLE + 0.5, 1, TL_MIX_WHOLE);

    const double scale = total > 0 ? TL_MIX_WHOLE / total : 0;
    for (int rank = 0; rank < TL_MIX_SIZE; rank++) {
        const double share = unpack_weight(top[rank]) * scale;
        mix.values[rank] = share > ROUNDING ? ~(guint32)top[rank] : TL_NO_ID;
        mix.shares[rank] = (guint8)(int)(share + 0.5);
    }
    self->n_listed = 0;
    self->longest_value = TL_NO_ID;
    self->longest = -1;
    return mix;
}
