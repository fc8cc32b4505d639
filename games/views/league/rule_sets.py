"""The host's pages for named house rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.engine import PRESETS, HouseRules, read_rules
from games.engine.limits import MAX_NAME
from games.forms.league.rule_sets import RuleSetForm
from games.models import Role, RuleSet
from games.services.league.leagues import delete_rule_set, save_rule_set
from games.views.access.role_decorators import FORM, POST, Visit, in_league
from games.views.common.flash_messages import flash
from games.views.common.form_pages import render_form


@in_league(Role.HOST, FORM)
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "switch_to" in request.POST:
        kept = {"game": request.POST["switch_to"], "name": request.POST.get("name", "")[:MAX_NAME]}
        return redirect(reverse("new-rule-set", args=[visit.league.pk], query=kept))
    game = request.GET.get("game", "")
    base = read_rules(game if game in PRESETS else "temperature")
    return _rules_page(
        request, RuleSet(league=visit.league, name=request.GET.get("name", "")), base
    )


@in_league(Role.HOST, FORM)
def edit(request: HttpRequest, visit: Visit, rule_set_id: int) -> HttpResponse:
    rule_set = get_object_or_404(visit.league.rule_sets, pk=rule_set_id)
    return _rules_page(request, rule_set, rule_set.house_rules)


@in_league(Role.HOST, POST)
def delete(request: HttpRequest, visit: Visit, rule_set_id: int) -> HttpResponse:
    rule_set = get_object_or_404(visit.league.rule_sets, pk=rule_set_id)
    delete_rule_set(rule_set)
    flash(request, f"Deleted {rule_set}. Games played by them keep their scores.")
    return redirect("host", visit.league.pk)


def _rules_page(request: HttpRequest, rule_set: RuleSet, base: HouseRules) -> HttpResponse:
    form = RuleSetForm(base, rule_set.name, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            rule_set.name, rule_set.rules = form.cleaned_data["name"], form.house_rules().as_json()
            save_rule_set(rule_set)
            flash(request, f"Saved {rule_set}, for games that start from now on.")
            return redirect("host", rule_set.league_id)
    context = {"rule_set": rule_set, "presets": PRESETS, "game": PRESETS[base.preset].title}
    return render_form(request, "league/rule_set.html", form, **context)
