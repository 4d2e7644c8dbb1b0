import random
from pathlib import Path

import pytest

from rollbook.api.readers.documents import read_text

PIECES = ["Laë Vögô", "Þórð", "ÉÈÊ", "Œuf", "“so”", "–", "£3", "½", "naïve", "Sword", "12", "°§±"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_back_as_it_was_written_however_odd_its_letters(encoding):
    luck, path = random.Random(1), Path("saved.csv")
    pieces = PIECES if encoding == "cp1252" else [*PIECES, "✓", "→", "🎲", "龍"]
    for _ in range(150):
        text = ",".join(luck.choices(pieces, k=luck.randint(1, 6))) + "\n"
        path.write_bytes(text.encode(encoding))
        assert read_text(path, 1000) == text
