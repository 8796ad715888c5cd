finder_deps = [config_dep, project_dep, widgets_dep]
finder_lib = static_library('tl-finder',
  'tl-finder-commands.c',
  'tl-finder-files.c',
  'tl-finder-search.c',
  'tl-finder.c',
  dependencies: finder_deps,
)
finder_dep = declare_dependency(link_with: finder_lib, include_directories: '.', dependencies: finder_deps)
