paint_deps = [
  analysis_dep,
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
  dependency('cairo-svg', include_type: 'system'),
]
paint_lib = static_library('tl-paint',
  'tl-bars-paint.c',
  'tl-bars.c',
  'tl-chart.c',
  'tl-distinct.c',
  'tl-flame.c',
  'tl-heat.c',
  'tl-label.c',
  'tl-legend.c',
  'tl-matrix-chart-paint.c',
  'tl-matrix-chart.c',
  'tl-palette.c',
  'tl-picture.c',
  dependencies: paint_deps,
)
paint_dep = declare_dependency(link_with: paint_lib, include_directories: '.', dependencies: paint_deps)

subdir('graph')
subdir('timeline')
