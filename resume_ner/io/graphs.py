"""ONNX graphs, opened to run on one thread."""

from typing import Any


def open_graph(content: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # A plan is kept for each shape of input, and nearly every batch has a new shape.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
