model_deps = [base_dep]
model_lib = static_library('tl-model',
  'tl-name.c',
  'tl-path-map.c',
  'tl-profile.c',
  'tl-profile-builder.c',
  'tl-run.c',
  'tl-symbols.c',
  dependencies: model_deps,
)
model_dep = declare_dependency(link_with: model_lib, include_directories: '.', dependencies: model_deps)
