gg_python_test(scripts test_scripts.py)
gg_python_test(layers test_layers.py)
