support_deps = [formats_dep]
support_lib = static_library('tl-test-support', 'random-trace.c', 'raw-fuzz.c', 'scratch.c', 'small-trace.c', 'synthetic-run.c', dependencies: support_deps)
support_dep = declare_dependency(link_with: support_lib, include_directories: '.', dependencies: support_deps)

synthesise = executable('synthesise', 'synthesise.c', dependencies: support_dep)
executable('synthesise-trace', 'synthesise-trace.c', dependencies: gio_dep)
executable('match-run', 'match-run.c', dependencies: project_dep)
