"""Padded sequences: a BiLSTM that never reads the padding, and ways between batch shapes."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


class BiLSTM(nn.Module):
    """`hidden_width` counts both directions."""

    def __init__(self, *, width: int, hidden_width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, hidden_width // 2, batch_first=True, bidirectional=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """
        inputs: (sequences, steps, width)
        mask: (sequences, steps)
        returns: (sequences, steps, hidden_width), zero on padding
        """
        lengths = mask.sum(dim=1).cpu()
        packed = pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False)
        states = self.lstm(packed)[0]
        return pad_packed_sequence(states, batch_first=True, total_length=inputs.shape[1])[0]


def spread(rows: Tensor, mask: Tensor) -> Tensor:
    """The inverse of `padded[mask]`, with zeros for padding.

    rows: (true cells of the mask, ...)
    mask: (groups, slots)
    returns: (groups, slots, ...)
    """
    padded = rows.new_zeros((*mask.shape, *rows.shape[1:]))
    padded[mask] = rows
    return padded


def length_mask(lengths: Tensor) -> Tensor:
    """(sequences, the longest length): true where there is no padding."""
    return torch.arange(int(lengths.max()), device=lengths.device) < lengths[:, None]


def masked_softmax(logits: Tensor, mask: Tensor) -> Tensor:
    """Over the last axis. Each row of the mask must have a true cell."""
    return logits.masked_fill(~mask, -torch.inf).softmax(dim=-1)


def normalize_rows(weights: Tensor) -> Tensor:
    """Makes the last axis sum to 1, or leaves it at 0."""
    return nn.functional.normalize(weights.float(), p=1, dim=-1)
