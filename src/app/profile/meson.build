profile_deps = [widgets_dep, paint_dep]
profile_lib = static_library('tl-profile-tool',
  'tl-callers-view.c',
  'tl-chart-view.c',
  'tl-cost-columns.c',
  'tl-cost-header.c',
  'tl-cost-lines.c',
  'tl-cost-list.c',
  'tl-cost-row.c',
  'tl-export.c',
  'tl-flame-view.c',
  'tl-outline-model.c',
  'tl-overview.c',
  'tl-profile-tool-actions.c',
  'tl-profile-tool.c',
  'tl-profile-view.c',
  dependencies: profile_deps,
)
profile_dep = declare_dependency(link_with: profile_lib, include_directories: '.', dependencies: profile_deps)
