"""python -m gpugraph"""

from _gpugraph_command import main

main()
