runs_deps = [widgets_dep, project_dep]
runs_lib = static_library('tl-runs',
  'tl-run-edits.c',
  'tl-run-row.c',
  'tl-runs-tool.c',
  dependencies: runs_deps,
)
runs_dep = declare_dependency(link_with: runs_lib, include_directories: '.', dependencies: runs_deps)
