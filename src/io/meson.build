subdir('document')

# Pictures and video.
full_sources += files(
  'colors.c',
  'containers.c',
  'frame.c',
  'names.c',
  'output_file.c',
  'pixels.c',
  'png_write.c',
  'profile.c',
  'raw_write.c',
  'ring.c',
  'track.c',
  'writer.c',
)
foreach name : ['libavformat', 'libavcodec', 'libavutil', 'libswscale', 'libswresample', 'lcms2', 'libdeflate']
  full_deps += dependency(name)
endforeach
full_sources += files('csv.c', 'spectrum_file.c')
