"""The English model as a teacher. Its dense targets teach far faster than labels alone."""

from collections.abc import Sequence

import torch
from spacy.language import Language
from torch import Tensor, nn

from spacy_absa.architectures.parts import find_layer, trainable_head
from spacy_absa.evaluation.comparison import extractor_of
from spacy_absa.text.windows import Window

_RIDGE = 0.02


def fit_linear(inputs: Tensor, targets: Tensor) -> nn.Linear:
    """Ridge regression."""
    centre, middle = inputs.mean(0), targets.mean(0)
    centred = inputs - centre
    gram = centred.T @ centred
    gram += _RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    layer = nn.Linear(inputs.shape[1], targets.shape[1])
    layer.weight.data = torch.linalg.solve(gram, centred.T @ (targets - middle)).T.contiguous()
    layer.bias.data = middle - layer.weight.data @ centre
    return layer


def _first_layers(head: nn.Module) -> list[nn.Module]:
    names = ("horns.aspects", "horns.opinions", "categories.0", "sentiments.0", "requests.0")
    return [head.get_submodule(name) for name in names]


def _project(head: nn.Module, words: Tensor) -> Tensor:
    """
    words: (positions, width)
    returns: (positions, outputs), what the head's first layers make of each word
    """
    adapted = head.get_submodule("adapter")(words[None], torch.zeros(1, dtype=torch.long))[0]
    aspects, opinions, *classifiers = _first_layers(head)
    outputs = [aspects(adapted), opinions(adapted), *(layer(words) for layer in classifiers)]
    return torch.cat(outputs, dim=1)


class EnglishTeacher:
    """On English words, the first layers of the student's head must give what the teacher's do."""

    def __init__(self, nlp: Language) -> None:
        self.pipe = extractor_of(nlp)
        self._head = trainable_head(self.pipe.model).module.eval()
        self._spread = torch.ones(1)

    def start(self, head: nn.Module, words: Tensor, targets: Tensor) -> None:
        """Makes a new head as like the teacher's as a linear map of the student's words can."""
        state = self._head.state_dict()
        head.load_state_dict({k: v for k, v in state.items() if "adapter" not in k}, strict=False)
        for weights in head.get_submodule("adapter.up").parameters():
            nn.init.zeros_(weights)
        for layer, part in zip(_first_layers(head), self._by_layer(targets), strict=True):
            layer.load_state_dict(fit_linear(words, part).state_dict())

    def measure_spread(self, targets: Tensor) -> None:
        """Makes each layer count alike in the loss."""
        parts = self._by_layer(targets)
        self._spread = torch.cat([part.var(0).mean().expand(part.shape[1]) for part in parts])

    def _by_layer(self, targets: Tensor) -> Sequence[Tensor]:
        widths = [len(layer.get_parameter("bias")) for layer in _first_layers(self._head)]
        return targets.split(widths, dim=1)

    @torch.no_grad()
    def targets(self, windows: Sequence[Window]) -> Tensor:
        """(positions, outputs), for the windows end to end."""
        encoder = find_layer(self.pipe.model, "transformer")
        assert encoder, "the teacher has been restored"
        vectors = torch.as_tensor(encoder.predict(windows))
        return _project(self._head, end_to_end(vectors, windows))

    def loss(self, head: nn.Module, words: Tensor, windows: Sequence[Window]) -> Tensor:
        """The share of the targets' variance that is missed, summed over the windows."""
        errors = _project(head, end_to_end(words, windows)) - self.targets(windows)
        return len(windows) * (errors.square() / self._spread).mean()


def end_to_end(words: Tensor, windows: Sequence[Window]) -> Tensor:
    """(windows, positions, width) to (positions, width), without the padding."""
    return torch.cat([own[: 1 + len(window)] for own, window in zip(words, windows, strict=True)])


def mean_words(words: Tensor, windows: Sequence[Window]) -> Tensor:
    """(windows, positions, width) to (windows, width), without [NULL]."""
    return torch.stack([own[1 : 1 + len(w)].mean(0) for own, w in zip(words, windows, strict=True)])
