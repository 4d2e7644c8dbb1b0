"""Changes a campaign file behind Rollbook's back."""

import sqlite3
from contextlib import closing
from hashlib import blake2b


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("DROP TRIGGER IF EXISTS no_update")
        database.execute("DROP TRIGGER IF EXISTS no_delete")
        return [database.execute(statement).fetchall() for statement in statements][-1]


def rewrite(path, old, new, *, mend_chain=False):
    """Replace bytes in the first record that has them. A forger would then mend the hashes."""
    records = [state for (state,) in sql(path, "SELECT state FROM stored_events ORDER BY rowid")]
    first = next(index for index, state in enumerate(records) if old in state)
    records[first] = records[first].replace(old, new, 1)
    statements, after = [], records[first][52:84]
    for index in range(first, len(records) if mend_chain else first + 1):
        if mend_chain:
            hashed = b'"after":"' + after + records[index][84:]
            after = blake2b(hashed, digest_size=16).hexdigest().encode()
            records[index] = b'{"hash":"' + after + b'",' + hashed
            statements.append(f"UPDATE seal SET hash = '{after.decode()}'")
        statements.append(
            f"UPDATE stored_events SET state = x'{records[index].hex()}' WHERE rowid = {index + 1}"
        )
    sql(path, *statements)
