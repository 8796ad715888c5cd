build_deps = [widgets_dep, project_dep]
build_lib = static_library('tl-build',
  'tl-build-problems.c',
  'tl-build-tool.c',
  'tl-problem-list.c',
  dependencies: build_deps,
)
build_dep = declare_dependency(link_with: build_lib, include_directories: '.', dependencies: build_deps)
