profile_deps = [widgets_dep, paint_dep]
profile_lib = static_library('tl-profile-tool',
  'tl-profile-tool.c',
  dependencies: profile_deps,
)
profile_dep = declare_dependency(link_with: profile_lib, include_directories: '.', dependencies: profile_deps)
