"""Reading tables, rolling on them, and bringing in a group's own."""

from pathlib import Path
from typing import Unpack

from rollbook.api.catalogue import Catalogue
from rollbook.api.decisions import Options
from rollbook.api.open_campaign import Part
from rollbook.api.result import Result
from rollbook.domain.requests import AdoptTables
from rollbook.domain.state import NOBODY


class Tables(Part):
    def import_file(self, source: Path, **options: Unpack[Options]) -> Result:
        from rollbook.api.readers.tables import read_tables

        action = self._open.act(options)
        tables = {it.digest(): it for it in read_tables(source, Catalogue(action.now))}
        action.journal.new_tables |= tables
        return action.play(AdoptTables(NOBODY, {it.name: digest for digest, it in tables.items()}))
