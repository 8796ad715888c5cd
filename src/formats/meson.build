formats_deps = [debuginfo_dep, raw_format_dep]
formats_includes = include_directories('.', 'raw')
formats_lib = static_library('tl-formats',
  'raw/tl-raw-costs.c',
  'raw/tl-raw-family.c',
  'raw/tl-raw-idle.c',
  'raw/tl-raw-observations.c',
  'raw/tl-raw-process.c',
  'raw/tl-raw-run.c',
  'raw/tl-raw-stacks.c',
  'tl-formats.c',
  'tl-run-store-read.c',
  'tl-run-store-write.c',
  include_directories: formats_includes,
  dependencies: formats_deps,
)
formats_dep = declare_dependency(link_with: formats_lib, include_directories: formats_includes, dependencies: formats_deps)
