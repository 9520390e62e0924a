"""Each graph and attention layer against a plain loop over its formula."""

from itertools import product

import pytest
import torch
from torch.testing import assert_close

from spacy_absa.nn.dtl_han import AttentionLayer, DTLHANHead
from spacy_absa.nn.mdgcn import AspectGraph, AspectReader, MDGCNHead
from spacy_absa.nn.mixed_attention import MixedAttention, SpanConvolution
from spacy_absa.nn.one_asqp import Horns, NullPosition, OneASQPHead
from spacy_absa.nn.pair_features import PairFeatures, max_between
from spacy_absa.nn.rotary import rotate
from spacy_absa.nn.tgcn import TGCNHead, TypedGraphLayer
from spacy_absa.nn.wprl import AttentionMap, BiGRU, WPRLHead

WIDTH, WORDS = 8, range(5)
# Word 1 is the root. Type 1 is a self-loop.
EDGES = torch.tensor(
    [[1, 3, 0, 0, 0], [3, 1, 4, 0, 2], [0, 4, 1, 3, 0], [0, 0, 3, 1, 0], [0, 2, 0, 0, 1]]
)
ALL = torch.ones(1, 5, dtype=torch.bool)


@pytest.fixture(autouse=True)
def words():
    torch.manual_seed(0)
    return torch.randn(5, WIDTH)


def softmax(logits):
    return torch.stack(logits).softmax(dim=0)


def weighted(weights, vectors):
    return sum(weight * vector for weight, vector in zip(weights, vectors, strict=True))


def neighbours(word):
    return [other for other in WORDS if EDGES[word, other]]


@pytest.mark.parametrize(("typed", "attention", "scaled"), list(product([True, False], repeat=3)))
def test_the_typed_graph_layer(words, typed, attention, scaled):
    layer = TypedGraphLayer(width=WIDTH, types=typed, attention=attention, scaled=scaled)
    types = torch.randn(5, WIDTH) * typed
    found, _ = layer(words[None], EDGES[None], types if typed else None)
    for i in WORDS:
        logits, messages = [], []
        for j in neighbours(i):
            edge = types[EDGES[i, j]]
            logit = torch.cat([words[i], edge]) @ torch.cat([words[j], edge])
            logits.append(attention * logit / (WIDTH**0.5 if scaled else 1))
            messages.append(layer.linear(words[j] + (layer.relation(edge) if typed else 0)))
        assert_close(found[0, i], weighted(softmax(logits), messages).relu())


def test_the_aspect_reader(words):
    reader, aspect = AspectReader(width=WIDTH, layers=2), [2, 3]
    marked = torch.tensor([[word in aspect for word in WORDS]])
    found, attention = reader(words[None], ALL, marked, EDGES[None] > 0)
    nodes = [words[word] * (word not in aspect) for word in WORDS]
    for linear in reader.graph.layers:
        means = [sum(nodes[j] for j in neighbours(i)) / len(neighbours(i)) for i in WORDS]
        nodes = [linear(mean).relu() for mean in means]
    weights = softmax([sum(words[t] @ nodes[k] for k in aspect) for t in WORDS])
    assert_close(attention[0], weights)
    assert_close(found[0], torch.cat([weighted(weights, words), (nodes[2] + nodes[3]) / 2]))


@pytest.mark.parametrize(
    ("max_distance", "weights"),
    [(1, [1, 0, 0, 0]), (2, [2 / 3, 1 / 3, 0, 0]), (None, [4 / 7, 2 / 7, 1 / 7, 0])],
)
def test_the_aspect_graph(words, max_distance, weights):
    graph = AspectGraph(width=WIDTH, layers=1, max_distance=max_distance)
    distances = torch.tensor([[1, 2, 4, 0], [2, 1, 2, 0], [4, 2, 1, 0], [0, 0, 0, 1]])
    found = graph(words[None, :4], distances[None])
    assert_close(found[0, 0], graph.graph.layers[0](weighted(weights, words[:4])).relu())


@pytest.mark.parametrize(("residual", "difference"), [(False, 0), (True, 1)])
def test_only_the_residual_keeps_neighbouring_aspects_apart(words, residual, difference):
    graph = AspectGraph(width=WIDTH, layers=1, max_distance=2, residual=residual)
    first, second = graph(words[None, :2], torch.ones(1, 2, 2, dtype=torch.long))[0]
    assert_close(first - second, difference * (words[0] - words[1]))


@pytest.mark.parametrize("sees_aspect", [True, False])
def test_the_attention_layer(words, sees_aspect):
    layer = AttentionLayer(width=WIDTH, hidden_width=6, aspect_width=WIDTH, max_distance=2)
    distances = torch.tensor([[1, 0, 1, 2, 3]])
    found, _ = layer(words[None], ALL, distances, words[None, 1] if sees_aspect else None)
    states, _ = layer.lstm.lstm(words + sees_aspect * layer.distances.weight[[1, 0, 1, 2, 2]])
    aspect = sees_aspect * layer.project_aspect(words[1])
    logits = [layer.query.weight[0] @ (layer.project(state) + aspect).tanh() for state in states]
    assert_close(found[0], weighted(softmax(logits), states))


def test_the_span_convolution(words):
    layer, queries = SpanConvolution(width=WIDTH, n_heads=2, head_width=3), torch.randn(5, 6)
    found = layer(words[None], queries[None], ALL)[0].reshape(5, 2, 3)
    values = layer.values(words).reshape(5, 2, 3)
    for i, head in product(WORDS, range(2)):
        span = layer.pointwise(
            sum(layer.depthwise.weight[:, 0, 4 + j - i] * words[j] for j in WORDS)
        )
        kernel = layer.kernels(queries[i] * span).reshape(2, 9)[head].softmax(dim=0)
        assert_close(found[i, head], sum(kernel[4 + j - i] * values[j, head] for j in WORDS))


@pytest.mark.parametrize("convolution", [True, False])
def test_mixed_attention(words, convolution):
    layer = MixedAttention(width=WIDTH, n_heads=4, convolution=convolution, dropout=0.0)
    found = layer(words[None], ALL)[0]
    q, k, v = (part(words).reshape(5, -1, 2) for part in (layer.queries, layer.keys, layer.values))
    for i in WORDS:
        parts = [
            weighted(softmax([q[i, head] @ k[j, head] / 2**0.5 for j in WORDS]), v[:, head])
            for head in range(2 if convolution else 4)
        ]
        if convolution:
            parts.append(layer.convolution(words[None], q.flatten(1)[None], ALL)[0, i])
        assert_close(found[i], layer.norm(words[i] + layer.output(torch.cat(parts))))


def test_padding_does_not_reach_mixed_attention(words):
    layer = MixedAttention(width=WIDTH, n_heads=4, convolution=True, dropout=0.0)
    padded = layer(words[None], torch.arange(5)[None] < 3)
    assert_close(padded[:, :3], layer(words[None, :3], ALL[:, :3]))


def polarity_head(name):
    if name == "tgcn":
        switches = dict.fromkeys(["types", "attention", "scaled", "ensemble"], True)
        return TGCNHead(width=WIDTH, layers=2, dropout=0.0, n_edge_types=5, **switches)
    sizes = {"width": WIDTH, "hidden_width": 6, "max_distance": 2, "dropout": 0.0}
    if name == "mdgcn":
        return MDGCNHead(tree_layers=2, aspect_layers=1, **sizes)
    return DTLHANHead(sentence_level=False, **sizes)


@pytest.mark.parametrize("name", ["tgcn", "mdgcn", "dtl-han"])
def test_padding_does_not_reach_a_polarity_head(name):
    head, vectors = polarity_head(name), torch.randn(1, 9, WIDTH)

    def judge(n_words, n_aspects):
        edges = torch.eye(n_words, dtype=torch.long)
        edges[:5, :5] = EDGES
        aspects = torch.zeros(n_aspects, n_words, dtype=torch.bool)
        aspects[0, 0] = aspects[1, 3] = aspects[1, 4] = True
        distances = torch.zeros(n_aspects, n_aspects, dtype=torch.long)
        distances[:2, :2] = torch.tensor([[1, 2], [2, 1]])
        features = {
            "tgcn": [edges],
            "mdgcn": [edges > 0, distances],
            "dtl-han": [torch.tensor([0, 0, 1, 1, 1, 0, 0, 0][:n_words])],
        }[name]
        inputs = [vectors[0, : 1 + n_words], torch.arange(1 + n_words) < 6, aspects, *features]
        scores = head(*(tensor[None] for tensor in inputs))
        return scores["sentiments"][0, :2], scores["attention"][0, :2, :5]

    assert_close(judge(8, 3), judge(5, 2))


def test_dropout_leaves_the_mean_of_wprl_s_diagonal_as_it_is_in_use():
    tag_map = AttentionMap(width=WIDTH, n_tags=1, tag_width=WIDTH, rotary=False, dropout=0.5)
    head = WPRLHead(tag_map=tag_map)
    for side in (head.map.queries, head.map.keys):
        torch.nn.init.eye_(side.weight)
        torch.nn.init.zeros_(side.bias)
    scores = head.train()(torch.ones(4000, 2, WIDTH), torch.ones(4000, 2, dtype=torch.bool))
    assert_close(scores["tags"].mean(dim=0), torch.full((2, 2, 1), WIDTH**0.5), atol=0.15, rtol=0)


@pytest.mark.parametrize(("separate", "diagonal"), [(False, 2.0), (True, 1.0)])
def test_shared_dropout_inflates_the_bilinear_terms_diagonal(separate, diagonal):
    """A kept input is doubled, so its square has a mean of 2, and two draws' product of 1."""
    layer = PairFeatures(
        width=1, pair_width=1, max_pool=False, bilinear=True, n_convolutions=0, dropout=0.5,
        separate_dropout=separate,
    )  # fmt: skip
    torch.nn.init.ones_(layer.bilinear["words"].weight)
    torch.nn.init.zeros_(layer.bilinear["words"].bias)
    products = []
    layer.bilinear["cells"].register_forward_pre_hook(lambda _, inputs: products.append(inputs[0]))
    layer.train()(torch.ones(8000, 2, 1), torch.ones(8000, 2, dtype=torch.bool))
    expected = torch.tensor([[diagonal, 1], [1, diagonal]])
    assert_close(products[0].mean(dim=0)[..., 0], expected, atol=0.1, rtol=0)


@pytest.mark.parametrize(("separate", "diagonal"), [(False, 2.0), (True, 1.0)])
def test_shared_dropout_inflates_the_horns_diagonal(separate, diagonal):
    head = OneASQPHead(
        width=1, n_categories=0, tag_width=1, hidden_width=1, rotary=False, dropout=0.5,
        separate_dropout=separate, adapter_width=0, named_aspects=False, n_conventions=1,
    )  # fmt: skip
    for side in (head.horns.aspects, head.horns.opinions):
        torch.nn.init.ones_(side.weight)
        torch.nn.init.zeros_(side.bias)
    inputs = torch.ones(8000, 3, 1), torch.ones(8000, 3).bool(), torch.zeros(8000).long()
    excess = head.train()(*inputs)["horns"] - head.eval()(*inputs)["horns"]
    assert_close(excess.mean(dim=0)[1:, 1:, 0], (diagonal - 1) * torch.eye(2), atol=0.1, rtol=0)


def test_pair_features(words):
    layer = PairFeatures(width=WIDTH, pair_width=4, max_pool=True, bilinear=True, n_convolutions=0)
    found = layer(words[None], ALL)[0]
    sides, factors = layer.sides(words), layer.bilinear["words"](words)
    for i, j in product(WORDS, WORDS):
        between = layer.pool["words"](words[min(i, j) : max(i, j) + 1]).amax(dim=0)
        cell = sides[i, :4] + sides[j, 4:] + layer.distances.weight[12 + j - i]
        cell += layer.pool["cells"](between) + layer.bilinear["cells"](
            factors[i, :4] * factors[j, 4:]
        )
        assert_close(found[i, j], layer.norm(torch.nn.functional.gelu(cell)), atol=1e-4, rtol=0)


def test_the_maximum_between_two_words_holds_at_every_distance():
    vectors = torch.randn(200, 2)
    found = max_between(vectors[None])[0]
    for i in (0, 1, 63, 130):
        assert_close(found[i, i:], vectors[i:].cummax(dim=0).values)
    assert_close(found, found.transpose(0, 1))


def test_padding_does_not_reach_pair_features(words):
    layer = PairFeatures(width=WIDTH, pair_width=4, max_pool=True, bilinear=True, n_convolutions=2)
    padded = layer(words[None], torch.arange(5)[None] < 3)
    assert_close(padded[:, :3, :3], layer(words[None, :3], ALL[:, :3]), atol=1e-4, rtol=0)


def turned(vector, position):
    """Dimensions k and k + 2 as a complex number, turned by 1 and by 0.01 for each position."""
    angles = position * torch.tensor([1, 0.01])
    numbers = torch.complex(vector[:2], vector[2:]) * torch.polar(torch.ones(2), angles)
    return torch.cat([numbers.real, numbers.imag])


def test_rotate(words):
    found = rotate(words[None, None, :, :4], width=4)[0, 0]
    assert_close(found, torch.stack([turned(words[i, :4], i) for i in WORDS]))


@pytest.mark.parametrize("rotary", [True, False])
def test_the_horns(words, rotary):
    layer = Horns(width=WIDTH, tag_width=4, rotary=rotary).eval()
    found = layer(words[None])[0]
    aspects, opinions = (side(words).reshape(5, 5, 4) for side in (layer.aspects, layer.opinions))
    for i, j, tag in product(WORDS, WORDS, range(5)):
        # Only the distance counts, and [NULL] is at none from any word.
        distance = j - i if rotary and i and j else 0
        expected = aspects[i, tag] @ turned(opinions[j, tag], distance) / 2 + layer.bias[tag]
        assert_close(found[i, j, tag], expected)


def test_a_null_of_its_own_starts_from_the_mean_of_the_window(words):
    layer = NullPosition(width=WIDTH)
    found = layer(words[None], torch.arange(5)[None] < 3)[0]
    assert_close(found[0], layer.null + layer.value(words[:3].mean(dim=0)))
    assert_close(found[1:], words[1:])


def test_the_bigru_reads_each_window_from_its_own_ends(words):
    layer = BiGRU(width=WIDTH, gru_width=3)
    found = layer(torch.stack([words, words]), torch.arange(5) < torch.tensor([[5], [3]]))
    for own, length in zip(found, (5, 3), strict=True):
        leftwards = layer.leftwards(words[:length].flip(0))[0].flip(0)
        assert_close(own[:length], torch.cat([layer.rightwards(words[:length])[0], leftwards], 1))


def test_the_balanced_graph_layer(words):
    layer = TypedGraphLayer(width=WIDTH, types=True, attention=True, scaled=True, balanced=True)
    types = torch.randn(5, WIDTH)
    _, weights = layer(words[None], EDGES[None], types)
    for i in WORDS:
        logits = [
            torch.cosine_similarity(words[i], words[j], dim=0)
            + words[i] @ types[EDGES[i, j]] / WIDTH**0.5
            for j in neighbours(i)
        ]
        assert_close(weights[0, i, neighbours(i)], softmax(logits))


def test_balanced_tgcn_learns_a_sentiment_that_only_the_relation_tells():
    """The words are noise, as wide as an encoder's, and new ones in each step."""
    switches = dict.fromkeys(["types", "attention", "scaled", "ensemble", "balanced"], True)
    head = TGCNHead(width=128, layers=3, dropout=0.0, n_edge_types=6, **switches)
    classes = torch.arange(24) % 3
    edges = EDGES.repeat(24, 1, 1)
    edges[:, 0, 1] = edges[:, 1, 0] = 3 + classes
    aspects = (torch.arange(5) == 0).expand(24, 1, 5)

    def judge():
        return head(0.5 * torch.randn(24, 6, 128), None, aspects, edges)["sentiments"][:, 0]

    optimizer = torch.optim.Adam(head.parameters(), 1e-3)
    for _ in range(40):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(judge(), classes).backward()
        optimizer.step()
    assert judge().argmax(dim=1).tolist() == classes.tolist()
