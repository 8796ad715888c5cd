/* tautline-askpass PROMPT: ssh runs this to ask a question. It passes the question to the Tautline
 * that started ssh, and prints the answer. */
#include "tl-askpass.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

int main(int argc, char **argv) {
    const char *path = getenv(TL_ASKPASS_SOCKET_VARIABLE);
    const char *hint = getenv("SSH_ASKPASS_PROMPT");
    struct sockaddr_un address = {AF_UNIX};
    char answer[BUFSIZ];

    if (argc < 2 || path == NULL)
        return EXIT_FAILURE;
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(fd, (const struct sockaddr *)&address, sizeof address) != 0)
        return EXIT_FAILURE;

    dprintf(fd, "%s\n%s", hint != NULL ? hint : "", argv[1]);
    shutdown(fd, SHUT_WR);
    const ssize_t length = recv(fd, answer, sizeof answer, MSG_WAITALL);
    return length > 0 && write(STDOUT_FILENO, answer, (size_t)length) == length ? EXIT_SUCCESS
                                                                                : EXIT_FAILURE;
}
