unit_tests += {
  'platform-file-watcher': files('test_file_watcher.c'),
  'platform-worker': files('test_worker.c'),
}
if is_windows
  unit_tests += {'platform-windows': files('test_windows.c')}
else
  unit_tests += {'platform-files': files('test_files.c'), 'platform-locale': files('test_locale.c')}
endif
