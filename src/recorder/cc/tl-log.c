#include "tl-log.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void tl_log_command(const char *compiler, char *const *arguments) {
    const char *path = getenv(TL_CC_LOG_VARIABLE);
    char folder[PATH_MAX];
    char *bytes = NULL;
    size_t length = 0;
    FILE *record = path != NULL && getcwd(folder, sizeof folder) != NULL
                       ? open_memstream(&bytes, &length)
                       : NULL;

    if (record == NULL)
        return;
    fprintf(record, "%s%c%s%c", folder, '\0', compiler, '\0');
    for (; *arguments != NULL; arguments++)
        if (**arguments != '\0')
            fprintf(record, "%s%c", *arguments, '\0');
    fputc('\0', record);
    fclose(record);

    /* One write keeps parallel compilers apart. */
    const int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (fd >= 0 && write(fd, bytes, length) < 0)
        unlink(path);
    if (fd >= 0)
        close(fd);
    free(bytes);
}
