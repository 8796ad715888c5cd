#include "tl-problem-list.h"

struct _TlProblem {
    GObject parent_instance;
    TlDiagnostic *diagnostic;
};

struct _TlProblemList {
    GObject parent_instance;

    GPtrArray *diagnostics;
    GListStore *model;
    guint n_errors;
    int position;
};

static guint changed_signal;
static guint chosen_signal;

G_DEFINE_FINAL_TYPE(TlProblem, tl_problem, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE(TlProblemList, tl_problem_list, G_TYPE_OBJECT)

static void tl_problem_finalize(GObject *object) {
    tl_diagnostic_unref(TL_PROBLEM(object)->diagnostic);
    G_OBJECT_CLASS(tl_problem_parent_class)->finalize(object);
}

static void tl_problem_class_init(TlProblemClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_problem_finalize;
}

static void tl_problem_init(TlProblem *self) {
}

/* Those from `first` on that have this severity. Returns their number. */
static guint insert(GListStore *model, guint position, const GPtrArray *diagnostics, guint first,
                    TlSeverity severity) {
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_object_unref);

    for (guint i = first; i < diagnostics->len; i++) {
        TlDiagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity == severity) {
            TlProblem *problem = g_object_new(TL_TYPE_PROBLEM, NULL);
            problem->diagnostic = tl_diagnostic_ref(diagnostic);
            g_ptr_array_add(problems, problem);
        }
    }
    if (problems->len > 0)
        g_list_store_splice(model, position, 0, problems->pdata, problems->len);
    return problems->len;
}

TlDiagnostic *tl_problem_get_diagnostic(TlProblem *self) {
    return self->diagnostic;
}

GListModel *tl_problem_new_notes(TlProblem *self) {
    if (self->diagnostic->notes->len == 0)
        return NULL;

    GListStore *notes = g_list_store_new(TL_TYPE_PROBLEM);
    insert(notes, 0, self->diagnostic->notes, 0, TL_SEVERITY_NOTE);
    return G_LIST_MODEL(notes);
}

static guint count_rows(const TlProblemList *self) {
    return g_list_model_get_n_items(G_LIST_MODEL(self->model));
}

static const TlDiagnostic *get_row(const TlProblemList *self, guint position) {
    g_autoptr(TlProblem) problem = g_list_model_get_item(G_LIST_MODEL(self->model), position);
    return problem->diagnostic;
}

void tl_problem_list_set(TlProblemList *self, const GPtrArray *diagnostics) {
    const guint before = self->diagnostics->len;
    const gboolean has_grown =
        before <= diagnostics->len &&
        (before == 0 || self->diagnostics->pdata[before - 1] == diagnostics->pdata[before - 1]);
    const guint first = has_grown ? before : 0;

    if (has_grown && before == diagnostics->len)
        return;
    if (!has_grown) {
        g_ptr_array_set_size(self->diagnostics, 0);
        g_list_store_remove_all(self->model);
        self->n_errors = 0;
        self->position = -1;
    }
    for (guint i = first; i < diagnostics->len; i++)
        g_ptr_array_add(self->diagnostics, tl_diagnostic_ref(diagnostics->pdata[i]));

    const guint added = insert(self->model, self->n_errors, diagnostics, first, TL_SEVERITY_ERROR);
    self->position += self->position >= (int)self->n_errors ? (int)added : 0;
    self->n_errors += added;
    insert(self->model, count_rows(self), diagnostics, first, TL_SEVERITY_WARNING);
    g_signal_emit(self, changed_signal, 0);
}

const GPtrArray *tl_problem_list_get_diagnostics(TlProblemList *self) {
    return self->diagnostics;
}

GListModel *tl_problem_list_get_model(TlProblemList *self) {
    return G_LIST_MODEL(self->model);
}

void tl_problem_list_choose(TlProblemList *self, const TlDiagnostic *diagnostic) {
    for (guint i = 0; i < count_rows(self); i++)
        if (get_row(self, i) == diagnostic ||
            g_ptr_array_find(get_row(self, i)->notes, diagnostic, NULL))
            self->position = (int)i;
    g_signal_emit(self, chosen_signal, 0, diagnostic);
}

int tl_problem_list_get_position(TlProblemList *self) {
    return self->position;
}

static gboolean can_be_opened(const TlDiagnostic *diagnostic) {
    return diagnostic->file != NULL && g_file_test(diagnostic->file, G_FILE_TEST_IS_REGULAR);
}

const TlDiagnostic *tl_problem_list_find_first(TlProblemList *self, TlSeverity severity) {
    for (guint i = 0; i < count_rows(self) && get_row(self, i)->severity >= severity; i++)
        if (can_be_opened(get_row(self, i)))
            return get_row(self, i);
    return NULL;
}

void tl_problem_list_step(TlProblemList *self, int step) {
    const int count = (int)count_rows(self);
    int position = self->position < 0 && step < 0 ? 0 : self->position;

    for (int i = 0; i < count; i++) {
        position = (position + step + count) % count;
        if (can_be_opened(get_row(self, position))) {
            tl_problem_list_choose(self, tl_diagnostic_get_origin(get_row(self, position)));
            return;
        }
    }
}

static void tl_problem_list_finalize(GObject *object) {
    TlProblemList *self = TL_PROBLEM_LIST(object);

    g_ptr_array_unref(self->diagnostics);
    g_object_unref(self->model);
    G_OBJECT_CLASS(tl_problem_list_parent_class)->finalize(object);
}

static void tl_problem_list_class_init(TlProblemListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_problem_list_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    chosen_signal = g_signal_new("chosen", TL_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void tl_problem_list_init(TlProblemList *self) {
    self->diagnostics = tl_diagnostics_new();
    self->model = g_list_store_new(TL_TYPE_PROBLEM);
    self->position = -1;
}

TlProblemList *tl_problem_list_new(void) {
    return g_object_new(TL_TYPE_PROBLEM_LIST, NULL);
}
