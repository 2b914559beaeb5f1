from support.calls import RIGHT, TEAM, UNBUILT, fenced
from support.endpoint import Say

from embedeval_dagster.store.database import connect


def age(lab, days):
    with connect(lab.home) as connection:
        connection.execute(f"UPDATE answers SET stored_at = stored_at - INTERVAL {days} DAY")


def serve(lab, *ids):
    lab.model.respond = lambda call: Say(fenced(RIGHT), model=ids[call.number % len(ids)])


def test_an_old_arm_is_asked_again_beside_a_fresh_one(lab):
    lab.evaluate([None])
    age(lab, 29)
    assert lab.plan().calls == 2

    age(lab, 2)
    plan = lab.plan()
    assert (plan.calls, plan.outdated) == (4, 2)
    assert "2 stored answers are over 30 days old" in plan.notes[0]
    lab.evaluate()
    assert len(lab.model.calls) == 4
    assert lab.plan().calls == 0


def test_arms_that_are_equally_old_stay(lab):
    lab.evaluate()
    age(lab, 400)
    assert lab.plan().calls == 0


def test_a_lone_arm_is_held_against_the_other_arms_in_the_store(lab):
    lab.evaluate([None])
    age(lab, 31)
    assert lab.plan([None]).calls == 0
    lab.evaluate([TEAM])
    assert lab.plan([None]).calls == 2


def test_a_new_model_id_has_the_stored_arm_asked_again_as_the_plan_said(lab):
    serve(lab, "v1")
    lab.evaluate([None])
    assert "If the provider no longer reports v1" in lab.plan().notes[0]

    serve(lab, "v2")
    assert lab.evaluate()["reported_model"].to_list() == ["v2"] * 4
    assert len(lab.model.calls) == 4
    assert lab.plan().calls == 0


def test_an_outdated_answer_is_not_used_when_the_cap_forbids_a_new_one(lab):
    serve(lab, "v1")
    lab.evaluate([None])
    serve(lab, "v2")
    assert lab.evaluate(max_calls=2)["outcome"].to_list() == ["error", "error", "pass", "pass"]
    assert "came from v1, and the provider now reports v2" in lab.plan().notes[0]


def test_feedback_on_a_replaced_answer_is_forgotten(lab):
    lab.model.respond = lambda call: fenced(UNBUILT)
    lab.evaluate([None], feedback_rounds=1)
    age(lab, 31)
    lab.model.respond = lambda call: fenced(RIGHT)
    lab.evaluate(feedback_rounds=1)
    plan = lab.plan(feedback_rounds=1)
    assert (plan.calls, plan.notes) == (0, ())


def test_a_router_that_mixes_ids_is_not_paid_again(lab, caplog):
    serve(lab, "east", "west")
    lab.evaluate([None])
    lab.evaluate()
    assert len(lab.model.calls) == 2
    assert lab.plan().calls == 0
    assert "several model ids: east, west" in caplog.text
