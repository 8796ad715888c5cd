paint_deps = [analysis_dep, dependency('pangocairo', include_type: 'system')]
paint_lib = static_library('tl-paint',
  'tl-palette.c',
  dependencies: paint_deps,
)
paint_dep = declare_dependency(link_with: paint_lib, include_directories: '.', dependencies: paint_deps)
