# These go into other people's programs: only the C library, always optimised, never sanitised.
recorder_options = ['b_sanitize=none', 'b_lto=false', 'b_coverage=false', 'optimization=2']
raw_format_dep = declare_dependency(include_directories: '.')

runtime_sources = files(
  'rt/tl-calls.c',
  'rt/tl-cfi.c',
  'rt/tl-interpose.c',
  'rt/tl-modules.c',
  'rt/tl-monitor.c',
  'rt/tl-nodes.c',
  'rt/tl-output.c',
  'rt/tl-process.c',
  'rt/tl-sampler.c',
  'rt/tl-sys.c',
  'rt/tl-thread.c',
  'rt/tl-unwind.c',
)
if host_machine.cpu_family() == 'x86_64'
  runtime_sources += files('rt/tl-hooks-x86_64.S')
endif

# Hooks run with the program's arguments in the vector registers, and the monitor has no C
# library, so the compiler must bring in neither by itself.
runtime_c_args = ['-mgeneral-regs-only', '-fno-builtin', '-fno-stack-protector', '-fno-strict-aliasing']
runtime_link_args = ['-Wl,-z,now', '-Wl,-z,nodelete']

runtime = shared_module('tautline-rt', runtime_sources,
  c_args: runtime_c_args,
  link_args: runtime_link_args,
  dependencies: [dependency('threads'), dependency('dl')],
  gnu_symbol_visibility: 'hidden',
  override_options: recorder_options,
  install: true,
  install_dir: private_libdir,
)

stubs = static_library('tautline-stubs', 'stubs/tl-stubs-' + host_machine.cpu_family() + '.S',
  override_options: recorder_options,
  install: true,
  install_dir: private_libdir,
)

compiler_wrapper = executable('tautline-cc',
  'cc/main.c',
  'cc/tl-arguments.c',
  'cc/tl-log.c',
  'cc/tl-probe.c',
  'cc/tl-relay.c',
  dependencies: config_dep,
  override_options: recorder_options,
  install: true,
)
