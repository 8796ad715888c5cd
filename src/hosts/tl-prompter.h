/* Puts the questions of ssh, for passwords and new host keys, to the user. No answer is kept. */
#pragma once

#include "tl-command.h"

#include <gio/gio.h>

typedef enum {
    TL_PROMPT_SECRET,
    TL_PROMPT_HOST_KEY,
    TL_PROMPT_CONSENT, /* such as to the use of a key */
} TlPromptKind;

/* How a connection talks to the user. Both are called on the thread that connects. */
typedef struct {
    /* The secret, or any text to agree; NULL declines. Without this, ssh is left to itself. */
    char *(*ask)(TlPromptKind kind, const char *host, const char *prompt, GCancellable *cancellable,
                 gpointer user_data);
    void (*tell)(const char *text, gpointer user_data); /* may be NULL */
    gpointer user_data;
} TlDialogue;

void tl_dialogue_tell(const TlDialogue *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct TlPrompter TlPrompter;

/* Listens in a private `folder`, and makes the `ssh` command ask there. */
TlPrompter *tl_prompter_new(const char *folder, TlCommand *ssh, GError **error);
void tl_prompter_free(TlPrompter *self);

/* Readable when a question is waiting. */
int tl_prompter_get_fd(const TlPrompter *self);
/* FALSE if the user declines. ssh is then left waiting, so that it can be ended before it tries
 * an empty password. */
gboolean tl_prompter_answer(TlPrompter *self, const TlDialogue *dialogue, const char *host,
                            GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPrompter, tl_prompter_free)
