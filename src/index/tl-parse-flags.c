#include "tl-parse-flags.h"

#include "tl-files.h"

enum {
    DEEPEST_RESPONSE_FILE = 4
};

typedef struct {
    TlParseFlags *flags;
    const char *folder;
    const char *const *homes;
} Reading;

TlParseFlags *tl_parse_flags_new(gboolean is_cxx) {
    TlParseFlags *self = g_new0(TlParseFlags, 1);

    self->is_cxx = is_cxx;
    self->shared = g_ptr_array_new_with_free_func(g_free);
    self->own = g_ptr_array_new_with_free_func(g_free);
    self->folders = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void tl_parse_flags_free(TlParseFlags *self) {
    g_ptr_array_unref(self->shared);
    g_ptr_array_unref(self->own);
    g_ptr_array_unref(self->folders);
    g_free(self);
}

static void add_pair(GPtrArray *words, const char *option, const char *value) {
    g_ptr_array_add(words, g_strdup(option));
    g_ptr_array_add(words, g_strdup(value));
}

void tl_parse_flags_add_own_folder(TlParseFlags *self, const char *option, const char *folder) {
    add_pair(self->own, option, folder);
    g_ptr_array_add(self->folders, g_strdup(folder));
}

static gboolean is_at_home(const Reading *reading, const char *path) {
    g_autofree char *real = tl_files_dup_real_path(path);

    for (const char *const *home = reading->homes; *home != NULL; home++)
        if (tl_files_relative(*home, path) != NULL || tl_files_relative(*home, real) != NULL)
            return TRUE;
    return FALSE;
}

/* Whose code it is depends on where it lies, and not on the option: libclang skips the function
 * bodies of system headers. */
static void take_folder(Reading *reading, const char *option, const char *value) {
    g_autofree char *path = g_canonicalize_filename(value, reading->folder);

    if (!g_path_is_absolute(value) || is_at_home(reading, path))
        tl_parse_flags_add_own_folder(reading->flags,
                                      g_str_equal(option, "-iquote") ? option : "-I", path);
    else if (!g_str_equal(path, "/usr/include"))
        add_pair(reading->flags->shared, "-isystem", path);
}

/* Only reserved names change what the standard headers declare. */
static void take_macro(Reading *reading, const char *option, const char *value) {
    const gboolean is_reserved = *value == '_' || g_str_equal(value, "NDEBUG");

    if (*value != '\0')
        g_ptr_array_add(is_reserved ? reading->flags->shared : reading->flags->own,
                        g_strconcat(option, value, NULL));
}

/* The driver would swap in gcc's precompiled form of the header, which it cannot read. */
static void take_header(Reading *reading, const char *option, const char *value) {
    g_autofree char *path = g_canonicalize_filename(value, reading->folder);

    add_pair(reading->flags->own, "-Xclang", option);
    add_pair(reading->flags->own, "-Xclang",
             g_file_test(path, G_FILE_TEST_EXISTS) || *value == '-' || *value == '@' ? path
                                                                                     : value);
}

static void take_root(Reading *reading, const char *option, const char *value) {
    g_autofree char *path = g_canonicalize_filename(value + (*value == '='), reading->folder);
    add_pair(reading->flags->shared, "--sysroot", path);
}

static void take_language(Reading *reading, const char *option, const char *value) {
    reading->flags->is_cxx = g_str_has_prefix(value, "c++");
}

/* One that may be too new for libclang becomes the newest that every version knows. */
static void take_standard(Reading *reading, const char *option, const char *value) {
    static const char *const known[] = {"89",   "90",   "99",   "11",   "17",   "18",
                                        "++98", "++03", "++0x", "++11", "++1y", "++14",
                                        "++1z", "++17", "++2a", "++20", NULL};
    const char *family = g_str_has_prefix(value, "gnu") ? "gnu" : "c";
    if (!g_str_has_prefix(value, family))
        return;

    const char *year = value + strlen(family);
    const char *newest = *year == '+' ? "++2b" : "2x";
    g_autofree char *flag =
        g_strconcat("-std=", family, g_strv_contains(known, year) ? year : newest, NULL);
    reading->flags->standard = g_intern_string(flag);
}

static void take_nothing(Reading *reading, const char *option, const char *value) {
}

static gboolean is_harmless(const char *word) {
    static const char *const words[] = {"-pthread",
                                        "-fno-exceptions",
                                        "-fexceptions",
                                        "-fno-rtti",
                                        "-frtti",
                                        "-nostdinc",
                                        "-nostdinc++",
                                        "-funsigned-char",
                                        "-fsigned-char",
                                        "-fms-extensions",
                                        "-fchar8_t",
                                        "-fno-char8_t",
                                        "-ffreestanding",
                                        "-stdlib=libc++",
                                        "-fno-access-control",
#ifdef __x86_64__
                                        "-march=native",
                                        "-mavx",
                                        "-mavx2",
                                        "-mavx512f",
                                        "-mavx512vl",
                                        "-mavx512bw",
                                        "-mavx512dq",
                                        "-mfma",
                                        "-msse3",
                                        "-mssse3",
                                        "-msse4",
                                        "-msse4.1",
                                        "-msse4.2",
                                        "-mbmi2",
#endif
                                        NULL};
    return g_strv_contains(words, word);
}

/* Returns the number of further words that it used. */
static int take_word(Reading *reading, char *const *word) {
    static const struct {
        const char *option;
        void (*take)(Reading *reading, const char *option, const char *value);
    } takers[] = {
        {"-I", take_folder},
        {"-isystem", take_folder},
        {"-iquote", take_folder},
        {"-idirafter", take_folder},
        {"-D", take_macro},
        {"-U", take_macro},
        {"-include-pch", take_nothing},
        {"-include", take_header},
        {"-imacros", take_header},
        {"--sysroot", take_root},
        {"-isysroot", take_root},
        {"-x", take_language},
        {"-std=", take_standard},
        {"--std=", take_standard},
        {"-Xclang", take_nothing},
        {"-Xlinker", take_nothing},
        {"-Xassembler", take_nothing},
        {"-o", take_nothing},
        {"-MF", take_nothing},
        {"-MT", take_nothing},
        {"-MQ", take_nothing},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(takers); i++) {
        if (!g_str_has_prefix(*word, takers[i].option))
            continue;
        const char *joined = *word + strlen(takers[i].option);
        const gboolean is_apart = *joined == '\0' && word[1] != NULL;
        takers[i].take(reading, takers[i].option, is_apart ? word[1] : joined);
        return is_apart;
    }
    if (is_harmless(*word))
        g_ptr_array_add(reading->flags->shared, g_strdup(*word));
    reading->flags->has_openmp |= g_str_equal(*word, "-fopenmp") ||
                                  g_str_equal(*word, "-qopenmp") ||
                                  g_str_has_prefix(*word, "-fopenmp=");
    return 0;
}

static void take_words(Reading *reading, char *const *words, guint depth) {
    for (; *words != NULL; words++) {
        if (**words != '@') {
            words += take_word(reading, words);
            continue;
        }

        g_autofree char *path = g_canonicalize_filename(*words + 1, reading->folder);
        g_autofree char *text = NULL;
        g_auto(GStrv) more = NULL;
        if (depth < DEEPEST_RESPONSE_FILE && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &text, NULL, NULL) &&
            g_shell_parse_argv(text, NULL, &more, NULL))
            take_words(reading, more, depth + 1);
    }
}

void tl_parse_flags_take_from(TlParseFlags *self, const TlCommand *command,
                              const char *const *homes) {
    Reading reading = {self, command->folder, homes};

    self->is_cxx |= strstr(strrchr(command->argv[0], '/') ?: command->argv[0], "++") != NULL;
    take_words(&reading, command->argv + 1, 0);
}

static void add_all(GStrvBuilder *builder, const GPtrArray *words) {
    for (guint i = 0; i < words->len; i++)
        g_strv_builder_add(builder, words->pdata[i]);
}

GStrv tl_parse_flags_dup_arguments(const TlParseFlags *self, gboolean is_for_prelude) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const gboolean has_standard =
        self->standard != NULL && (strchr(self->standard, '+') != NULL) == self->is_cxx;

    if (self->is_cxx)
        g_strv_builder_add_many(builder, "-xc++", has_standard ? self->standard : "-std=gnu++17",
                                "-fsized-deallocation", NULL);
    else
        g_strv_builder_add_many(builder, "-xc", has_standard ? self->standard : "-std=gnu17", NULL);
    /* gcc accepts what the last three would make errors of. */
    g_strv_builder_add_many(builder, "-w", "-ferror-limit=0", "-fno-spell-checking",
                            "-Wno-register", "-Wno-c++11-narrowing",
                            "-Wno-reserved-user-defined-literal", NULL);
    if (self->has_openmp)
        g_strv_builder_add(builder, "-D_OPENMP=201511");
    add_all(builder, self->shared);
    if (!is_for_prelude)
        add_all(builder, self->own);
    return g_strv_builder_end(builder);
}
