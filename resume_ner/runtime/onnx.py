"""The one place that imports ONNX Runtime. Graphs are opened to run on one thread."""

import os
from functools import cache
from typing import Any


@cache
def onnx_runtime() -> Any:
    """The library, with the telemetry off that would write a device id and call Microsoft."""
    # It is read during the import.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    # Older builds for Windows know only this switch.
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_graph(content: bytes) -> Any:
    runtime = onnx_runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # A plan is kept for each shape of input, and nearly every batch has a new shape.
    options.enable_mem_pattern = False
    return runtime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
