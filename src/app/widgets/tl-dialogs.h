/* Messages, questions and file choosers. Newer GTK has successors for these, so they live here
 * alone. Each is modal for the window of `parent`, and calls back only while `parent` lives. */
#pragma once

#include <adwaita.h>

void tl_dialog_show_error(GtkWidget *parent, const char *heading, const char *message);

typedef struct {
    const char *id;
    const char *label;
    AdwResponseAppearance appearance;
} TlAnswer;

typedef void (*TlAnswerFunc)(GtkWidget *parent, const char *answer_id, gpointer user_data);

/* `answers` ends with an empty one. Escape gives the first, and Enter the suggested one.
 * `extra` is shown under the message, and may be NULL. */
void tl_dialog_ask(GtkWidget *parent, const char *heading, const char *message, GtkWidget *extra,
                   const TlAnswer *answers, TlAnswerFunc answered, gpointer user_data);

typedef void (*TlChosenFunc)(GtkWidget *parent, const char *path, gpointer user_data);

/* `chosen` is not called if the user cancels. `suggestion` is a folder to start in or, when
 * saving, a file's name; it may be NULL. */
void tl_dialog_choose_file(GtkWidget *parent, GtkFileChooserAction action, const char *title,
                           const char *suggestion, TlChosenFunc chosen, gpointer user_data);

/* Several files to open; `chosen` is called for each. */
void tl_dialog_choose_files(GtkWidget *parent, const char *title, const char *folder,
                            TlChosenFunc chosen, gpointer user_data);

typedef struct {
    const char *name;
    const char *patterns; /* between spaces */
} TlFileFilter;

/* The same, to open a file. `filters` ends with an empty one. */
void tl_dialog_choose_file_of_kind(GtkWidget *parent, const char *title,
                                   const TlFileFilter *filters, TlChosenFunc chosen,
                                   gpointer user_data);
