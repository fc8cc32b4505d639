from games.models import Session
from tests.helpers.table_page import words
from tests.league.play_games import url


def fields(page, **changes):
    """A rules form as a browser would send it."""
    values = {field.name: field.value() for field in page.context["form"]} | changes
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def save(host, address, **changes):
    return host.post(address, fields(host.get(address), **changes))


def test_named_rules_are_offered_at_the_start_and_editing_them_leaves_the_past(league, host):
    save(host, url("new-rule-set", league), name="Friday rules", threshold=120, value_K=0)
    friday = league.rule_sets.get()
    assert "Friday rules" in words(host.get(url("start-game", league)))
    start = {"game": f"house-{friday.pk}", "players": ["Asha", "Ben"]}
    host.post(url("start-game", league), start)
    save(host, url("rule-set", league, friday), threshold=60)
    host.post(url("start-game", league), start)
    host.post(url("delete-rule-set", league, friday))
    played = [game.sheet().rules for game in Session.objects.order_by("started")]
    assert [(rules.threshold, rules.values["K"]) for rules in played] == [(120, 0), (60, 0)]
    assert not league.rule_sets.exists()


def test_they_start_from_the_game_chosen(league, host):
    save(host, url("new-rule-set", league, game="golf"), name="Dry golf", unit="push-ups")
    rules = league.rule_sets.get().house_rules
    assert (rules.preset, rules.unit, rules.hands) == ("golf", "push-ups", 9)


def test_a_mistake_is_shown_beside_its_field_with_the_rest_kept(league, host):
    address = url("new-rule-set", league)
    save(host, address, name="Friday rules")
    taken = save(host, address, name="friday  RULES", threshold=77)
    assert list(taken.context["form"].errors) == ["name"]
    assert 'value="77"' in taken.text
    assert list(save(host, address, name="Low", threshold=0).context["form"].errors) == [
        "threshold"
    ]
    assert league.rule_sets.count() == 1


def test_picking_another_game_keeps_the_name(league, host):
    address = url("new-rule-set", league)
    typed = fields(host.get(address), name="Dry & sober", switch_to="golf")
    form = host.post(address, typed, follow=True).context["form"]
    assert (form["name"].value(), form.base.preset) == ("Dry & sober", "golf")
    assert not league.rule_sets.exists()
