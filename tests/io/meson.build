full_tests += ['io/document']
full_tests += ['io/spectrum_file']
