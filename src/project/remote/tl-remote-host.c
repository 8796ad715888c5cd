#include "tl-remote-host.h"

enum {
    LONGEST_HELD_LINE = 1 << 20,
    MOST_JOBS = 16, /* a login node is shared */
};

/* The interface is constant, and a connection is not. */
static TlRemoteHost *get_self(const TlHost *host) {
    return (TlRemoteHost *)host;
}

void tl_remote_host_free(TlRemoteHost *self) {
    g_clear_pointer(&self->twin, tl_twin_free);
    g_clear_pointer(&self->session, tl_session_free);
    tl_host_settings_free(self->settings);
    g_free(self->tag);
    g_free(self->signature);
    g_free(self->project_home);
    g_ptr_array_unref(self->on_path);
    g_free(self);
}

static void translate(const TlTwin *twin, char **word) {
    GString *text = g_string_new(*word);

    tl_twin_translate(twin, text);
    g_free(*word);
    *word = g_string_free(text, FALSE);
}

static TlCommand *new_translated(const TlTwin *twin, const TlCommand *command) {
    TlCommand *copy = tl_command_copy(command);

    for (char **word = copy->argv; *word != NULL; word++)
        translate(twin, word);
    for (char **entry = copy->environment; entry != NULL && *entry != NULL; entry++)
        translate(twin, entry);
    if (copy->folder != NULL)
        translate(twin, &copy->folder);
    return copy;
}

typedef struct {
    const TlTwin *twin;
    const TlStreams *listener;
    GString *held; /* the start of a line, which may end inside a path */
} Output;

static void pass_on(Output *output, gsize length) {
    g_autoptr(GString) text = g_string_new_len(output->held->str, (gssize)length);

    g_string_erase(output->held, 0, (gssize)length);
    tl_twin_translate_back(output->twin, text);
    if (text->len > 0)
        output->listener->output(text->str, text->len, output->listener->user_data);
}

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    Output *output = user_data;
    const char *last_break = memrchr(bytes, '\n', length);

    g_string_append_len(output->held, bytes, (gssize)length);
    if (last_break != NULL)
        pass_on(output, output->held->len - (gsize)(bytes + length - last_break - 1));
    else if (output->held->len > LONGEST_HELD_LINE)
        pass_on(output, output->held->len);
}

static gboolean run(const TlHost *host, const TlCommand *command, const TlStreams *streams,
                    GCancellable *cancellable, TlExit *exit, GError **error) {
    const TlRemoteHost *self = get_self(host);
    g_autoptr(TlCommand) translated = new_translated(self->twin, command);
    g_autoptr(GString) held = g_string_new(NULL);
    Output output = {self->twin, streams, held};
    const TlStreams translating = {TL_STREAMS_CALLBACK, on_output, &output,
                                   .drop_errors = streams->drop_errors};

    const gboolean has_run =
        tl_twin_push(self->twin, cancellable, error) &&
        tl_session_run(self->session, translated, &translating, cancellable, exit, error);
    pass_on(&output, held->len);
    /* After a cancellation, the next build catches up. */
    return has_run && (g_cancellable_is_cancelled(cancellable) ||
                       tl_twin_pull(self->twin, cancellable, error));
}

static gboolean share(const TlHost *host, const char *folder, GCancellable *cancellable,
                      GError **error) {
    TlRemoteHost *self = get_self(host);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *there = g_build_filename(self->project_home, name, NULL);
    g_autofree char *data = g_build_filename(self->project_home, "data", NULL);

    g_clear_pointer(&self->twin, tl_twin_free);
    self->twin =
        tl_twin_open(self->session, &self->dialogue, folder, there,
                     *self->settings->destination != '\0' ? data : NULL, cancellable, error);
    return self->twin != NULL;
}

static const char *get_variable(const TlHost *host, const char *name) {
    return g_environ_getenv(get_self(host)->session->environment, name);
}

static guint count_processors(const TlHost *host) {
    const TlRemoteHost *self = get_self(host);
    return MIN(self->session->n_processors,
               self->settings->scheduler != TL_SCHEDULER_NONE ? MOST_JOBS : G_MAXUINT);
}

/* A lost connection is reported by the next command. */
static GPtrArray *find_programs(const TlHost *host, const GRegex *names) {
    const TlRemoteHost *self = get_self(host);
    TlConduit *conduit = self->session->conduit;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    GPtrArray *programs = tl_host_programs_new();
    TlPacket packet;

    for (guint i = 0; i < self->on_path->len; i++) {
        char *path = self->on_path->pdata[i];
        if (g_regex_match(names, strrchr(path, '/') + 1, 0, NULL))
            g_ptr_array_add(paths, path);
    }
    g_ptr_array_add(paths, NULL);
    tl_conduit_put_words(conduit, TL_WIRE_STAMPS, (const char *const *)paths->pdata);
    while (tl_conduit_receive(conduit, &packet, NULL, NULL) && packet.type == TL_WIRE_DATA)
        if (strchr(tl_packet_get_word(&packet, 0), '/') != NULL)
            tl_host_programs_add(programs, g_strdup(tl_packet_get_word(&packet, 0)),
                                 g_strdup(tl_packet_get_word(&packet, 1)));
    return programs;
}

static gboolean list_path(TlRemoteHost *self, GCancellable *cancellable, GError **error) {
    TlConduit *conduit = self->session->conduit;

    tl_conduit_put_data(conduit, TL_WIRE_PROGRAMS, "", 0);
    for (TlPacket packet; tl_conduit_receive(conduit, &packet, cancellable, error);) {
        if (packet.type != TL_WIRE_DATA)
            return TRUE;
        if (strchr(tl_packet_get_word(&packet, 0), '/') != NULL)
            g_ptr_array_add(self->on_path, g_strdup(tl_packet_get_word(&packet, 0)));
    }
    return FALSE;
}

static char *dup_hashed(const char *prefix, const char *first, const char *second) {
    g_autofree char *text = g_strjoin("\n", first, second, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf("%s-%.8s", prefix, hash);
}

TlRemoteHost *tl_remote_host_connect(const TlHostSettings *settings, const char *project_folder,
                                     const TlDialogue *dialogue, GCancellable *cancellable,
                                     GError **error) {
    g_autoptr(TlRemoteHost) self = g_new0(TlRemoteHost, 1);
    const TlAddress address = tl_host_settings_get_address(settings);

    self->settings = tl_host_settings_copy(settings);
    self->dialogue = *dialogue;
    self->on_path = g_ptr_array_new_with_free_func(g_free);
    self->session = tl_session_open(&address, dialogue, cancellable, error);
    if (self->session == NULL || !list_path(self, cancellable, error))
        return NULL;

    /* Each checkout, on each of the user's machines, has its own builds there. */
    g_autofree char *base = g_strcanon(g_path_get_basename(project_folder),
                                       G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
    g_autofree char *name = dup_hashed(base, g_get_host_name(), project_folder);
    self->project_home = g_build_filename(self->session->root, "builds", name, NULL);
    self->tag = dup_hashed("", settings->name, settings->destination);
    self->signature = g_strjoin("\n", self->session->kit, settings->setup, NULL);
    self->host = (TlHost){self->settings->name, self->tag,        self->signature, run, share,
                          get_variable,         count_processors, find_programs};
    return g_steal_pointer(&self);
}
