"""Small edits to an ONNX graph."""

from collections.abc import Sequence

import numpy as np
from onnx import GraphProto, NodeProto, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"


class Editor:
    """Looks nodes up by what they produce, and swaps them for others."""

    def __init__(self, graph: GraphProto) -> None:
        self.graph = graph
        self.nodes = list(graph.node)
        self.arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
        self._producers = {name: node for node in self.nodes for name in node.output}
        self._replacements: dict[str, Sequence[NodeProto]] = {}
        # The exporter stores equal weights once, and names the copies through Identity nodes.
        for node in self.nodes:
            if node.op_type == "Identity" and node.input[0] in self.arrays:
                self.arrays[node.output[0]] = self.arrays[node.input[0]]
                self.replace(node, [])

    def source(self, name: str, *path: str) -> NodeProto | None:
        """Walks back from a value through nodes of these types, along their first inputs."""
        node = None
        for op_type in path:
            node = self._producers.get(name)
            if node is None or node.op_type != op_type:
                return None
            name = node.input[0] if node.input else ""
        return node

    def store(self, name: str, array: np.ndarray | np.generic) -> str:
        self.arrays[name] = np.asarray(array)
        return name

    def replace(self, node: NodeProto, nodes: Sequence[NodeProto]) -> None:
        self._replacements[node.output[0]] = nodes

    def finish(self) -> None:
        """Writes the edits into the graph, without the nodes and weights that nothing reads."""
        edited = [new for old in self.nodes for new in self._replacements.get(old.output[0], [old])]
        needed, kept = {output.name for output in self.graph.output}, []
        for node in reversed(edited):
            if needed.intersection(node.output):
                needed.update(node.input)
                kept.append(NodeProto.FromString(node.SerializeToString()))
        del self.graph.node[:], self.graph.initializer[:]
        self.graph.node.extend(reversed(kept))
        self.graph.initializer.extend(
            numpy_helper.from_array(array, name)
            for name, array in self.arrays.items()
            if name in needed
        )
