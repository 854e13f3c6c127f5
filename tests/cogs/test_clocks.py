"""What a running clock sends, and what a restart does to its messages."""

from tests.night import buttons, hand_in


async def test_a_player_who_wanders_off_gets_one_ping_which_is_tidied_away(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.move()
    person = night.on_turn
    await night.wait(100)
    await night.restart()

    [ping] = night.pings
    assert [user.id for user in ping.mentions] == [person.id]
    assert sum("it's your turn" in str(request.json) for request in night.requests()) == 1
    await night.move()
    assert night.pings == []


async def test_a_player_who_opted_out_gets_no_ping(night):
    await night.start(night.sara, night.ali)
    await night.run(night.on_turn, "preferences", pings=False)
    await night.wait(100)
    assert night.pings == []


async def test_downtime_costs_nobody_a_turn(night, game):
    await night.start(night.sara, night.ali, game=game)
    person, hand = night.on_turn, hand_in(night.dms(night.on_turn)[-1])
    await night.wait(30)

    await night.restart(down_for=3600)

    assert (night.on_turn, night.moves) == (person, [])
    assert night.deadline == int(night.env.now().timestamp()) + 90
    dm = night.dms(person)[-1]
    assert hand_in(dm) == hand
    await night.tap(person, buttons(dm)[0], dm)
    assert len(night.moves) == 1
