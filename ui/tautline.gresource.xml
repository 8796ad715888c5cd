<?xml version="1.0" encoding="UTF-8"?>
<!-- The application loads every style sheet listed here, and adds icons/ to the icon theme. -->
<gresources>
  <gresource prefix="/io/github/tautline/Tautline">
    <!-- Profile -->

    <!-- Source, Inspector, Files, Runs and shared widgets -->

    <!-- Shell -->
    <file>shell.css</file>

    <!-- Icons -->
    <file>icons/scalable/actions/tl-build-symbolic.svg</file>
    <file>icons/scalable/actions/tl-flame-graph-symbolic.svg</file>
    <file>icons/scalable/actions/tl-inspector-symbolic.svg</file>
    <file>icons/scalable/actions/tl-profile-symbolic.svg</file>
    <file>icons/scalable/actions/tl-terminal-symbolic.svg</file>
    <file>icons/scalable/actions/tl-tools-symbolic.svg</file>
  </gresource>
</gresources>
