# This goes into other people's tracers, so it needs only the C library.
paje_include = include_directories('include')
threads_dep = dependency('threads')

paje_static = static_library('tl-paje',
  'tl-containers.c',
  'tl-definitions.c',
  'tl-error.c',
  'tl-events.c',
  'tl-hierarchy.c',
  'tl-lanes.c',
  'tl-links.c',
  'tl-number.c',
  'tl-plist.c',
  'tl-table.c',
  'tl-types.c',
  'tl-visit.c',
  'tl-words.c',
  'tl-writer.c',
  c_args: '-fno-semantic-interposition',
  include_directories: paje_include,
  dependencies: threads_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
paje_dep = declare_dependency(link_with: paje_static, include_directories: paje_include, dependencies: threads_dep)

# The first number changes only if programs that were linked before would break.
paje_shared = shared_library('tautline-paje',
  link_whole: paje_static,
  dependencies: threads_dep,
  version: '1.0.0',
  install: true,
)

install_headers('include/tautline-paje.h')
import('pkgconfig').generate(paje_shared,
  description: 'Writes traces in the Paje format',
)
install_man('tautline-paje.3')

executable('csv-to-paje', 'example/csv-to-paje.c', include_directories: paje_include, link_with: paje_shared)
install_subdir('example',
  install_dir: get_option('datadir') / 'doc' / 'tautline' / 'paje-example',
  strip_directory: true,
)
