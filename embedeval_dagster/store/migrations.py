"""The schema, as numbered steps that are recorded in the database. Append; never edit a step."""

import duckdb

from embedeval_dagster.errors import UserError

MIGRATIONS = [
    # An answer that is asked again after drift keeps its key; the newest row counts.
    """
    CREATE TABLE answers (
        key VARCHAR NOT NULL,
        batch VARCHAR NOT NULL,
        trial_key VARCHAR NOT NULL,
        setup VARCHAR NOT NULL,
        model VARCHAR NOT NULL,
        case_id VARCHAR NOT NULL,
        arm VARCHAR NOT NULL,
        pack_hash VARCHAR,
        prompt_hash VARCHAR NOT NULL,
        series VARCHAR NOT NULL,
        attempt INTEGER NOT NULL,
        reply VARCHAR NOT NULL,
        truncated BOOLEAN NOT NULL,
        input_tokens BIGINT,
        cached_tokens BIGINT,
        output_tokens BIGINT,
        cost_usd DOUBLE,
        reported_model VARCHAR,
        answered_at TIMESTAMP,
        stored_at TIMESTAMP NOT NULL,
        PRIMARY KEY (key, batch)
    );
    CREATE TABLE verdicts (
        grade_key VARCHAR PRIMARY KEY,
        case_hash VARCHAR NOT NULL,
        verdict VARCHAR NOT NULL
    );
    """,
]


def pending(connection: duckdb.DuckDBPyConnection) -> range:
    """The numbers, from 1, of the steps that this database lacks."""
    applied = 0
    if ("migrations",) in connection.execute("SHOW TABLES").fetchall():
        [(applied,)] = connection.execute("SELECT count(*) FROM migrations").fetchall()
    if applied > len(MIGRATIONS):
        raise UserError(
            f"The store has schema version {applied}, and this EmbedEval knows {len(MIGRATIONS)}. "
            "Upgrade EmbedEval, or set EMBEDEVAL_HOME to another folder."
        )
    return range(applied + 1, len(MIGRATIONS) + 1)


def migrate(connection: duckdb.DuckDBPyConnection) -> None:
    for number in pending(connection):
        connection.begin()
        connection.execute(
            "CREATE TABLE IF NOT EXISTS migrations "
            "(number INTEGER PRIMARY KEY, applied_at TIMESTAMPTZ DEFAULT now())"
        )
        connection.execute(MIGRATIONS[number - 1])
        connection.execute(f"INSERT INTO migrations (number) VALUES ({number})")
        connection.commit()
