source_deps = [widgets_dep]
source_lib = static_library('tl-source',
  'tl-code-view.c',
  'tl-cost-gutter.c',
  'tl-cost-view.c',
  'tl-document.c',
  'tl-file-costs.c',
  'tl-find-bar.c',
  'tl-line-map.c',
  'tl-save-prompt.c',
  'tl-source-file.c',
  'tl-source-notice.c',
  'tl-source-page.c',
  'tl-sources.c',
  'tl-text.c',
  'tl-tracking-buffer.c',
  dependencies: source_deps,
)
source_dep = declare_dependency(link_with: source_lib, include_directories: '.', dependencies: source_deps)
