"""MDGCN (Zhang and Xiao): one GCN over a sentence's tree, and another over its aspects."""

import torch
from torch import Tensor, nn

from spacy_absa.nn.sequences import BiLSTM, masked_softmax, normalize_rows, spread
from spacy_absa.pairs import SENTIMENTS


class GraphConvolution(nn.Module):
    """Layers of `h_i' = ReLU(W sum_j A_ij h_j + b)`, with the rows of A normalised."""

    def __init__(self, *, width: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(layers))

    def forward(self, nodes: Tensor, weights: Tensor) -> Tensor:
        """
        nodes: (graphs, nodes, width)
        weights: (graphs, nodes, nodes)
        returns: (graphs, nodes, width)
        """
        weights = normalize_rows(weights)
        for layer in self.layers:
            nodes = layer(weights @ nodes).relu()
        return nodes


class AspectReader(nn.Module):
    """Describes an aspect by its neighbours in the tree and by the words that they point to.

    residual: adds the states of the aspect's own words, which the graph does not see.
    """

    def __init__(self, *, width: int, layers: int, residual: bool = False) -> None:
        super().__init__()
        self.residual = residual
        self.graph = GraphConvolution(width=width, layers=layers)

    def forward(
        self, states: Tensor, mask: Tensor, aspects: Tensor, tree: Tensor
    ) -> tuple[Tensor, Tensor]:
        """
        states: (aspects, words, width), H
        mask, aspects: (aspects, words), true on the sentence's words and on the aspect's
        tree: (aspects, words, words), true on edges and self-loops
        returns: (aspects, 2 * width), and the attention: (aspects, words)
        """
        convolved = self.graph(states * ~aspects[..., None], tree)
        total = (convolved * aspects[..., None]).sum(dim=1)
        attention = masked_softmax(torch.einsum("atd,ad->at", states, total), mask)
        context = torch.einsum("at,atd->ad", attention, states)
        if self.residual:
            total = total + (states * aspects[..., None]).sum(dim=1)
        return torch.cat([context, total / aspects.sum(dim=1, keepdim=True)], dim=1), attention


class AspectGraph(nn.Module):
    """Lets the aspects of a sentence inform each other, with a weight of 1 / distance.

    residual: adds each aspect's own vector to the result. Without it, two aspects one step apart
        have the same weights, and so the same sentiment.
    """

    def __init__(
        self, *, width: int, layers: int, max_distance: int | None, residual: bool = False
    ) -> None:
        super().__init__()
        self.residual = residual
        self.max_distance = max_distance
        self.graph = GraphConvolution(width=width, layers=layers)

    def forward(self, aspects: Tensor, distances: Tensor) -> Tensor:
        """
        aspects: (sentences, aspects, width)
        distances: (sentences, aspects, aspects), steps in the tree; 1 on the diagonal, and 0
            where unconnected
        returns: (sentences, aspects, width)
        """
        linked = distances > 0
        if self.max_distance is not None:
            linked = linked & (distances <= self.max_distance)
        informed = self.graph(aspects, linked / distances.clamp(min=1))
        return informed + aspects if self.residual else informed


class MDGCNHead(nn.Module):
    """Classifies all aspects of a sentence together."""

    def __init__(
        self,
        *,
        width: int,
        hidden_width: int | None,
        tree_layers: int,
        aspect_layers: int,
        max_distance: int | None,
        dropout: float,
        residual: bool = False,
    ) -> None:
        super().__init__()
        hidden_width = hidden_width or width
        self.dropout = nn.Dropout(dropout)
        self.lstm = BiLSTM(width=width, hidden_width=hidden_width)
        self.reader = AspectReader(width=hidden_width, layers=tree_layers, residual=residual)
        self.graph = AspectGraph(
            width=2 * hidden_width,
            layers=aspect_layers,
            max_distance=max_distance,
            residual=residual,
        )
        self.classifier = nn.Linear(2 * hidden_width, len(SENTIMENTS))
        for parameter in self.parameters():
            (nn.init.xavier_uniform_ if parameter.dim() > 1 else nn.init.zeros_)(parameter)

    def forward(
        self, words: Tensor, mask: Tensor, aspects: Tensor, tree: Tensor, distances: Tensor
    ) -> dict[str, Tensor]:
        """
        words: (windows, 1 + words, width); position 0 is not in the tree
        mask: (windows, 1 + words)
        aspects: (windows, aspects, words), true on each aspect's words
        tree: (windows, words, words)
        distances: (windows, aspects, aspects)
        returns: "sentiments": (windows, aspects, 3), logits; "attention": (windows, aspects, words)
        """
        mask = mask[:, 1:]
        states = self.lstm(self.dropout(words[:, 1:]), mask)
        real = aspects.any(dim=2)
        own = real.nonzero()[:, 0]
        vectors, attention = self.reader(states[own], mask[own], aspects[real], tree[own])
        vectors = self.graph(spread(self.dropout(vectors), real), distances)
        return {
            "sentiments": self.classifier(vectors),
            "attention": spread(attention.detach(), real),
        }
