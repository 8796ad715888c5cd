/* The agent's end of the connection: packets on standard input and output. */
#pragma once

#include "tl-wire.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    TlWireType type;
    size_t length;
    char *bytes;
    char **words; /* point into `bytes`, and end with NULL; none for data */
} TlRequest;

/* Replaces what `request` held. False once the connection has ended. */
bool tl_channel_receive(TlRequest *request);
void tl_request_clear(TlRequest *request);

void tl_channel_send(TlWireType type, const char *bytes, size_t length);
/* `words` ends with NULL. */
void tl_channel_send_words(TlWireType type, const char *const *words);
void tl_channel_send_failure(int number, const char *subject);
void tl_channel_flush(void);

long long tl_number(const char *word);

typedef struct {
    char text[24];
} TlDigits;

TlDigits tl_digits(long long number);

/* Writes FOLDER/NAME to `path`, which holds PATH_MAX bytes, and returns it. It is empty if that is
 * too long, so that using it fails. */
const char *tl_join(char *path, const char *folder, const char *name);

bool tl_write_all(int fd, const char *bytes, size_t length);
long long tl_milliseconds(void);
