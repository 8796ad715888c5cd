matrix_deps = [widgets_dep]
matrix_lib = static_library('tl-matrix-tool',
  'tl-matrix-export.c',
  'tl-matrix-tool.c',
  'tl-matrix-view.c',
  dependencies: matrix_deps,
)
matrix_dep = declare_dependency(link_with: matrix_lib, include_directories: '.', dependencies: matrix_deps)
