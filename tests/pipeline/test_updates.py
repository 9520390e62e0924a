"""What a training step does to gradients and weights."""

from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import PyTorchGradScaler

from spacy_absa import AspectSentiment
from spacy_absa.architectures.parts import head_of, transformer_of
from spacy_absa.architectures.static import build_tuned_static_encoder
from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
from spacy_absa.datasets.reader import create_reader
from spacy_absa.gold import Gold
from spacy_absa.pipeline.extractor import Extractor
from spacy_absa.pipeline.optimizer import FusedAdam, create_adam
from spacy_absa.text.windows import cut_windows

FIXTURES = Path(__file__).parents[1] / "fixtures"


def examples_of(nlp, golds):
    return [Example(nlp.make_doc(gold.text), gold.to_doc(nlp)) for gold in golds]


def norm(arrays):
    return np.sqrt(sum(float((array**2).sum()) for array in arrays))


class CpuScaler(PyTorchGradScaler):
    """Thinc's own refuses to scale a tensor that is not on CUDA."""

    def _scale_tensor(self, tensor, *_):
        return tensor * self._scale


@pytest.mark.filterwarnings("ignore:.*CUDA is not available")
def test_mixed_precision_keeps_the_gradients_of_every_pass(golds):
    def gradients(scaled):
        nlp = spacy.load(FIXTURES / "trained_v1")
        encoder = transformer_of(nlp.get_pipe("absa_quads").model)
        if scaled:
            encoder._mixed_precision, encoder._grad_scaler = True, CpuScaler(enabled=True)
        spacy.util.fix_random_seed(0)
        for example in examples_of(nlp, golds[:3]):
            nlp.update([example], sgd=False)
        return [own.grad for own in encoder.module.parameters() if own.grad is not None]

    plain = gradients(scaled=False)
    assert norm(plain) > 0.1
    torch.testing.assert_close(gradients(scaled=True), plain)


def test_a_pipeline_trains_beside_an_optimised_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("textcat")
    examples = [
        Example.from_dict(nlp.make_doc(text), {"cats": {"a": text == "a", "b": text == "b"}})
        for text in "ab"
    ]
    optimizer = nlp.initialize(lambda: examples)
    nlp.add_pipe("absa_quads", source=spacy.load(FIXTURES / "optimised_v1"))
    losses = [nlp.update(examples, sgd=optimizer)["textcat"] for _ in range(5)]
    assert losses[-1] < losses[0]


@pytest.mark.parametrize("share", [0.25, 2.0])
def test_global_clipping_scales_the_encoder_and_the_head_alike(golds, monkeypatch, share):
    nlp = spacy.load(FIXTURES / "trained_v1")
    pipe, given = nlp.get_pipe("absa_quads"), []
    nlp.update(examples_of(nlp, golds), sgd=False)
    parameters = [p for of in (head_of, transformer_of) for p in of(pipe.model).module.parameters()]
    before = [own.grad.numpy().copy() for own in parameters if own.grad is not None]

    def note(optimizer, key, weights, gradient, **_):
        given.append(gradient.copy())
        return weights, gradient

    monkeypatch.setattr(FusedAdam, "__call__", note)
    pipe.finish_update(create_adam(0.1, global_clip=share * norm(before)))
    for old, new in zip(before, given, strict=True):
        np.testing.assert_allclose(new, min(share, 1) * old, rtol=1e-4)


def test_the_polarity_loss_is_the_mean_over_aspects_and_ignores_padding():
    nlp, examples = spacy.load(FIXTURES / "systems_v1"), []
    for sentiments in (["positive", "negative"], [], ["neutral"]):
        doc = Doc(nlp.vocab, words=["soup", "tea"], heads=[0, 0], deps=["ROOT", "conj"])
        doc._.aspect_sentiments = [
            AspectSentiment(doc[i : i + 1], name) for i, name in enumerate(sentiments)
        ]
        examples.append(Example(doc, doc))
    pipe = nlp.get_pipe("mdgcn")
    assert [len(window.spans) for window in pipe.windows_of(examples)] == [2, 1]
    scores = [{"sentiments": np.log([[2.0, 1, 1], [2, 1, 1]])}] * 2
    loss, gradients = pipe.get_loss(examples, scores)
    assert loss == pytest.approx((np.log(2) + 2 * np.log(4)) / 3)
    expected = [[[-2, 1, 1], [2, 1, -3]], [[2, -3, 1], [0, 0, 0]]]
    np.testing.assert_allclose([12 * own["sentiments"] for own in gradients], expected)


def test_an_extractors_loss_is_the_mean_over_windows():
    nlp = spacy.load(FIXTURES / "systems_v1")
    pipe = nlp.get_pipe("wprl")
    examples = examples_of(nlp, [Gold("Soup"), Gold("Hot fish soup")])
    sizes = [1 + len(window) for window in pipe.windows_of(examples)]
    loss, gradients = pipe.get_loss(examples, [{"tags": np.zeros((n, n, 8))} for n in sizes])
    assert loss == pytest.approx((1 + 9) * np.log(8) / 2)
    assert gradients[0]["tags"][:, :, -1].tolist() == [[0, 0], [0, (1 / 8 - 1) / 2]]


def test_the_loss_of_the_quads_is_the_mean_over_windows():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("absa_quads", config={"loss": {"horns": "global_pointer"}})
    examples = examples_of(nlp, [Gold("Soup"), Gold("Hot fish soup")])
    sizes = [1 + len(window) for window in pipe.windows_of(examples)]
    loss, gradients = pipe.get_loss(examples, [{"horns": np.zeros((n, n, 5))} for n in sizes])
    # Each of five tags takes the log of 1 + the number of empty cells.
    assert loss == pytest.approx(5 * (np.log(1 + 4) + np.log(1 + 16)) / 2)
    np.testing.assert_allclose(gradients[1]["horns"], np.full((4, 4, 5), 1 / 17 / 2))


def test_the_reader_can_leave_out_texts_without_an_aspect(golds, tmp_path):
    nlp = blank_pipeline()
    write_docbin(golds, tmp_path / "gold.spacy", nlp)
    kept = {e.text for e in create_reader(tmp_path / "gold.spacy", require_aspects=True)(nlp)}
    assert {gold.text for gold in golds} - kept == {"Way too expensive.", "We went on Tuesday."}


def test_tuned_vectors_change_only_for_the_words_that_training_met():
    nlp = spacy.blank("en")
    for word in ("soup", "tea"):
        nlp.vocab.set_vector(word, np.ones(2, "f"))
    encoder = build_tuned_static_encoder(width=2, rows=5).initialize()
    vectors, backprop = encoder.begin_update(cut_windows(nlp("Soup ramen"), max_words=9))
    backprop(np.ones_like(vectors))
    encoder.finish_update(create_adam(0.1))
    stored = build_tuned_static_encoder(width=2, rows=5).from_bytes(encoder.to_bytes())
    found = stored.predict(cut_windows(nlp("tea soup ramen"), max_words=9))
    assert found[0, :, 0] == pytest.approx([0, 1, 0.9, -0.1])
    assert nlp.vocab.get_vector("soup").tolist() == [1, 1]


def test_a_blanked_word_learns_nothing_and_is_whole_in_prediction():
    nlp = spacy.blank("en")
    nlp.vocab.set_vector("soup", np.ones(2, "f"))
    windows = cut_windows(nlp("soup"), max_words=9)
    encoder = build_tuned_static_encoder(width=2, rows=5, word_dropout=1).initialize()
    vectors, backprop = encoder.begin_update(windows)
    backprop(np.ones_like(vectors))
    assert not vectors.any()
    assert not encoder.get_grad("changes").any()
    assert encoder.predict(windows)[0, 1].tolist() == [1, 1]


def test_a_subclass_may_give_its_loss_by_window_or_by_batch():
    class ByWindow(Extractor):
        def window_loss(self, scores, gold):
            return gold, {"x": 2 * scores["x"]}

    class ByBatch(Extractor):
        def batch_loss(self, scores, golds):
            return sum(golds), [{"x": 2 * own["x"]} for own in scores]

    for kind in (ByWindow, ByBatch):
        pipe = kind(None, None, "own", threshold=None, max_words=80, scorer=None)
        assert pipe.batch_loss([{"x": 1}, {"x": 3}], [5, 6]) == (11, [{"x": 2}, {"x": 6}])
        assert pipe.window_loss({"x": 3}, 6) == (6, {"x": 6})
