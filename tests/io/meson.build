full_tests += ['io/document']
