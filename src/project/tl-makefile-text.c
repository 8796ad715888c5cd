#include "tl-makefile-text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define OBJECTS_FOLDER "obj"
#define SAFE_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-/@"

static const struct {
    const char *compiler;
    const char *flags;
    const char *serial;
    const char *parallel;
} languages[] = {
    [TL_LANGUAGE_C] = {"CC", "CFLAGS", "cc", "mpicc"},
    [TL_LANGUAGE_CXX] = {"CXX", "CXXFLAGS", "c++", "mpicxx"},
    [TL_LANGUAGE_FORTRAN] = {"FC", "FFLAGS", "gfortran", "mpifort"},
};

typedef struct {
    const TlRecipe *recipe;
    const TlSourceSet *set;
    GPtrArray *programs;
    GPtrArray *mains; /* the source of each program, if there are several */
    GString *text;
} Writer;

const char *tl_makefile_get_default_compiler(TlLanguage language, gboolean uses_mpi) {
    return uses_mpi ? languages[language].parallel : languages[language].serial;
}

static gboolean is_safe(char letter) {
    return (guchar)letter > 0x7f || strchr(SAFE_LETTERS, letter) != NULL;
}

/* Make has no quoting that holds in targets, functions and recipes alike. */
static gboolean check_name(const char *name, GError **error) {
    const char *letter = name;

    if (strchr("-@+", *name) == NULL)
        while (*letter != '\0' && is_safe(*letter))
            letter++;
    if (*letter == '\0' && g_utf8_validate(name, -1, NULL))
        return TRUE;

    g_autofree char *shown = g_filename_display_name(name);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("Make cannot handle the name “%s”. Rename it with letters, digits and “_.+-”, "
                  "or leave it out."),
                shown);
    return FALSE;
}

static gboolean check_names(const TlSourceSet *set, GError **error) {
    for (guint i = 0; i < set->sources->len; i++) {
        const TlSetSource *source = set->sources->pdata[i];
        if (!check_name(source->path, error))
            return FALSE;
        for (guint n = 0; n < source->included_files->len; n++)
            if (!check_name(source->included_files->pdata[n], error))
                return FALSE;
    }
    return TRUE;
}

/* Linking and `realclean` must not destroy a file of the user's. */
static gboolean is_free(const Writer *writer, const char *folder, const char *name) {
    static const char *const reserved[] = {"all", "clean", "realclean", OBJECTS_FOLDER, NULL};
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return !g_strv_contains(reserved, name) && strchr(name, '/') == NULL &&
           tl_file_kind_of(name) == TL_FILE_OTHER &&
           !g_ptr_array_find_with_equal_func(writer->programs, name, g_str_equal, NULL) &&
           (!g_file_test(path, G_FILE_TEST_EXISTS) || tl_file_is_program(path));
}

static void add_program(const Writer *writer, const char *folder, const char *wish) {
    g_autofree char *valid = g_utf8_make_valid(wish, -1);

    for (char *letter = valid; *letter != '\0'; letter++)
        if (!is_safe(*letter) || *letter == '.' || (letter == valid && strchr("-@+", *letter)))
            *letter = '_';

    char *name = g_strdup(valid);
    for (guint number = 2; !is_free(writer, folder, name); number++) {
        g_free(name);
        /* A name that starts like a makefile's stays one, whatever follows. */
        name = g_strdup_printf(tl_file_kind_of(valid) == TL_FILE_OTHER ? "%s-%u" : "run-%s-%u",
                               valid, number);
    }
    g_ptr_array_add(writer->programs, name);
}

static gboolean name_programs(const Writer *writer, const char *folder, const char *title,
                              GError **error) {
    const char *given = writer->recipe->program;

    if (*given != '\0') {
        if (!check_name(given, error))
            return FALSE;
        if (!is_free(writer, folder, given)) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("The program cannot be named “%s”, which is the name of something else. "
                          "Choose another."),
                        given);
            return FALSE;
        }
        g_ptr_array_add(writer->programs, g_strdup(given));
    } else if (writer->set->n_mains <= 1) {
        add_program(writer, folder, title);
    } else {
        for (guint i = 0; i < writer->set->sources->len; i++) {
            const TlSetSource *source = writer->set->sources->pdata[i];
            g_autofree char *stem = tl_file_dup_stem(source->path);
            if (source->is_main) {
                add_program(writer, folder, stem);
                g_ptr_array_add(writer->mains, source->path);
            }
        }
    }
    return TRUE;
}

/* The word reaches the command as it is, through make and the shell. */
static void append_word(GString *text, const char *prefix, const char *word) {
    g_autofree char *whole = g_strconcat(prefix, word, NULL);
    g_autofree char *quoted = tl_command_join((const char *[]){whole, NULL});
    gsize n_backslashes = 0;

    g_string_append_c(text, ' ');
    for (const char *letter = quoted; *letter != '\0'; letter++) {
        if (*letter == '$')
            g_string_append_c(text, '$');
        /* Make halves the backslashes before a #. */
        for (gsize i = 0; *letter == '#' && i <= n_backslashes; i++)
            g_string_append_c(text, '\\');
        n_backslashes = *letter == '\\' ? n_backslashes + 1 : 0;
        g_string_append_c(text, *letter);
    }
}

static void begin_variable(GString *text, const char *name, const char *words,
                           const char *fallback) {
    g_auto(GStrv) list = tl_settings_split(*words != '\0' ? words : fallback);

    g_string_append_printf(text, "\n%s =", name);
    for (char **word = list; *word != NULL; word++)
        append_word(text, "", *word);
}

static void write_libraries(const Writer *writer) {
    const gboolean *has = writer->set->has_language;
    g_auto(GStrv) words = tl_settings_split(writer->recipe->libraries);

    g_string_append(writer->text, "\nLDLIBS =");
    for (char **word = words; *word != NULL; word++) {
        const gboolean is_bare = **word != '-' && strpbrk(*word, "/.") == NULL &&
                                 (word == words || strlen(word[-1]) != 2 || *word[-1] != '-');
        append_word(writer->text, is_bare ? "-l" : "", *word);
    }
    g_string_append(writer->text, has[TL_LANGUAGE_FORTRAN] && has[TL_LANGUAGE_CXX]
                                      ? " -lstdc++ -lm\n"
                                      : " -lm\n");
}

static void write_options(const Writer *writer) {
    const TlRecipe *recipe = writer->recipe;
    const gboolean *has = writer->set->has_language;
    const char *const compilers[] = {recipe->c_compiler, recipe->cxx_compiler,
                                     recipe->fortran_compiler};
    const char *const flags[] = {recipe->c_flags, recipe->cxx_flags, recipe->fortran_flags};
    GString *text = writer->text;

    for (TlLanguage language = 0; language < TL_LANGUAGE_NONE; language++) {
        if (has[language]) {
            begin_variable(text, languages[language].compiler, compilers[language],
                           tl_makefile_get_default_compiler(language, recipe->uses_mpi));
            begin_variable(text, languages[language].flags, flags[language],
                           TL_MAKEFILE_DEFAULT_FLAGS);
        }
    }
    begin_variable(text, "CPPFLAGS", recipe->preprocessor_flags, "");
    /* Fortran's linker does not know the library of MPI's C++ bindings. */
    if (recipe->uses_mpi && has[TL_LANGUAGE_FORTRAN] && has[TL_LANGUAGE_CXX])
        g_string_append(text, " -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX");
    g_string_append(text, "\nINCLUDES =");
    for (guint i = 0; i < writer->set->include_folders->len; i++)
        append_word(text, "-I", writer->set->include_folders->pdata[i]);
    g_string_append(text, recipe->uses_openmp ? "\nTHREADS = -fopenmp" : "\nTHREADS = -pthread");
    if (has[TL_LANGUAGE_FORTRAN])
        g_string_append_printf(
            text, "\nMODULES = %s" OBJECTS_FOLDER,
            g_regex_match_simple("ifort|ifx|nvfortran|pgf", recipe->fortran_compiler, 0, 0)
                ? "-module "
                : "-J");
    write_libraries(writer);
}

static char *dup_object(const char *source) {
    GString *object = g_string_new(source);

    g_string_replace(object, "../", "__/", 0);
    g_string_prepend(object, OBJECTS_FOLDER "/");
    return g_string_free(g_string_append(object, ".o"), FALSE);
}

static void append_object(GString *text, const char *source) {
    g_autofree char *object = dup_object(source);
    g_string_append_printf(text, " %s", object);
}

static void write_files(const Writer *writer) {
    GString *text = writer->text;
    gboolean reaches_up = FALSE;

    g_string_append(text, "\nPROGRAMS =");
    for (guint i = 0; i < writer->programs->len; i++)
        g_string_append_printf(text, " %s", (const char *)writer->programs->pdata[i]);
    g_string_append(text, "\nSOURCES =");
    for (guint i = 0; i < writer->set->sources->len; i++) {
        const TlSetSource *source = writer->set->sources->pdata[i];
        g_string_append_printf(text, " \\\n    %s", source->path);
        reaches_up |= strstr(source->path, "../") != NULL;
    }
    g_string_append(text, reaches_up ? "\nOBJECTS = $(subst ../,__/,$(SOURCES:%=" OBJECTS_FOLDER
                                       "/%.o))\n"
                                     : "\nOBJECTS = $(SOURCES:%=" OBJECTS_FOLDER "/%.o)\n");
    if (writer->mains->len == 0)
        return;
    g_string_append(text, "MAINS =");
    for (guint i = 0; i < writer->mains->len; i++)
        append_object(text, writer->mains->pdata[i]);
    g_string_append_c(text, '\n');
}

static void write_links(const Writer *writer) {
    const gboolean *has = writer->set->has_language;
    const TlLanguage linker = has[TL_LANGUAGE_FORTRAN] ? TL_LANGUAGE_FORTRAN
                              : has[TL_LANGUAGE_CXX]   ? TL_LANGUAGE_CXX
                                                       : TL_LANGUAGE_C;
    GString *text = writer->text;

    g_string_append(text, "\nall: $(PROGRAMS)\n\n");
    for (guint i = 0; i < writer->mains->len; i++) {
        g_string_append_printf(text, "%s:", (const char *)writer->programs->pdata[i]);
        append_object(text, writer->mains->pdata[i]);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(
        text, "$(PROGRAMS): %s\n\t$(%s) $(%s) $(THREADS) $(LDFLAGS) -o $@ $^ $(LDLIBS)\n",
        writer->mains->len > 0 ? "$(filter-out $(MAINS),$(OBJECTS))" : "$(OBJECTS)",
        languages[linker].compiler, languages[linker].flags);
}

/* One for each suffix, and for each way up to sources outside the folder. */
static void write_compiles(const Writer *writer, const char *name) {
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < writer->set->sources->len; i++) {
        const TlSetSource *source = writer->set->sources->pdata[i];
        int up = 0;
        while (g_str_has_prefix(source->path + up, "../"))
            up += (int)strlen("../");

        g_autofree char *pattern =
            g_strdup_printf("%.*s%%%s", up, source->path, strrchr(source->path, '.'));
        g_autofree char *object = dup_object(pattern);
        if (g_hash_table_add(written, g_strdup(pattern)))
            g_string_append_printf(
                writer->text,
                "\n%s: %s %s\n\t@mkdir -p $(@D)\n"
                "\t$(%s) $(CPPFLAGS) $(INCLUDES) $(%s) $(THREADS) %s -c -o $@ $<\n",
                object, pattern, name, languages[source->language].compiler,
                languages[source->language].flags,
                source->language == TL_LANGUAGE_FORTRAN ? "$(MODULES)" : "-MMD -MP");
    }
}

static void write_dependencies(const Writer *writer) {
    const gboolean *has = writer->set->has_language;
    const char *heading = "\n# A module is compiled before the sources that use it.\n";
    GString *text = writer->text;

    for (guint i = 0; i < writer->set->sources->len; i++) {
        const TlSetSource *source = writer->set->sources->pdata[i];
        if (source->module_sources->len + source->included_files->len == 0)
            continue;

        g_autofree char *object = dup_object(source->path);
        g_string_append_printf(text, "%s%s:", heading, object);
        for (guint n = 0; n < source->module_sources->len; n++)
            append_object(text, source->module_sources->pdata[n]);
        for (guint n = 0; n < source->included_files->len; n++)
            g_string_append_printf(text, " %s", (const char *)source->included_files->pdata[n]);
        g_string_append_c(text, '\n');
        heading = "";
    }
    if (has[TL_LANGUAGE_C] || has[TL_LANGUAGE_CXX])
        g_string_append(text, "\n# The compiler lists each source's headers as it goes.\n"
                              "-include $(OBJECTS:.o=.d)\n");
}

static void write_cleaning(const Writer *writer) {
    g_string_append_printf(writer->text,
                           "\nclean:\n\t$(RM) $(OBJECTS) $(OBJECTS:.o=.d)%s\n"
                           "\nrealclean: clean\n\t$(RM) $(PROGRAMS)\n"
                           "\t@test ! -d " OBJECTS_FOLDER " || find " OBJECTS_FOLDER
                           " -type d -empty -delete\n"
                           "\n.PHONY: all clean realclean\n.DELETE_ON_ERROR:\n.SUFFIXES:\n",
                           writer->set->has_language[TL_LANGUAGE_FORTRAN]
                               ? " " OBJECTS_FOLDER "/*.mod " OBJECTS_FOLDER "/*.smod"
                               : "");
}

char *tl_makefile_dup_text(const TlRecipe *recipe, const TlSourceSet *set, const char *folder,
                           const char *name, const char *title, GError **error) {
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) mains = g_ptr_array_new();
    g_autoptr(GString) text =
        g_string_new("# It needs only GNU make. Once you edit it, Tautline leaves it alone.\n"
                     "#   make             builds everything; -j is safe\n"
                     "#   make clean       removes the objects\n"
                     "#   make realclean   also removes the programs\n");
    const Writer writer = {recipe, set, programs, mains, text};

    if (!check_name(name, error) || !check_names(set, error) ||
        !name_programs(&writer, folder, title, error))
        return NULL;
    write_options(&writer);
    write_files(&writer);
    write_links(&writer);
    write_compiles(&writer, name);
    write_dependencies(&writer);
    write_cleaning(&writer);
    return g_string_free(g_steal_pointer(&text), FALSE);
}
