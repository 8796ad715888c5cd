/* Finds what an identifier stands for. */
#pragma once

#include "tl-id-table.h"
#include "tl-paje-block.h"

typedef struct TlPajeNames TlPajeNames;

TlPajeNames *tl_paje_names_new(void);
void tl_paje_names_free(TlPajeNames *self);

/* TL_NO_ID if there is none. */
guint32 tl_paje_names_find(const TlPajeNames *self, guint32 scope, TlWord word);
/* The same, without those that tl_paje_names_offer() added. */
guint32 tl_paje_names_find_identifier(const TlPajeNames *self, guint32 scope, TlWord word);

void tl_paje_names_set(TlPajeNames *self, guint32 scope, TlWord word, guint32 id);
/* For the name of something that has an alias: it holds only while the word stands for nothing. */
void tl_paje_names_offer(TlPajeNames *self, guint32 scope, TlWord word, guint32 id);
