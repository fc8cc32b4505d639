"""What a host does about a person: rename, merge, retire, remove."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.forms.league.players import MergeForm, RenameForm
from games.forms.league.remove_player import RemovalForm
from games.models import Player, Role
from games.models.league.merges import Merge
from games.models.league.players import DismissedHint
from games.queries.league.closed_seasons import has_two_lines
from games.services.league import players
from games.services.league.anonymise_texts import texts_naming
from games.views.access.role_decorators import FORM, POST, Visit, in_league
from games.views.common.flash_messages import flash
from games.views.common.form_pages import render_form


@in_league(Role.HOST, FORM)
def edit(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = _person(visit, player_id)
    form = RenameForm(request.POST or None, initial={"name": player.name})
    if form.is_valid():
        with form.showing_refusals():
            was = player.name
            players.rename_player(player, form.cleaned_data["name"])
            flash(request, f"{was} is now {player}, in every game.")
            return redirect(player)
    return _edit_page(request, player, form, MergeForm(player, None))


@in_league(Role.HOST, FORM)
def merge(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = _person(visit, player_id)
    form = MergeForm(player, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            merged = players.merge_players(player, form.cleaned_data["into"])
            undo = reverse("undo-merge", args=[visit.league.pk, merged.pk])
            done = f"{player}'s games are now {merged.kept}'s."
            if has_two_lines(merged.kept):
                done += " A closed season still has a line for each: see the Host page."
            flash(request, done, undo)
            # Back to the list of likely duplicates, if that is where they were.
            if "from-host" in request.POST:
                return redirect("host", visit.league.pk)
            return redirect(merged.kept)
    return _edit_page(request, player, RenameForm(initial={"name": player.name}), form)


@in_league(Role.HOST, POST)
def undo_merge(request: HttpRequest, visit: Visit, merge_id: int) -> HttpResponse:
    merged = get_object_or_404(Merge, kept__league=visit.league, pk=merge_id)
    parted = players.undo_merge(merged)
    flash(request, f"{parted} and {merged.kept} are two players again.")
    return redirect(parted)


@in_league(Role.HOST, POST)
def retire(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = _person(visit, player_id)
    players.retire_player(player)
    undo = reverse("recall-player", args=[visit.league.pk, player.pk])
    flash(request, f"{player} has retired. Their results stay.", undo)
    return redirect(player)


@in_league(Role.HOST, POST)
def unretire(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = _person(visit, player_id)
    players.retire_player(player, retired=False)
    flash(request, f"{player} is back.")
    return redirect(player)


@in_league(Role.HOST, FORM)
def remove(request: HttpRequest, visit: Visit, player_id: int) -> HttpResponse:
    player = _person(visit, player_id)
    alias = players.next_alias(visit.league)
    posted = request.POST if request.method == "POST" else None
    form = RemovalForm(texts_naming(player, alias), posted)
    if form.is_valid():
        with form.showing_refusals():
            players.remove_player(player, form.answers())
            flash(request, f"Their name is gone. Their games now show {player}.")
            return redirect("players", visit.league.pk)
    return render_form(request, "league/remove_player.html", form, player=player, alias=alias)


@in_league(Role.HOST, POST)
def dismiss_hint(request: HttpRequest, visit: Visit, player_id: int, other_id: int) -> HttpResponse:
    hint = players.dismiss_hint(_person(visit, player_id), _person(visit, other_id))
    undo = reverse("restore-hint", args=[visit.league.pk, hint.pk])
    flash(request, f"{hint} are two people. You will not be asked again.", undo)
    return redirect("host", visit.league.pk)


@in_league(Role.HOST, POST)
def restore_hint(request: HttpRequest, visit: Visit, hint_id: int) -> HttpResponse:
    hint = get_object_or_404(DismissedHint, one__league=visit.league, pk=hint_id)
    players.restore_hint(hint)
    flash(request, f"{hint} may be one person after all.")
    return redirect("host", visit.league.pk)


def _person(visit: Visit, player_id: int) -> Player:
    return get_object_or_404(visit.league.players.people(), pk=player_id)


def _edit_page(
    request: HttpRequest, player: Player, rename: RenameForm, merge: MergeForm
) -> HttpResponse:
    hints = DismissedHint.objects.about(player).exclude(one=F("other"))
    context = {"player": player, "rename": rename, "merge": merge, "dismissed": hints}
    status = 422 if rename.is_bound or merge.is_bound else 200
    return render(request, "league/edit_player.html", context, status=status)
