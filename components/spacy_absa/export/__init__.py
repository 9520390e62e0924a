"""Trained pipelines to int8 ONNX, and back."""
