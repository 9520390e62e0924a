"""Words in Chinese, Japanese and Thai, which are written without spaces.

They are the multilingual encoder's wordpieces. Characters of one piece would share one vector,
so no model could tell at which of them a term ends.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

THAI = "\u0e01-\u0e3a\u0e40-\u0e4e"
KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
RUN = re.compile(f"[{THAI}{KANA}{HAN}]+")

PIECES = Path(__file__).with_name("unspaced.tsv")
"""Each piece and its log-probability. Stored pipelines depend on it, so it never changes."""


def about_words(text: str) -> int:
    """Roughly how many words its runs hold, at two characters each."""
    return sum(len(run) // 2 for run in RUN.findall(text))


def word_ends(run: str) -> list[int]:
    """Where each word of the likeliest reading ends."""
    return sorted({len(run), *(end for _, end in _segmenter().encode(run).offsets)})


@cache
def _segmenter() -> Any:
    from tokenizers import Tokenizer, models, normalizers

    rows = (line.split("\t") for line in PIECES.read_text("utf-8").splitlines())
    pieces = [("<unk>", 0.0), *((piece, float(score)) for piece, score in rows)]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=0))
    tokenizer.normalizer = normalizers.NFKC()
    return tokenizer
