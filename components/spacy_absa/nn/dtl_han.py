"""DTL-HAN (Li and Li): attention over the words of each clause, and then over the clauses."""

import torch
from torch import Tensor, nn

from spacy_absa.nn.sequences import BiLSTM, length_mask, masked_softmax, normalize_rows, spread
from spacy_absa.pairs import SENTIMENTS


class AttentionLayer(nn.Module):
    """A BiLSTM whose states are summed with the weights `softmax(u . tanh(W h + b + V a))`.

    The word layer and the segment layer are each one of these.
    """

    def __init__(
        self, *, width: int, hidden_width: int, aspect_width: int, max_distance: int
    ) -> None:
        super().__init__()
        self.max_distance = max_distance
        # One direction that fades with the distance: nearness is readable from the first step.
        fading = 1 / torch.arange(1, max_distance + 2)
        self.distances = nn.Embedding.from_pretrained(
            torch.outer(fading, 0.5 * torch.randn(width)), freeze=False
        )
        self.lstm = BiLSTM(width=width, hidden_width=hidden_width)
        self.project = nn.Linear(hidden_width, hidden_width)
        self.project_aspect = nn.Linear(aspect_width, hidden_width, bias=False)
        self.query = nn.Linear(hidden_width, 1, bias=False)

    def forward(
        self, inputs: Tensor, mask: Tensor, distances: Tensor, aspects: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """
        inputs: (sequences, steps, width)
        mask, distances: (sequences, steps)
        aspects: (sequences, aspect_width); None leaves out the distances too
        returns: (sequences, hidden_width), and the weights: (sequences, steps)
        """
        if aspects is not None:
            inputs = inputs + self.distances(distances.clamp(max=self.max_distance))
        states = self.lstm(inputs, mask)
        keys = self.project(states)
        if aspects is not None:
            keys = keys + self.project_aspect(aspects)[:, None]
        weights = masked_softmax(self.query(keys.tanh())[..., 0], mask)
        return torch.einsum("st,std->sd", weights, states), weights


class DTLHANHead(nn.Module):
    """Reads the sentence once for each aspect. With `sentence_level` it ignores the aspect.

    residual: the aspect's mean vector also goes straight to the classifier.
    """

    def __init__(
        self,
        *,
        width: int,
        hidden_width: int,
        max_distance: int,
        sentence_level: bool,
        dropout: float,
        residual: bool = False,
    ) -> None:
        super().__init__()
        self.sentence_level = sentence_level
        self.dropout = nn.Dropout(dropout)
        sizes = {"hidden_width": hidden_width, "aspect_width": width, "max_distance": max_distance}
        self.word_layer = AttentionLayer(width=width, **sizes)
        self.segment_layer = AttentionLayer(width=hidden_width, **sizes)
        self.classifier = nn.Linear(hidden_width, len(SENTIMENTS))
        self.shortcut = nn.Linear(width, hidden_width) if residual and not sentence_level else None

    def forward(
        self, words: Tensor, mask: Tensor, aspects: Tensor, segments: Tensor
    ) -> dict[str, Tensor]:
        """
        words: (windows, 1 + words, width); position 0 is in no segment
        mask: (windows, 1 + words)
        aspects: (windows, aspects, words), true on each aspect's words
        segments: (windows, words), each word's segment, in rising order
        returns: "sentiments": (windows, aspects, 3), logits; "attention": (windows, aspects,
            words), each word's weight times its segment's
        """
        words, real = self.dropout(words[:, 1:]), aspects.any(dim=2)
        means = (normalize_rows(aspects) @ words)[real]
        # From here on, the first axis counts the aspects of all windows.
        own = real.nonzero()[:, 0]
        mask, aspects = mask[own, 1:], aspects[real]
        members = nn.functional.one_hot(segments[own]).bool() & mask[..., None]
        segment_mask = members.any(dim=1)
        word_mask = length_mask(members.sum(dim=1)[segment_mask])

        vectors, word_weights = self.word_layer(
            spread(words[own][mask], word_mask),
            word_mask,
            spread(distances_to(aspects)[mask], word_mask),
            None if self.sentence_level else means[segment_mask.nonzero()[:, 0]],
        )
        sentences, segment_weights = self.segment_layer(
            spread(self.dropout(vectors), segment_mask),
            segment_mask,
            distances_to((members & aspects[..., None]).any(dim=1)),
            None if self.sentence_level else means,
        )
        if self.shortcut is not None:
            sentences = sentences + self.shortcut(means)
        attention = (word_weights * segment_weights[segment_mask][:, None])[word_mask].detach()
        return {
            "sentiments": spread(self.classifier(self.dropout(sentences)), real),
            "attention": spread(spread(attention, mask), real),
        }


def distances_to(marked: Tensor) -> Tensor:
    """(sequences, steps): how far each step is from the one run of true cells in its row."""
    steps = torch.arange(marked.shape[1], device=marked.device)
    first = marked.long().argmax(dim=1, keepdim=True)
    last = first + marked.sum(dim=1, keepdim=True) - 1
    return torch.maximum(first - steps, steps - last).clamp(min=0)
