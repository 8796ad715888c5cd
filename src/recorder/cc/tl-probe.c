#include "tl-probe.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *exit_hook;
    const char *flags[8];
} Method;

/* Both instrument after inlining. Splitting or merging functions would falsify the counts, and
 * gcc's -fprofile is -pg without the start-up code that writes gmon.out. */
static const Method methods[] = {
    {"gcc",
     "__return__",
     {"-fprofile", "-mfentry", "-minstrument-return=call", "-fno-partial-inlining",
      "-fno-ipa-icf"}},
    {"clang",
     "__cyg_profile_func_exit",
     {"-finstrument-functions-after-inlining", "-fno-omit-frame-pointer", "-grecord-gcc-switches"}},
};

enum {
    N_METHODS = sizeof methods / sizeof *methods
};
#define NO_METHOD "none"

typedef enum {
    FAILED,
    COMPILED,
    HAS_HOOKS
} Outcome;

static int new_memory_file(const char *text) {
    const int fd = memfd_create("probe", MFD_CLOEXEC);
    if (fd >= 0 && pwrite(fd, text, strlen(text), 0) < 0)
        perror("tautline-cc");
    return fd;
}

static bool file_contains(int fd, const char *word) {
    static char text[64 * 1024];
    const ssize_t length = pread(fd, text, sizeof text, 0);
    return length > 0 && memmem(text, (size_t)length, word, strlen(word)) != NULL;
}

static Outcome compile(const char *compiler, const Method *method, const char *language,
                       const char *source) {
    const char *argv[16] = {compiler, "-S", "-o", "-", "-x", language, "-"};
    size_t count = 7;
    for (const char *const *flag = method != NULL ? method->flags : NULL; flag && *flag; flag++)
        argv[count++] = *flag;

    const int input = new_memory_file(source);
    const int output = new_memory_file("");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

    pid_t pid = 0;
    int status = -1;
    if (posix_spawn(&pid, compiler, &actions, NULL, (char **)argv, environ) == 0)
        waitpid(pid, &status, 0);
    posix_spawn_file_actions_destroy(&actions);

    const bool has_hooks = method != NULL && file_contains(output, method->exit_hook);
    close(input);
    close(output);
    return status != 0 ? FAILED : has_hooks ? HAS_HOOKS : COMPILED;
}

/* NULL if the compiler does not work at all, which may pass. */
static const char *probe(const char *compiler) {
    static const char *const sources[][2] = {{"c", "int probe(void) { return 0; }\n"},
                                             {"f95", "      subroutine probe\n      end\n"}};

    for (size_t s = 0; s < sizeof sources / sizeof *sources; s++) {
        for (size_t m = 0; m < N_METHODS; m++)
            if (compile(compiler, &methods[m], sources[s][0], sources[s][1]) == HAS_HOOKS)
                return methods[m].name;
        if (compile(compiler, NULL, sources[s][0], sources[s][1]) == COMPILED)
            return NO_METHOD;
    }
    return NULL;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; text != NULL && *text != '\0'; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash * 31;
}

/* MPI's wrappers and ccache choose the real compiler by the environment. */
static uint64_t identify(const char *compiler) {
    static const char *const variables[] = {"PATH",      "OMPI_CC",   "OMPI_CXX", "OMPI_FC",
                                            "MPICH_CC",  "MPICH_CXX", "MPICH_FC", "I_MPI_CC",
                                            "I_MPI_CXX", "I_MPI_FC",  "PE_ENV"};
    struct stat status = {0};
    char stamp[64];

    stat(compiler, &status);
    snprintf(stamp, sizeof stamp, "%ju %jd %jd.%ld", (uintmax_t)status.st_ino,
             (intmax_t)status.st_size, (intmax_t)status.st_mtime, status.st_mtim.tv_nsec);
    uint64_t hash = hash_text(hash_text(1, compiler), stamp);
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        hash = hash_text(hash, getenv(variables[i]));
    return hash;
}

/* An entry is a symbolic link whose text is the answer, so it appears whole or not at all. The
 * cache has a fixed number of them, and a newer compiler takes an older one's place. */
static bool name_cache_entry(uint64_t identity, char *path, size_t size) {
    enum {
        N_ENTRIES = 256
    };
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");

    if ((cache == NULL || *cache != '/') && home == NULL)
        return false;
    const bool has_cache = cache != NULL && *cache == '/';
    return snprintf(path, size, "%s%s/tautline/compilers/%02x", has_cache ? cache : home,
                    has_cache ? "" : "/.cache",
                    (unsigned)((identity >> 32) % N_ENTRIES)) < (int)size;
}

static void remember(char *path, const char *entry) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    unlink(path);
    /* Without a cache the next compile probes again, which is only slower. */
    if (symlink(entry, path) != 0)
        return;
}

const char *const *tl_probe_hook_flags(const char *compiler_path) {
    const uint64_t identity = identify(compiler_path);
    char path[PATH_MAX];
    char entry[64] = "";
    char *name = entry;
    const bool has_cache = name_cache_entry(identity, path, sizeof path);

    if (!has_cache || readlink(path, entry, sizeof entry - 1) < 0 ||
        strtoumax(entry, &name, 16) != identity || *name++ != '-') {
        const char *found = probe(compiler_path);
        if (found == NULL)
            return NULL;
        snprintf(entry, sizeof entry, "%" PRIx64 "-%s", identity, found);
        name = strchr(entry, '-') + 1;
        if (has_cache)
            remember(path, entry);
    }

    for (size_t m = 0; m < N_METHODS; m++)
        if (strcmp(name, methods[m].name) == 0)
            return methods[m].flags;
    return NULL;
}
