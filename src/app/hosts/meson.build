host_tools_deps = [widgets_dep, project_dep]
host_tools_lib = static_library('tl-host-tools',
  'tl-asker.c',
  'tl-host-dialog.c',
  'tl-lines-row.c',
  'tl-login-dialog.c',
  'tl-queue-row.c',
  'tl-queue-tool.c',
  'tl-queue-watch.c',
  'tl-submit-dialog.c',
  dependencies: host_tools_deps,
)
host_tools_dep = declare_dependency(link_with: host_tools_lib, include_directories: '.', dependencies: host_tools_deps)
