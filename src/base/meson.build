base_deps = [config_dep, gio_dep, math_dep, sqlite_dep, dependency('libarchive'), dependency('libpcre2-8'), dependency('libxxhash')]
base_lib = static_library('tl-base',
  'tl-cache.c',
  'tl-command.c',
  'tl-database.c',
  'tl-decimal.c',
  'tl-files.c',
  'tl-id-table.c',
  'tl-input.c',
  'tl-install.c',
  'tl-pattern.c',
  'tl-pipeline.c',
  'tl-process.c',
  'tl-scratch.c',
  'tl-store.c',
  'tl-workers.c',
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: '.', dependencies: base_deps)
