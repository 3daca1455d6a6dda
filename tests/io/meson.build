full_tests += ['io/document']
full_tests += ['io/spectrum_file']
full_tests += ['io/document_errors', 'io/document_files']
full_tests += ['io/model_file']
