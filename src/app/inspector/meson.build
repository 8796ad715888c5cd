inspector_deps = [widgets_dep]
inspector_lib = static_library('tl-inspector',
  'tl-call-path.c',
  'tl-inspector-tool.c',
  'tl-problems-tool.c',
  dependencies: inspector_deps,
)
inspector_dep = declare_dependency(link_with: inspector_lib, include_directories: '.', dependencies: inspector_deps)
