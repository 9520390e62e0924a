"""ConvBERT's mixed attention (Jiang et al., 2020), and the plain attention that it replaces."""

import torch
from torch import Tensor, nn

N_TAPS = 9


class SpanConvolution(nn.Module):
    """Word i's kernel is `softmax(Linear(Q_i * SeparableConv(X)_i))`, over a projection of X."""

    def __init__(self, *, width: int, n_heads: int, head_width: int) -> None:
        super().__init__()
        self.n_heads = n_heads
        self.head_width = head_width
        self.depthwise = nn.Conv1d(
            width, width, N_TAPS, padding=N_TAPS // 2, groups=width, bias=False
        )
        self.pointwise = nn.Linear(width, n_heads * head_width)
        self.kernels = nn.Linear(n_heads * head_width, n_heads * N_TAPS)
        self.values = nn.Linear(width, n_heads * head_width)

    def forward(self, words: Tensor, queries: Tensor, mask: Tensor) -> Tensor:
        """
        words: (windows, positions, width)
        queries: (windows, positions, heads * head_width)
        mask: (windows, positions)
        returns: (windows, positions, heads * head_width)
        """
        n_windows, n_positions = mask.shape
        # Both convolutions must find zeros past a window's end, whatever else is in the batch.
        present = mask[:, :, None].to(words.dtype)
        spans = self.pointwise(self.depthwise((words * present).transpose(1, 2)).transpose(1, 2))
        values = nn.functional.pad(self.values(words) * present, (0, 0, N_TAPS // 2, N_TAPS // 2))
        taps = torch.stack([values[:, tap : tap + n_positions] for tap in range(N_TAPS)], dim=3)
        heads = (n_windows, n_positions, self.n_heads)
        kernels = self.kernels(queries * spans).reshape(*heads, 1, N_TAPS).softmax(dim=4)
        return (taps.reshape(*heads, self.head_width, N_TAPS) * kernels).sum(dim=4).flatten(2)


class MixedAttention(nn.Module):
    """Self-attention beside a span-based convolution, with half the heads each and one query.

    As in ConvBERT, the result is projected, added to the input and normalised.

    convolution: without it, all the heads are self-attention.
    """

    def __init__(self, *, width: int, n_heads: int, convolution: bool, dropout: float) -> None:
        super().__init__()
        self.head_width = width // n_heads
        self.n_heads = n_heads // 2 if convolution else n_heads
        self.queries = nn.Linear(width, self.n_heads * self.head_width)
        self.keys = nn.Linear(width, self.n_heads * self.head_width)
        self.values = nn.Linear(width, self.n_heads * self.head_width)
        self.convolution = None
        if convolution:
            self.convolution = SpanConvolution(
                width=width, n_heads=self.n_heads, head_width=self.head_width
            )
        self.output = nn.Linear(n_heads * self.head_width, width)
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(width)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """
        words: (windows, positions, width)
        mask: (windows, positions)
        returns: (windows, positions, width)
        """
        queries = self.queries(words)
        scores = self._split(queries) @ self._split(self.keys(words)).transpose(2, 3)
        scores = (scores * self.head_width**-0.5).masked_fill(~mask[:, None, None], -1e9)
        mixed = (scores.softmax(dim=3) @ self._split(self.values(words))).transpose(1, 2).flatten(2)
        if self.convolution is not None:
            mixed = torch.cat([mixed, self.convolution(words, queries, mask)], dim=2)
        return self.norm(words + self.dropout(self.output(mixed)))

    def _split(self, vectors: Tensor) -> Tensor:
        """(windows, positions, heads * head_width) to (windows, heads, positions, head_width)."""
        return vectors.reshape(vectors.shape[0], -1, self.n_heads, self.head_width).transpose(1, 2)
