# What needs no window, which the tests and the reload benchmark use too.
viewer_session = declare_dependency(
  link_with: static_library(
    'shadelab-session',
    files(
      'inspector/controls.c',
      'inspector/label_markup.c',
      'inspector/object_tree.c',
      'inspector/outline.c',
      'inspector/outline_filter.c',
      'inspector/word_wrap.c',
      'session/edits.c',
      'session/frame_message.c',
      'session/frame_server.c',
      'session/frame_worker.c',
      'session/pixel_debugger.c',
      'session/snapshots.c',
      'session/viewpoint.c',
      'session/editable_properties.c',
      'session/orbit.c',
      'session/scene_element.c',
      'session/save.c',
      'session/session.c',
      'session/text_patch.c',
      'session/watch.c',
    ),
    dependencies: core,
  ),
  dependencies: core,
)

window_dependencies = []
builds_viewer = add_languages('cpp', native: false, required: get_option('viewer')) and font_library.found()
foreach name : ['glfw3', 'imgui', 'freetype2']
  window_dependencies += dependency(name, include_type: 'system', required: get_option('viewer'))
  builds_viewer = builds_viewer and window_dependencies[-1].found()
endforeach
if not builds_viewer
  subdir_done()
endif

# Both are relative to the executable, so that no path of the build machine is compiled in.
relative_path = [python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")']
installed_gallery = run_command(
  relative_path,
  get_option('prefix') / get_option('datadir') / 'shadelab/scenes',
  get_option('prefix') / get_option('bindir'),
  check: true,
).stdout()
source_gallery = run_command(
  relative_path, meson.project_source_root() / 'scenes', meson.project_build_root(), check: true,
).stdout()

commands += {
  'shadelab-view': {
    'sources': files(
      'actions.c',
      'app.c',
      'files.c',
      'main.c',
      'panels/banners.c',
      'panels/bars.c',
      'panels/browser.c',
      'panels/debug_tab.c',
      'panels/dialogs.c',
      'panels/gizmos.c',
      'panels/layout.c',
      'panels/material_tab.c',
      'panels/passes_tab.c',
      'panels/viewport.c',
      'panels/diagnostics.c',
      'panels/object_list.c',
      'panels/outline_rows.c',
      'panels/rows.c',
      'panels/scene_tab.c',
      'ui/dear_imgui.cpp',
      'ui/fonts.c',
      'ui/icons.c',
      'ui/imgui_renderer.c',
      'ui/widgets.c',
      'ui/window.c',
    ),
    'c_args': [
      '-DSL_GALLERY_INSTALLED="@0@"'.format(installed_gallery),
      '-DSL_GALLERY_IN_SOURCE="@0@"'.format(source_gallery),
    ],
    'dependencies': [viewer_session, cli_options, glad, system_fonts, window_dependencies],
  },
}
