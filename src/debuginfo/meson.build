debuginfo_deps = [model_dep, dependency('libdw'), cc.find_library('stdc++')]
debuginfo_lib = static_library('tl-debuginfo',
  'tl-binary.c',
  'tl-debug-info.c',
  'tl-demangle.c',
  'tl-dwarf-index.c',
  'tl-dwarf-names.c',
  'tl-elf-file.c',
  dependencies: debuginfo_deps,
)
debuginfo_dep = declare_dependency(link_with: debuginfo_lib, include_directories: '.', dependencies: debuginfo_deps)
