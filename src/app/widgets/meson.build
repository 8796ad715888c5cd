widgets_deps = [bus_dep, paint_dep]
widgets_lib = static_library('tl-widgets',
  'tl-background.c',
  'tl-card.c',
  'tl-chart-host.c',
  'tl-cost-facts.c',
  'tl-dialogs.c',
  'tl-export-file.c',
  'tl-facts.c',
  'tl-gestures.c',
  'tl-ink.c',
  'tl-range-chip.c',
  'tl-search-options.c',
  'tl-spread-facts.c',
  'tl-tooltip.c',
  'tl-trace-facts.c',
  dependencies: widgets_deps,
)
widgets_dep = declare_dependency(link_with: widgets_lib, include_directories: '.', dependencies: widgets_deps)
