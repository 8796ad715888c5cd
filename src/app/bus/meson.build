bus_deps = [analysis_dep, toolkit_dep]
bus_lib = static_library('tl-bus',
  'tl-bus.c',
  'tl-selection.c',
  'tl-tool.c',
  dependencies: bus_deps,
)
bus_dep = declare_dependency(link_with: bus_lib, include_directories: '.', dependencies: bus_deps)
