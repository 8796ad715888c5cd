formats_deps = [model_dep]
formats_lib = static_library('tl-formats',
  'tl-formats.c',
  'tl-run-store-read.c',
  'tl-run-store-write.c',
  dependencies: formats_deps,
)
formats_dep = declare_dependency(link_with: formats_lib, include_directories: '.', dependencies: formats_deps)
