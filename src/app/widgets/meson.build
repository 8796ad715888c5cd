widgets_deps = [bus_dep]
widgets_lib = static_library('tl-widgets',
  'tl-dialogs.c',
  dependencies: widgets_deps,
)
widgets_dep = declare_dependency(link_with: widgets_lib, include_directories: '.', dependencies: widgets_deps)
