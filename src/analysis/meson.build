analysis_deps = [model_dep]
analysis_lib = static_library('tl-analysis',
  'tl-columns.c',
  'tl-costs.c',
  'tl-csv.c',
  'tl-flat.c',
  'tl-line-costs.c',
  'tl-quantity.c',
  dependencies: analysis_deps,
)
analysis_dep = declare_dependency(link_with: analysis_lib, include_directories: '.', dependencies: analysis_deps)
