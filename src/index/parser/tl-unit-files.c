#include "tl-unit-files.h"

#include "tl-language.h"

#include <stdlib.h>

struct TlUnitFiles {
    TlSession *session;
    CXTranslationUnit unit;
    CXFile main_file;
    const char *main_path;
    gboolean wants_headers;
    GHashTable *files;   /* from CXFile to TlUnitFile */
    GHashTable *skipped; /* from CXFile to a hash of its parts that #if switches off */
    GHashTable *loaded;  /* the paths of those that came precompiled, and so show no facts */
};

gboolean tl_session_claim(TlSession *self, TlSymbolId id) {
    return g_hash_table_add(self->sent, GSIZE_TO_POINTER(id));
}

static void free_file(gpointer data) {
    TlUnitFile *file = data;

    g_clear_pointer(&file->facts, tl_file_facts_free);
    g_clear_pointer(&file->pragmas, g_array_unref);
    g_free(file);
}

static GHashTable *hash_skipped_parts(CXTranslationUnit unit) {
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(unit);
    GHashTable *hashes = g_hash_table_new(NULL, NULL);

    for (unsigned i = 0; i < ranges->count; i++) {
        CXFile file = NULL;
        unsigned offset = 0;
        clang_getFileLocation(clang_getRangeStart(ranges->ranges[i]), &file, NULL, NULL, &offset);
        g_hash_table_insert(
            hashes, file,
            GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(hashes, file)) + offset + 1));
    }
    clang_disposeSourceRangeList(ranges);
    return hashes;
}

TlUnitFiles *tl_unit_files_new(TlSession *session, CXTranslationUnit unit, const char *main_path,
                               gboolean wants_headers) {
    TlUnitFiles *self = g_new(TlUnitFiles, 1);

    *self = (TlUnitFiles){session,
                          unit,
                          clang_getFile(unit, main_path),
                          main_path,
                          wants_headers,
                          g_hash_table_new_full(NULL, NULL, NULL, free_file),
                          hash_skipped_parts(unit),
                          g_hash_table_new(g_str_hash, g_str_equal)};
    return self;
}

void tl_unit_files_free(TlUnitFiles *self) {
    g_hash_table_unref(self->files);
    g_hash_table_unref(self->skipped);
    g_hash_table_unref(self->loaded);
    g_free(self);
}

static gboolean is_in_project(const TlSession *session, const char *path) {
    return g_str_has_prefix(path, session->project) && path[strlen(session->project)] == '/';
}

/* A link in the project that leads out of it keeps its own name. */
static const char *get_path(TlSession *session, const char *name) {
    char *path = g_hash_table_lookup(session->paths, name);
    if (path != NULL)
        return path;

    g_autofree char *real = realpath(name, NULL);
    path = g_canonicalize_filename(name, NULL);
    if (real != NULL && (is_in_project(session, real) || !is_in_project(session, path))) {
        g_free(path);
        path = g_steal_pointer(&real);
    }
    g_hash_table_insert(session->paths, g_strdup(name), path);
    return path;
}

static TlUnitFile *add_file(TlUnitFiles *self, CXFile file, CXSourceLocation inside) {
    TlUnitFile *known = g_new0(TlUnitFile, 1);
    g_autofree char *name = tl_clang_take(clang_getFileName(file));
    const gboolean is_main = file == self->main_file;

    known->file = file;
    known->path = is_main ? self->main_path : get_path(self->session, name);
    known->id = tl_symbol_id_of_file(known->path);
    known->is_source = tl_language_is_source(tl_language_of(known->path));
    known->is_library = !is_main && !is_in_project(self->session, known->path) &&
                        (clang_equalLocations(inside, clang_getNullLocation()) ||
                         clang_Location_isInSystemHeader(inside));
    const guint64 variant =
        known->id + 1 + GPOINTER_TO_SIZE(g_hash_table_lookup(self->skipped, file));
    if (known->is_library || is_main ||
        (self->wants_headers && !g_hash_table_contains(self->loaded, known->path) &&
         tl_session_claim(self->session, variant)))
        known->facts = tl_file_facts_new(known->path, known->is_library);
    if (known->facts != NULL && !known->is_library) {
        known->text = clang_getFileContents(self->unit, file, &known->length);
        known->facts->variant = variant;
        known->facts->text_hash = tl_file_facts_hash_text(known->text, known->length);
    }
    g_hash_table_insert(self->files, file, known);
    return known;
}

void tl_unit_files_add_loaded(TlUnitFiles *self, const char *name) {
    g_hash_table_add(self->loaded, (gpointer)get_path(self->session, name));
}

TlUnitFile *tl_unit_files_get(TlUnitFiles *self, CXFile file) {
    TlUnitFile *known = g_hash_table_lookup(self->files, file);
    return known ?: add_file(self, file, clang_getLocationForOffset(self->unit, file, 0));
}

TlPoint tl_unit_files_locate(TlUnitFiles *self, CXSourceLocation location) {
    TlPoint point = {0};
    CXFile file = NULL;

    clang_getFileLocation(location, &file, &point.line, &point.column, &point.offset);
    if (file != NULL)
        point.file = g_hash_table_lookup(self->files, file) ?: add_file(self, file, location);
    return point;
}

void tl_unit_files_pack(TlUnitFiles *self, GVariantBuilder *outcome) {
    g_autoptr(GList) files = g_hash_table_get_values(self->files);
    g_autoptr(GList) loaded = g_hash_table_get_keys(self->loaded);

    g_variant_builder_open(outcome, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (const GList *link = files; link != NULL; link = link->next) {
        const TlUnitFile *file = link->data;
        if (!file->is_library && !g_hash_table_contains(self->loaded, file->path))
            g_variant_builder_add(outcome, "^ay", file->path);
    }
    for (const GList *link = loaded; link != NULL; link = link->next)
        g_variant_builder_add(outcome, "^ay", link->data);
    g_variant_builder_close(outcome);

    g_variant_builder_open(outcome, G_VARIANT_TYPE("a" TL_FILE_FACTS_TYPE));
    for (const GList *link = files; link != NULL; link = link->next) {
        const TlUnitFile *file = link->data;
        if (file->facts != NULL && (!file->is_library || file->facts->declarations->len > 0))
            g_variant_builder_add_value(outcome, tl_file_facts_pack(file->facts));
    }
    g_variant_builder_close(outcome);
}

static gboolean is_name_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

guint tl_point_measure(TlPoint point, const char *name) {
    const gsize length = strlen(name);
    const char *text = point.file->text + point.offset;

    if (length == 0 || point.offset + length > point.file->length ||
        memcmp(text, name, length) != 0)
        return 0;
    return is_name_byte(name[length - 1]) && is_name_byte(text[length]) ? 0 : length;
}
