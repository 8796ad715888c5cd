analysis_deps = [model_dep]
analysis_lib = static_library('tl-analysis',
  'tl-breakdown.c',
  'tl-call-tree.c',
  'tl-columns.c',
  'tl-costs.c',
  'tl-csv.c',
  'tl-flat.c',
  'tl-line-costs.c',
  'tl-matches.c',
  'tl-outline.c',
  'tl-quantity.c',
  'tl-tally.c',
  'tl-summary.c',
  'tl-trace-words.c',
  dependencies: analysis_deps,
)
analysis_dep = declare_dependency(link_with: analysis_lib, include_directories: '.', dependencies: analysis_deps)
