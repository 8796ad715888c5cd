<?xml version="1.0" encoding="UTF-8"?>
<!-- The application loads every style sheet listed here, and adds icons/ to the icon theme. -->
<gresources>
  <gresource prefix="/io/github/tautline/Tautline">
    <!-- Profile -->
    <file>callers-view.ui</file>
    <file>flame-view.ui</file>
    <file>matrix-tool.ui</file>
    <file>overview.ui</file>
    <file>profile-tool.ui</file>
    <file>profile.css</file>

    <!-- Call Graph and Classes -->
    <file>graph-tool.ui</file>
    <file>graph.css</file>

    <!-- Build -->
    <file>build-problems.ui</file>
    <file>build-tool.ui</file>
    <file>build.css</file>
    <file>makefile-dialog.ui</file>
    <file>target-dialog.ui</file>

    <!-- Timeline -->
    <file>legend-view.ui</file>
    <file>timeline-tool.ui</file>
    <file>timeline.css</file>

    <!-- Source, Inspector, Files, Runs and shared widgets -->
    <file>cost-view.ui</file>
    <file>facts.css</file>
    <file>find-bar.ui</file>
    <file>search-tool.ui</file>
    <file>status-bar.ui</file>
    <file>source-page.ui</file>
    <file>source.css</file>
    <file>files-tool.ui</file>
    <file>panels.css</file>
    <file>run-row.ui</file>
    <file>runs-tool.ui</file>
    <file>index-button.ui</file>
    <file>inspector-tool.ui</file>

    <!-- Browser, References and the search box -->
    <file>browser-tool.ui</file>
    <file>browser.css</file>
    <file>finder.ui</file>
    <file>references-tool.ui</file>

    <!-- Hosts and the Queue -->
    <file>host-dialog.ui</file>
    <file>hosts.css</file>
    <file>lines-row.ui</file>
    <file>login-dialog.ui</file>
    <file>queue-row.ui</file>
    <file>queue-tool.ui</file>
    <file>submit-dialog.ui</file>

    <!-- Shell -->
    <file>console.ui</file>
    <file>container-picker.ui</file>
    <file>detached-window.ui</file>
    <file>export-dialog.ui</file>
    <file>form-dialog.ui</file>
    <file>invitation.ui</file>
    <file>launch-form.ui</file>
    <file>new-project-dialog.ui</file>
    <file>pane-header.ui</file>
    <file>pane-parts.ui</file>
    <file>program-dialog.ui</file>
    <file>progress-window.ui</file>
    <file>settings-dialog.ui</file>
    <file>shell.css</file>
    <file>shortcuts.ui</file>
    <file>status.ui</file>
    <file>welcome-window.ui</file>
    <file>window.ui</file>

    <!-- Icons -->
    <file>icons/scalable/apps/io.github.tautline.Tautline.svg</file>
    <file>icons/scalable/actions/tl-browser-symbolic.svg</file>
    <file>icons/scalable/actions/tl-build-symbolic.svg</file>
    <file>icons/scalable/actions/tl-call-graph-symbolic.svg</file>
    <file>icons/scalable/actions/tl-classes-symbolic.svg</file>
    <file>icons/scalable/actions/tl-fit-selection-symbolic.svg</file>
    <file>icons/scalable/actions/tl-flame-graph-symbolic.svg</file>
    <file>icons/scalable/actions/tl-inspector-symbolic.svg</file>
    <file>icons/scalable/actions/tl-legend-symbolic.svg</file>
    <file>icons/scalable/actions/tl-matrix-symbolic.svg</file>
    <file>icons/scalable/actions/tl-profile-symbolic.svg</file>
    <file>icons/scalable/actions/tl-terminal-symbolic.svg</file>
    <file>icons/scalable/actions/tl-timeline-symbolic.svg</file>
    <file>icons/scalable/actions/tl-tools-symbolic.svg</file>
  </gresource>
</gresources>
