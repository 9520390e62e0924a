"""Rotary positions (Su et al., 2021), which make a dot product depend on distance."""

import torch
from torch import Tensor


def rotate(vectors: Tensor, *, width: int) -> Tensor:
    """
    vectors: (batch, heads, positions, width)
    returns: the same, with each pair of dimensions turned by an angle that grows with position
    """
    half = width // 2
    speeds = 10000.0 ** (-torch.arange(half, device=vectors.device) / half)
    angles = torch.arange(vectors.shape[2], device=vectors.device)[:, None] * speeds
    cos, sin = angles.cos(), angles.sin()
    first, second = vectors[..., :half], vectors[..., half:]
    return torch.cat([first * cos - second * sin, first * sin + second * cos], dim=-1)
