# What is sent to another machine: the script that starts a session, and the sources that it builds.
import('fs').copyfile('start-agent.sh', install: true, install_dir: private_libdir)
recorder_folder = meson.project_source_root() / 'src' / 'recorder'
host_kit = custom_target(
  output: 'host-kit.sh',
  depfile: 'host-kit.d',
  command: [
    'sh', files('pack-kit.sh'), '@OUTPUT@', '@DEPFILE@',
    ' '.join(runtime_c_args + runtime_link_args),
    meson.current_source_dir() / 'agent',
    recorder_folder / 'cc',
    recorder_folder / 'rt',
    recorder_folder / 'stubs',
    recorder_folder / 'tl-layout.h',
    recorder_folder / 'tl-raw.h',
    meson.project_build_root() / 'tl-config.h',
    meson.project_source_root() / 'data' / 'measured-build.cmake',
  ],
  install: true,
  install_dir: private_libdir,
)

# Hosts build their own. This one is for the warnings and the tests.
agent = executable('tautline-agent',
  'agent/main.c',
  'agent/tl-changes.c',
  'agent/tl-channel.c',
  'agent/tl-child.c',
  'agent/tl-follower.c',
  'agent/tl-keeper.c',
  'agent/tl-queries.c',
)

executable('tautline-askpass', 'askpass.c',
  install: true,
  install_dir: private_libdir,
)

hosts_deps = [model_dep]
hosts_lib = static_library('tl-hosts',
  'tl-batch-script.c',
  'tl-conduit.c',
  'tl-follow.c',
  'tl-host.c',
  'tl-login.c',
  'tl-plan.c',
  'tl-prompter.c',
  'tl-session.c',
  'tl-slurm.c',
  'tl-ssh.c',
  'tl-transfer.c',
  dependencies: hosts_deps,
)
hosts_dep = declare_dependency(link_with: hosts_lib, include_directories: '.', dependencies: hosts_deps)
