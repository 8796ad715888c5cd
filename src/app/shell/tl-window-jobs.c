#include "tl-window-private.h"

#include "tl-build-tool.h"
#include "tl-dialogs.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

static void raise_output(TlWindow *self, const char *tool) {
    const gboolean was_open = panel_dock_get_reveal_bottom(self->dock);

    tl_layout_raise(tl_window_ensure_tool(self, tool));
    self->job_opened_bottom |= !was_open;
}

gboolean tl_window_is_typing(TlWindow *self) {
    GtkWidget *focus = gtk_window_get_focus(tl_layout_get_active_window(self->layout));
    return GTK_IS_TEXT_VIEW(focus) || GTK_IS_EDITABLE(focus);
}

static void on_progressed(TlWindow *self) {
    const TlProgress *progress = tl_runner_get_progress(self->runner);

    tl_status_show_progress(self->status, progress);
    tl_window_update_actions(self);
    if (progress->phase == self->shown_phase)
        return;

    self->shown_phase = progress->phase;
    if (progress->phase == TL_PHASE_BUILDING) {
        raise_output(self, "build-output");
    } else if (progress->phase == TL_PHASE_RUNNING) {
        const gboolean was_typing = tl_window_is_typing(self);
        raise_output(self, "program");
        /* The program may want input, but must not get what was meant for the editor. */
        if (!was_typing)
            gtk_widget_grab_focus(GTK_WIDGET(self->program_console));
    }
}

static char *describe_build(const TlOutcome *outcome) {
    const guint n_warnings = tl_diagnostics_count(outcome->result.diagnostics, TL_SEVERITY_WARNING);
    g_autofree char *time = tl_quantity_format(outcome->build_seconds, TL_UNIT_SECONDS);

    if (outcome->goal == TL_GOAL_CLEAN)
        return g_strdup(_("Cleaned"));
    if (n_warnings == 0)
        return g_strdup_printf(_("Build finished in %s"), time);
    return g_strdup_printf(ngettext("Build finished in %s with %u warning",
                                    "Build finished in %s with %u warnings", n_warnings),
                           time, n_warnings);
}

static void show_build_outcome(TlWindow *self, const TlOutcome *outcome) {
    PanelWidget *tool = tl_layout_find(self->layout, "build");

    if (tool != NULL)
        tl_build_tool_refresh(TL_BUILD_TOOL(tool));
    if (outcome->result.built) {
        g_autofree char *text = describe_build(outcome);
        tl_status_show_verdict(self->status, TL_VERDICT_DONE, text);
        tl_console_conclude(self->build_console, TL_VERDICT_DONE, text, FALSE);
    } else if (outcome->cancelled) {
        tl_status_show_verdict(self->status, TL_VERDICT_NEUTRAL, _("Build cancelled"));
        tl_console_conclude(self->build_console, TL_VERDICT_NEUTRAL, _("Build cancelled"), FALSE);
    } else {
        tl_status_show_verdict(self->status, TL_VERDICT_FAILED, _("Build failed"));
        tl_console_conclude(self->build_console, TL_VERDICT_FAILED, outcome->error->message,
                            tl_problem_list_find_first(self->problems, TL_SEVERITY_ERROR) != NULL);
        raise_output(self, "build-output");
        tl_window_show_first_error(self);
    }
}

/* A pinned Profile keeps its run, so the new one may need a tab of its own. */
void tl_window_show_new_run(TlWindow *self, TlSelection *selection) {
    PanelWidget *profile = tl_window_ensure_tool(self, "profile");
    const gboolean was_in_terminal =
        (gtk_widget_get_state_flags(GTK_WIDGET(self->program_console)) &
         GTK_STATE_FLAG_FOCUS_WITHIN) != 0;

    if (tl_tool_get_pinned(TL_TOOL(profile)))
        profile = tl_window_add_tool(self, "profile");
    tl_bus_publish(self->bus, tl_selection_ref(selection));
    tl_layout_raise(profile);
    if (was_in_terminal && !panel_dock_get_reveal_bottom(self->dock))
        panel_widget_focus_default(profile);
}

static void show_ending(TlWindow *self, const TlOutcome *outcome) {
    g_autofree char *time =
        tl_quantity_format(tl_run_get_duration(outcome->result.run), TL_UNIT_SECONDS);
    g_autofree char *how = tl_exit_describe(outcome->result.exit);
    g_autofree char *text = NULL;
    TlVerdict verdict = TL_VERDICT_DONE;

    if (outcome->result.exit.code == 0) {
        text = g_strdup_printf(_("Finished in %s"), time);
    } else if (outcome->cancelled) {
        text = g_strdup_printf(_("Cancelled after %s"), time);
        verdict = TL_VERDICT_NEUTRAL;
    } else {
        text = g_strdup_printf(_("Ended with %s after %s"), how, time);
        verdict = TL_VERDICT_FAILED;
    }
    tl_status_show_verdict(self->status, verdict, text);
    tl_console_conclude(self->program_console, verdict, text, FALSE);

    /* The answer needs the room, unless the output may explain a failure. */
    if (verdict == TL_VERDICT_FAILED) {
        raise_output(self, "program");
    } else if (self->job_opened_bottom) {
        panel_dock_set_reveal_bottom(self->dock, FALSE);
        self->job_opened_bottom = FALSE;
    }
}

static void show_run_outcome(TlWindow *self, const TlOutcome *outcome) {
    if (outcome->selection != NULL) {
        show_ending(self, outcome);
        tl_window_show_new_run(self, outcome->selection);
    }
    if (outcome->error == NULL || outcome->result.remote.pending != NULL)
        return;

    if (g_error_matches(outcome->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || outcome->cancelled) {
        tl_status_show_verdict(self->status, TL_VERDICT_NEUTRAL, _("Cancelled"));
        return;
    }
    tl_status_show_verdict(self->status, TL_VERDICT_FAILED, _("Run failed"));
    tl_console_conclude(self->program_console, TL_VERDICT_FAILED, outcome->error->message, FALSE);
    raise_output(self, "program");
}

static void on_finished(TlWindow *self, const TlOutcome *outcome) {
    if (self->is_closing) {
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }

    self->shown_phase = TL_PHASE_IDLE;
    if (outcome->last_phase == TL_PHASE_SAVING) {
        tl_status_show_verdict(self->status, TL_VERDICT_FAILED, _("Not started"));
        tl_dialog_show_error(GTK_WIDGET(self), _("Could Not Start"), outcome->error->message);
    } else if (self->workspace->project != NULL) {
        show_build_outcome(self, outcome);
    }
    if (outcome->last_phase == TL_PHASE_RUNNING)
        show_run_outcome(self, outcome);
    tl_window_follow_up_job(self, outcome);
    tl_window_update_actions(self);
}

static void on_bottom_toggled(TlWindow *self) {
    self->job_opened_bottom = FALSE;
}

void tl_window_init_jobs(TlWindow *self) {
    self->build_console = g_object_ref_sink(
        tl_console_new(_("Build Output"), _("The output of Build appears here.")));
    self->program_console = g_object_ref_sink(
        tl_console_new(_("Program"), _("The program runs here, and can read what you type.")));
    self->problems = tl_problem_list_new();
    if (self->workspace->project != NULL)
        self->asker = tl_asker_new(GTK_WINDOW(self), self->workspace->project);
    self->runner = tl_runner_new(self->workspace, self->asker, self->sources, self->problems,
                                 self->build_console, self->program_console);

    g_signal_connect_object(self->runner, "progressed", G_CALLBACK(on_progressed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->runner, "finished", G_CALLBACK(on_finished), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->dock, "notify::reveal-bottom", G_CALLBACK(on_bottom_toggled),
                            self, G_CONNECT_SWAPPED);
}
