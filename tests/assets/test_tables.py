import re
from pathlib import Path

from support.calls import RIGHT, WRONG, fenced
from support.graph import BAD

from embedeval_dagster.store.database import connect

PAGE = (Path(__file__).parents[2] / "docs" / "dagster.md").read_text(encoding="utf-8")


def test_the_docs_list_every_table_and_their_queries_find_rows(team):
    team.model.respond = lambda call: fenced(WRONG if BAD in call.prompt else RIGHT)
    team.write({"CLAUDE.md": BAD}).measure("--attempts", "1")
    listed = re.findall(r"^\| `(\w+)` \|", PAGE.partition("## Tables")[2], re.MULTILINE)
    queries = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
    with connect(team.home, read_only=True) as connection:
        assert sorted(listed) == [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        assert [len(connection.execute(query).fetchall()) for query in queries] == [1, 2, 1, 1]
