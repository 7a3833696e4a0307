"""gpugraph as a NetworkX back end.

NetworkX imports this while it starts, so nothing here may import NetworkX, NumPy or the library.
"""

import os
from typing import Any

from .functions import FUNCTIONS


def get_info() -> dict[str, Any]:
    """Describe the back end for NetworkX's documentation and configuration."""
    return {
        "backend_name": "gpugraph",
        "project": "gpugraph",
        "package": "gpugraph_networkx",
        "short_summary": "Graph analytics in C and CUDA.",
        "default_config": {"backend": os.environ.get("GPUGRAPH_NETWORKX_BACKEND") or "auto"},
        "functions": {name: {"additional_docs": function.limits()} for name, function in FUNCTIONS.items()},
    }
