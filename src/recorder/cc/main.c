/* tautline-cc COMPILER ARGS...: runs the compiler with the flags that add the recorder's hooks.
 * Called through a link with another name, it takes that name for the compiler. */
#include "tl-arguments.h"
#include "tl-config.h"
#include "tl-log.h"
#include "tl-probe.h"
#include "tl-relay.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OWN_NAME "tautline-cc"
#define OWN_PATH "/proc/self/exe"
#define STUBS "libtautline-stubs.a"
/* Set by a project's build: "instrumented", "sampled", "debug" or "plain". */
#define BUILD_VARIABLE "TAUTLINE_CC_BUILD"
/* Set by a build that needs to know where each message arose. */
#define FOLDERS_VARIABLE "TAUTLINE_CC_FOLDERS"
/* The compilers that are running, one a line. mpicc or ccache may come back to us for gcc. */
#define ACTIVE_VARIABLE "TAUTLINE_CC_ACTIVE"

enum {
    WRONG_USAGE = 2,
    CANNOT_EXECUTE = 126,
    NOT_FOUND = 127,
    MOST_ADDED_WORDS = 32
};

static const char usage[] = "Usage: " OWN_NAME " COMPILER [ARGUMENT...]\n"
                            "Builds a program whose calls Tautline counts and times:\n"
                            "  make CC=\"" OWN_NAME " gcc\"\n";

static bool is_candidate(const char *path, const char *active) {
    struct stat self;
    struct stat status;
    char line[PATH_MAX + 2];

    snprintf(line, sizeof line, "\n%s\n", path);
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 &&
           strstr(active, line) == NULL &&
           (stat(OWN_PATH, &self) != 0 || self.st_dev != status.st_dev ||
            self.st_ino != status.st_ino);
}

/* `shadowed` says that a plain search for the name would find something else. */
static bool find_compiler(const char *name, const char *active, char *path, bool *shadowed) {
    if (strchr(name, '/') != NULL)
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && access(path, F_OK) == 0;

    const char *folder = getenv("PATH");
    for (folder = folder != NULL ? folder : "/usr/bin:/bin";; folder++) {
        const int length = (int)strcspn(folder, ":");
        if (snprintf(path, PATH_MAX, "%.*s/%s", length > 0 ? length : 1, length > 0 ? folder : ".",
                     name) < PATH_MAX &&
            is_candidate(path, active))
            return true;
        *shadowed |= access(path, X_OK) == 0;
        folder += length;
        if (*folder == '\0')
            return false;
    }
}

static bool find_stubs(char *path) {
    /* Beside us in a build folder. */
    static const char *const folders[] = {".", TL_LIBDIR_FROM_BIN};
    char own[PATH_MAX];

    if (realpath(OWN_PATH, own) == NULL)
        return false;
    *strrchr(own, '/') = '\0';
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (snprintf(path, PATH_MAX, "%s/%s/" STUBS, own, folders[i]) < PATH_MAX &&
            access(path, R_OK) == 0)
            return true;
    return false;
}

/* Appends our words at `end`; false if the installation is broken. */
static bool add_flags(const char **end, const char *compiler, const TlRequest *request) {
    static char stubs[PATH_MAX];
    const char *build = getenv(BUILD_VARIABLE);
    const bool wants_hooks = build == NULL || strcmp(build, "instrumented") == 0;
    const char *const *hooks = wants_hooks ? tl_probe_hook_flags(compiler) : NULL;

    if (!request->has_debug_info)
        *end++ = "-g";
    if (request->lacks_unwind_tables)
        *end++ = "-fasynchronous-unwind-tables";
    if (build != NULL && strcmp(build, "debug") == 0) {
        *end++ = "-O0";
        *end++ = "-UNDEBUG";
        *end++ = "-U_FORTIFY_SOURCE";
    } else if (build != NULL && !request->is_optimised) {
        *end++ = "-O2";
    }
    if (hooks == NULL)
        return true;

    while (!request->refuses_hooks && *hooks != NULL)
        *end++ = *hooks++;
    if (request->stops_early || request->refuses_hooks)
        return true;

    const char *const linking[] = {"-u", "tautline_stubs", "-Xlinker", stubs};
    memcpy((void *)end, (const void *)linking, sizeof linking);
    return find_stubs(stubs);
}

static bool strips(const char *word) {
    return strcmp(word, "-s") == 0 || strcmp(word, "-Wl,-s") == 0 ||
           strcmp(word, "-Wl,--strip-all") == 0;
}

static int run_compiler(const char *name, char **arguments, size_t n_arguments) {
    static char compiler[PATH_MAX];
    const char *active = getenv(ACTIVE_VARIABLE);
    char *now_active = NULL;
    bool shadowed = false;

    if (!find_compiler(name, active != NULL ? active : "", compiler, &shadowed)) {
        fprintf(stderr,
                OWN_NAME ": The compiler \"%s\" was not found. Install it, or add its folder to "
                         "the PATH.\n",
                name);
        return NOT_FOUND;
    }
    const bool is_nested = active != NULL;
    if (asprintf(&now_active, "%s%s\n", is_nested ? active : "\n", compiler) >= 0)
        setenv(ACTIVE_VARIABLE, now_active, true);
    free(now_active);

    const char **argv = (const char **)calloc(n_arguments + MOST_ADDED_WORDS, sizeof *argv);
    if (argv == NULL)
        return CANNOT_EXECUTE;
    const char **end = argv;
    /* gcc finds its own parts by this name. */
    *end++ = shadowed ? compiler : name;
    const char *build = getenv(BUILD_VARIABLE);
    const bool is_plain = build != NULL && strcmp(build, "plain") == 0;
    for (size_t i = 0; i < n_arguments; i++)
        if (build == NULL || is_plain || !strips(arguments[i]))
            *end++ = arguments[i];

    const TlRequest request = tl_arguments_examine(arguments);
    if (request.makes_code)
        tl_log_command(name, arguments);
    int status = -1;
    if (is_nested || is_plain || !request.makes_code || add_flags(end, compiler, &request)) {
        status = !is_nested && request.has_input && getenv(FOLDERS_VARIABLE) != NULL
                     ? tl_relay_run(compiler, (char **)argv)
                     : execvp(compiler, (char **)argv);
        if (status < 0)
            fprintf(stderr, OWN_NAME ": Cannot run \"%s\": %s.\n", compiler, strerror(errno));
    } else {
        fputs(OWN_NAME ": " STUBS " is missing. Install Tautline again.\n", stderr);
    }
    free((void *)argv);
    return status >= 0 ? status : CANNOT_EXECUTE;
}

int main(int argc, char **argv) {
    const char *called_as = basename(argv[0]);

    if (strcmp(called_as, OWN_NAME) != 0)
        return run_compiler(called_as, argv + 1, (size_t)argc - 1);
    if (argc > 1 && strcmp(argv[1], "--help") == 0)
        return fputs(usage, stdout) < 0;
    if (argc > 1 && strcmp(argv[1], "--version") == 0)
        return puts(OWN_NAME " " TL_VERSION) < 0;
    if (argc < 2 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return WRONG_USAGE;
    }
    return run_compiler(argv[1], argv + 2, (size_t)argc - 2);
}
