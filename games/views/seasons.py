"""The host's pages for a season."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.engine.names import join_names
from games.forms.league import AdjustmentForm, SeasonForm
from games.models import Role
from games.models.ledger import ledger_of
from games.models.seasons import Adjustment, Season
from games.services import seasons
from games.views.flash import flash, render_form
from games.views.roles import FORM, POST, Visit, in_league

SEMESTER = timedelta(weeks=14)


@in_league(Role.HOST, FORM)
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    """It is offered from the first game that no season has yet, or else from tonight."""
    ledger, tonight = ledger_of(visit.league), visit.league.tonight
    taken = max((season.ends for season in ledger.seasons), default=None)
    nights = (played.night for played in ledger.history if not taken or played.night > taken)
    first = next(nights, max(tonight, taken + timedelta(days=1)) if taken else tonight)
    season = Season(league=visit.league, first=first, last=max(first + SEMESTER, tonight))
    form = SeasonForm(request.POST or None, initial=vars(season))
    return _saved(request, season, form) or render_form(request, "league/new_season.html", form)


@in_league(Role.HOST, FORM)
def edit(request: HttpRequest, visit: Visit, season_id: int) -> HttpResponse:
    season = _season(visit, season_id)
    form = SeasonForm(request.POST or None, initial=vars(season))
    saved = _saved(request, _season(visit, season_id), form)
    return saved or _season_page(request, season, form, AdjustmentForm(visit.league, None))


@in_league(Role.HOST, FORM)
def adjust(request: HttpRequest, visit: Visit, season_id: int) -> HttpResponse:
    season, form = _season(visit, season_id), AdjustmentForm(visit.league, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            adjustment = Adjustment(season=season, **form.cleaned_data)
            seasons.add_adjustment(adjustment)
            undo = reverse("drop-adjustment", args=[visit.league.pk, adjustment.pk])
            flash(request, f"{adjustment}: {adjustment.reason}", undo)
            return redirect("season", visit.league.pk, season.pk)
    return _season_page(request, season, SeasonForm(initial=vars(season)), form)


@in_league(Role.HOST, POST)
def drop_adjustment(request: HttpRequest, visit: Visit, adjustment_id: int) -> HttpResponse:
    adjustment = get_object_or_404(Adjustment, season__league=visit.league, pk=adjustment_id)
    seasons.drop_adjustment(adjustment)
    flash(request, f"Taken off: {adjustment}, {adjustment.reason}")
    return redirect("season", visit.league.pk, adjustment.season_id)


@in_league(Role.HOST, POST)
def close(request: HttpRequest, visit: Visit, season_id: int) -> HttpResponse:
    season = _season(visit, season_id)
    seasons.close_season(season)
    season.refresh_from_db()
    champions = join_names(player.name for player in ledger_of(visit.league).champions(season))
    crowned = f"The crown goes to {champions}." if champions else "Nobody played enough to win it."
    undo = reverse("reopen-season", args=[visit.league.pk, season.pk])
    flash(request, f"{season} is closed. {crowned}", undo)
    return _to_standings(season)


@in_league(Role.HOST, POST)
def reopen(request: HttpRequest, visit: Visit, season_id: int) -> HttpResponse:
    season = _season(visit, season_id)
    seasons.reopen_season(season)
    flash(request, f"{season} is open again.")
    return _to_standings(season)


@in_league(Role.HOST, POST)
def delete(request: HttpRequest, visit: Visit, season_id: int) -> HttpResponse:
    season = _season(visit, season_id)
    seasons.delete_season(season)
    flash(request, f"{season} is deleted. Its games are still in the league.")
    return redirect("host", visit.league.pk)


def _season(visit: Visit, season_id: int) -> Season:
    return get_object_or_404(visit.league.seasons, pk=season_id)


def _saved(request: HttpRequest, season: Season, form: SeasonForm) -> HttpResponse | None:
    if form.is_valid():
        vars(season).update(form.cleaned_data)
        with form.showing_refusals():
            seasons.save_season(season)
            flash(request, f"{season} is saved.")
            return _to_standings(season)
    return None


def _season_page(
    request: HttpRequest, season: Season, form: SeasonForm, adjusting: AdjustmentForm
) -> HttpResponse:
    context = {
        "season": season,
        "form": form,
        "adjusting": adjusting,
        "adjustments": season.adjustments.select_related("player"),
    }
    status = 422 if form.is_bound or adjusting.is_bound else 200
    return render(request, "league/season.html", context, status=status)


def _to_standings(season: Season) -> HttpResponse:
    return redirect(reverse("standings", args=[season.league_id], query={"season": season.pk}))
