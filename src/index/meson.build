facts_sources = files('tl-file-facts.c', 'tl-language.c', 'tl-symbol.c')

index_deps = [debuginfo_dep, json_dep]
index_lib = static_library('tl-index',
  facts_sources,
  'tl-code-match.c',
  'tl-code.c',
  'tl-common-headers.c',
  'tl-compile-commands.c',
  'tl-fortran-facts.c',
  'tl-includes.c',
  'tl-index-plan.c',
  'tl-index-update.c',
  'tl-index-writer.c',
  'tl-index.c',
  'tl-parse-flags.c',
  'tl-parsers.c',
  'tl-preludes.c',
  'tl-source-tree.c',
  'tl-symbol-search.c',
  dependencies: index_deps,
)
index_dep = declare_dependency(link_with: index_lib, include_directories: '.', dependencies: index_deps)

llvm_config = find_program('llvm-config')
llvm_libdir = run_command(llvm_config, '--libdir', check: true).stdout().strip()
llvm_includedir = run_command(llvm_config, '--includedir', check: true).stdout().strip()
clang_dep = declare_dependency(
  dependencies: cc.find_library('clang', dirs: llvm_libdir),
  compile_args: ['-isystem', llvm_includedir],
)
parser = executable('tautline-parser',
  'parser/main.c',
  'parser/tl-clang.c',
  'parser/tl-describe.c',
  'parser/tl-entities.c',
  'parser/tl-parse.c',
  'parser/tl-pragmas.c',
  'parser/tl-unit-files.c',
  'parser/tl-walk-calls.c',
  'parser/tl-walk.c',
  facts_sources,
  dependencies: [base_deps, clang_dep],
  # AddressSanitizer cannot live with the limit on its memory.
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: private_libdir,
  install_rpath: llvm_libdir,
)
