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
    # What the asset graph keeps. An arm's results are stored once, under their content's hash.
    """
    CREATE TABLE packs (
        pack_hash VARCHAR NOT NULL,
        name VARCHAR NOT NULL,
        text VARCHAR NOT NULL,
        sources JSON NOT NULL,
        PRIMARY KEY (pack_hash, name)
    );
    CREATE TABLE pack_versions (
        number INTEGER NOT NULL,
        name VARCHAR NOT NULL,
        pack_hash VARCHAR NOT NULL,
        pack_commit VARCHAR,
        seen_at TIMESTAMP NOT NULL
    );
    CREATE TABLE results (
        result_set VARCHAR NOT NULL,
        pack_hash VARCHAR,
        model VARCHAR NOT NULL,
        case_id VARCHAR NOT NULL,
        category VARCHAR NOT NULL,
        case_hash VARCHAR NOT NULL,
        attempt INTEGER NOT NULL,
        series VARCHAR NOT NULL,
        outcome VARCHAR NOT NULL,
        failed_at_layer INTEGER,
        failed_checks VARCHAR[],
        factor VARCHAR,
        detail VARCHAR,
        truncated BOOLEAN,
        text_checked BOOLEAN,
        pack_names VARCHAR[],
        facts STRUCT(
            calls VARCHAR[],
            floating_point BOOLEAN,
            recursion BOOLEAN,
            ram_bytes BIGINT,
            flash_bytes BIGINT,
            stack_bytes BIGINT
        ),
        code VARCHAR,
        input_tokens BIGINT,
        cached_tokens BIGINT,
        output_tokens BIGINT,
        cost_usd DOUBLE,
        reported_model VARCHAR,
        answered_at TIMESTAMP
    );
    CREATE TABLE measurements (
        id VARCHAR PRIMARY KEY,
        measured_at TIMESTAMP NOT NULL,
        pack_name VARCHAR NOT NULL,
        pack_hash VARCHAR NOT NULL,
        pack_commit VARCHAR,
        model VARCHAR NOT NULL,
        selection VARCHAR NOT NULL,
        setup VARCHAR NOT NULL,
        inputs VARCHAR NOT NULL,
        bare_set VARCHAR NOT NULL,
        team_set VARCHAR NOT NULL,
        expert_set VARCHAR NOT NULL,
        complete BOOLEAN NOT NULL,
        cases INTEGER NOT NULL,
        lift DOUBLE,
        lift_low DOUBLE,
        lift_high DOUBLE,
        lift_verdict VARCHAR,
        gap DOUBLE,
        cost_usd DOUBLE,
        report JSON NOT NULL
    );
    CREATE TABLE case_effects (
        measurement_id VARCHAR NOT NULL,
        case_id VARCHAR NOT NULL,
        category VARCHAR NOT NULL,
        bare_passes INTEGER,
        bare_graded INTEGER,
        team_passes INTEGER,
        team_graded INTEGER,
        expert_passes INTEGER,
        expert_graded INTEGER,
        bare_to_team_effect VARCHAR,
        bare_to_expert_effect VARCHAR
    );
    CREATE TABLE asset_outputs (
        asset VARCHAR NOT NULL,
        partition_key VARCHAR NOT NULL,
        scope VARCHAR NOT NULL,
        version VARCHAR NOT NULL,
        PRIMARY KEY (asset, partition_key, scope)
    );
    """,
    """
    CREATE TABLE attributions (
        pack_hash VARCHAR NOT NULL,
        model VARCHAR NOT NULL,
        selection VARCHAR NOT NULL,
        setup VARCHAR NOT NULL,
        made_at TIMESTAMP NOT NULL,
        report JSON NOT NULL,
        PRIMARY KEY (pack_hash, model, selection, setup)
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
