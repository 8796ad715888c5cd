#include "tl-channel.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Input is not buffered, so that poll() tells whether a packet is waiting. */
static bool read_all(char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = read(STDIN_FILENO, bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool split_words(TlRequest *request) {
    const bool is_data = request->type == TL_WIRE_DATA || request->type == TL_WIRE_INPUT;
    size_t count = 0;

    for (size_t at = 0; !is_data && at < request->length; at++)
        count += request->bytes[at] == '\0';
    request->words = (char **)calloc(count + 1, sizeof *request->words);

    char *word = request->bytes;
    for (size_t i = 0; request->words != NULL && i < count; i++, word += strlen(word) + 1)
        request->words[i] = word;
    return request->words != NULL;
}

void tl_request_clear(TlRequest *request) {
    free(request->bytes);
    free((void *)request->words);
    *request = (TlRequest){0};
}

bool tl_channel_receive(TlRequest *request) {
    char header[TL_WIRE_HEADER_SIZE];
    uint32_t length;

    tl_request_clear(request);
    if (!read_all(header, sizeof header))
        return false;
    memcpy(&length, header + 1, sizeof length);
    request->type = (TlWireType)header[0];
    request->length = ntohl(length);
    request->bytes = request->length <= TL_WIRE_LARGEST_PACKET ? malloc(request->length + 1) : NULL;
    return request->bytes != NULL && read_all(request->bytes, request->length) &&
           split_words(request);
}

static void send_header(TlWireType type, size_t length) {
    const uint32_t ordered = htonl((uint32_t)length);

    putchar((int)type);
    fwrite(&ordered, sizeof ordered, 1, stdout);
}

void tl_channel_send(TlWireType type, const char *bytes, size_t length) {
    send_header(type, length);
    fwrite(bytes, 1, length, stdout);
}

void tl_channel_send_words(TlWireType type, const char *const *words) {
    size_t length = 0;

    for (const char *const *word = words; *word != NULL; word++)
        length += strlen(*word) + 1;
    send_header(type, length);
    for (; *words != NULL; words++)
        fwrite(*words, 1, strlen(*words) + 1, stdout);
}

void tl_channel_send_failure(int number, const char *subject) {
    const TlDigits digits = tl_digits(number);
    tl_channel_send_words(TL_WIRE_FAILED, (const char *[]){digits.text, subject, NULL});
}

void tl_channel_flush(void) {
    fflush(stdout);
}

long long tl_number(const char *word) {
    return strtoll(word, NULL, 10);
}

TlDigits tl_digits(long long number) {
    TlDigits digits;
    snprintf(digits.text, sizeof digits.text, "%lld", number);
    return digits;
}

const char *tl_join(char *path, const char *folder, const char *name) {
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX)
        *path = '\0';
    return path;
}

bool tl_write_all(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(fd, bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

long long tl_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}
