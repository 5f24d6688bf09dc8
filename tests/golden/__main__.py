"""Writes the record of any new golden match, and the playthrough of every one."""

from games.records.writing import as_page
from tests.golden import FOLDER, MATCHES, playthrough
from tests.records.samples import played, replayed

for name, table in MATCHES.items():
    path = FOLDER / f"{name}.json"
    if not path.exists():
        path.write_text(as_page(played(*table)), "utf-8")
    path.with_suffix(".txt").write_text(playthrough(replayed(path.read_bytes())), "utf-8")
