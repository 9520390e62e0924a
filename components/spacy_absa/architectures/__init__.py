"""Thinc models: the bridges to torch and to ONNX Runtime, and what is built on them."""
