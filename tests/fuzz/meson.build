# Built on request, with CC=clang and -Dc_args=-fsanitize=fuzzer-no-link.
foreach name : ['arguments', 'diagnostics', 'hierarchy', 'hosts', 'includes', 'names', 'paje', 'raw']
  executable('fuzz-' + name, 'fuzz-' + name + '.c',
    name == 'arguments' ? files('../../src/recorder/cc/tl-arguments.c') : [],
    include_directories: include_directories('../../src/recorder/cc'),
    dependencies: [support_dep, paje_dep, project_dep],
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
