#include "tl-table.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t word) {
    const unsigned __int128 product = (unsigned __int128)word * UINT64_C(0x9e3779b97f4a7c15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint32_t hash_bytes(const char *key, size_t length) {
    uint64_t hash = length;
    uint64_t word = 0;

    for (; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = mix(hash ^ word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*key++;
    return (uint32_t)mix(mix(hash) ^ word);
}

static TlpEntry **bucket_of(const TlpTable *table, uint32_t hash) {
    return &table->buckets[hash & (table->n_buckets - 1)];
}

static void link_entry(TlpTable *table, TlpEntry *entry) {
    TlpEntry **bucket = bucket_of(table, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(TlpTable *table) {
    TlpTable larger = {.n_buckets = table->n_buckets > 0 ? table->n_buckets * 2 : 4,
                       .count = table->count};

    larger.buckets = calloc(larger.n_buckets, sizeof *larger.buckets);
    if (larger.buckets == NULL)
        return false;
    for (size_t i = 0; i < table->n_buckets; i++) {
        for (TlpEntry *entry = table->buckets[i], *next; entry != NULL; entry = next) {
            next = entry->next;
            link_entry(&larger, entry);
        }
    }
    free(table->buckets);
    *table = larger;
    return true;
}

TlpEntry *tlp_table_find(const TlpTable *table, const char *key, size_t length) {
    if (table->count == 0)
        return NULL;

    const uint32_t hash = hash_bytes(key, length);
    TlpEntry *entry = *bucket_of(table, hash);
    while (entry != NULL &&
           (entry->hash != hash || entry->length != length || memcmp(entry->key, key, length) != 0))
        entry = entry->next;
    return entry;
}

TlpEntry *tlp_table_add(TlpTable *table, const char *key, size_t length, size_t record_size) {
    if (table->count == table->n_buckets && !grow(table))
        return NULL;
    TlpEntry *entry = malloc(sizeof *entry + record_size + length + 1);
    if (entry == NULL)
        return NULL;

    char *copy = TLP_RECORD(char, entry) + record_size;
    memcpy(copy, key, length);
    copy[length] = '\0';
    entry->key = copy;
    entry->length = (uint32_t)length;
    entry->hash = hash_bytes(key, length);
    link_entry(table, entry);
    table->count++;
    return entry;
}

void tlp_table_remove(TlpTable *table, TlpEntry *entry) {
    TlpEntry **link = bucket_of(table, entry->hash);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    table->count--;
    free(entry);
}

const TlpEntry *tlp_table_any(const TlpTable *table) {
    for (size_t i = 0; i < table->n_buckets; i++)
        if (table->buckets[i] != NULL)
            return table->buckets[i];
    return NULL;
}

void tlp_table_clear(TlpTable *table) {
    for (size_t i = 0; i < table->n_buckets; i++) {
        for (TlpEntry *entry = table->buckets[i], *next; entry != NULL; entry = next) {
            next = entry->next;
            free(entry);
        }
    }
    free(table->buckets);
    *table = (TlpTable){0};
}
